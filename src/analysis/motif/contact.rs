//! The motifs of two pawns that meet.

use super::Motif;
use crate::game::{Move, PerSide, Position};
use crate::solver::{Solver, Unsolved};

pub(super) fn in_line(
    position: &Position,
    line: &[Move],
    solver: &mut Solver,
) -> Result<Vec<Motif>, Unsolved> {
    let maze = position.maze();
    let distances = PerSide::from_fn(|side| maze.distances(side));
    let mut motifs = Vec::new();
    for (before, &mv) in position.along(line).iter().zip(line) {
        // After a wall the routes are others, and the line is no longer the race that was counted.
        let Move::Pawn(to) = mv else { break };
        let mover = before.mover();
        let (from, other) = (before.pawn(mover), before.pawn(mover.other()));
        let steps = &distances[mover];
        let mut advances = before.pawn_moves();
        advances.retain(|landing| steps[*landing] < steps[from]);

        if let Some(way) = maze.heading(from, other).filter(|_| steps[other] < steps[from]) {
            match maze.step(other, way) {
                None => motifs.push(Motif::BlockedJump),
                Some(behind) if behind == to && steps[to] < steps[other] => {
                    motifs.push(Motif::Jump)
                }
                Some(_) if advances.is_empty() => motifs.push(Motif::Railroad),
                Some(_) => {}
            }
        }
        if !advances.is_empty() && !advances.contains(&to) {
            let best = solver.best_moves(&before.with_empty_hands())?;
            if advances.iter().all(|&landing| !best.contains(&Move::Pawn(landing))) {
                motifs.push(Motif::Sidestep);
            }
        }
    }
    Ok(motifs)
}
