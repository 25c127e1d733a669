//! A puzzle's `solution`: the move or the line that its author claims.

use toml::de::DeTable;

use super::board;
use super::values::{Read, Reader, Reported, key_span};
use crate::analysis::line::numbered_from;
use crate::game::{Move, Position};
use crate::puzzle::{Puzzle, Question};
use crate::solver::{Outcome, Solver, Unsolved};
use crate::source::{Diagnostic, Span};
use crate::text::some_moves;

const EXAMPLE: &str = "solution = \"e4\" or \"1. e3h e6 2. d3\"; a result goes in `answer`";

pub(super) fn read(
    reader: &mut Reader,
    table: &DeTable,
    position: Option<Position>,
    question: Option<Question>,
) -> Read<Vec<Move>> {
    let Some(span) = key_span(table, "solution") else { return Ok(Vec::new()) };
    if let Some(ask) = question.map(Question::ask).filter(|ask| ask.is_about_projected_race()) {
        let cause = format!("`solution` names a move, and a {ask} question has none to find");
        return Err(reader.error(span, cause, "delete it, or write ask = \"move\""));
    }
    board::line(reader, table, "solution", position.ok_or(Reported)?, EXAMPLE)
}

/// Each move of the side that starts must keep its win or its draw, or lose by the least.
pub(super) fn fault(
    puzzle: &Puzzle,
    span: Option<Span>,
    solver: &mut Solver,
) -> Option<Diagnostic> {
    match first_error(puzzle, solver) {
        Ok(error) => error.map(|(cause, fix)| Diagnostic::error(span, cause).fix(fix)),
        Err(_) => {
            let cause = "the solution could not be checked in time";
            Some(Diagnostic::warning(span, cause).fix("shorten it, or leave it out"))
        }
    }
}

/// Its cause and its fix.
fn first_error(puzzle: &Puzzle, solver: &mut Solver) -> Result<Option<(String, String)>, Unsolved> {
    let (start, side) = (puzzle.position, puzzle.position.mover());
    let plies = start.along(&puzzle.solution).into_iter().zip(&puzzle.solution).enumerate();
    for (ply, (position, &mv)) in plies.step_by(2) {
        let had = solver.outcome_for(&position, side)?;
        let left = solver.outcome_for(&position.after(mv), side)?;
        let (effect, better) = match had {
            _ if left < had => {
                (format!("turns a {had} into a {left}"), solver.holding_moves(&position)?)
            }
            Outcome::Loss => {
                ("loses by more than it must".to_owned(), solver.best_moves(&position)?)
            }
            _ => continue,
        };
        if !better.contains(&mv) {
            let cause = format!("the solution's {} {effect}", numbered_from(&start, ply, &[mv]));
            let fix = format!("{side} should play {}", some_moves(&better));
            return Ok(Some((cause, fix)));
        }
    }
    Ok(None)
}
