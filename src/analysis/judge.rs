//! Judging one move.

use crate::game::{Move, Position};
use crate::solver::{Holding, Knowledge, Outcome, Solver, Unsolved};
use crate::text::some_moves;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    /// Nothing is proved against the move.
    Sound,
    /// It keeps the outcome, and gives away so many plies of the margin.
    Concession(u16),
    Mistake(Mistake),
}

/// A move that turned a win into a draw or a loss, or a draw into a loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// The mover's outcome before the move, and after it.
    pub had: Outcome,
    pub left: Outcome,
    /// The moves that would have held, pawn moves first. There is at least one, and only a move past
    /// the solver's reach is ever missing.
    pub holding: Vec<Move>,
    /// No other move holds.
    pub has_all_holding: bool,
}

impl Mistake {
    /// "turns a win into a loss".
    pub fn effect(&self) -> String {
        format!("turns a {} into a {}", self.had, self.left)
    }

    /// "e4 or d3h would have held".
    pub fn remedy(&self) -> String {
        format!("{} would have held", some_moves(&self.holding))
    }
}

/// Judges a legal move by what is proved of the positions before and after it.
pub(crate) fn judge(
    position: Position,
    played: Move,
    [before, after]: [Knowledge; 2],
    nodes_for_remedies: u64,
    solver: &mut Solver,
) -> Result<Judgement, Unsolved> {
    let mover = position.mover();
    if let (Some(had), Some(left)) = (before.outcome(mover), after.outcome(mover))
        && left < had
    {
        let Holding { moves: mut holding, undecided } =
            solver.holding_within(&position, nodes_for_remedies)?;
        let has_all_holding = undecided.is_empty();
        holding.sort_by_key(|mv| mv.wall().is_some());
        return Ok(Judgement::Mistake(Mistake { had, left, holding, has_all_holding }));
    }
    // Stepping home is never faulted, though a wall might have padded the margin first.
    let goes_on = position.after(played).winner().is_none();
    Ok(match before.verdict().zip(after.verdict()) {
        Some((before, after)) if before != after && goes_on => {
            Judgement::Concession(before.score(mover).abs_diff(after.score(mover)))
        }
        _ => Judgement::Sound,
    })
}
