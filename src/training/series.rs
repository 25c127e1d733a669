//! A pack as something to work through, and how far the player has got.

use std::sync::Arc;

use super::{Identity, Progress};
use crate::analysis::motif::Motif;
use crate::puzzle::lesson::Page;
use crate::puzzle::pack::Pack;
use crate::puzzle::{Puzzle, course};
use crate::text::one_line;

/// Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// The file's name without its ending. The log gives it as the source of an attempt.
    pub name: String,
    /// Safe to print.
    pub title: String,
    pack: Arc<Pack>,
}

impl Series {
    pub fn new(name: &str, pack: Pack) -> Series {
        let title = one_line(pack.title().unwrap_or(name));
        Series { name: name.to_owned(), title, pack: Arc::new(pack) }
    }

    /// The packs of the course in teaching order, each read as it is reached.
    pub fn course() -> impl Iterator<Item = Series> {
        course::packs().iter().map(|pack| {
            let parsed = Pack::parse(pack.name, pack.source);
            Series::new(pack.name, parsed.expect("the tests read every pack of the course"))
        })
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        self.pack.puzzles()
    }

    pub fn lesson(&self) -> Vec<Page> {
        self.pack.pages()
    }

    /// Whether the player knows a puzzle's idea in advance: from a lesson, or since the pack was
    /// made for a motif.
    pub(super) fn announces(&self, place: usize) -> bool {
        let has_lesson = self.pack.lesson.is_some() || !self.pack.boards.is_empty();
        has_lesson || self.puzzles()[place].tags.iter().any(|tag| tag.parse::<Motif>().is_ok())
    }

    /// How many of the puzzles have been answered rightly without a hint, at any attempt.
    pub fn solved(&self, progress: &Progress) -> usize {
        self.puzzles().iter().filter(|puzzle| progress.has_solved(Identity::of(puzzle))).count()
    }

    /// The places of the puzzles to ask now: those never tried, from where the player stopped.
    /// When all have been tried, those still unsolved; and when all are solved, all again.
    pub(super) fn remaining(&self, progress: &Progress) -> Vec<usize> {
        let puzzles = self.puzzles();
        let id = |place: &usize| Identity::of(&puzzles[*place]);
        let places = 0..puzzles.len();
        if let Some(first) = places.clone().find(|place| !progress.has_seen(id(place))) {
            return (first..puzzles.len()).collect();
        }
        let unsolved: Vec<usize> =
            places.clone().filter(|place| !progress.has_solved(id(place))).collect();
        if unsolved.is_empty() { places.collect() } else { unsolved }
    }
}
