//! A trainer without files, and a clock that tests set.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::exercise::Origin;
use super::log_entry::Mode;
use super::{
    Answer, Command, Exercise, Journal, LogEntry, Now, Plan, Progress, Series, Session, Trainer,
};
use crate::game::testing::position;
use crate::jobs::Jobs;
use crate::puzzle::pack::Pack;
use crate::puzzle::solved::Solved;
use crate::puzzle::{Puzzle, Question};
use crate::solver::{Limits, Solver};

/// The count says White by 1, but Black gets the jump and wins by 1.
pub const GAP: &str = "/ / e3 e7 / 0 0 / 1";
pub const DAY: u64 = 24 * 60 * 60;

/// Version 1 of the log, with every kind of entry and of answer. It is never edited.
pub const FIXTURE: &str = include_str!("../../tests/data/progress-v1.jsonl");

/// A journal in memory. Its clones share it.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<(Vec<LogEntry>, bool)>>);

impl Memory {
    pub fn entries(&self) -> Vec<LogEntry> {
        self.0.lock().unwrap().0.clone()
    }

    pub fn set_full(&self, is_full: bool) {
        self.0.lock().unwrap().1 = is_full;
    }
}

impl Journal for Memory {
    fn append(&mut self, entry: &LogEntry) -> Result<(), String> {
        let (entries, is_full) = &mut *self.0.lock().unwrap();
        if *is_full {
            return Err("the disk is full".to_owned());
        }
        entries.push(entry.clone());
        Ok(())
    }
}

pub fn trainer() -> Trainer {
    Trainer::new(Progress::default(), Memory::default())
}

/// The player of [`FIXTURE`], who practised on the day of `now(0)` and the next.
pub fn trainer_with_history() -> Trainer {
    let mut progress = Progress::default();
    FIXTURE.lines().for_each(|line| progress.apply(LogEntry::from_line(line).unwrap()));
    Trainer::new(progress, Memory::default())
}

/// So many seconds after nine in the morning on 1 January 2026.
pub fn now(seconds: u64) -> Now {
    Now { time: 1_767_258_000 + seconds as i64, offset: 0, steady: Duration::from_secs(seconds) }
}

pub fn exercise(text: &str, question: Question) -> Exercise {
    let solver = &mut Solver::new(Limits::default());
    let solved = Solved::new(Puzzle::new(position(text), question), solver).unwrap();
    Exercise::new(solved, Origin::new(Mode::Pack, "club"), solver).unwrap()
}

/// A pack of verdict questions.
pub fn series(positions: &[&str]) -> Series {
    let puzzles = positions.iter().map(|text| Puzzle::new(position(text), Question::Verdict));
    Series::new("club", Pack { puzzles: puzzles.collect(), ..Pack::default() })
}

/// Asks one verdict question, and gives a typed answer to it twelve seconds later.
pub fn attempt(trainer: &mut Trainer, position: &str, typed: &str, seconds: u64) {
    let plan = Plan::Pack(series(&[position]));
    let mut session = Session::new(plan, trainer.progress(), now(seconds), 1, &Jobs::default());
    session.wait(trainer, || now(seconds));
    assert!(session.round().is_some());
    let answer = Answer::read(Question::Verdict.ask(), typed).unwrap();
    session.obey(Command::Answer(answer), trainer, now(seconds + 12)).unwrap();
}
