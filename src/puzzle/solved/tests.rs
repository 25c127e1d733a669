use proptest::prelude::*;

use super::{DIFFICULTY_SCALE, Solved};
use crate::game::Symmetry;
use crate::game::testing::{position, positions, seeded};
use crate::puzzle::{Puzzle, Question};
use crate::solver::{Limits, Solver};

fn solve(puzzle: Puzzle) -> Solved {
    Solved::new(puzzle, &mut Solver::new(Limits::default())).unwrap()
}

fn solved(text: &str, question: Question) -> Solved {
    solve(Puzzle::new(position(text), question))
}

#[track_caller]
fn assert_objection(text: &str, question: Question, expected: Option<&str>) {
    assert_eq!(solved(text, question).unfair.as_deref(), expected, "{text}");
}

#[test]
fn a_verdict_is_fair_if_walls_change_the_winner_narrowly_or_change_nothing() {
    let verdict = |text, expected| assert_objection(text, Question::Verdict, expected);
    verdict("/ / e3 e7 / 0 0 / 1", None);
    verdict("/ / e3 e7 / 1 0 / 1", None);
    verdict("/ / b6 h7 / 0 1 / 1", None);
    verdict(
        "a6b4c1c3c5c8e3e5e6g3g5g6h1 / d2d4d6f1f5f7g2 / f1 g9 / 1 0 / 1",
        Some("a wall goes down only after the first 6 plies"),
    );
    verdict("f1h1 / / e8 e2 / 1 0 / 1", Some("the walls in hand change only the margin"));
    verdict(
        "a2b8c2c6d1d8e2e5e7f1f6f8g5 / c1d6f7g6h4 / i5 d3 / 0 1 / 2",
        Some("the walls in hand decide it by more than 5"),
    );
}

#[test]
fn a_move_question_needs_something_to_find() {
    assert_objection("/ / e3 e6 / 0 0 / 1", Question::Move, None);
    let lost = Some("White is to move, and loses whatever it plays");
    assert_objection("/ / e3 e7 / 0 0 / 1", Question::Move, lost);
    assert_objection("/ / e3 e7 / 0 0 / 1", Question::Play, lost);
    assert_objection("/ / b7 h8 / 0 0 / 1", Question::Move, Some("4 of the 4 legal moves hold"));
    assert_objection("/ / b7 h8 / 0 0 / 1", Question::Play, None);
}

#[test]
fn a_wall_question_needs_its_ledger_to_be_the_whole_story() {
    let wall = |name: &str| Question::Wall(name.parse().unwrap());
    assert_objection("/ / c5 g5 / 3 3 / 1", wall("g4h"), None);
    let contact = "contact makes the race after a1h differ from what the wall's ledger says";
    assert_objection("/ / e3 e7 / 3 3 / 1", wall("a1h"), Some(contact));
}

#[test]
fn a_projected_question_solves_nothing_deeper() {
    let puzzle = Puzzle::new(position("/ / e3 e7 / 10 10 / 1"), Question::Projected);
    let solved = Solved::new(puzzle, &mut Solver::new(Limits::default().nodes(0))).unwrap();
    assert_eq!(solved.analysis.verdict().to_string(), "Black wins by 1");
}

#[test]
fn each_thing_that_makes_a_race_hard_raises_the_estimate() {
    let rising = [
        ("/ / b7 h8 / 0 0 / 1", Question::Steps),
        ("/ / b7 h8 / 0 0 / 1", Question::Verdict),
        ("/ / d3 e7 / 0 0 / 1", Question::Verdict),
        ("/ / e3 e7 / 0 0 / 1", Question::Verdict),
        ("a5c4c5e4f5h5 / / d5 e5 / 0 0 / 1", Question::Verdict),
        ("/ / e3 e7 / 1 0 / 1", Question::Verdict),
    ];
    let estimates = rising.map(|(text, question)| solved(text, question).difficulty);
    assert!(estimates.is_sorted_by(|a, b| a < b), "{estimates:?}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn difficulty_is_on_the_scale_and_the_same_in_every_image(position in positions(7, 1)) {
        for question in [Question::Verdict, Question::Steps, Question::Move] {
            let puzzle = Puzzle::new(position, question);
            let estimates = Symmetry::ALL.map(|image| solve(puzzle.transformed(image)).difficulty);
            prop_assert!(DIFFICULTY_SCALE.contains(&estimates[0]));
            prop_assert_eq!(estimates, [estimates[0]; 4]);
        }
    }
}
