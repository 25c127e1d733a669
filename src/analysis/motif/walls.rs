//! The motifs of a wall that gains nothing by its ledger, and is right all the same.
//!
//! Each is told from the others by a pure pass: the wall leaves the hand but never reaches the
//! board. If that is as good, the wall only waits. If not, it stops something.

use super::Motif;
use crate::analysis::ledger::Ledger;
use crate::game::{Move, Position, Wall};
use crate::solver::{Solver, Unsolved};

pub(super) fn in_line(
    position: &Position,
    line: &[Move],
    solver: &mut Solver,
) -> Result<Vec<Motif>, Unsolved> {
    let mut motifs = Vec::new();
    if position.walls_left() > 0 {
        for (before, mv) in position.along(line).iter().zip(line) {
            if let Some(wall) = mv.wall().filter(|&wall| Ledger::of(before, wall).turns() <= 0) {
                motifs.extend(of_quiet_wall(before, wall, solver)?);
            }
        }
    }
    Ok(motifs)
}

fn of_quiet_wall(
    before: &Position,
    wall: Wall,
    solver: &mut Solver,
) -> Result<Vec<Motif>, Unsolved> {
    let side = before.mover();
    let value = solver.verdict(before)?.score(side);
    let mut is_worse = |other: &Position| solver.verdict(other).map(|it| it.score(side) < value);
    let pass = before.after_pure_pass();
    if !is_worse(&pass)? {
        // A pass is enough. That is waiting only if moving without the wall would be worse.
        if is_worse(&pass.passed())? {
            let is_idle = |wall: &Wall| Ledger::of(before, *wall) == Ledger::IDLE;
            for idle in before.legal_walls().filter(is_idle) {
                if !is_worse(&before.after(Move::Wall(idle)))? {
                    return Ok(vec![Motif::WaitingWall]);
                }
            }
        }
        return Ok(Vec::new());
    }
    let after = before.after(Move::Wall(wall));
    let mut motifs = Vec::new();
    for threat in pass.legal_walls() {
        let motif = if threat.crosses(wall) {
            Motif::Gate
        } else if after.maze().fits(threat) && after.shut_in_by(threat) == Some(side) {
            Motif::Seal
        } else {
            continue;
        };
        if !motifs.contains(&motif)
            && Ledger::of(&pass, threat).turns() > 0
            && is_worse(&pass.after(Move::Wall(threat)))?
        {
            motifs.push(motif);
        }
    }
    Ok(motifs)
}
