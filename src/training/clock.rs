//! Time as training sees it. It is always passed in, so that tests can move it.

use std::fmt;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, ZonedDateTime};

use crate::text::quoted;

const SECONDS_A_DAY: i64 = 24 * 60 * 60;
/// The hour at which the day turns, so that a late session is one day.
pub(super) const DAY_STARTS: u8 = 4;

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

    /// What the player must be told if local time is not what `TZ` asks for.
    pub fn zone_fault() -> Option<String> {
        let named = std::env::var_os("TZ").filter(|_| TimeZone::try_system().is_err())?;
        Some(format!(
            "TZ={} is no time zone that can be read here, so days are counted in UTC. \
             Use a name such as Europe/Paris.",
            quoted(&named.to_string_lossy())
        ))
    }

    pub fn day(self) -> Day {
        Day::at(self.time, self.offset, DAY_STARTS)
    }
}

/// A date where the player was, as days since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day(i32);

impl Day {
    /// About the year 9900: the calendar ends soon after.
    const LAST: i64 = 2_900_000;

    /// `starts` is the hour at which days turn.
    pub fn at(time: i64, offset: i32, starts: u8) -> Day {
        let shift = i64::from(offset) - 3600 * i64::from(starts);
        Day::numbered(time.saturating_add(shift).div_euclid(SECONDS_A_DAY))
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
    fn the_day_is_the_local_one_and_turns_at_four() {
        let half_past_three_on_new_years_day = 1_767_238_200;
        let day =
            |offset| Now { time: half_past_three_on_new_years_day, offset, ..Now::default() }.day();
        assert_eq!([0, 3600].map(|offset| day(offset).to_string()), ["2025-12-31", "2026-01-01"]);
    }

    #[test]
    fn an_absurd_time_is_still_a_day() {
        assert_eq!(Day::at(i64::MIN, i32::MIN, 4).to_string(), "1970-01-01");
        assert!(Day::at(i64::MAX, i32::MAX, 0).plus(i32::MAX).date().year() > 9000);
    }
}
