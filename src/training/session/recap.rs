//! What a session came to.

use strum::VariantArray;

use super::Plan;
use crate::text::counted;
use crate::training::{Attempt, Day, Identity, Progress, Slip};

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
    rating: i32,
    /// What there is to say besides the figures.
    remark: Option<String>,
}

impl Recap {
    pub(super) fn new(plan: &Plan, progress: &Progress, today: Day) -> Recap {
        let title = match plan {
            Plan::Train(choice) => choice.title(),
            Plan::Sprint => "Sprint".to_owned(),
            Plan::Review { .. } => "Review".to_owned(),
            Plan::Pack(series) => series.title.clone(),
            Plan::Retry(_) => "Retry".to_owned(),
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
        let rating = progress.rating();
        Recap {
            title,
            attempts: 0,
            right: 0,
            skipped: 0,
            misses: Vec::new(),
            seconds: 0.0,
            rating_before: rating,
            rating,
            remark,
        }
    }

    pub(super) fn add(&mut self, number: usize, attempt: &Attempt, progress: &Progress) {
        self.attempts += 1;
        self.seconds += attempt.seconds;
        self.rating = progress.rating();
        if attempt.is_success() {
            self.right += 1;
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
        if self.attempts > 0 {
            let (right, attempts) = (self.right, self.attempts);
            let mean = self.seconds / attempts as f32;
            lines.push(format!("{right} of {attempts} right, at {mean:.0} s a puzzle."));
        }
        if self.skipped > 0 {
            lines.push(format!("{} skipped.", counted(self.skipped, "puzzle")));
        }
        if self.rating != self.rating_before {
            lines.push(format!("Rating {} ({:+}).", self.rating, self.rating - self.rating_before));
        }
        let times = |slip| self.misses.iter().filter(|(_, miss)| miss.slip() == Some(slip)).count();
        let commonest = Slip::VARIANTS.iter().copied().rev().max_by_key(|&slip| times(slip));
        if let Some(slip) = commonest.filter(|&slip| times(slip) > 1) {
            lines.push(format!("Commonest slip: {}, {} times.", slip.name(), times(slip)));
        }
        if lines.is_empty() {
            lines.push("No puzzle was answered.".to_owned());
        }
        lines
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
