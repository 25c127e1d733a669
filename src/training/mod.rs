//! Marking, diagnosis, review, rating, what to ask next, and sparring. No files and no terminal.
//!
//! A front end holds one [`Trainer`] for as long as it runs, and one [`Session`] at a time.

mod adaptive;
mod answer;
mod book;
mod chronology;
mod clock;
mod diagnosis;
mod exercise;
mod experience;
mod feedback;
mod find_better;
mod game_figures;
mod log_entry;
mod mark;
mod marking;
pub(crate) mod on_paper;
mod playout;
mod primer;
mod progress;
mod rating;
mod report;
mod rules;
mod schedule;
mod series;
mod session;
mod slip;
mod sparring;
pub(crate) mod statistics;
mod today;
mod trainer;

#[cfg(test)]
mod simulation;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use adaptive::Choice;
pub(crate) use answer::{Answer, Objection};
pub(crate) use book::{Filter, Missed};
pub(crate) use chronology::believed_times;
pub(crate) use clock::{Day, Now};
pub(crate) use exercise::{Exercise, playground};
pub(crate) use experience::Experience;
pub(crate) use feedback::Feedback;
pub(crate) use find_better::FindBetter;
pub(crate) use game_figures::GameFigures;
pub(crate) use log_entry::{Attempt, Identity, LogEntry, Unreadable};
pub(crate) use mark::Mark;
pub(crate) use rules::Rules;

pub(crate) use playout::Playout;
pub(crate) use primer::PRIMER;
pub(crate) use progress::Progress;
pub(crate) use report::{FirstAttempt, PackReport};
pub(crate) use series::Series;
pub(crate) use session::{Command, Plan, Recap, Round, Session, Stage};
pub(crate) use slip::Slip;
pub(crate) use sparring::{Hint, Sparring, Start, Terms};
pub(crate) use today::{NEW_PUZZLES, Standing};
pub(crate) use trainer::{Journal, Trainer, Unsaved};
