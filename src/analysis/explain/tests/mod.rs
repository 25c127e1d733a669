mod claims;

use super::*;
use crate::analysis::line::numbered;
use crate::analysis::scene::Highlight;
use crate::game::PerSide;
use crate::game::testing::{position, vectors};

fn explained(text: &str) -> Explanation {
    let solver = &mut Solver::new(Limits::default());
    Explanation::of(Analysis::of(&position(text), solver).unwrap(), solver)
}

fn words(explanation: &Explanation) -> String {
    explanation.as_list().map(|(number, text)| format!("{number}{text}\n")).collect()
}

fn page(explanation: &Explanation) -> String {
    let Analysis { position, known, line, .. } = &explanation.analysis;
    format!("{position}\n{known}: {}\n{}", numbered(position, line), words(explanation))
}

#[track_caller]
fn says(text: &str, said: &[&str], unsaid: &[&str]) {
    let words = words(&explained(text));
    assert!(!said.is_empty() && said.iter().all(|it| words.contains(it)), "{said:?} in\n{words}");
    assert!(unsaid.iter().all(|it| !words.contains(it)), "{unsaid:?} in\n{words}");
}

#[test]
fn a_jump_is_explained_by_the_colours() {
    let explanation = explained("/ / e3 e7 / 0 0 / 1");
    assert_eq!(explanation.analysis.arrivals(), Some(PerSide::new(11, 10)));
    let Reason { text, scene, .. } = &explanation.reasons[0];
    assert!(text.contains("the same colour with White to move, so Black has the jump"), "{text}");
    assert_eq!(scene.marks[0], Highlight::Landing(Side::Black, "e4".parse().unwrap()));
}

#[test]
fn the_examples_read_as_they_should() {
    let examples = vectors("examples.tsv").into_iter().map(|row| explained(&row[0]));
    let short = examples.filter(|it| it.analysis.line.len() < 40);
    insta::assert_snapshot!(short.map(|it| page(&it)).collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_other_questions_read_as_they_should() {
    let middlegame = position("d3f3c6 / e5 / e3 e7 / 4 2 / 1");
    let race = Analysis::of_race(&middlegame);
    let pages = [
        Explanation::of_steps(&middlegame, race.clone()),
        Explanation::of_projected(&middlegame, race.clone()),
        Explanation::of_wall(&middlegame, "e6h".parse().unwrap(), &race),
        Explanation::of_wall(&middlegame, "a1h".parse().unwrap(), &race),
    ];
    insta::assert_snapshot!(pages.map(|it| format!("{}Hint: {}\n", page(&it), it.hint)).join("\n"));
}

#[test]
fn a_wrong_move_is_refuted_first_and_then_come_the_threat_and_the_cure() {
    let mut explanation = explained("a2b8c2c6d1d8e2e5e7f1f6f8g5 / c1d6f7g6h4 / i4 d3 / 1 1 / 1");
    let [wrong, feared] = ["h6v", "h6h"].map(|it| it.parse::<Move>().unwrap());
    explanation.reply_to(&[wrong], &mut Solver::new(Limits::default()));
    let [refuted, threat, cure, ..] = &explanation.reasons[..] else { panic!("{explanation:?}") };
    assert!(refuted.text.starts_with("h6v loses by 19") && refuted.scene.line[0] == wrong);
    assert!(threat.text.contains("turns White's 4 steps into 16"), "{}", threat.text);
    assert!(cure.text.contains("h6h would cut White's last route"), "{}", cure.text);
    for reason in [threat, cure] {
        assert!(reason.scene.marks.contains(&Highlight::Feared(feared.wall().unwrap())));
    }
}

#[test]
fn a_move_that_is_no_worse_is_not_refuted() {
    let mut explanation = explained("/ / a5 i7 / 0 0 / 1");
    let before = explanation.clone();
    let solver = &mut Solver::new(Limits::default());
    explanation.reply_to(&["a6".parse().unwrap()], solver);
    assert_eq!(explanation, before);
    explanation.reply_to(&["b5".parse().unwrap()], solver);
    assert!(explanation.reasons[0].text.starts_with("Your b5 wins by 3."));
    assert_eq!(explanation.reasons[1..], before.reasons);
}

#[test]
fn a_winner_without_a_margin_is_not_given_one() {
    let (position, solver) = (position("/ / e8 e5 / 7 6 / 1"), &mut Solver::new(Limits::default()));
    let words = words(&Explanation::of(Analysis::of_winner(&position, solver).unwrap(), solver));
    assert!(words.contains("in hand it is a win for White. The margin is past"), "{words}");
}

#[test]
fn free_turns_are_claimed_only_where_real_moves_bear_them_out() {
    says("/ / a6 i6 / 0 0 / 1", &["2 free turns"], &[]);
    for text in [
        "/ / e4 e8 / 0 0 / 1",
        "/ / e6 i6 / 0 1 / 1",
        "/ a2b1c1 / b1 c3 / 0 0 / 2 / 8x3",
        "a3e2e4g5 / b7g4 / g3 h8 / 0 0 / 1",
        "b3c8d1d5e3f1f5g3h1h5 / c2d4 / d3 f3 / 0 0 / 1",
    ] {
        says(text, &["White needs"], &["free turn", "to spare"]);
    }
}

#[test]
fn a_hint_does_not_tell_whether_the_wall_decides() {
    let [decisive, idle] = ["/ / e3 e7 / 1 0 / 1", "/ / e3 f2 / 1 0 / 1"].map(explained);
    assert!(decisive.analysis.verdict() != decisive.analysis.projected);
    assert!(idle.analysis.verdict() == idle.analysis.projected);
    assert_eq!(decisive.hint, idle.hint);
}

#[test]
fn walking_is_not_called_impossible_where_it_also_wins() {
    says("f1h1 / / e8 e2 / 1 0 / 1", &["matters only to the margin"], &["cannot"]);
}

#[test]
fn a_seal_and_a_gate_name_the_wall_that_they_deny() {
    says(
        "a3a8b7c3c6d2d5d7e3e6f2f5g6h2 / c7e4f7g5 / e6 h6 / 1 1 / 1",
        &["White's last route, so it is illegal"],
        &[],
    );
    says(
        "a1a6b2b4c1c6d2d3d5e6f1f5g6h5h8 / c4e3g4 / c6 c5 / 1 1 / 2",
        &["White threatens a3h", "so a3h no longer fits"],
        &[],
    );
}

#[test]
fn a_wall_that_is_feared_and_no_wall_that_pays_are_told_of_different_moments() {
    let text = "a6b1c4c6d1e4e6f1g3g7h1 / c2d3e2f4f6h4h6 / i4 a5 / 1 1 / 2";
    says(text, &["White threatens a2h", ", White never has a wall that gains"], &[]);
}

#[test]
fn a_wall_that_does_worse_than_none_is_no_threat() {
    says("c1 / / c2 d3 / 1 1 / 1 / 5x5", &["White needs"], &["threatens b3v"]);
}

#[test]
fn a_wall_that_gains_is_not_called_too_dear() {
    let position = position("a7b4c5c7d8e5e7g5g7 / e6 / h6 b6 / 0 10 / 2");
    let explanation =
        Explanation::of_wall(&position, "h8h".parse().unwrap(), &Analysis::of_race(&position));
    let words = words(&explanation);
    assert!(
        words.contains("gains 1 turn") && words.contains("Black does not lead after the wall"),
        "{words}"
    );
    assert!(!words.contains("afford"));
}

#[test]
fn a_step_toward_the_goal_row_is_not_called_a_step_back() {
    says("a1a8c1c4c8e1e4e6e8f3g1g5h4h8 / c5c7f5g3h2h6 / c5 b6 / 0 0 / 1", &["c6"], &["back"]);
}

#[test]
fn a_dodge_is_said_to_cost_the_same_tempo() {
    says("/ / e1 e6 / 0 0 / 1", &["costs the same tempo"], &["does not help"]);
}

#[test]
fn a_wall_that_can_wait_cites_the_move_forward() {
    says("/ / c1 d3 / 1 1 / 2 / 5x5", &["at once: after 1... d2"], &[]);
}

#[test]
fn a_draw_shows_what_happens_to_each_side_that_goes_first() {
    let said = ["heading for the junction c3", "If White goes first", "if Black goes first"];
    says("a2a4c3c4d1 / d4 / b4 c4 / 0 0 / 2 / 5x5", &said, &[]);
}

#[test]
fn jumps_are_traded_evenly_only_if_their_numbers_are_equal() {
    let mut explanation =
        explained("a1b3b7d3d7f2f3f6f7g5h3 / b6d4d6e3e5e7f4g3g6 / d6 d5 / 0 0 / 1");
    explanation.reply_to(&["c6".parse().unwrap()], &mut Solver::new(Limits::default()));
    let words = words(&explanation);
    assert!(words.contains("Black trades jumps 2 to 1 with White"), "{words}");
    assert!(words.contains("1 to 2 after c6") && !words.contains("evenly"), "{words}");
}
