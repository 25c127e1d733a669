//! A pack as something to work through, and how far the player has got.

use std::sync::Arc;

use super::{Identity, Progress};
use crate::analysis::motif::Motif;
use crate::puzzle::lesson::Page;
use crate::puzzle::pack::Pack;
use crate::puzzle::{Credits, Puzzle, course};
use crate::text::one_line;

/// Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// The file's name without its ending. The log gives it as the source of an attempt.
    pub name: String,
    /// Safe to print.
    pub title: String,
    pack: Arc<Pack>,
    /// The places of the only puzzles to ask, if some were chosen.
    chosen: Option<Vec<usize>>,
}

impl Series {
    pub fn new(name: &str, pack: Pack) -> Series {
        let title = one_line(pack.title().unwrap_or(name));
        Series { name: name.to_owned(), title, pack: Arc::new(pack), chosen: None }
    }

    /// The packs of the course in teaching order, each read as it is reached.
    pub fn course() -> impl Iterator<Item = Series> {
        course::packs().iter().map(|pack| {
            let parsed = Pack::parse(pack.name, pack.source);
            Series::new(pack.name, parsed.expect("the tests read every pack of the course"))
        })
    }

    /// Asks only the puzzles at these places, and skips the lesson.
    pub fn only(&self, places: Vec<usize>) -> Series {
        Series { chosen: Some(places), ..self.clone() }
    }

    pub fn credits(&self) -> &Credits {
        &self.pack.credits
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        self.pack.puzzles()
    }

    /// What there is to read first: the credits, and the lesson.
    pub fn lesson(&self) -> Vec<Page> {
        if self.chosen.is_some() {
            return Vec::new();
        }
        let mut pages = self.pack.pages();
        let credits = Vec::from_iter(self.credits().lines()).join("\n");
        match pages.first_mut() {
            _ if credits.is_empty() => {}
            Some(page) if page.scene.is_none() => page.text.insert_str(0, &(credits + "\n\n")),
            _ => pages.insert(0, Page::of_text(credits)),
        }
        pages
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

    /// The places of the puzzles to ask now: from the first that was never tried in this pack. When
    /// all have been tried, those still unsolved; and when all are solved, all again.
    pub(super) fn remaining(&self, progress: &Progress) -> Vec<usize> {
        let id = |place: &usize| Identity::of(&self.puzzles()[*place]);
        let mut places = self.chosen.clone().unwrap_or_else(|| (0..self.puzzles().len()).collect());
        if let Some(first) = places.iter().position(|it| !progress.has_tried_in(&self.name, id(it)))
        {
            return places.split_off(first);
        }
        if places.iter().any(|place| !progress.has_solved(id(place))) {
            places.retain(|place| !progress.has_solved(id(place)));
        }
        places
    }
}
