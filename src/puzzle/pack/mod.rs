//! Pack files.

mod board;
#[cfg(feature = "program")]
pub(crate) mod check;
mod circuit;
mod entry;
#[cfg(feature = "program")]
mod layout;
mod limits;
#[cfg(feature = "program")]
pub(crate) mod merge;
mod placement;
mod read;
#[cfg(feature = "program")]
pub(crate) mod revise;
mod solution;
#[cfg(feature = "program")]
pub(crate) mod turning;
mod values;
#[cfg(feature = "program")]
pub(crate) mod workers;
#[cfg(feature = "program")]
mod write;

#[cfg(test)]
mod tests;

use std::path::Path;

#[cfg(feature = "program")]
pub(crate) use entry::Entry;
pub(crate) use limits::{MAX_BYTES, MAX_PUZZLES, TooLarge};
pub(crate) use read::Reading;

use super::lesson::Page;
use super::{Credits, Puzzle};
use crate::source::{self, Faults, Source};

/// The newest version of the file format that this program reads, and the one that it writes.
const FORMAT: i64 = 1;

/// A titled list of puzzles, read from a TOML file. Reading solves nothing.
///
/// ```
/// use quoridor_tempo::Pack;
/// let text = "title = 'Contact'\n[[puzzle]]\nposition = '/ / e3 e7 / 0 0 / 1'";
/// let pack = Pack::parse("contact.toml", text)?;
/// assert_eq!(pack.title(), Some("Contact"));
/// assert_eq!(pack.puzzles()[0].position().to_string(), "/ / e3 e7 / 0 0 / 1");
/// # Ok::<(), quoridor_tempo::PackError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    pub(crate) title: Option<String>,
    pub(crate) credits: Credits,
    pub(crate) lesson: Option<String>,
    /// The lesson's further pages, each with a board.
    pub(crate) boards: Vec<Page>,
    pub(crate) puzzles: Vec<Puzzle>,
}

/// Why a pack cannot be read. It displays every fault with its place, its source line and a fix,
/// and is safe to print.
///
/// ```
/// let text = "[[puzzle]]\npostion = '/ / e3 e7 / 0 0 / 1'";
/// let message = quoridor_tempo::Pack::parse("club.toml", text).unwrap_err().to_string();
/// assert!(message.contains("club.toml:2:1") && message.contains("did you mean `position`?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct PackError(pub(crate) Faults);

impl PackError {
    /// The first fault on one line, as `file:line:column: cause`.
    pub(crate) fn summary(&self) -> &str {
        self.0.summary()
    }
}

impl Pack {
    /// Reads a file in UTF-8 or UTF-16.
    ///
    /// ```
    /// assert!(quoridor_tempo::Pack::read("no-such-pack.toml").is_err());
    /// ```
    ///
    /// # Errors
    /// If the file cannot be read, is larger than 16 MB, or has any fault that [`Pack::parse`] finds.
    pub fn read(path: impl AsRef<Path>) -> Result<Pack, PackError> {
        Pack::from_source(&source::read(path.as_ref(), MAX_BYTES).map_err(PackError)?)
    }

    /// Reads the text of a pack. Messages call it `name`.
    ///
    /// # Errors
    /// If the text has faults, no puzzles, or more than 50,000.
    pub fn parse(name: &str, text: &str) -> Result<Pack, PackError> {
        Pack::from_source(&Source::new(name, text))
    }

    pub(crate) fn from_source(source: &Source) -> Result<Pack, PackError> {
        Reading::of(source).with_puzzles().into_pack(source).map_err(PackError)
    }

    /// The title, if the author gave one. It may hold control characters.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The whole lesson.
    pub(crate) fn pages(&self) -> Vec<Page> {
        self.lesson.iter().map(Page::of_text).chain(self.boards.iter().cloned()).collect()
    }

    /// The puzzles, in the order of the file.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }
}
