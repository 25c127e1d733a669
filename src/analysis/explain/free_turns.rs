//! The turns that a margin buys, where the rule of thumb is true.

use rustc_hash::FxHashSet;

use crate::analysis::Analysis;
use crate::game::{Move, Position, Side};
use crate::solver::{Outcome, Solver, Verdict};
use crate::text::counted;

/// Said only of a race without walls in hand or contact, and only after the solver confirms it:
/// a pawn that lingers may be jumped, or may collect a jump.
pub(super) fn sentence(facts: &Analysis, verdict: Verdict, solver: &mut Solver) -> Option<String> {
    let (position, winner) = (&facts.position, verdict.winner()?);
    if position.walls_left() > 0 || verdict.finish() != facts.count().finish() || facts.pawns_meet()
    {
        return None;
    }
    let turns = (verdict.margin() - 1) / 2;
    let mut wins_after = |passes| wins_after_passing(position, winner, passes, solver);
    (wins_after(turns) && !wins_after(turns + 1)).then(|| match turns {
        0 => format!("A margin of 1 leaves {winner} no turn to spare."),
        _ => format!(
            "The margin buys {}: {winner} could lose that many now and still win, but no more.",
            counted(turns, "free turn")
        ),
    })
}

/// Whether `side` still wins if it stands still for its next turns, whatever the other pawn does.
fn wins_after_passing(position: &Position, side: Side, passes: u8, solver: &mut Solver) -> bool {
    let replies = |position: Position| {
        position.pawn_moves().into_iter().map(move |to| position.after(Move::Pawn(to)))
    };
    let mut reached: FxHashSet<Position> = match position.mover() == side {
        true => [*position].into_iter().collect(),
        false => replies(*position).collect(),
    };
    for _ in 0..passes {
        if reached.iter().any(|position| position.winner().is_some()) {
            return false;
        }
        reached = reached.iter().flat_map(|position| replies(position.passed())).collect();
    }
    reached.iter().all(|position| solver.outcome_for(position, side) == Ok(Outcome::Win))
}
