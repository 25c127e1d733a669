use super::*;
use crate::game::Symmetry;
use crate::game::testing::position;
use crate::training::testing::{FIXTURE, GAP};

#[test]
fn every_released_record_is_still_read_and_written_the_same() {
    assert!(FIXTURE.lines().count() > 10);
    let later = include_str!("../../../tests/data/0.2.0/home/progress.jsonl");
    for line in FIXTURE.lines().chain(later.lines()) {
        let entry = LogEntry::from_line(line).unwrap();
        assert_eq!(entry.to_line(), line);
        let (puzzle, id) = match entry {
            LogEntry::Attempt(attempt) => (attempt.puzzle(), attempt.id),
            LogEntry::Queued(queued) => (queued.puzzle(), queued.id),
            _ => continue,
        };
        assert_eq!(Identity::of(&puzzle.unwrap()), id);
    }
}

#[test]
fn identity_ignores_the_look_of_a_puzzle_but_not_its_question() {
    let puzzle =
        Puzzle::new(position("a2 / c4 / b3 g7 / 1 0 / 1"), Question::Wall("f5h".parse().unwrap()));
    for symmetry in Symmetry::ALL {
        assert_eq!(Identity::of(&puzzle.transformed(symmetry)), Identity::of(&puzzle));
    }
    assert_ne!(
        Identity::of(&Puzzle::new(puzzle.position, Question::Verdict)),
        Identity::of(&puzzle)
    );
}

#[test]
fn what_a_later_version_adds_to_an_attempt_is_passed_over() {
    let line = FIXTURE.lines().next().unwrap();
    let mut json: serde_json::Value = serde_json::from_str(line).unwrap();
    json["mood"] = "fine".into();
    json["mode"] = "duel".into();
    json["motifs"] = vec!["zugzwang", "jump"].into();
    let Ok(LogEntry::Attempt(attempt)) = LogEntry::from_line(&json.to_string()) else { panic!() };
    assert_eq!((attempt.mode, attempt.motifs), (Mode::Other, vec![Motif::Jump]));
}

#[test]
fn a_line_is_skipped_as_newer_or_as_damaged() {
    let miss = FIXTURE.lines().next().unwrap();
    assert!(miss.contains(GAP));
    for newer in [r#"{"v":1,"kind":"duel"}"#, &miss.replace(r#""v":1"#, r#""v":2"#)] {
        assert_eq!(LogEntry::from_line(newer), Err(Unreadable::Newer));
    }
    for damaged in ["{}", "7", &miss[..40], &miss.replace("e3 e7", "e3 e3")] {
        assert_eq!(LogEntry::from_line(damaged), Err(Unreadable::Damaged));
    }
}
