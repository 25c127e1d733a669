use std::fs;

use tempfile::TempDir;

use super::*;
use crate::training::testing::FIXTURE;

fn line() -> &'static str {
    FIXTURE.lines().next().unwrap()
}

fn entry() -> LogEntry {
    LogEntry::from_line(line()).unwrap()
}

fn log_with(bytes: &[u8]) -> (TempDir, Log) {
    let dir = TempDir::new().unwrap();
    let log = Log::at(dir.path().join("progress.jsonl"));
    fs::write(log.path(), bytes).unwrap();
    (dir, log)
}

/// The number of entries, and the notices.
fn count(log: &Log) -> (usize, Vec<String>) {
    let (entries, notices) = log.read(0).unwrap();
    (entries.len(), notices)
}

#[test]
fn a_line_torn_at_any_byte_does_not_spoil_the_next() {
    for length in (1..line().len()).step_by(7) {
        let torn = &line().as_bytes()[..length];
        let (_dir, mut log) = log_with(torn);
        log.append(&entry()).unwrap();
        assert_eq!(fs::read(log.path()).unwrap(), [torn, b"\n", line().as_bytes(), b"\n"].concat());
        assert_eq!(count(&log).0, 1);
    }
}

#[test]
fn a_record_right_after_damage_on_one_line_is_kept() {
    for damage in [vec![0; 100], vec![0; 3 << 20], line().as_bytes()[..50].to_vec()] {
        let (entries, notices) = count(&log_with(&[&damage, line().as_bytes(), b"\n"].concat()).1);
        assert_eq!((entries, notices.len()), (1, 1));
    }
}

#[test]
fn a_log_that_an_editor_has_saved_reads_the_same() {
    let saved = format!("\u{feff}{}\r\n\r\n  {}", FIXTURE.trim().replace('\n', "\r\n"), line());
    assert_eq!(count(&log_with(saved.as_bytes()).1), (FIXTURE.lines().count() + 1, vec![]));
}

#[test]
fn order_and_line_numbers_hold_in_a_long_log() {
    let sprint = |score| {
        format!(r#"{{"v":1,"kind":"sprint","time":0,"offset":0,"score":{score},"attempts":0}}"#)
    };
    let lines = (1..=10_000).map(|n| if n % 2000 == 0 { "x".to_owned() } else { sprint(n) });
    let (_dir, log) = log_with(lines.collect::<Vec<_>>().join("\n").as_bytes());
    let (read, notices) = log.read(0).unwrap();
    assert!(
        read.iter().map(LogEntry::to_line).eq((1..=10_000).filter(|n| n % 2000 != 0).map(sprint))
    );
    let expected = "skipped 5 damaged lines, left at lines 2000, 4000, 6000 and 2 more of ";
    assert!(notices[0].starts_with(expected), "{notices:?}");
}

#[test]
fn a_record_whose_append_seemed_to_fail_is_not_written_twice() {
    for end in ["", "\n"] {
        let (_dir, mut log) = log_with([line(), end].concat().as_bytes());
        log.in_doubt = true;
        log.append(&entry()).unwrap();
        assert_eq!(count(&log), (1, vec![]));
        log.append(&entry()).unwrap();
        assert_eq!(count(&log), (2, vec![]));
    }
}

#[test]
fn a_folder_in_the_logs_place_is_a_fault_with_its_path() {
    let dir = TempDir::new().unwrap();
    let mut log = Log::at(dir.path().to_owned());
    for fault in [log.read(0).unwrap_err(), log.append(&entry()).unwrap_err()] {
        assert!(fault.contains("not an ordinary file") && fault.contains(&log.name()));
    }
}

const NOW: i64 = 1000;

/// A sprint at each time.
fn sprints(times: &[i64]) -> String {
    let line = |time| {
        format!(r#"{{"v":1,"kind":"sprint","time":{time},"offset":0,"score":0,"attempts":0}}"#)
            + "\n"
    };
    times.iter().map(line).collect()
}

/// The file after a merge, and the times of its entries as they are read.
fn merged(ours: &str, theirs: &str) -> (String, Vec<i64>) {
    let (_dir, log) = log_with(ours.as_bytes());
    log.merge(theirs.as_bytes(), NOW).unwrap().unwrap();
    let text = fs::read_to_string(log.path()).unwrap();
    assert!(text.starts_with(ours));
    (text, log.read(NOW).unwrap().0.iter().map(LogEntry::time).collect())
}

#[test]
fn times_interleave_two_logs_but_never_reorder_one() {
    for (one, other, both) in [
        (&[1, 2, 5, 7][..], &[1, 2, 4, 6][..], &[1, 2, 4, 5, 6, 7][..]),
        // The clock went back.
        (&[8, 3], &[9], &[8, 3, 9]),
        // It was years ahead for one answer.
        (&[1, 900_000_000, 2], &[3], &[1, 900_000_000, 2, 3]),
    ] {
        assert_eq!(merged(&sprints(one), &sprints(other)).1, both);
        assert_eq!(merged(&sprints(other), &sprints(one)).1, both);
    }
    assert_eq!(merged("", &sprints(&[1, 2, 5, 1, 2, 4])).1, [1, 2, 4, 5]);
}

#[test]
fn spacing_makes_no_new_record_but_a_scripts_twin_answers_stay_two() {
    let respaced = sprints(&[1]).replace(',', ", ").replace('\n', "\r\n");
    assert_eq!(merged(&sprints(&[1]), &respaced).1, [1]);
    let twins = sprints(&[1, 1]).replace('}', ",\"seconds\":0.0}");
    assert_eq!([merged(&twins, &twins).1, merged("", &twins).1], [[1, 1]; 2]);
    let (once, _) =
        merged(&(twins.lines().next().unwrap().to_owned() + "\n" + &sprints(&[2])), &twins);
    assert_eq!(merged(&once, &twins), (once, vec![1, 1, 2]));
}

#[test]
fn a_merge_has_each_record_once_from_either_side_and_can_be_repeated() {
    let times = || proptest::collection::btree_set(0..20_i64, 0..12);
    for (one, other) in crate::game::testing::drawn((times(), times()), 100) {
        let both = Vec::from_iter(one.union(&other).copied());
        let [one, other] = [one, other].map(|times| sprints(&Vec::from_iter(times)));
        let (text, read) = merged(&one, &other);
        assert_eq!([read, merged(&other, &one).1, merged(&other, &text).1], [&both[..]; 3]);
        assert_eq!(merged(&text, &other).0, text);
    }
}
