//! What a session came to.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::Plan;
use crate::analysis::motif::Motif;
use crate::text::{counted, listed};
use crate::training::log_entry::Mode;
use crate::training::{Attempt, Day, Identity, Progress, Slip, Standing};

const MOST_NEW_MOTIFS: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Recap {
    pub title: String,
    pub attempts: u32,
    /// Right without a hint. A sprint's score.
    pub right: u32,
    pub skipped: u32,
    /// Every attempt that was not right, or needed a hint, with its number in the session.
    pub misses: Vec<(usize, Attempt)>,
    seconds: f32,
    rating_before: i32,
    /// `None` until it means something.
    rating: Option<i32>,
    was_placed: bool,
    /// What there is to say besides the figures.
    remark: Option<String>,
    /// Only the day's session has one.
    pub standing: Option<Standing>,
    /// The mistakes from before the session that were put right in it.
    fixed: usize,
    /// The motifs that the player had got right before the session.
    known: Vec<Motif>,
    /// The motifs that were met in it, each with its attempts and its successes.
    met: BTreeMap<Motif, (u32, u32)>,
}

impl Recap {
    pub(super) fn new(plan: &Plan, progress: &Progress, today: Day) -> Recap {
        let title = match plan {
            Plan::Today { .. } => "Today".to_owned(),
            Plan::Train(choice) => choice.title(),
            Plan::Sprint => "Sprint".to_owned(),
            Plan::Review { .. } => "Review".to_owned(),
            Plan::Pack(series) => series.title.clone(),
            Plan::Retry(_) => "Retry".to_owned(),
            Plan::Errors(_) => "Learn from your mistakes".to_owned(),
            Plan::Check(_) => "Count check".to_owned(),
        };
        let remark = match (plan, progress.book().next_due(today)) {
            (Plan::Review { .. }, None) => {
                Some("Nothing to review. The puzzles that you miss will come back here.".to_owned())
            }
            (Plan::Review { ahead: false }, Some(day)) if day > today => {
                Some(format!("Nothing is due. The next review is {}.", day.seen_from(today)))
            }
            _ => None,
        };
        let (rating, earlier) = (progress.rating(), plan.answered_before(progress, today));
        let right_earlier = |motif| {
            earlier.iter().filter(|(it, _)| it.mark.is_right() && it.motifs.contains(motif)).count()
        };
        let known =
            progress.skills.iter().filter(|it| it.1.tally.correct as usize > right_earlier(it.0));
        let mut recap = Recap {
            title,
            attempts: 0,
            right: 0,
            skipped: 0,
            misses: Vec::new(),
            seconds: 0.0,
            rating_before: earlier.first().map_or(rating, |&(_, before)| before),
            rating: progress.placed_rating(),
            remark,
            standing: matches!(plan, Plan::Today { .. }).then(|| Standing::of(progress, today)),
            fixed: 0,
            was_placed: progress.placed_rating().is_some(),
            known: known.map(|(&motif, _)| motif).collect(),
            met: BTreeMap::new(),
        };
        (1..).zip(earlier).for_each(|(number, (attempt, _))| recap.count(number, attempt));
        recap
    }

    pub(super) fn add(&mut self, number: usize, attempt: &Attempt, progress: &Progress) {
        self.rating = progress.placed_rating();
        self.standing = self.standing.take().map(|_| Standing::of(progress, attempt.day()));
        self.count(number, attempt);
    }

    fn count(&mut self, number: usize, attempt: &Attempt) {
        self.attempts += 1;
        self.seconds += attempt.seconds;
        for &motif in &attempt.motifs {
            let (attempts, right) = self.met.entry(motif).or_default();
            (*attempts, *right) = (*attempts + 1, *right + u32::from(attempt.is_success()));
        }
        if attempt.is_success() {
            self.right += 1;
            self.fixed += usize::from(attempt.mode == Mode::Review);
        } else {
            self.misses.push((number, attempt.clone()));
        }
    }

    /// Called before the sprint itself is in `progress`.
    pub(super) fn finish_sprint(&mut self, progress: &Progress) {
        let score = self.right;
        self.remark = Some(match progress.best_sprint() {
            Some(best) if best >= score => {
                format!("Time is up. You scored {score}; your best is {best}.")
            }
            _ if score == 0 => "Time is up. You scored 0.".to_owned(),
            _ => format!("Time is up. You scored {score}: a personal best."),
        });
    }

    /// The recap as a few sentences, one a line.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.remark.clone());
        lines.extend(self.standing.as_ref().map(Standing::agenda));
        if self.attempts > 0 {
            let (right, attempts) = (self.right, self.attempts);
            let mean = self.seconds / attempts as f32;
            lines.push(format!("{right} of {attempts} right, at {mean:.0} s a puzzle."));
        }
        if let Some(day) = self.standing.as_ref().filter(|day| day.attempts > self.attempts) {
            lines.push(format!("Today in all: {} of {}.", day.right, day.attempts));
        }
        if self.skipped > 0 {
            lines.push(format!("{} skipped.", counted(self.skipped, "puzzle")));
        }
        match self.rating.filter(|&rating| rating != self.rating_before) {
            Some(rating) if self.was_placed => {
                lines.push(format!("Rating {rating} ({:+}).", rating - self.rating_before))
            }
            Some(rating) => lines.push(format!("Your first rating is {rating}.")),
            None => {}
        }
        if let Some(standing) = &self.standing {
            lines.push(format!("{} {}", standing.streak_in_words(), standing.tomorrow_in_words()));
        } else if let Some((slip, times @ 2..)) = self.commonest_slip() {
            lines.push(format!("Commonest slip: {}, {times} times.", slip.name()));
        }
        if lines.is_empty() {
            lines.push("No puzzle was answered.".to_owned());
        }
        lines
    }

    fn commonest_slip(&self) -> Option<(Slip, usize)> {
        let times = |slip| self.misses.iter().filter(|(_, miss)| miss.slip() == Some(slip)).count();
        let made = Slip::VARIANTS.iter().map(|&slip| (slip, times(slip))).filter(|it| it.1 > 0);
        made.rev().max_by_key(|&(_, times)| times)
    }

    /// Of the day's session: what it taught and what it did not, each under its heading.
    pub fn lessons(&self) -> Vec<(&'static str, Vec<String>)> {
        let all = [("What you learnt", self.learnt()), ("To work on", self.to_work_on())];
        all.into_iter().filter(|(_, lines)| self.standing.is_some() && !lines.is_empty()).collect()
    }

    /// Each motif with its attempts and successes. They are in teaching order, so these start with
    /// the furthest that the player has come.
    fn met(&self) -> impl Iterator<Item = (Motif, u32, u32)> {
        self.met.iter().rev().map(|(&motif, &(attempts, right))| (motif, attempts, right))
    }

    fn learnt(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.fixed > 0 {
            lines.push(format!(
                "{} that you once missed, you now got right.",
                counted(self.fixed, "puzzle")
            ));
        }
        let new = self.met().filter(|&(motif, _, right)| right > 0 && !self.known.contains(&motif));
        for (motif, ..) in new.take(MOST_NEW_MOTIFS) {
            lines.push(format!("{}, for the first time. {}", motif.name(), motif.summary()));
        }
        let sure = self.met().filter(|&(_, all, right)| right == all).map(|it| it.0.name());
        let sure = listed(sure.take(3).map(str::to_lowercase), "and");
        if lines.is_empty() && !sure.is_empty() {
            lines.push(format!("No miss in {sure} puzzles."));
        }
        lines
    }

    fn to_work_on(&self) -> Vec<String> {
        // Most hard puzzles are close, so a tie is seldom what a miss turned on.
        let missed =
            self.met().filter(|&(motif, all, right)| 2 * right < all && motif != Motif::Tie);
        let weakest = missed.min_by_key(|&(_, all, right)| 100 * right / all);
        let motif = weakest.map(|(motif, all, right)| {
            format!("{}, {right} of {all} right. {}", motif.name(), motif.summary())
        });
        let slip =
            self.commonest_slip().map(|(it, _)| format!("Slip: {}. {}", it.name(), it.remedy()));
        motif.into_iter().chain(slip).collect()
    }

    /// A line for each miss.
    pub fn missed(&self) -> impl Iterator<Item = String> {
        self.misses.iter().map(|(number, miss)| format!("Puzzle {number}. {}.", miss.summary()))
    }

    /// The session that replays the misses, if there were any.
    pub fn replay(&self) -> Option<Plan> {
        let missed: Vec<Identity> = self.misses.iter().map(|(_, miss)| miss.id).collect();
        (!missed.is_empty()).then_some(Plan::Retry(missed))
    }
}
