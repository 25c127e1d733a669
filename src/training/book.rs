//! The mistake book: every puzzle that was missed, with its place in the review queue.

use rustc_hash::{FxHashMap, FxHashSet};

use super::clock::DAY_STARTS;
use super::exercise::{Origin, patience};
use super::log_entry::{Mode, Queued, Recount};
use super::schedule::Schedule;
use super::{Attempt, Day, Identity, Slip, find_better};

use crate::analysis::explain::Explanation;
use crate::analysis::motif::Motif;
use crate::game::Move;
use crate::jobs::Cancel;
use crate::puzzle::Puzzle;
use crate::puzzle::pack::{MAX_PUZZLES, Pack};
use crate::solver::{Solver, Unsolved};

/// How a puzzle came into the book. Later attempts never replace it.
#[derive(Clone, Debug)]
enum Cause {
    Attempt(Attempt),
    Queued(Queued),
}

/// A puzzle in the book.
#[derive(Clone, Debug)]
pub(crate) struct Missed {
    pub id: Identity,
    /// The attempts that were not right, or needed a hint.
    pub misses: u32,
    /// The latest attempt was a success.
    pub fixed: bool,
    /// The game and the move that it was queued from. It needs `text::one_line`.
    pub title: Option<String>,
    cause: Cause,
    /// The position of the latest attempt, which may be a mirror image or a side swap.
    pub(super) last_shown: Option<String>,
    schedule: Schedule,
    /// Its place in the log, which unlike a time cannot go backwards.
    serial: usize,
}

impl Missed {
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
        puzzle.expect("an entry of a miss is read only if it holds a puzzle")
    }

    /// It is from a game, and has not been asked yet.
    pub(super) fn is_untried(&self) -> bool {
        self.attempt().is_none() && self.last_shown.is_none()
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
            Cause::Queued(queued) => Day::at(queued.time, queued.offset, DAY_STARTS),
        }
    }

    pub fn due(&self, today: Day) -> Day {
        self.schedule.due(today)
    }

    /// Solves the puzzle, so it belongs off the drawing thread.
    pub fn explain(&self, cancel: &Cancel) -> Result<Explanation, Unsolved> {
        let (puzzle, solver) = (self.puzzle(), &mut Solver::new(patience(cancel)));
        if let Some(played) = puzzle.played {
            let origin = Origin::new(Mode::Retry, self.source());
            return Ok(find_better::exercise(puzzle, played, origin, cancel)?.explanation);
        }
        let mut explanation = puzzle.explain(puzzle.analyse(solver)?, solver);
        if let Some(slip) = self.attempt().and_then(Attempt::likeliest_slip) {
            explanation.lead_with(slip.topic());
        }
        let is_legal = |moves: &Vec<Move>| {
            moves.iter().try_fold(puzzle.position, |position, &mv| position.play(mv)).is_ok()
        };
        if let Some(moves) = self.attempt().and_then(Attempt::moves_to_reply_to).filter(is_legal) {
            explanation.reply_to(&moves, solver);
        }
        Ok(explanation)
    }
}

/// Which mistakes to list. The default is all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    pub motif: Option<Motif>,
    pub slip: Option<Slip>,
}

impl Filter {
    fn admits(self, missed: &Missed) -> bool {
        let attempt = missed.attempt();
        self.motif.is_none_or(|motif| attempt.is_some_and(|it| it.motifs.contains(&motif)))
            && (self.slip.is_none() || attempt.and_then(Attempt::likeliest_slip) == self.slip)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Book {
    /// Boxed, since the table keeps spare room.
    entries: FxHashMap<Identity, Box<Missed>>,
    dismissed: FxHashSet<Identity>,
    added: usize,
}

impl Book {
    pub fn get(&self, id: Identity) -> Option<&Missed> {
        self.entries.get(&id).map(Box::as_ref)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Missed> {
        self.entries.values().map(Box::as_ref)
    }

    pub fn has_any(&self, filter: Filter) -> bool {
        self.all().any(|missed| filter.admits(missed))
    }

    /// The newest first.
    pub fn list(&self, filter: Filter) -> Vec<&Missed> {
        let mut listed: Vec<&Missed> = self.all().filter(|it| filter.admits(it)).collect();
        listed.sort_by_key(|missed| std::cmp::Reverse(missed.serial));
        listed
    }

    /// The listed mistakes as a pack, oldest first. Of more than it may hold, the newest. An error
    /// that rests on an estimate is left out.
    pub fn export(&self, filter: Filter) -> Pack {
        let is_proved = |missed: &&Missed| missed.puzzle().played.is_none_or(|it| it.is_proved);
        let newest =
            Vec::from_iter(self.list(filter).into_iter().filter(is_proved).take(MAX_PUZZLES));
        let puzzles = newest.into_iter().rev().map(|missed| {
            let claim =
                missed.attempt().and_then(|attempt| Some(attempt.known.verdict()?.finish()));
            Puzzle { claim, played: None, ..missed.puzzle() }
        });
        Pack {
            title: Some("My mistakes".to_owned()),
            puzzles: puzzles.collect(),
            ..Pack::default()
        }
    }

    pub fn due_count(&self, today: Day) -> usize {
        self.all().filter(|missed| missed.due(today) <= today).count()
    }

    /// The earliest day that anything is due, which may be past.
    pub fn next_due(&self, today: Day) -> Option<Day> {
        self.all().map(|missed| missed.due(today)).min()
    }

    /// Every entry, in the order that they fall due.
    pub(super) fn queue(&self, today: Day) -> Vec<&Missed> {
        let mut queue: Vec<&Missed> = self.all().collect();
        queue.sort_by_key(|missed| (missed.due(today), missed.serial));
        queue
    }

    /// `day` is the earliest that it can have been, if the attempt `is_misdated`.
    pub(super) fn note(&mut self, attempt: Attempt, day: Day, is_misdated: bool) {
        let (id, success) = (attempt.id, attempt.is_success());
        let missed = match self.entries.get_mut(&id) {
            Some(missed) if !success && missed.attempt().is_none() => {
                (missed.cause, missed.last_shown) = (Cause::Attempt(attempt), None);
                missed
            }
            Some(missed) => {
                missed.last_shown = Some(attempt.position);
                missed
            }
            None if success => return,
            None => self.add(id, Cause::Attempt(attempt), day),
        };
        missed.schedule.review(success, day);
        if is_misdated {
            missed.schedule.make_due();
        }
        missed.misses += u32::from(!success);
        missed.fixed = success;
    }

    pub(super) fn amend(&mut self, recount: &Recount) {
        if let Some(Cause::Attempt(attempt)) =
            self.entries.get_mut(&recount.id).map(|it| &mut it.cause)
        {
            attempt.amend(recount);
        }
    }

    /// Whether the puzzle is in the book, or was dismissed from it.
    pub(super) fn has_held(&self, id: Identity) -> bool {
        self.entries.contains_key(&id) || self.dismissed.contains(&id)
    }

    /// Importing a game again must not restart a puzzle's reviews, nor undo its dismissal.
    pub(super) fn enqueue(&mut self, queued: Queued, time: i64) {
        let (id, day) = (queued.id, Day::at(time, queued.offset, DAY_STARTS));
        if !self.has_held(id) {
            let title = queued.title.clone();
            self.add(id, Cause::Queued(queued), day).title = title;
        }
    }

    pub(super) fn dismiss(&mut self, id: Identity) {
        self.entries.remove(&id);
        self.dismissed.insert(id);
    }

    fn add(&mut self, id: Identity, cause: Cause, day: Day) -> &mut Missed {
        self.added += 1;
        let (schedule, serial) = (Schedule::new(day), self.added);
        let missed = Missed {
            id,
            misses: 0,
            fixed: false,
            title: None,
            cause,
            last_shown: None,
            schedule,
            serial,
        };
        self.entries.entry(id).or_insert(Box::new(missed))
    }
}
