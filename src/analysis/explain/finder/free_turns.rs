//! The turns that a margin buys, where the rule of thumb is true.

use rustc_hash::FxHashSet;

use super::{Fact, Finder};
use crate::analysis::line::pawn_plies;
use crate::game::{Position, Side};
use crate::solver::{Solver, Unsolved};

/// Nobody counts a larger budget.
const MOST_TURNS: u8 = 3;

impl Finder<'_> {
    /// Said only after every way to spend the turns has been tried, since a pawn that lingers may
    /// be jumped, or may collect a jump.
    pub(super) fn free_turns(&mut self) -> Option<()> {
        let verdict = self.analysis.known.verdict()?;
        let (position, turns) = (self.analysis.position, (verdict.margin() - 1) / 2);
        let winner = verdict.winner().filter(|_| position.walls_left() == 0)?;
        if turns <= MOST_TURNS && self.ask(|it| is_the_budget(position, winner, turns, it))? {
            self.facts.push(Fact::FreeTurns(turns));
        }
        Some(())
    }
}

/// Whether, while the loser walks on, each move of the winner keeps the win exactly if it leaves no
/// more than `turns` wasted.
fn is_the_budget(
    start: Position,
    winner: Side,
    turns: u8,
    solver: &mut Solver,
) -> Result<bool, Unsolved> {
    let (mut open, mut seen) = (vec![(start, i16::from(turns))], FxHashSet::default());
    while let Some((position, left)) = open.pop() {
        if position.winner().is_some() || !seen.insert((position, left)) {
            continue;
        }
        for ply in pawn_plies(&position) {
            if ply.mover() != winner {
                open.extend((ply.tempo >= 0).then(|| (ply.after(), left)));
                continue;
            }
            let left = left + ply.tempo.min(0);
            if (solver.winner(&ply.after())?.winner() == Some(winner)) != (left >= 0) {
                return Ok(false);
            }
            open.extend((left >= 0).then(|| (ply.after(), left)));
        }
    }
    Ok(true)
}
