//! The lines of two logs as one: each record once, in the order in which things happened.
//!
//! A clock can be wrong, so within a log the order of the lines is trusted. Times only decide how
//! the two logs interleave, between the records that they share.

use std::collections::HashSet;

use serde_json::Value;

use super::read::{LONGEST_LINE, last_start};

/// A record from further ahead than this was written under a wrong clock.
const CLOCK_TOLERANCE: i64 = 24 * 3600;

/// What makes two lines the same record, however an editor has spaced them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Key {
    content: Vec<u8>,
    /// A script can give the same answer twice in a row within a second. This tells those apart.
    repeat: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Line<'a> {
    pub text: &'a [u8],
    /// Its own, or else that of the line before.
    time: i64,
    key: Key,
    /// It has a record's outline, if perhaps that of a later version's.
    pub is_record: bool,
}

/// A line's text, and its record if it has one.
pub(super) type Piece<'a> = (&'a [u8], Option<Value>);

/// A log's lines, without blank ones and repeats. Two logs that were pasted together are merged.
pub(super) fn lines<'a>(pieces: impl Iterator<Item = Piece<'a>>, now: i64) -> Vec<Line<'a>> {
    let (mut whole, mut part) = (Vec::new(), Vec::<Line>::new());
    let (mut seen, mut time) = (HashSet::new(), i64::MIN);
    for (text, record) in pieces {
        let content = record.as_ref().map_or(text.to_vec(), |it| it.to_string().into_bytes());
        let field = |name| record.as_ref().map_or(&Value::Null, |record| &record[name]);
        let is_new = seen.insert(content.clone());
        let was_instant = field("seconds").as_f64().is_some_and(|seconds| seconds < 1.0);
        let repeat = match part.last().filter(|last| last.key.content == content) {
            Some(twin) if was_instant => twin.key.repeat + 1,
            Some(_) => continue,
            None if is_new => 0,
            None if record.is_none() => continue,
            None => {
                // History starts again here.
                whole = merged(whole, std::mem::take(&mut part));
                seen = HashSet::from([content.clone()]);
                0
            }
        };
        time = field("time").as_i64().filter(|&own| own <= now + CLOCK_TOLERANCE).unwrap_or(time);
        part.push(Line { text, time, key: Key { content, repeat }, is_record: record.is_some() });
    }
    merged(whole, part)
}

/// Each line with its record. Damage and a whole record on one line come apart.
pub(super) fn pieces(log: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    log.split(|byte| b"\r\n".contains(byte))
        .map(|line| line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii())
        .flat_map(apart)
        .filter(|(text, _)| !text.is_empty())
}

fn apart(line: &[u8]) -> Vec<Piece<'_>> {
    let whole = record(line);
    if whole.is_none()
        && let Some((damage, rest)) = last_start(line).map(|at| line.split_at(at))
        && let Some(after_damage) = record(rest)
    {
        return vec![(damage.trim_ascii(), None), (rest, Some(after_damage))];
    }
    vec![(line, whole)]
}

fn record(text: &[u8]) -> Option<Value> {
    let has_outline = |it: &Value| it["v"].is_u64() && it["kind"].is_string();
    (text.len() <= LONGEST_LINE).then(|| serde_json::from_slice(text).ok())?.filter(has_outline)
}

/// The same whichever log comes first. Merging the result with either again changes nothing.
pub(super) fn merged<'a>(one: Vec<Line<'a>>, other: Vec<Line<'a>>) -> Vec<Line<'a>> {
    let logs = [&one, &other];
    let keys = logs.map(|log| log.iter().map(|line| &line.key).collect::<HashSet<_>>());
    let mut rests = logs.map(|log| log.iter().peekable());
    let (mut result, mut taken) = (Vec::new(), HashSet::new());
    loop {
        let heads = rests.iter_mut().filter_map(|rest| {
            while rest.next_if(|line| taken.contains(&line.key)).is_some() {}
            rest.peek().copied()
        });
        // Twins stay together, and a shared record waits for whatever comes before it in the other log.
        let is_shared = |line: &Line| keys.iter().all(|keys| keys.contains(&line.key));
        let Some(next) = heads.min_by_key(|line| {
            (line.key.repeat == 0, is_shared(line), line.time, &line.key, line.text)
        }) else {
            return result;
        };
        taken.insert(&next.key);
        result.push(next.clone());
    }
}

/// The records of `old` that `log` lacks.
pub(super) fn missing<'a>(old: &'a [u8], log: &[u8]) -> Vec<&'a [u8]> {
    let known: HashSet<Key> = lines(pieces(log), 0).into_iter().map(|line| line.key).collect();
    let records = lines(pieces(old), 0).into_iter().filter(|line| line.is_record);
    records.filter(|line| !known.contains(&line.key)).map(|line| line.text).collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;

    const NOW: i64 = 1000;

    fn log(times: &[i64]) -> String {
        times.iter().map(|time| format!("{{\"v\":1,\"kind\":\"x\",\"time\":{time}}}\n")).collect()
    }

    fn merge(one: &str, other: &str) -> String {
        let all = merged(lines(pieces(one.as_bytes()), NOW), lines(pieces(other.as_bytes()), NOW));
        all.iter().map(|line| format!("{}\n", str::from_utf8(line.text).unwrap())).collect()
    }

    #[test]
    fn times_interleave_two_logs_but_never_reorder_one() {
        for (one, other, both) in [
            (&[1, 2, 5, 7][..], &[1, 2, 4, 6][..], &[1, 2, 4, 5, 6, 7][..]),
            // The clock went back.
            (&[8, 3], &[9], &[8, 3, 9]),
            // It was years ahead for one answer.
            (&[1, 900_000, 2], &[3], &[1, 900_000, 2, 3]),
            // Two logs had been pasted together.
            (&[1, 2, 5, 1, 2, 4], &[], &[1, 2, 4, 5]),
        ] {
            assert_eq!(merge(&log(one), &log(other)), log(both));
        }
    }

    #[test]
    fn spacing_makes_no_new_record_but_a_scripts_twin_answers_stay_two() {
        let respaced = log(&[1]).replace(',', ", ").replace('\n', "\r\n");
        assert_eq!(merge(&log(&[1]), &respaced).lines().count(), 1);
        let twins = log(&[1, 1]).replace('}', ",\"seconds\":0.0}");
        assert_eq!(merge(&twins, &twins), twins);
        let quick = twins.replacen("\"x\"", "\"y\"", 1);
        assert_eq!(merge(&quick.repeat(2), ""), quick);
    }

    proptest! {
        #[test]
        fn a_merge_has_each_record_once_from_either_side_and_can_be_repeated(
            one in prop::collection::vec(0..20_i64, 0..12),
            other in prop::collection::vec(0..20_i64, 0..12),
        ) {
            let records = one.iter().chain(&other).unique().count();
            let (one, other) = (log(&one), log(&other));
            let both = merge(&one, &other);
            prop_assert_eq!(both.lines().count(), records);
            for again in [merge(&other, &one), merge(&both, &one), merge(&other, &both)] {
                prop_assert_eq!(&again, &both);
            }
        }
    }
}
