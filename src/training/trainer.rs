//! The player's progress together with the place where it is kept.

use std::fmt;
use std::sync::{Arc, Weak};

use super::log_entry::{Dismissed, Queued, Welcome};
use super::{Attempt, Experience, Identity, LogEntry, Now, Progress};
use crate::puzzle::Puzzle;
use crate::text::{counted, listed};

/// Where entries are kept for good.
pub(crate) trait Journal: Send {
    /// Returns once the entry is safe, or with the reason that it is not.
    fn append(&mut self, entry: &LogEntry) -> Result<(), String>;
}

/// Entries that the journal has refused, and why.
#[derive(Clone, Debug)]
pub(crate) struct Unsaved {
    pub entries: Vec<LogEntry>,
    cause: String,
}

impl fmt::Display for Unsaved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answers = self.entries.iter().filter(|it| matches!(it, LogEntry::Attempt(_))).count();
        let counts = [(answers, "answer"), (self.entries.len() - answers, "other entry")];
        let counts = counts.into_iter().filter(|it| it.0 > 0).map(|(n, noun)| counted(n, noun));
        write!(f, "{} could not be saved: {}", listed(counts, "and"), self.cause)
    }
}

/// Lasts as long as a puzzle is on offer, even under other screens and sessions.
#[derive(Default)]
pub(super) struct Ticket(Arc<()>);

pub(crate) struct Trainer {
    progress: Progress,
    journal: Box<dyn Journal>,
    /// Entries that the journal refused. They go in, in order, as soon as it takes them.
    unsaved: Vec<LogEntry>,
    fault: Option<String>,
    /// A hinted puzzle is logged once: when it is marked, or else as given up when it can no longer
    /// be answered. This is what each open one would then come to.
    hinted: Vec<(Weak<()>, Attempt)>,
}

impl Trainer {
    pub fn new(progress: Progress, journal: impl Journal + 'static) -> Trainer {
        Trainer {
            progress,
            journal: Box::new(journal),
            unsaved: Vec::new(),
            fault: None,
            hinted: Vec::new(),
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
        self.log(LogEntry::Dismissed(Dismissed { time: now.time, offset: now.offset, id }));
    }

    /// Puts the errors of a game up for review today, and says what came of it.
    pub fn queue(&mut self, puzzles: &[Puzzle], now: Now) -> String {
        let mut added = 0;
        for puzzle in puzzles {
            let id = Identity::of(puzzle);
            if !self.progress.book().has_held(id) {
                added += 1;
                self.log(LogEntry::Queued(Queued {
                    time: now.time,
                    offset: now.offset,
                    id,
                    source: "game".to_owned(),
                    position: puzzle.position.to_string(),
                    ask: puzzle.question.ask(),
                    wall: puzzle.question.wall(),
                    played: puzzle.played.map(|it| it.mv),
                    estimated: puzzle.played.is_some_and(|it| !it.is_proved),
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

    pub fn begin(&mut self, experience: Experience, Now { time, offset, .. }: Now) {
        self.log(LogEntry::Welcome(Welcome { time, offset, experience }));
    }

    /// Whether anything would be lost if the program ended without [`Trainer::close`].
    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty() || !self.hinted.is_empty()
    }

    /// Makes a last try, in case there is room on the disk by now, and hands over what is left.
    pub fn close(&mut self) -> Result<(), Unsaved> {
        for (_, attempt) in std::mem::take(&mut self.hinted) {
            self.log(LogEntry::Attempt(attempt));
        }
        self.save();
        let entries = std::mem::take(&mut self.unsaved);
        self.fault.clone().map_or(Ok(()), |cause| Err(Unsaved { entries, cause }))
    }

    pub(super) fn log(&mut self, entry: LogEntry) {
        self.unsaved.push(entry.clone());
        self.save();
        self.progress.apply(entry);
    }

    /// `None` once the puzzle is marked.
    pub(super) fn hold_hinted(&mut self, ticket: &Ticket, if_abandoned: Option<Attempt>) {
        let ticket = Arc::downgrade(&ticket.0);
        self.hinted.retain(|(other, _)| !other.ptr_eq(&ticket));
        self.hinted.extend(if_abandoned.map(|attempt| (ticket, attempt)));
    }

    pub(super) fn give_up_abandoned(&mut self) {
        let abandoned = Vec::from_iter(self.hinted.extract_if(.., |it| it.0.strong_count() == 0));
        abandoned.into_iter().for_each(|(_, attempt)| self.log(LogEntry::Attempt(attempt)));
    }

    fn save(&mut self) {
        self.fault = None;
        self.unsaved.retain(|entry| {
            if self.fault.is_none() {
                self.fault = self.journal.append(entry).err();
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
