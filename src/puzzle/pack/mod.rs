//! Pack files.

use super::Puzzle;

/// A titled list of puzzles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    pub(crate) title: Option<String>,
    pub(crate) lesson: Option<String>,
    pub(crate) puzzles: Vec<Puzzle>,
}
