use std::fs;

use tempfile::TempDir;

use super::*;
use crate::training::testing::FIXTURE;

fn line() -> &'static str {
    FIXTURE.lines().next().unwrap()
}

fn record() -> Record {
    Record::from_line(line()).unwrap()
}

fn log_with(bytes: &[u8]) -> (TempDir, Log) {
    let dir = TempDir::new().unwrap();
    let log = Log::at(dir.path().join("progress.jsonl"));
    fs::write(log.path(), bytes).unwrap();
    (dir, log)
}

/// The number of records, and the notices.
fn count(log: &Log) -> (usize, Vec<String>) {
    let mut records = 0;
    let notices = log.read(|_| records += 1).unwrap();
    (records, notices)
}

#[test]
fn a_line_torn_at_any_byte_does_not_spoil_the_next() {
    for length in (1..line().len()).step_by(7) {
        let torn = &line().as_bytes()[..length];
        let (_dir, mut log) = log_with(torn);
        log.append(&record()).unwrap();
        assert_eq!(fs::read(log.path()).unwrap(), [torn, b"\n", line().as_bytes(), b"\n"].concat());
        assert_eq!(count(&log).0, 1);
    }
}

#[test]
fn a_record_right_after_damage_on_one_line_is_kept() {
    for damage in [vec![0; 100], vec![0; 3 << 20], line().as_bytes()[..50].to_vec()] {
        let (records, notices) = count(&log_with(&[&damage, line().as_bytes(), b"\n"].concat()).1);
        assert_eq!((records, notices.len()), (1, 1));
    }
}

#[test]
fn a_log_that_an_editor_has_saved_reads_the_same() {
    let saved = format!("\u{feff}{}\r\n\r\n  {}", FIXTURE.trim().replace('\n', "\r\n"), line());
    assert_eq!(count(&log_with(saved.as_bytes()).1), (FIXTURE.lines().count() + 1, vec![]));
}

#[test]
fn order_and_line_numbers_hold_across_batches() {
    let sprint = |score| {
        format!(r#"{{"v":1,"kind":"sprint","time":0,"offset":0,"score":{score},"attempts":0}}"#)
    };
    let lines = (1..=10_000).map(|n| if n % 2000 == 0 { "x".to_owned() } else { sprint(n) });
    let (_dir, log) = log_with(lines.collect::<Vec<_>>().join("\n").as_bytes());
    let mut read = Vec::new();
    let notices = log.read(|record| read.push(record.to_line())).unwrap();
    assert!(read.into_iter().eq((1..=10_000).filter(|n| n % 2000 != 0).map(sprint)));
    let expected = "skipped 5 damaged lines, left at lines 2000, 4000, 6000 and 2 more of ";
    assert!(notices[0].starts_with(expected), "{notices:?}");
}

#[test]
fn a_record_whose_append_seemed_to_fail_is_not_written_twice() {
    for end in ["", "\n"] {
        let (_dir, mut log) = log_with([line(), end].concat().as_bytes());
        log.in_doubt = true;
        log.append(&record()).unwrap();
        assert_eq!(count(&log), (1, vec![]));
        log.append(&record()).unwrap();
        assert_eq!(count(&log), (2, vec![]));
    }
}

#[test]
fn a_folder_in_the_logs_place_is_a_fault_with_its_path() {
    let dir = TempDir::new().unwrap();
    let mut log = Log::at(dir.path().to_owned());
    for fault in [log.read(drop).unwrap_err(), log.append(&record()).unwrap_err()] {
        assert!(fault.contains("not an ordinary file") && fault.contains(&log.name()));
    }
}
