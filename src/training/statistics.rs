//! The figures that `qtempo stats` prints and the statistics screen draws.

use std::cmp::Reverse;

use serde::Serialize;
use serde_with::{As, DisplayFromStr};

use super::progress::Tally;
use super::{Choice, Day, GameFigures, Plan, Progress, Slip};
use crate::analysis::motif::Motif;
use crate::text::{counted, spaced};

/// The days ahead for which reviews are counted, today included.
const FORECAST_DAYS: usize = 14;
/// A motif is advised once it has so many attempts, of which under so many percent were right.
const ENOUGH_ATTEMPTS: u32 = 3;
const WEAK_SHARE: u32 = 66;

/// Its fields are the keys of `qtempo stats --json`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Statistics {
    pub attempts: u32,
    pub correct: u32,
    pub rating: i32,
    /// How far off the rating may be.
    pub deviation: i32,
    /// Days in a row with an attempt, up to today or yesterday.
    pub streak: u32,
    pub best_sprint: Option<u32>,
    /// The entries of the mistake book, and those of them that are fixed.
    pub mistakes: usize,
    pub fixed: usize,
    /// The reviews that fall due today or earlier, tomorrow, and so on.
    pub due: [usize; FORECAST_DAYS],
    pub motifs: Vec<MotifFigures>,
    /// The commonest first.
    pub slips: Vec<SlipCount>,
    pub days: Vec<DayFigures>,
    pub games: GameFigures,
    pub advice: String,
    /// The session that follows the advice.
    #[serde(skip)]
    pub advised: Plan,
    /// The rating rests on enough answers to be shown.
    #[serde(skip)]
    pub is_placed: bool,
    /// The rating after each attempt that counted toward it.
    #[serde(skip)]
    pub ratings: Vec<i32>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MotifFigures {
    pub motif: Motif,
    pub attempts: u32,
    pub correct: u32,
    /// The mean time to an answer.
    pub seconds: f64,
    pub rating: i32,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SlipCount {
    pub slip: Slip,
    pub count: u32,
    /// Of them, those among the latest hundred attempts.
    pub recent: usize,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct DayFigures {
    #[serde(rename = "date", serialize_with = "As::<DisplayFromStr>::serialize")]
    pub day: Day,
    pub attempts: u32,
    /// At the day's end.
    pub rating: i32,
}

/// `part` as a whole percentage of `whole`, which is 100 only if nothing is missing.
pub(crate) fn percent(part: u32, whole: u32) -> u32 {
    (100 * u64::from(part) / u64::from(whole.max(1))) as u32
}

impl Statistics {
    pub fn of(progress: &Progress, games: GameFigures, today: Day) -> Statistics {
        let mut due = [0; FORECAST_DAYS];
        for missed in progress.book().all() {
            if let Some(count) = due.get_mut(missed.due(today).since(today).max(0) as usize) {
                *count += 1;
            }
        }
        let motifs = progress.skills.iter().map(|(&motif, skill)| {
            let Tally { attempts, correct, seconds } = skill.tally;
            let seconds = (10.0 * seconds / f64::from(attempts)).round() / 10.0;
            MotifFigures { motif, attempts, correct, seconds, rating: skill.rating.points() }
        });
        let days = progress.days.iter();
        let drill = |(idea, text)| (text, Plan::Train(Choice::of_motif(idea)));
        let (advice, advised) = games.habit.clone().map_or_else(|| advice(progress, due[0]), drill);
        Statistics {
            attempts: progress.tally.attempts,
            correct: progress.tally.correct,
            rating: progress.rating(),
            deviation: progress.deviation(today),
            streak: progress.streak(today),
            best_sprint: progress.best_sprint(),
            mistakes: progress.book().all().count(),
            fixed: progress.book().all().filter(|missed| missed.fixed).count(),
            due,
            motifs: motifs.collect(),
            slips: slips(progress),
            days: days
                .map(|(&day, it)| DayFigures { day, attempts: it.attempts, rating: it.rating })
                .collect(),
            games,
            advice,
            advised,
            is_placed: progress.placed_rating().is_some(),
            ratings: progress.ratings.clone(),
        }
    }

    /// The totals, in a line.
    pub fn headline(&self) -> String {
        let Statistics { attempts, correct, streak, .. } = *self;
        if attempts == 0 {
            return "No attempts yet.".to_owned();
        }
        let (tried, share) = (counted(attempts, "attempt"), percent(correct, attempts));
        let days = counted(self.days.len(), "day");
        let streak = (streak > 1).then(|| format!("Streak: {streak} days."));
        let sprint = self.best_sprint.map(|best| format!("Best sprint: {best}."));
        let totals = format!("{tried} on {days}, {correct} correct ({share}%).");
        spaced([Some(totals), streak, sprint].into_iter().flatten())
    }

    /// The attempts on each of the last `days` days, with today last.
    pub fn calendar(&self, today: Day, days: usize) -> Vec<u32> {
        let attempts = |day| match self.days.binary_search_by_key(&day, |it| it.day) {
            Ok(found) => self.days[found].attempts,
            Err(_) => 0,
        };
        (0..days as i32).rev().map(|ago| attempts(today.plus(-ago))).collect()
    }
}

fn slips(progress: &Progress) -> Vec<SlipCount> {
    let recent = |slip| progress.recent_slips.iter().filter(|&&it| it == Some(slip)).count();
    let counts = progress.slips.iter();
    let mut slips: Vec<SlipCount> =
        counts.map(|(&slip, &count)| SlipCount { slip, count, recent: recent(slip) }).collect();
    slips.sort_by_key(|slip| Reverse(slip.count));
    slips
}

/// A weak motif comes before reviews, which the menu counts anyway. It goes by the share of right
/// answers, since that is what the player sees in the table.
fn advice(progress: &Progress, due: usize) -> (String, Plan) {
    let share = |tally: &Tally| percent(tally.correct, tally.attempts);
    let tallies = || progress.skills.iter().map(|(&motif, skill)| (motif, skill.tally));
    let weak = tallies().filter(|(_, it)| it.attempts >= ENOUGH_ATTEMPTS && share(it) < WEAK_SHARE);
    if let Some((motif, tally)) = weak.min_by_key(|(_, it)| (share(it), Reverse(it.attempts))) {
        let (name, Tally { attempts, correct, .. }) = (motif.name().to_lowercase(), tally);
        let is_lowest = tallies().all(|(_, other)| share(&other) >= share(&tally));
        let among = if is_lowest { "" } else { " of those tried three times" };
        let text =
            format!("Practise {name} puzzles, your weakest{among}: {correct} of {attempts} right.");
        (text, Plan::Train(Choice::of_motif(motif)))
    } else if due > 0 {
        (
            format!("Review your mistakes: {} due.", counted(due, "puzzle")),
            Plan::Review { ahead: false },
        )
    } else {
        let text = match progress.attempts() {
            0 => "Start with mixed training.",
            _ => "Go on with mixed training: no motif stands out as weak.",
        };
        (text.to_owned(), Plan::Train(Choice::default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::training::testing::{DAY, GAP, attempt, now, trainer};

    #[test]
    fn the_figures_add_up() {
        let mut trainer = trainer();
        for (day, position, typed) in [
            (0, "/ / a7 i6 / 0 0 / 1", "w7"),
            (2, "/ / a6 i6 / 0 0 / 1", "b9"),
            (3, GAP, "w1"),
            (3, GAP, "w1"),
        ] {
            attempt(&mut trainer, position, typed, day * DAY);
        }
        let on_day =
            |day| Statistics::of(trainer.progress(), Default::default(), now(day * DAY).day());
        let statistics = on_day(3);
        assert_eq!((statistics.attempts, statistics.correct, statistics.ratings.len()), (4, 1, 3));
        assert_eq!((statistics.mistakes, &statistics.due[..3]), (2, &[1, 1, 0][..]));
        assert_eq!(statistics.calendar(now(3 * DAY).day(), 5), [0, 1, 0, 1, 2]);
        assert_eq!([3, 4, 5].map(|day| on_day(day).streak), [2, 2, 0]);
        let count = &statistics.motifs[0];
        assert_eq!(
            (count.motif, count.attempts, count.correct, count.seconds),
            (Motif::Count, 2, 1, 12.0)
        );
        assert!(statistics.slips.is_empty(), "a miscount fits those answers too");
        assert_eq!(statistics.advice, "Review your mistakes: 1 puzzle due.");

        // Two tempi off, so nothing but the plain count gives this answer.
        attempt(&mut trainer, "a5c4c5e4f5h5 / / d5 e5 / 0 0 / 1", "w3", 3 * DAY);
        let slips =
            Statistics::of(trainer.progress(), Default::default(), now(3 * DAY).day()).slips;
        assert_eq!((slips[0].slip, slips[0].count), (Slip::MissedContact, 1));
    }
}
