//! The course's first pack, with which mixed training starts.

use crate::training::{Identity, Progress, Series};

/// After so many right answers in a row, the tour goes on in strides of so many puzzles.
const RUN: usize = 3;
const STRIDE: usize = 2;
/// A player with more answers has no use for it.
const MOST_ATTEMPTS: u32 = 20;

pub(super) struct Tour {
    pub series: Series,
    /// The places that this session has asked, since a skipped puzzle leaves no entry.
    asked: Vec<usize>,
}

impl Tour {
    pub fn new(progress: &Progress) -> Option<Tour> {
        let is_due = progress.attempts() < MOST_ATTEMPTS && !progress.is_a_regular();
        Some(Tour { series: is_due.then(|| Series::course().next())??, asked: Vec::new() })
    }

    /// The place of the puzzle to ask now. The way through is retraced from the first answers, which
    /// never change, so a tour that has ended does not start again.
    pub fn next(&mut self, progress: &Progress) -> Option<usize> {
        let (mut place, mut run) = (0, 0);
        loop {
            let id = Identity::of(self.series.puzzles().get(place)?);
            if !progress.has_seen(id) && !self.asked.contains(&place) {
                self.asked.push(place);
                return Some(place);
            }
            run = if progress.has_solved_at_once(id) { run + 1 } else { 0 };
            place += if run >= RUN { STRIDE } else { 1 };
        }
    }
}
