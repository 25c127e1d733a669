//! The mistake book: every puzzle that was missed, with its place in the review queue.

use rustc_hash::{FxHashMap, FxHashSet};

use super::exercise::{explain, patient_solver};
use super::record::Queued;
use super::schedule::Schedule;
use super::{Attempt, Day, Identity, Slip};
use crate::analysis::explain::Explanation;
use crate::analysis::motif::Motif;
use crate::puzzle::Puzzle;
use crate::puzzle::pack::Pack;
use crate::solver::{Cancel, Unsolved};

/// How a puzzle came into the book. Later attempts never replace it.
#[derive(Clone, Debug)]
enum Cause {
    Attempt(Attempt),
    Queued(Queued),
}

#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    pub id: Identity,
    /// The attempts that were not right, or needed a hint.
    pub misses: u32,
    /// The latest attempt was a success.
    pub fixed: bool,
    cause: Cause,
    /// The position of the latest attempt, which may be a mirror image or a side swap.
    pub(super) last_shown: Option<String>,
    schedule: Schedule,
    /// Its place in the log, which unlike a time cannot go backwards.
    serial: usize,
}

impl Mistake {
    /// The first miss. A puzzle queued from a game has none until it is missed here.
    pub fn attempt(&self) -> Option<&Attempt> {
        match &self.cause {
            Cause::Attempt(attempt) => Some(attempt),
            Cause::Queued(_) => None,
        }
    }

    /// The puzzle as it was shown when it came into the book.
    pub fn puzzle(&self) -> Puzzle {
        let puzzle = match &self.cause {
            Cause::Attempt(attempt) => attempt.puzzle(),
            Cause::Queued(queued) => queued.puzzle(),
        };
        puzzle.expect("a record of a miss is read only if it holds a puzzle")
    }

    pub fn source(&self) -> &str {
        match &self.cause {
            Cause::Attempt(attempt) => &attempt.source,
            Cause::Queued(queued) => &queued.source,
        }
    }

    /// The day that it came into the book.
    pub fn day(&self) -> Day {
        match &self.cause {
            Cause::Attempt(attempt) => attempt.day(),
            Cause::Queued(queued) => Day::at(queued.time, queued.offset),
        }
    }

    pub fn due(&self, today: Day) -> Day {
        self.schedule.due(today)
    }

    /// Solves the puzzle, so it belongs off the drawing thread.
    pub fn explain(&self, cancel: &Cancel) -> Result<Explanation, Unsolved> {
        explain(&self.puzzle(), &mut patient_solver(cancel))
    }
}

/// Which mistakes to list. The default is all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    pub motif: Option<Motif>,
    pub slip: Option<Slip>,
}

impl Filter {
    fn admits(self, mistake: &Mistake) -> bool {
        let attempt = mistake.attempt();
        self.motif.is_none_or(|motif| attempt.is_some_and(|it| it.motifs.contains(&motif)))
            && (self.slip.is_none() || attempt.and_then(Attempt::slip) == self.slip)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Book {
    /// Boxed, since the table keeps spare room.
    entries: FxHashMap<Identity, Box<Mistake>>,
    dismissed: FxHashSet<Identity>,
    added: usize,
}

impl Book {
    pub fn get(&self, id: Identity) -> Option<&Mistake> {
        self.entries.get(&id).map(Box::as_ref)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Mistake> {
        self.entries.values().map(Box::as_ref)
    }

    pub fn has_any(&self, filter: Filter) -> bool {
        self.all().any(|mistake| filter.admits(mistake))
    }

    /// The newest first.
    pub fn list(&self, filter: Filter) -> Vec<&Mistake> {
        let mut listed: Vec<&Mistake> = self.all().filter(|it| filter.admits(it)).collect();
        listed.sort_by_key(|mistake| std::cmp::Reverse(mistake.serial));
        listed
    }

    /// The listed mistakes as a pack, oldest first.
    pub fn export(&self, filter: Filter) -> Pack {
        let puzzles = self.list(filter).into_iter().rev().map(|mistake| {
            let claim = mistake.attempt().map(|attempt| attempt.verdict);
            Puzzle { claim, ..mistake.puzzle() }
        });
        Pack { title: Some("My mistakes".to_owned()), lesson: None, puzzles: puzzles.collect() }
    }

    pub fn due_count(&self, today: Day) -> usize {
        self.all().filter(|mistake| mistake.due(today) <= today).count()
    }

    /// The earliest day that anything is due, which may be past.
    pub fn next_due(&self, today: Day) -> Option<Day> {
        self.all().map(|mistake| mistake.due(today)).min()
    }

    /// Every entry, in the order that they fall due.
    pub(super) fn queue(&self, today: Day) -> Vec<&Mistake> {
        let mut queue: Vec<&Mistake> = self.all().collect();
        queue.sort_by_key(|mistake| (mistake.due(today), mistake.serial));
        queue
    }

    pub(super) fn note(&mut self, attempt: Attempt) {
        let (id, day, success) = (attempt.id, attempt.day(), attempt.is_success());
        let mistake = match self.entries.get_mut(&id) {
            Some(mistake) if !success && mistake.attempt().is_none() => {
                (mistake.cause, mistake.last_shown) = (Cause::Attempt(attempt), None);
                mistake
            }
            Some(mistake) => {
                mistake.last_shown = Some(attempt.position);
                mistake
            }
            None if success => return,
            None => self.add(id, Cause::Attempt(attempt), day),
        };
        mistake.schedule.review(success, day);
        mistake.misses += u32::from(!success);
        mistake.fixed = success;
    }

    /// Whether the puzzle is in the book, or was dismissed from it.
    pub(super) fn has_held(&self, id: Identity) -> bool {
        self.entries.contains_key(&id) || self.dismissed.contains(&id)
    }

    /// Importing a game again must not restart a puzzle's reviews, nor undo its dismissal.
    pub(super) fn enqueue(&mut self, queued: Queued) {
        let (id, day) = (queued.id, Day::at(queued.time, queued.offset));
        if !self.has_held(id) {
            self.add(id, Cause::Queued(queued), day);
        }
    }

    pub(super) fn dismiss(&mut self, id: Identity) {
        self.entries.remove(&id);
        self.dismissed.insert(id);
    }

    fn add(&mut self, id: Identity, cause: Cause, day: Day) -> &mut Mistake {
        self.added += 1;
        let (schedule, serial) = (Schedule::new(day), self.added);
        let mistake =
            Mistake { id, misses: 0, fixed: false, cause, last_shown: None, schedule, serial };
        self.entries.entry(id).or_insert(Box::new(mistake))
    }
}
