//! The player's progress together with the place where it is kept.

use std::fmt;

use super::record::{Dismissed, Queued};
use super::{Identity, Now, Progress, Record};
use crate::puzzle::Puzzle;
use crate::text::{counted, listed};

/// Where records are kept for good.
pub(crate) trait Journal: Send {
    /// Returns once the record is safe, or with the reason that it is not.
    fn append(&mut self, record: &Record) -> Result<(), String>;
}

/// Records that the journal has refused, and why.
#[derive(Clone, Debug)]
pub(crate) struct Unsaved {
    pub records: Vec<Record>,
    cause: String,
}

impl fmt::Display for Unsaved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answers = self.records.iter().filter(|it| matches!(it, Record::Attempt(_))).count();
        let counts = [(answers, "answer"), (self.records.len() - answers, "other record")];
        let counts = counts.into_iter().filter(|it| it.0 > 0).map(|(n, noun)| counted(n, noun));
        write!(f, "{} could not be saved: {}", listed(counts, "and"), self.cause)
    }
}

pub(crate) struct Trainer {
    progress: Progress,
    journal: Box<dyn Journal>,
    /// Records that the journal refused. They go in, in order, as soon as it takes them.
    unsaved: Vec<Record>,
    fault: Option<String>,
    /// What the puzzle on the screen comes to if the player walks away from it after a hint.
    pub(super) if_abandoned: Option<Record>,
}

impl Trainer {
    pub fn new(progress: Progress, journal: impl Journal + 'static) -> Trainer {
        Trainer {
            progress,
            journal: Box::new(journal),
            unsaved: Vec::new(),
            fault: None,
            if_abandoned: None,
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// What to keep in front of the player for as long as saving fails.
    pub fn save_warning(&self) -> Option<String> {
        self.fault.as_ref().map(|cause| format!("Progress is not being saved: {cause}"))
    }

    /// Takes a mistake out of the book and out of review, until it is made again.
    pub fn dismiss(&mut self, id: Identity, now: Now) {
        self.record(Record::Dismissed(Dismissed { time: now.time, offset: now.offset, id }));
    }

    /// Puts the turning points of a game up for review today, and says what came of it.
    pub fn queue(&mut self, puzzles: &[Puzzle], now: Now) -> String {
        let mut added = 0;
        for puzzle in puzzles {
            let id = Identity::of(puzzle);
            if !self.progress.book().has_held(id) {
                added += 1;
                self.record(Record::Queued(Queued {
                    time: now.time,
                    offset: now.offset,
                    id,
                    source: "game".to_owned(),
                    position: puzzle.position.to_string(),
                    ask: puzzle.question.ask(),
                    wall: puzzle.question.wall(),
                    title: puzzle.title.clone(),
                    note: puzzle.note.clone(),
                }));
            }
        }
        let report = format!("Added {} to your review queue", counted(added, "puzzle"));
        match puzzles.len() - added {
            0 => format!("{report}."),
            known => format!("{report}, and left out {known} that it has had before."),
        }
    }

    pub fn unsaved(&self) -> Option<Unsaved> {
        Some(Unsaved { cause: self.fault.clone()?, records: self.unsaved.clone() })
    }

    /// Makes a last try, in case there is room on the disk by now, and hands over what is left.
    pub fn close(&mut self) -> Result<(), Unsaved> {
        self.record_abandoned();
        self.save();
        let left = self.unsaved();
        self.unsaved.clear();
        left.map_or(Ok(()), Err)
    }

    pub(super) fn record(&mut self, record: Record) {
        self.unsaved.push(record.clone());
        self.save();
        self.progress.apply(record);
    }

    pub(super) fn record_abandoned(&mut self) {
        if let Some(record) = self.if_abandoned.take() {
            self.record(record);
        }
    }

    fn save(&mut self) {
        self.fault = None;
        self.unsaved.retain(|record| {
            if self.fault.is_none() {
                self.fault = self.journal.append(record).err();
            }
            self.fault.is_some()
        });
    }
}

impl Drop for Trainer {
    fn drop(&mut self) {
        let _ = self.close();
    }
}
