mod claims;
mod gains;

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

/// A full stop ends a sentence unless it belongs to a move's number.
fn sentences(text: &str) -> Vec<String> {
    let words: Vec<&str> = text.split(' ').collect();
    let is_number =
        |word: &str| word.trim_end_matches('.').trim_start_matches('(').parse::<u8>().is_ok();
    let goes_on = |at: usize| {
        let is_move =
            |word: &&str| word.trim_end_matches([',', '.', ':', ')']).parse::<Move>().is_ok();
        let is_a_margin = at > 0 && words[at - 1] == "by";
        !words[at].ends_with('.')
            || is_number(words[at]) && !is_a_margin && words.get(at + 1).is_some_and(is_move)
    };
    let places = Vec::from_iter(0..words.len());
    let parts = places.split_inclusive(|&at| !goes_on(at));
    parts.map(|part| crate::text::spaced(part.iter().map(|&at| words[at]))).collect()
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
fn the_first_reason_names_the_cause_of_the_players_error() {
    let answered = |text, wrong: &str| {
        let mut explanation = explained(text);
        explanation.reply_to(&[wrong.parse().unwrap()], &mut Solver::new(Limits::default()));
        assert_eq!(explanation.reasons[0].scene.line[0].to_string(), wrong);
        explanation
    };
    let slot = answered("a6b7c1c3d6e2e3f1f6h1 / a7b2b4c5c7f2g6 / i5 c6 / 1 2 / 2", "b6");
    assert!(
        slot.reasons[0].text.ends_with("White's g8h takes the slot that h8h needs."),
        "{}",
        words(&slot)
    );
    let last = answered("a8b2b6c1c8d2d6e1e3f2f7g1h7 / a5c3d1e2e6 / a6 a5 / 1 1 / 2", "e8h");
    assert!(
        last.reasons[0]
            .text
            .ends_with("the last wall, which was Black's only defence against a1h."),
        "{}",
        words(&last)
    );
    let seal = answered("a2b8c2c6d1d8e2e5e7f1f6f8g5 / c1d6f7g6h4 / i4 d3 / 1 1 / 1", "i5");
    for reason in &seal.reasons[..2] {
        assert!(reason.scene.marks.contains(&Highlight::Feared("h6h".parse().unwrap())));
    }
    insta::assert_snapshot!([slot, last, seal].map(|it| page(&it)).join("\n"));
}

#[test]
fn an_error_is_not_blamed_for_what_the_better_move_allows_too_and_its_sum_names_every_term() {
    let first_reason = |text, wrong: &str| {
        let mut explanation = explained(text);
        explanation.reply_to(&[wrong.parse().unwrap()], &mut Solver::new(Limits::default()));
        explanation.reasons.remove(0).text
    };
    let text = first_reason("a1a8b5b7c3c4c8e5e8f2f7h7 / a6c2d1d4d6f6 / b5 c6 / 1 1 / 1", "c5");
    assert!(text.contains("d7h") && !text.contains("illegal"), "{text}");
    let text = first_reason("a2b5b7c2c6d3e2e5f3f4g1h3h7 / b6c4d5f5 / h4 c4 / 1 2 / 1", "g4");
    assert!(text.contains("with White's detour by g4"), "{text}");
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
    assert!(words.contains("It is a win for White, by an unknown margin"), "{words}");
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
    says("f1h1 / / e8 e2 / 1 0 / 1", &["In best play"], &["cannot", "must"]);
}

#[test]
fn a_seal_and_a_gate_name_the_wall_that_they_deny() {
    says(
        "a3a8b7c3c6d2d5d7e3e6f2f5g6h2 / c7e4f7g5 / e6 h6 / 1 1 / 1",
        &["b5v would shut White in and is illegal"],
        &[],
    );
    says(
        "a1a6b2b4c1c6d2d3d5e6f1f5g6h5h8 / c4e3g4 / c6 c5 / 1 1 / 2",
        &["Black must stop a3h", "a3v crosses it"],
        &[],
    );
}

#[test]
fn a_wall_that_does_worse_than_none_is_no_threat() {
    says("c1 / / c2 d3 / 1 1 / 1 / 5x5", &["White needs"], &["must stop b3v"]);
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
