//! Time as training sees it. It is always passed in, so that tests can move it.

use std::fmt;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use jiff::civil::{Date, date};
use jiff::{SignedDuration, ZonedDateTime};

const SECONDS_A_DAY: i64 = 24 * 60 * 60;

/// One reading of the clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Now {
    /// Seconds since 1970 in UTC.
    pub time: i64,
    /// Seconds by which local time is ahead of UTC.
    pub offset: i32,
    /// A clock that never jumps, which times answers and sprints.
    pub steady: Duration,
}

impl Now {
    pub fn read() -> Now {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let zoned = ZonedDateTime::now();
        let (time, offset) = (zoned.timestamp().as_second(), zoned.offset().seconds());
        Now { time, offset, steady: START.elapsed() }
    }

    pub fn day(self) -> Day {
        Day::at(self.time, self.offset)
    }
}

/// A date where the player was, as days since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day(i32);

impl Day {
    /// About the year 9900: the calendar ends soon after.
    const LAST: i64 = 2_900_000;

    pub fn at(time: i64, offset: i32) -> Day {
        Day::numbered(time.saturating_add(offset.into()).div_euclid(SECONDS_A_DAY))
    }

    fn numbered(days: i64) -> Day {
        Day(days.clamp(0, Day::LAST) as i32)
    }

    pub fn plus(self, days: i32) -> Day {
        Day::numbered(i64::from(self.0) + i64::from(days))
    }

    /// Negative if `earlier` is in fact later.
    pub fn since(self, earlier: Day) -> i32 {
        self.0 - earlier.0
    }

    pub fn date(self) -> Date {
        date(1970, 1, 1).saturating_add(SignedDuration::from_hours(24 * i64::from(self.0)))
    }

    /// "today", "tomorrow" or "in 5 days", of a day that something is due.
    pub fn seen_from(self, today: Day) -> String {
        match self.since(today) {
            ..=0 => "today".to_owned(),
            1 => "tomorrow".to_owned(),
            days => format!("in {days} days"),
        }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.date().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_day_is_the_local_one() {
        let late_on_new_years_eve = 1_767_223_800;
        assert_eq!(Day::at(late_on_new_years_eve, 0).to_string(), "2025-12-31");
        assert_eq!(Day::at(late_on_new_years_eve, 3600).to_string(), "2026-01-01");
    }

    #[test]
    fn an_absurd_time_is_still_a_day() {
        assert_eq!(Day::at(i64::MIN, i32::MIN).to_string(), "1970-01-01");
        assert!(Day::at(i64::MAX, i32::MAX).plus(i32::MAX).date().year() > 9000);
    }
}
