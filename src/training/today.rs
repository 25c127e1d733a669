//! The day's session: what it asks, and how far the player has got with it.

use super::{Choice, Day, Identity, Progress};
use crate::puzzle::Ask;
use crate::text::counted;

pub(crate) const NEW_PUZZLES: usize = 10;
/// A player who is back after weeks is not met with every review at once.
const MOST_REVIEWS: usize = 20;
/// The rating from which each further kind of question comes in.
const FURTHER_ASKS: [(i32, Ask); 2] = [(1100, Ask::Wall), (1500, Ask::Sequence)];
/// A player can count after so many right answers.
const ANSWERS_TO_COUNT: u32 = 2;
const WEEK: usize = 7;

/// The reviews that open the session: those longest due, with a race to count first if there is one.
pub(super) fn reviews(progress: &Progress, today: Day) -> Vec<Identity> {
    let mut due = progress.book().queue(today);
    due.retain(|missed| missed.due(today) <= today);
    due.truncate(MOST_REVIEWS);
    if let Some(race) = due.iter().position(|it| it.puzzle().question.ask() == Ask::Verdict) {
        due[..=race].rotate_right(1);
    }
    due.into_iter().map(|missed| missed.id).collect()
}

/// For the day's new puzzle at `place`, counted from zero. Once the player can count, every third asks
/// for a move. Some of the races give way to the questions that the rating has opened.
pub(super) fn choice(place: usize, progress: &Progress) -> Choice {
    let can_count = progress.is_a_regular() || progress.tally.correct >= ANSWERS_TO_COUNT;
    Choice { ask: ask(place % NEW_PUZZLES, can_count, progress.rating()), ..Choice::default() }
}

fn ask(place: usize, can_count: bool, rating: i32) -> Option<Ask> {
    let further = |nth: usize| Some(FURTHER_ASKS[nth]).filter(|it| rating >= it.0).map(|it| it.1);
    match place {
        2 | 5 | 8 => can_count.then_some(Ask::Move),
        3 => further(0),
        9 => further(1),
        _ => None,
    }
}

/// Where the player stands on a day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub due: usize,
    pub due_tomorrow: usize,
    /// The new puzzles of the day's session that have been answered. They may be more than were set.
    pub done: usize,
    /// Of all that were answered on the day, in any mode.
    pub attempts: u32,
    pub right: u32,
    pub streak: u32,
    /// The last days up to this one, and whether the player practised on each.
    pub week: [(Day, bool); WEEK],
}

impl Standing {
    pub fn of(progress: &Progress, today: Day) -> Standing {
        let (book, tally) =
            (progress.book(), progress.days.get(&today).copied().unwrap_or_default());
        Standing {
            due: book.due_count(today),
            due_tomorrow: book.all().filter(|missed| missed.due(today) == today.plus(1)).count(),
            done: tally.new,
            attempts: tally.attempts,
            right: tally.right,
            streak: progress.streak(today),
            week: std::array::from_fn(|index| {
                let day = today.plus(index as i32 + 1 - WEEK as i32);
                (day, progress.days.contains_key(&day))
            }),
        }
    }

    pub fn left(&self) -> usize {
        NEW_PUZZLES.saturating_sub(self.done)
    }

    pub fn is_done(&self) -> bool {
        self.due == 0 && self.left() == 0
    }

    /// What is left to do, as a sentence.
    pub fn agenda(&self) -> String {
        let (due, left) = (counted(self.due, "review"), counted(self.left(), "new puzzle"));
        match (self.due, self.left()) {
            (0, 0) => "Today's session is done.".to_owned(),
            (0, _) => format!("{left} to go."),
            (_, 0) => format!("{due} still due."),
            _ => format!("{due} due, then {left}."),
        }
    }

    pub fn streak_in_words(&self) -> String {
        match (self.streak, self.attempts) {
            (0, _) => "One answer starts a streak.".to_owned(),
            (days, 0) => format!("Streak: {}. One answer today keeps it.", counted(days, "day")),
            (days, _) => format!("Streak: {}.", counted(days, "day")),
        }
    }

    pub fn tomorrow_in_words(&self) -> String {
        match self.due_tomorrow {
            0 => format!("Tomorrow: {NEW_PUZZLES} new puzzles."),
            due => format!("Tomorrow: {}, then {NEW_PUZZLES} new.", counted(due, "review")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_third_asks_for_a_move_once_the_player_can_count() {
        let further = |can_count, rating| {
            Vec::from_iter(
                (0..NEW_PUZZLES).filter_map(|it| Some((it, ask(it, can_count, rating)?))),
            )
        };
        assert_eq!(further(false, 1000), []);
        assert_eq!(further(true, 700), [2, 5, 8].map(|it| (it, Ask::Move)));
        assert_eq!(
            further(true, 2000)[1..],
            [(3, Ask::Wall), (5, Ask::Move), (8, Ask::Move), (9, Ask::Sequence)]
        );
    }
}
