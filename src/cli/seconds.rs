//! The value of a `--time-limit` flag.

use std::time::Duration;

/// Anything longer is as good as no limit, and could overflow a deadline.
const LONGEST: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

pub(super) fn parse(text: &str) -> Result<Duration, &'static str> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).map_or(LONGEST, |time| time.min(LONGEST)))
        }
        _ => Err("expected a number of seconds, such as 30 or 0.5"),
    }
}
