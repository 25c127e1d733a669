//! What is fair to ask a person.

use super::Solved;
use crate::analysis::Analysis;
use crate::analysis::ledger::Ledger;
use crate::game::{Move, Position, Wall};
use crate::puzzle::Question;
use crate::solver::{self, Outcome, Verdict};
use crate::text::counted;

/// The widest margin that a person can be asked to find when walls decide the race.
const WIDEST_WALL_MARGIN: u8 = 5;
/// How deep in the line a person can be asked to foresee a wall, in plies.
const WALL_HORIZON: usize = 6;

/// Why the puzzle's question is not fair, if it is not.
pub(super) fn objection(
    Solved { puzzle, analysis, holding, turns, .. }: &Solved,
) -> Option<String> {
    let position = &puzzle.position;
    match puzzle.question {
        Question::Steps | Question::Projected => None,
        Question::Verdict if !puzzle.has_margin() => None,
        Question::Verdict => to_verdict(analysis),
        Question::Wall(wall) => to_wall(position, wall, analysis.projected),
        Question::Move | Question::Play | Question::Sequence
            if analysis.outcome(position.mover()) == Outcome::Loss =>
        {
            Some(format!("{} is to move, and loses whatever it plays", position.mover()))
        }
        Question::Move if !holding.undecided.is_empty() => {
            let undecided = counted(holding.undecided.len(), "move");
            Some(format!("the solver cannot tell whether {undecided} would hold"))
        }
        Question::Move => {
            let moves = position.legal_moves().len();
            (2 * holding.moves.len() > moves).then(|| match moves {
                1 => "there is only one legal move".to_owned(),
                _ => format!("{} of the {moves} legal moves hold", holding.moves.len()),
            })
        }
        Question::Sequence if analysis.known.winner().is_none() => {
            Some("it is a draw, so it never comes to a walk".to_owned())
        }
        Question::Sequence if turns.as_ref().is_some_and(Vec::is_empty) => {
            Some("only walking is left from the start".to_owned())
        }
        Question::Play | Question::Sequence => None,
    }
}

fn to_verdict(&Analysis { known, projected, ref line, .. }: &Analysis) -> Option<String> {
    let Some(verdict) = known.verdict() else {
        return Some("the margin is past the solver's reach".to_owned());
    };
    if verdict == projected {
        None
    } else if verdict.winner() == projected.winner() {
        Some("the walls in hand change only the margin".to_owned())
    } else if verdict.margin() > WIDEST_WALL_MARGIN {
        Some(format!("the walls in hand decide it by more than {WIDEST_WALL_MARGIN}"))
    } else if line.iter().skip(WALL_HORIZON).any(|mv| mv.wall().is_some()) {
        Some(format!("a wall goes down only after the first {WALL_HORIZON} plies"))
    } else {
        None
    }
}

fn to_wall(position: &Position, wall: Wall, before: Verdict) -> Option<String> {
    let Ok(next) = position.play(Move::Wall(wall)) else {
        return Some(format!("wall {wall} cannot be placed"));
    };
    let (mover, after) = (position.mover(), solver::projected(&next));
    let by_ledger = before.score(mover) + 2 * Ledger::of(position, wall).turns();
    (after.score(mover) != by_ledger || after.winner().is_none()).then(|| {
        format!("contact makes the race after {wall} differ from what the wall's ledger says")
    })
}
