//! A player's results on one pack, puzzle by puzzle.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Answer, Attempt, Identity, Mark, Record, Series, Slip};
use crate::puzzle::{Ask, Puzzle};

/// Its fields are the keys of `qtempo stats --pack --json`.
#[derive(Debug, Serialize)]
pub(crate) struct PackReport {
    pub pack: String,
    pub title: String,
    pub attempts: u32,
    pub correct: u32,
    pub puzzles: Vec<PuzzleResult>,
    /// A pack may hold a puzzle more than once.
    #[serde(skip)]
    places: FxHashMap<Identity, Vec<usize>>,
    /// The pack is gone, so its puzzles are those that the log has from it.
    #[serde(skip)]
    is_lost: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct PuzzleResult {
    pub title: Option<String>,
    pub position: String,
    pub ask: Ask,
    pub attempts: u32,
    /// Right without a hint, at any attempt.
    pub solved: bool,
    pub first: Option<FirstAttempt>,
}

#[derive(Debug, Serialize)]
pub(crate) struct FirstAttempt {
    /// As it was shown, which is how the answer reads.
    pub position: String,
    pub answer: Option<Answer>,
    pub mark: Mark,
    pub slips: Vec<Slip>,
    pub hint: bool,
    pub seconds: f32,
    #[serde(skip)]
    pub whole: Attempt,
}

impl PackReport {
    /// With no attempts yet.
    pub fn of(series: &Series) -> PackReport {
        let lost = PackReport::of_lost(&series.name);
        let mut report = PackReport { title: series.title.clone(), is_lost: false, ..lost };
        series.puzzles().iter().for_each(|puzzle| report.list(Identity::of(puzzle), puzzle));
        report
    }

    /// For a pack of which only the name is left.
    pub fn of_lost(name: &str) -> PackReport {
        let (pack, title) = (name.to_owned(), name.to_owned());
        let (puzzles, places) = Default::default();
        PackReport { pack, title, attempts: 0, correct: 0, puzzles, places, is_lost: true }
    }

    fn list(&mut self, id: Identity, puzzle: &Puzzle) {
        self.places.entry(id).or_default().push(self.puzzles.len());
        self.puzzles.push(PuzzleResult {
            title: puzzle.title.clone(),
            position: puzzle.position.to_string(),
            ask: puzzle.question.ask(),
            attempts: 0,
            solved: false,
            first: None,
        });
    }

    pub fn read(&mut self, record: &Record) {
        match record {
            Record::Attempt(attempt) => self.add(attempt),
            Record::Distances(distances) => {
                for &place in self.places.get(&distances.id).into_iter().flatten() {
                    if let Some(first) = &mut self.puzzles[place].first {
                        first.whole.amend(distances);
                        first.slips = first.whole.slips.clone();
                    }
                }
            }
            _ => {}
        }
    }

    /// Counts an attempt if it is on a puzzle of the pack, wherever that was asked.
    fn add(&mut self, attempt: &Attempt) {
        let is_unlisted = self.is_lost && !self.places.contains_key(&attempt.id);
        if is_unlisted && attempt.source == self.pack {
            attempt.puzzle().inspect(|puzzle| self.list(attempt.id, puzzle));
        }
        let Some(places) = self.places.get(&attempt.id) else { return };
        self.attempts += 1;
        self.correct += u32::from(attempt.mark.is_right());
        for &place in places {
            let result = &mut self.puzzles[place];
            result.attempts += 1;
            result.solved |= attempt.is_success();
            result.first.get_or_insert_with(|| FirstAttempt {
                position: attempt.position.clone(),
                answer: attempt.answer.clone(),
                mark: attempt.mark,
                slips: attempt.slips.clone(),
                hint: attempt.hint,
                seconds: attempt.seconds,
                whole: attempt.clone(),
            });
        }
    }
}
