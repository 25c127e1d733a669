//! A winner's measure of progress, since some moves that keep a win only mark time.
//!
//! It is the number of *waiting moves*, those that get no nearer home, which the winner needs
//! against any pawn moves before it is home or can place a wall that keeps its lead. It depends on
//! the position alone. Each turn lowers it, or else keeps it and lowers the steps to go. A wall of
//! either side's starts it afresh, but those run out.

use rustc_hash::FxHashMap;

use super::Solver;
use super::limits::Stop;

use super::sweep::{PawnState, pawn_state};
use crate::game::{Move, Position, Square};

pub(super) struct Countdown<'a> {
    solver: &'a mut Solver,
    lead: i8,
    /// With the winner to move, what is known of the waiting moves needed: at least, and at most.
    needed: FxHashMap<PawnState, (u32, u32)>,
}

impl Countdown<'_> {
    pub fn new(solver: &mut Solver, lead: i8) -> Countdown<'_> {
        Countdown { solver, lead, needed: FxHashMap::default() }
    }

    /// The first of the landings that keep the lead after which the fewest waiting moves are needed.
    pub fn quickest(&mut self, position: &Position, keeping: &[Square]) -> Result<Square, Stop> {
        let mut waits = 0;
        loop {
            for &to in keeping {
                if self.move_gets_by(position, to, waits)? {
                    return Ok(to);
                }
            }
            waits += 1;
        }
    }

    fn move_gets_by(&mut self, position: &Position, to: Square, waits: u32) -> Result<bool, Stop> {
        let (winner, next) = (position.mover(), position.after(Move::Pawn(to)));
        let is_waiting = next.steps_home(winner) >= position.steps_home(winner);
        let Some(waits) = waits.checked_sub(is_waiting.into()) else { return Ok(false) };
        if !self.solver.reaches(&next, winner, self.lead)? {
            return Ok(false);
        }
        for reply in next.pawn_moves().into_iter().map(|to| next.after(Move::Pawn(to))) {
            if !stacker::maybe_grow(1 << 20, 8 << 20, || self.winner_gets_by(&reply, waits))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn winner_gets_by(&mut self, position: &Position, waits: u32) -> Result<bool, Stop> {
        let (at_least, at_most) =
            self.needed.get(&pawn_state(position)).copied().unwrap_or((0, u32::MAX));
        if at_most <= waits || at_least > waits {
            return Ok(at_most <= waits);
        }
        let mut gets_by = false;
        for (_, to) in forward_first(position) {
            gets_by = gets_by || self.move_gets_by(position, to, waits)?;
        }
        gets_by = gets_by || self.solver.keeping_wall(position, self.lead)?.is_some();
        let known = if gets_by { (at_least, waits) } else { (waits + 1, at_most) };
        self.needed.insert(pawn_state(position), known);
        Ok(gets_by)
    }
}

/// The pawn moves with the steps that each leaves: the nearest to home first, then the one that
/// gains most rows, then the one nearest the middle.
pub(super) fn forward_first(position: &Position) -> Vec<(u8, Square)> {
    let (mover, size) = (position.mover(), position.size());
    let steps_left = |to| position.after(Move::Pawn(to)).steps_home(mover);
    let mut moves: Vec<_> =
        position.pawn_moves().into_iter().map(|to| (steps_left(to), to)).collect();
    moves.sort_by_key(|&(steps, to)| {
        let off_centre = (2 * to.column() + 1).abs_diff(size.width());
        (steps, to.row().abs_diff(size.goal_row(mover)), off_centre, to.column())
    });
    moves
}
