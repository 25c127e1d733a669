//! The pack of a formula game.

use crate::analysis::scene::Scene;
use crate::game::Side;
use crate::puzzle::formula::Formula;
use crate::puzzle::formula::boards::FormulaBoard;
use crate::puzzle::formula::game::{Claims, UNCLAIMED, with};
use crate::puzzle::lesson::Page;
use crate::puzzle::pack::Pack;
use crate::puzzle::solved::Solved;
use crate::puzzle::{Puzzle, Question};
use crate::solver::{Limits, Solver};
use crate::text::listed;

const RULES: &str = "\
Two players in turn claim a variable. White makes it true, and Black makes it false. White wins if \
the formula ends true.

Here each variable is a gate. A wall along the way keeps it open, which is true, and one across \
the way shuts it. White wins the race exactly when it wins the formula game.

Only the winner counts here, and not the margin.";

/// The formula's pack, if we have a board for it: who wins, and then the winning side to play.
pub(crate) fn formula_pack(formula: &Formula) -> Option<Pack> {
    let board = FormulaBoard::of(formula)?;
    let puzzle = |title: String, question, claims, mover| {
        let puzzle = Puzzle {
            title: Some(title),
            note: Some(note(formula, question, claims, mover)),
            circuit: Some(board.circuit.clone().into()),
            ..Puzzle::new(board.position(claims, mover), question)
        };
        Some(Solved::new(puzzle, &mut Solver::new(Limits::default())).ok()?.claimed()?.puzzle)
    };
    let at_the_start = |title: &str, it| puzzle(title.to_owned(), it, UNCLAIMED, Side::White);
    let first_claim = at_the_start("White claims first", Question::Sequence)
        .or_else(|| at_the_start("White moves first", Question::Play));
    let opening = [at_the_start("The whole game", Question::Verdict), first_claim];
    // A sequence that is lost, or needs no claim, is not fair. That leaves the winning side to play.
    let replies = formula.essential().into_iter().map(|variable| {
        let title = format!("White has claimed {}", formula.names()[variable]);
        puzzle(title, Question::Sequence, with(UNCLAIMED, Side::White, variable), Side::Black)
    });
    let scene = Scene { start: board.start, line: Vec::new(), marked_at: 0, marks: Vec::new() };
    let circuit = Some(board.circuit.clone().into());
    Some(Pack {
        title: Some(format!("The formula game: {formula}")),
        boards: vec![Page { text: RULES.to_owned(), scene: Some(scene), circuit }],
        puzzles: opening.into_iter().chain(replies).flatten().collect(),
        ..Pack::default()
    })
}

/// That of a verdict names no claim, which the next puzzle asks for.
fn note(formula: &Formula, question: Question, claims: Claims, mover: Side) -> String {
    let winning = formula.winning_claims(claims, mover);
    match listed(winning.iter().map(|&index| &formula.names()[index]), "or") {
        none if none.is_empty() => {
            format!("In the formula game, {mover} loses whatever it claims.")
        }
        _ if question == Question::Verdict => {
            format!("{mover} wins the formula game, and so the race.")
        }
        names => format!("In the formula game, {mover} wins by claiming {names}."),
    }
}
