use proptest::prelude::*;

use super::*;

use crate::analysis::line::plies;
use crate::game::PerSide;
use crate::game::testing::{position, positions, seeded, vectors};

fn explained(position: &Position) -> Explanation {
    let solver = &mut Solver::new(Limits::default());
    Explanation::of(Analysis::of(position, solver).unwrap(), solver)
}

fn page(explanation: &Explanation) -> String {
    let Explanation { analysis: Analysis { position, known, line, .. }, sentences, .. } =
        explanation;
    format!("{position}\n{known}: {}\n{}\n", numbered(position, line), sentences.join("\n"))
}

#[test]
fn the_gap_rule_is_explained() {
    let explanation = explained(&position("/ / e3 e7 / 0 0 / 1"));
    assert_eq!(explanation.analysis.arrivals(), Some(PerSide::new(11, 10)));
    assert_eq!(
        explanation.sentences,
        [
            "The count says White by 1, but contact makes it Black by 1.",
            "White closes the gap with 2. e5.",
            "Black jumps with 2... e4, which gains a tempo.",
            "Stepping aside does not help: 2. d4 or 2. f4 loses by 1 as well.",
        ]
    );
}

#[test]
fn the_examples_read_as_they_should() {
    let examples = vectors("examples.tsv").into_iter().map(|row| position(&row[0]));
    let short =
        examples.map(|position| explained(&position)).filter(|it| it.analysis.line.len() < 40);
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
fn free_turns_are_claimed_only_where_they_are_real() {
    let claims = |text| explained(&position(text)).sentences.concat().contains("2 free turns");
    assert!(claims("/ / a6 i6 / 0 0 / 1"));
    // White by 5 as well, but Black would jump a pawn that stood still.
    assert!(!claims("/ / e4 e8 / 0 0 / 1"));
    // And here a wall would eat into them.
    assert!(!claims("/ / e6 i6 / 0 1 / 1"));
}

#[test]
fn a_hint_does_not_tell_whether_the_wall_decides() {
    let [decisive, idle] =
        ["/ / e3 e7 / 1 0 / 1", "/ / e3 e2 / 1 0 / 1"].map(|text| explained(&position(text)));
    assert!(
        decisive.analysis.verdict() != decisive.analysis.projected
            && idle.analysis.verdict() == idle.analysis.projected
    );
    assert_eq!(decisive.hint, idle.hint);
}

#[test]
fn walking_is_not_called_impossible_where_it_also_wins() {
    let text = explained(&position("f1h1 / / e8 e2 / 1 0 / 1")).sentences.concat();
    assert!(text.contains("matters only to the margin") && !text.contains("cannot"), "{text}");
}

#[test]
fn a_seal_and_a_gate_name_the_wall_that_they_deny() {
    let text = |written| explained(&position(written)).sentences.join(" ");
    let seal = text("a3a8b7c3c6d2d5d7e3e6f2f5g6h2 / c7e4f7g5 / e6 h6 / 1 1 / 1");
    assert!(seal.contains("illegal, by leaving White no other route"), "{seal}");
    let gate = text("a1a6b2b4c1c6d2d3d5e6f1f5g6h5h8 / c4e3g4 / c6 c5 / 1 1 / 2");
    assert!(gate.contains("takes the place of White's a3h, which would give White by 5"), "{gate}");
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The sentences account for a line in tempi, so the tempi must add up.
    #[test]
    fn the_tempi_of_a_line_lead_from_the_count_to_the_verdict(position in positions(9, 1)) {
        let explanation = explained(&position);
        prop_assert!(explanation.sentences.iter().all(|it| it.is_ascii() && it.ends_with('.')));
        prop_assert!(!explanation.sentences.is_empty());
        if explanation.analysis.verdict().winner().is_some() {
            let for_white = plies(&position, &explanation.analysis.line).into_iter().map(|ply| {
                if ply.mover() == Side::White { 2 * ply.tempo } else { -2 * ply.tempo }
            });
            let by_count = explanation.analysis.count().finish().score(Side::White);
            prop_assert_eq!(by_count + for_white.sum::<i16>(), explanation.analysis.verdict().score(Side::White));
        }
    }
}
