use rayon::prelude::*;

use super::Formula;
use super::boards::FormulaBoard;
use super::game::UNCLAIMED;
use crate::analysis::Analysis;
use crate::game::{Move, Side};
use crate::puzzle::Question;
use crate::puzzle::generator::formula_pack as pack;
use crate::puzzle::pack::Pack;
use crate::solver::{Limits, Solver};

fn formula(text: &str) -> Formula {
    text.parse().unwrap()
}

#[test]
fn every_partial_assignment_of_every_board_is_won_as_the_formula_game_is() {
    let cases = |board: FormulaBoard| {
        let all = board.all_claims().into_iter();
        all.flat_map(move |claims| Side::BOTH.map(|mover| (board.clone(), claims, mover)))
    };
    let cases: Vec<_> = FormulaBoard::all().flat_map(cases).collect();
    cases.par_iter().for_each(|(board, claims, mover)| {
        let position = board.position(*claims, *mover);
        assert_eq!(position.setup().build(), Ok(position));
        let winner = Solver::new(Limits::default()).winner(&position).unwrap().winner();
        assert_eq!(winner, Some(board.circuit.formula.winner_from(*claims, *mover)), "{position}");
    });
    assert_eq!(cases.len(), 2742);
}

#[test]
fn each_board_serves_its_own_formula_and_has_the_winner_on_file() {
    let winners = include_str!("boards.tsv").lines().skip(1).map(|it| it.rsplit('\t').next());
    for (FormulaBoard { circuit, start }, winner) in FormulaBoard::all().zip(winners) {
        assert_eq!(Some(circuit.formula.winner().key()), winner);
        let served = FormulaBoard::of(&circuit.formula).unwrap();
        assert_eq!((served.start, &served.circuit), (start, &circuit));
        for (name, gate) in circuit.gates() {
            assert_eq!((gate.flaw(&start), gate.holder(&start)), (None, None), "{name}");
            let claimed = |side| gate.holder(&start.after(Move::Wall(gate.claim(side))));
            assert_eq!(Side::BOTH.map(claimed), [Some(Side::White), Some(Side::Black)]);
        }
    }
}

#[test]
fn a_board_that_is_renamed_or_partly_fixed_plays_the_formula_that_was_asked_for() {
    let texts = ["(b | c) & a", "p & q | p & r", "a & (a | b)", "x & y | z & w", "!(!m | !n)"];
    let fixed = ["(x | y) & (z | w) & (x | z)", "x & (y | z | w)", "x | y & z"];
    let mut served = 0;
    for board in texts.into_iter().chain(fixed).filter_map(|text| FormulaBoard::of(&formula(text)))
    {
        for claims in board.all_claims() {
            let position = board.position(claims, Side::Black);
            let winner = Solver::new(Limits::default()).winner(&position).unwrap().winner();
            assert_eq!(winner, Some(board.circuit.formula.winner_from(claims, Side::Black)));
        }
        served += 1;
    }
    assert!(served >= 7, "{served}");
}

#[test]
fn a_formula_without_a_board_is_still_solved() {
    for (text, winner) in [
        ("a & b & c & d & e & f", Side::Black),
        ("a | b | c | d | e | f | g | h | i | j | k | l", Side::White),
        ("!x", Side::Black),
        ("x | !x", Side::White),
    ] {
        assert_eq!((pack(&formula(text)), formula(text).winner()), (None, winner), "{text}");
    }
    let choice = formula("(x | y) & (x | z) & (w | u)");
    assert_eq!(choice.winning_claims(UNCLAIMED, Side::White), [0, 1, 2]);
}

#[test]
fn a_pack_starts_at_the_start_and_then_gives_the_player_the_winning_side() {
    for FormulaBoard { circuit, start } in
        FormulaBoard::all().filter(|it| it.circuit.gates.len() < 4)
    {
        let pack = pack(&circuit.formula).unwrap();
        assert_eq!(Pack::parse("formula", &pack.to_toml()).as_ref(), Ok(&pack));
        let (first, rest) = pack.puzzles.split_first().unwrap();
        assert_eq!((first.position, first.question), (start, Question::Verdict));
        assert_eq!(first.claim.unwrap().winner(), Some(circuit.formula.winner()));
        assert!(!rest.is_empty(), "{}", circuit.formula);
        assert!(rest.iter().all(|it| it.claim.unwrap().winner() == Some(it.position.mover())));
    }
}

#[test]
fn a_position_is_explained_by_its_claims_unless_the_board_does_not_follow_the_formula() {
    let reasons = |FormulaBoard { circuit, start }: &FormulaBoard| {
        let solver = &mut Solver::new(Limits::default());
        let explanation = circuit.explain(&Analysis::of_winner(start, solver).unwrap(), solver)?;
        let end = explanation.analysis.line.iter().try_fold(*start, |at, &mv| at.play(mv));
        assert_eq!(end.unwrap().winner(), Some(circuit.formula.winner()));
        Some(Vec::from_iter(explanation.reasons.into_iter().map(|reason| reason.text)))
    };
    for board in FormulaBoard::all().filter(|it| it.circuit.gates.len() < 5) {
        assert_eq!(reasons(&board).unwrap().len(), board.circuit.gates.len() + 1);
    }
    let mut board = FormulaBoard::of(&formula("x & (y | z)")).unwrap();
    let told = reasons(&board).unwrap();
    assert_eq!(
        [&told[0], &told[2]],
        [
            "White wins the formula game. White opens x with c4v, Black shuts y with g8h and White opens z with c8v. The formula is then true.",
            "Claiming y first loses. White opens y with g8v and Black shuts x with c4h. The formula is then false."
        ]
    );
    board.circuit.formula = formula("y & (x | z)");
    assert_eq!(reasons(&board), None);
}

#[test]
fn a_formula_is_read_as_people_type_it_or_refused_at_its_fault() {
    for text in ["x&(y|z)", " x && (y || z) ", "x AND (y or z)", "x ∧ (y ∨ z)", "((x)&(y|z))"] {
        assert_eq!(formula(text).to_string(), "x & (y | z)");
    }
    assert_eq!(formula("a | b & not c").to_string(), "a | (b & !c)");
    let many = "a&b&c&d&e&f&g&h&i&j&k&l&m";
    for (text, fault) in [
        ("", "a variable is missing, at character 1"),
        ("x & | y", "a variable is missing, at character 5"),
        ("x & (y | z", "this bracket is never closed, at character 5"),
        ("x) & y", "this bracket was never opened, at character 2"),
        ("(x | y)(y | z)", "& or | is missing, at character 8"),
        ("x + y", "is no letter, bracket, & or |, at character 3"),
        (many, "and this is one more, at character 25"),
        (&"(".repeat(100_000), "and this goes on, at character 401"),
    ] {
        let message = text.parse::<Formula>().unwrap_err().to_string();
        assert!(message.ends_with(fault), "{message}");
    }
}
