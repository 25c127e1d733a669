use proptest::prelude::*;

use super::Slip::*;
use super::*;
use crate::game::testing::{positions, random_position_on, seeded};
use crate::puzzle::Ask;
use crate::solver::{Count, projected};
use crate::training::slip::established;
use crate::training::testing::{GAP, exercise};

fn slips_of(position: &str, question: Question, typed: &str, steps: Option<[u8; 2]>) -> Vec<Slip> {
    let answer = Answer::read(question.ask(), typed).unwrap();
    diagnose(&exercise(position, question), &answer, steps.map(|[w, b]| PerSide::new(w, b)))
}

fn slips(position: &str, typed: &str) -> Vec<Slip> {
    slips_of(position, Question::Verdict, typed, None)
}

fn guided(position: &str, steps: [u8; 2], typed: &str) -> Vec<Slip> {
    slips_of(position, Question::Verdict, typed, Some(steps))
}

/// White is home on ply 3 and Black on ply 10, far apart: White by 7.
const LONG_LEAD: &str = "/ / a7 i6 / 0 0 / 1";

#[test]
fn a_step_miscounted_does_not_account_for_an_answer_that_is_far_off() {
    assert!(slips(LONG_LEAD, "w9").contains(&Miscount));
    assert_eq!(slips(LONG_LEAD, "w15"), []);
}

#[test]
fn the_plain_count_is_contact_missed() {
    assert_eq!(slips(GAP, "w1")[0], MissedContact);
}

#[test]
fn a_tempo_for_the_side_that_is_jumped_is_the_wrong_jumper() {
    // Six steps each, less one for White's supposed jump: ply 9 against ply 12.
    assert_eq!(slips(GAP, "w3"), [WrongJumper, Miscount]);
    assert_eq!(guided(GAP, [6, 6], "w3"), [WrongJumper]);
}

#[test]
fn a_tempo_for_a_jump_that_a_wall_stops_is_a_denied_jump() {
    let (wall_between, wall_behind) = ("e4 / f5 / f4 f5 / 0 0 / 1", "e5g5 / d4 / e4 e5 / 0 0 / 1");
    for position in [wall_between, wall_behind] {
        let exercise = exercise(position, Question::Verdict);
        let [white, black] = Side::BOTH.map(|side| exercise.position().steps_home(side));
        let imagined = Count::new(PerSide::new(white - 1, black), Side::White).finish();
        assert_ne!(imagined, exercise.solved.analysis.verdict().finish(), "{position}");
        let slips = diagnose(&exercise, &Answer::Verdict(imagined), None);
        assert_eq!(slips.first(), Some(&DeniedJump), "{position}");
    }
}

#[test]
fn counting_from_the_other_side_is_the_wrong_mover() {
    let tie = "/ / a5 i5 / 0 0 / 1";
    assert_eq!(slips(tie, "b1"), [Miscount, WrongMover]);
    assert_eq!(guided(tie, [4, 4], "b1"), [WrongMover]);
}

#[test]
fn a_lead_in_steps_or_turns_is_the_wrong_unit() {
    assert_eq!(slips(LONG_LEAD, "w3"), [WrongUnit]);
    // Black by 5, with White three steps from home at the end.
    assert_eq!(slips("/ / a4 i3 / 0 0 / 1", "b3"), [WrongUnit, Miscount]);
    assert_eq!(slips("/ / c6 g5 / 0 0 / 1", "w1")[0], WrongUnit);
}

#[test]
fn the_race_on_foot_is_a_wall_ignored() {
    let waiting_wall = "/ / e3 e7 / 1 0 / 1";
    assert_eq!(slips(waiting_wall, "b1")[0], IgnoredWall);
    assert_eq!(slips_of("/ / a7 i2 / 1 0 / 1", Question::Move, "a8", None), [IgnoredWall]);
}

#[test]
fn a_step_too_many_or_too_few_is_a_miscount() {
    assert_eq!(slips(LONG_LEAD, "w9"), [Miscount]);
    assert_eq!(slips_of(LONG_LEAD, Question::Steps, "2 4", None), [Miscount]);
    assert_eq!(guided(GAP, [6, 7], "w3"), [Miscount]);
}

#[test]
fn forgetting_the_turn_that_a_wall_takes_is_a_wrong_ledger() {
    let wall = Question::Wall("h3h".parse().unwrap());
    assert_eq!(slips_of("/ / a4 h7 / 1 0 / 1", wall, "1 y", None)[0], WrongLedger);
}

#[test]
fn no_slip_is_named_when_none_fits() {
    assert_eq!(slips(LONG_LEAD, "b5"), []);
    assert_eq!(slips(LONG_LEAD, "d"), []);
    assert_eq!(slips_of(LONG_LEAD, Question::Steps, "2 8", None), []);
    assert_eq!(guided(LONG_LEAD, [2, 5], "w9"), []);
}

/// Wall-less positions on the standard board, each with its verdict.
fn races(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (Position, Exercise, Finish)> {
    seeds.map(|seed| random_position_on(seed, [9..=9, 9..=9], 0..=0)).map(|position| {
        (
            position,
            exercise(&position.to_string(), Question::Verdict),
            projected(&position).finish(),
        )
    })
}

#[test]
fn with_right_distances_the_wrong_mover_is_named_first_nine_times_in_ten() {
    let (mut asked, mut named) = (0, 0);
    for (position, exercise, truth) in races(0..700) {
        let given = Count::of(&position.passed()).finish();
        if Count::of(&position).finish() == truth && !agree(given, truth) {
            let steps = PerSide::from_fn(|side| position.steps_home(side));
            let slips = diagnose(&exercise, &Answer::Verdict(given), Some(steps));
            asked += 1;
            named += usize::from(slips.first() == Some(&WrongMover));
        }
    }
    println!("{named} of {asked}");
    assert!(asked >= 200 && 10 * named >= 9 * asked, "{named} of {asked}");
}

#[test]
fn without_distances_only_the_plain_count_is_named_for_sure() {
    let (mut wrong, mut sure) = (0, 0);
    for (position, exercise, truth) in races(0..300) {
        let answers = [1, 3, 5, 7].map(|by| Side::BOTH.map(|side| Finish::new(Some(side), by)));
        for given in answers.into_iter().flatten().flatten().filter(|&it| !agree(it, truth)) {
            let slips = diagnose(&exercise, &Answer::Verdict(given), None);
            wrong += 1;
            if let Some(slip) = established(&slips, Ask::Verdict, false) {
                assert_eq!((slip, given), (MissedContact, Count::of(&position).finish()));
                assert!(given.score(Side::White).abs_diff(truth.score(Side::White)) != 2);
                sure += 1;
            }
        }
    }
    assert!(wrong > 2000 && 100 * sure < wrong, "{sure} of {wrong}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_count_is_contact_missed_exactly_where_contact_matters(position in positions(7, 0)) {
        let (count, truth) = (Count::of(&position).finish(), projected(&position));
        let exercise = exercise(&position.to_string(), Question::Verdict);
        let slips = diagnose(&exercise, &Answer::Verdict(count), None);
        prop_assert_eq!(slips.first() == Some(&MissedContact), count != truth.finish());
        prop_assert!(!slips.contains(&IgnoredWall));
    }
}
