//! When a puzzle comes back, by FSRS.

use std::sync::LazyLock;

use fsrs::{FSRS, MemoryState};

use super::Day;

/// The chance of a right answer at which a puzzle falls due.
const RETENTION: f32 = 0.9;
const LONGEST_INTERVAL: f32 = 3650.0;

static MODEL: LazyLock<FSRS> = LazyLock::new(FSRS::default);

#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    memory: Option<MemoryState>,
    last: Day,
    /// In days. Zero is for at once, whatever the date is where the player now is.
    interval: i32,
}

impl Schedule {
    /// For a puzzle that has not been tried: due at once.
    pub fn new(today: Day) -> Schedule {
        Schedule { memory: None, last: today, interval: 0 }
    }

    pub fn review(&mut self, success: bool, today: Day) {
        // A clock that went back counts as no time passed.
        let elapsed = today.since(self.last).max(0).unsigned_abs();
        let states = MODEL.next_states(self.memory, RETENTION, elapsed).ok();
        let next = states.map(|states| if success { states.good } else { states.again });
        let days = next.as_ref().filter(|_| success).map_or(1.0, |next| next.interval.round());
        self.interval = days.clamp(1.0, LONGEST_INTERVAL) as i32;
        self.memory = next.map(|next| next.memory);
        self.last = today;
    }

    /// Nobody knows when its last review was.
    pub fn make_due(&mut self) {
        self.interval = 0;
    }

    pub fn due(&self, today: Day) -> Day {
        // Time zones are up to two dates apart. A last review later than that came from a wrong
        // clock, and must not hide the puzzle until that date comes.
        let is_due = self.interval == 0 || self.last > today.plus(2);
        if is_due { self.last.min(today) } else { self.last.plus(self.interval) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_brings_a_well_known_puzzle_back_the_next_day() {
        let mut day = Day::at(0, 0, 0);
        let mut schedule = Schedule::new(day);
        for _ in 0..5 {
            schedule.review(true, day);
            day = schedule.due(day);
        }
        schedule.review(false, day);
        assert_eq!(schedule.due(day), day.plus(1));
    }

    #[test]
    fn what_is_due_at_once_is_so_in_a_time_zone_that_is_a_date_behind() {
        let today = Day::at(1_800_000_000, 0, 0);
        let mut schedule = Schedule::new(today.plus(1));
        assert_eq!(schedule.due(today), today);
        schedule.review(false, today.plus(1));
        schedule.make_due();
        assert_eq!(schedule.due(today), today);
    }

    #[test]
    fn a_review_under_a_clock_years_ahead_does_not_hide_the_puzzle() {
        let today = Day::at(1_800_000_000, 0, 0);
        let mut schedule = Schedule::new(today);
        schedule.review(false, today.plus(4000));
        assert_eq!(schedule.due(today), today);
        schedule.review(true, today);
        assert!((1..5).contains(&schedule.due(today).since(today)));
    }
}
