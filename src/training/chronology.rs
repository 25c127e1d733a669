//! Which times of a log to believe. Its lines are in the order in which they were written, so a
//! time that breaks that order by days came from a wrong clock.

/// Seconds. Time zones are up to two dates apart, and a clock may be set to the wrong one.
const TOLERANCE: i64 = 2 * 24 * 3600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Believed {
    /// Never less than the one before.
    pub time: i64,
    /// The clock was wrong, so `time` is only the earliest that it can have been.
    pub is_misdated: bool,
}

pub(crate) fn believed_times(times: &[i64], now: i64) -> Vec<Believed> {
    let mut trusted = in_order(times, now.saturating_add(TOLERANCE)).into_iter().peekable();
    let mut last = None;
    let believe = |(index, &time): (usize, &i64)| {
        let next = trusted.peek().map_or(now.max(last.unwrap_or(now)), |&index| times[index]);
        let earliest: i64 = last.unwrap_or(next);
        trusted.next_if_eq(&index);
        let is_misdated =
            time < earliest.saturating_sub(TOLERANCE) || time > next.saturating_add(TOLERANCE);
        let time = *last.insert(if is_misdated { earliest } else { time.min(next).max(earliest) });
        Believed { time, is_misdated }
    };
    times.iter().enumerate().map(believe).collect()
}

/// The places of as many times as can be had in order, none of them after `latest`.
fn in_order(times: &[i64], latest: i64) -> Vec<usize> {
    // How long a run each time can end, and the least time that ends a run of each length.
    let (mut lengths, mut ends) = (Vec::new(), Vec::new());
    for (index, &time) in times.iter().enumerate().filter(|it| *it.1 <= latest) {
        let length = ends.partition_point(|&end| end <= time);
        ends.splice(length..ends.len().min(length + 1), [time]);
        lengths.push((length, std::cmp::Reverse(index)));
    }
    // Backwards from the end, the run takes the nearest time that fits: a clock that jumped
    // either way is further off than the right one.
    lengths.sort_unstable();
    let mut run = Vec::<usize>::new();
    for same_length in lengths.chunk_by(|a, b| a.0 == b.0).rev() {
        let places = same_length.iter().map(|it| it.1.0);
        let fits = |&index: &usize| {
            run.last().is_none_or(|&next| index < next && times[index] <= times[next])
        };
        run.extend(places.filter(fits).max_by_key(|&index| times[index]));
    }
    run.reverse();
    run
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_that_breaks_the_order_by_days_is_not_believed() {
        const DAY: i64 = 24 * 3600;
        for (days, believed) in [
            (&[100, 110, 120][..], &[100, 110, 120][..]),
            (&[100, 110, 400, 120], &[100, 110, -110, 120]),
            (&[100, 110, 150, 120, 121], &[100, 110, -110, 120, 121]),
            (&[100, 10, 120], &[100, -100, 120]),
            (&[100, 110, 10], &[100, 110, -110]),
            (&[100, 400, 401, 402], &[100, -100, -100, -100]),
            (&[400], &[-200]),
            (&[100, 111, 110, 120], &[100, 111, 111, 120]),
        ] {
            let times = Vec::from_iter(days.iter().map(|day| day * DAY));
            let signed = |it: Believed| if it.is_misdated { -it.time / DAY } else { it.time / DAY };
            assert_eq!(
                Vec::from_iter(believed_times(&times, 200 * DAY).into_iter().map(signed)),
                believed
            );
        }
    }
}
