//! Everything that is known of the player: a fold over the log, which never calls the solver.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::book::Book;
use super::log_entry::{GENERATED, Mode};
use super::rating::Rating;
use super::{Attempt, Day, Experience, Identity, LogEntry, Slip, believed_times};
use crate::analysis::motif::Motif;
use crate::puzzle::Ask;

/// How many of the latest attempts count as recent.
const RECENT: usize = 100;
/// Fewer first attempts at a motif say too little.
const EVIDENCE: u32 = 4;
const ANSWERS_TO_PLACE: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub attempts: u32,
    /// Marked right, with a hint or without.
    pub correct: u32,
    pub seconds: f64,
}

impl Tally {
    fn add(&mut self, attempt: &Attempt) {
        // A puzzle left open over lunch says nothing of the player's speed.
        const LONGEST: f32 = 300.0;
        self.attempts += 1;
        self.correct += u32::from(attempt.mark.is_right());
        self.seconds += f64::from(attempt.seconds.clamp(0.0, LONGEST));
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    pub tally: Tally,
    pub rating: Rating,
    pub first_attempts: u32,
}

impl Skill {
    /// If the motif is weak, the points by which it is below `overall`, beyond its own uncertainty.
    pub fn deficit(&self, overall: i32) -> Option<i32> {
        let deficit = overall - self.rating.points() - self.rating.deviation();
        (self.first_attempts >= EVIDENCE && deficit > 0).then_some(deficit)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct DayTally {
    pub attempts: u32,
    /// Right without a hint.
    pub right: u32,
    /// The attempts at new puzzles of the day's session.
    pub new: usize,
    /// At the day's end.
    pub rating: i32,
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    /// The first attempt was a success.
    at_once: bool,
    solved: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Progress {
    pub(super) tally: Tally,
    rating: Rating,
    /// The rating after each attempt that counted toward it.
    pub(super) ratings: Vec<i32>,
    /// Whether each of those was a success, but for those on a weak motif: misses there are
    /// no reason to make everything else easier.
    pub(super) first_results: Vec<bool>,
    pub(super) skills: BTreeMap<Motif, Skill>,
    pub(super) slips: BTreeMap<Slip, u32>,
    pub(super) recent_slips: VecDeque<Option<Slip>>,
    pub(super) days: BTreeMap<Day, DayTally>,
    /// Of the latest day that had one.
    days_session: Vec<(Attempt, i32)>,
    /// Every puzzle that was tried.
    seen: FxHashMap<Identity, Seen>,
    /// The puzzles that were tried in a pack, under its name in lower case.
    tried_in: FxHashMap<String, FxHashSet<Identity>>,
    book: Book,
    best_sprint: Option<u32>,
    pub(super) experience: Option<Experience>,
    /// The kinds of question that were met.
    pub(super) asked: FxHashSet<Ask>,
}

impl Progress {
    /// Of a whole log, some of which may have been written under a wrong clock.
    pub fn of(entries: Vec<LogEntry>, now: i64) -> Progress {
        let mut progress = Progress::default();
        let times = believed_times(&Vec::from_iter(entries.iter().map(LogEntry::time)), now);
        for (entry, believed) in entries.into_iter().zip(times) {
            progress.apply_at(entry, believed.is_misdated.then_some(believed.time));
        }
        progress
    }

    pub fn apply(&mut self, entry: LogEntry) {
        self.apply_at(entry, None);
    }

    /// `corrected` takes the place of the entry's own time in what depends on time gone by.
    fn apply_at(&mut self, entry: LogEntry, corrected: Option<i64>) {
        let time = corrected.unwrap_or(entry.time());
        match entry {
            LogEntry::Attempt(attempt) => {
                let day = Day::at(time, attempt.offset, attempt.day_starts);
                self.add(attempt, day, corrected.is_some());
            }
            LogEntry::Recount(recount) => {
                // They are asked for only where the attempt left a doubt, so nothing counts twice.
                if let Some(slip) = recount.slip() {
                    *self.slips.entry(slip).or_default() += 1;
                    let open = self.recent_slips.iter_mut().rfind(|recent| recent.is_none());
                    open.into_iter().for_each(|recent| *recent = Some(slip));
                }
                self.book.amend(&recount);
            }
            // A second one, from another machine's log, must not start the rating again.
            LogEntry::Welcome(_) if self.experience.is_some() || self.attempts() > 0 => {}
            LogEntry::Welcome(welcome) => {
                self.experience = Some(welcome.experience);
                if self.is_a_regular() {
                    self.rating = Rating::of_a_regular();
                }
            }
            LogEntry::Dismissed(dismissed) => self.book.dismiss(dismissed.id),
            LogEntry::Queued(queued) => self.book.enqueue(queued, time),
            LogEntry::Sprint(sprint) => self.best_sprint = self.best_sprint.max(Some(sprint.score)),
        }
    }

    fn add(&mut self, attempt: Attempt, day: Day, is_misdated: bool) {
        let (is_first, is_rated) = (!self.has_seen(attempt.id), self.would_rate(&attempt));
        let success = attempt.is_success();
        self.note_in_days_session(&attempt);
        let seen = self.seen.entry(attempt.id).or_insert(Seen { at_once: success, solved: false });
        seen.solved |= success;
        if attempt.source != GENERATED || attempt.mode == Mode::Pack {
            self.tried_in.entry(attempt.source.to_lowercase()).or_default().insert(attempt.id);
        }
        let mut is_on_weakness = false;
        let missing = attempt.chosen.filter(|_| attempt.is_look_alike());
        for motif in attempt.motifs.iter().copied().chain(missing) {
            let (tally, rating) = (Tally::default(), self.rating.for_new_motif());
            let skill =
                self.skills.entry(motif).or_insert(Skill { tally, rating, first_attempts: 0 });
            is_on_weakness |= skill.deficit(self.rating.points()).is_some();
            skill.tally.add(&attempt);
            // Only the chosen motif has look-alikes to keep its rating honest.
            if is_first && attempt.chosen.is_none_or(|chosen| chosen == motif) {
                skill.rating.update(&attempt, day);
                skill.first_attempts += 1;
            }
        }
        self.tally.add(&attempt);
        self.asked.insert(attempt.ask);
        if is_rated {
            self.rating.update(&attempt, day);
            self.ratings.push(self.rating.points());
            self.first_results.extend((!is_on_weakness).then_some(success));
        }
        let slip = attempt.likeliest_slip().filter(|_| !attempt.guess);
        if let Some(slip) = slip {
            *self.slips.entry(slip).or_default() += 1;
        }
        if self.recent_slips.len() == RECENT {
            self.recent_slips.pop_front();
        }
        self.recent_slips.push_back(slip);
        let tally = self.days.entry(attempt.day()).or_default();
        tally.attempts += 1;
        tally.right += u32::from(success);
        tally.new += usize::from(attempt.mode == Mode::Today);
        tally.rating = self.rating.points();
        self.book.note(attempt, day, is_misdated);
    }

    fn note_in_days_session(&mut self, attempt: &Attempt) {
        if matches!(attempt.mode, Mode::Today | Mode::Review | Mode::FollowUp) {
            if self.days_session.last().is_some_and(|(last, _)| last.day() != attempt.day()) {
                self.days_session.clear();
            }
            self.days_session.push((attempt.clone(), self.rating.points()));
        }
    }

    /// What the day's session has asked so far, each with the rating before it.
    pub(super) fn days_session(&self, today: Day) -> &[(Attempt, i32)] {
        let is_todays = self.days_session.last().is_some_and(|(last, _)| last.day() == today);
        if is_todays { &self.days_session } else { &[] }
    }

    pub fn attempts(&self) -> u32 {
        self.tally.attempts
    }

    pub fn rating(&self) -> i32 {
        self.rating.points()
    }

    /// The rating, once it rests on enough answers to mean something.
    pub fn placed_rating(&self) -> Option<i32> {
        (self.ratings.len() >= ANSWERS_TO_PLACE).then(|| self.rating())
    }

    /// Whether the player has said that they play a lot.
    pub(super) fn is_a_regular(&self) -> bool {
        self.experience == Some(Experience::PlaysALot)
    }

    pub(super) fn is_a_beginner(&self) -> bool {
        const NEW_FOR: u32 = 50;
        self.experience == Some(Experience::New) && self.attempts() < NEW_FOR
    }

    /// How far off the rating may be, which grows while the player is away.
    pub(super) fn deviation(&self, today: Day) -> i32 {
        self.rating.on(today).deviation()
    }

    /// Whether the attempt, which is not yet applied, counts toward the overall rating.
    pub(super) fn would_rate(&self, attempt: &Attempt) -> bool {
        !attempt.told && attempt.known.is_proved() && !self.has_seen(attempt.id)
    }

    /// Days in a row with an attempt, up to today or yesterday.
    pub(super) fn streak(&self, today: Day) -> u32 {
        // In the small hours, an answer from when days turned at midnight is a day ahead.
        let mut recent = [1, 0].into_iter().map(|days| today.plus(days));
        let last = recent.find(|day| self.days.contains_key(day)).unwrap_or(today.plus(-1));
        let days = self.days.range(..=last).rev().zip(0..);
        days.take_while(|&((&day, _), ago)| last.since(day) == ago).count() as u32
    }

    pub fn best_sprint(&self) -> Option<u32> {
        self.best_sprint
    }

    pub fn book(&self) -> &Book {
        &self.book
    }

    pub(super) fn has_seen(&self, id: Identity) -> bool {
        self.seen.contains_key(&id)
    }

    pub(super) fn has_tried_in(&self, pack: &str, id: Identity) -> bool {
        self.tried_in.get(&pack.to_lowercase()).is_some_and(|tried| tried.contains(&id))
    }

    pub(super) fn has_solved(&self, id: Identity) -> bool {
        self.seen.get(&id).is_some_and(|seen| seen.solved)
    }

    pub(super) fn has_solved_at_once(&self, id: Identity) -> bool {
        self.seen.get(&id).is_some_and(|seen| seen.at_once)
    }
}
