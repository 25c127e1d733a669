//! The course's puzzles with which mixed training starts.

use crate::puzzle::Puzzle;
use crate::training::{Identity, Progress, Series};

/// After so many right answers in a row, the tour goes on in strides of so many puzzles.
const RUN: usize = 3;
const STRIDE: usize = 2;
/// A player with more answers has no use for it.
const MOST_ATTEMPTS: u32 = 20;

pub(super) struct Tour {
    races: Series,
    /// For where the day's session asks for a move.
    walls: Series,
    /// What this session has asked, since a skipped puzzle leaves no entry.
    asked: Vec<Identity>,
}

impl Tour {
    pub fn new(progress: &Progress) -> Option<Tour> {
        let is_due = progress.attempts() < MOST_ATTEMPTS && !progress.is_a_regular();
        let pack = |name| Series::course().find(|it| it.name == name);
        let races = is_due.then(|| pack("first-races"))??;
        Some(Tour { races, walls: pack("strike-now")?, asked: Vec::new() })
    }

    /// The puzzle to ask now, with the name of its pack.
    pub fn next(&mut self, is_a_move: bool, progress: &Progress) -> Option<(Puzzle, &str)> {
        let is_new = |puzzle: &Puzzle| {
            let id = Identity::of(puzzle);
            !progress.has_seen(id) && !self.asked.contains(&id)
        };
        let race = self.next_race(is_new, progress)?.clone();
        let (puzzle, name) = match self.walls.puzzles().iter().find(|it| is_a_move && is_new(it)) {
            Some(wall) => (wall.clone(), &self.walls.name),
            None => (race, &self.races.name),
        };
        self.asked.push(Identity::of(&puzzle));
        Some((puzzle, name))
    }

    /// The way through is retraced from the first answers, which never change, so a tour that has
    /// ended does not start again.
    fn next_race(&self, is_new: impl Fn(&Puzzle) -> bool, progress: &Progress) -> Option<&Puzzle> {
        let (mut place, mut run) = (0, 0);
        loop {
            let puzzle = self.races.puzzles().get(place)?;
            if is_new(puzzle) {
                return Some(puzzle);
            }
            run = if progress.has_solved_at_once(Identity::of(puzzle)) { run + 1 } else { 0 };
            place += if run >= RUN { STRIDE } else { 1 };
        }
    }
}
