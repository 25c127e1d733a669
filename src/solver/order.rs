//! The order in which a search tries moves. It affects only the speed.

use super::edges::Edges;
use super::zone::Zone;
use crate::game::{Move, PerSide, Position, SQUARE_SLOTS, Side, Wall};

// Moves go by the steps that they gain, with a little extra for a pawn move, and for each doubling
// of a wall's past successes.
const STEP_WEIGHT: i32 = 16;
const PAWN_BONUS: i32 = 6;
const HISTORY_WEIGHT: i32 = 2;

pub(super) struct Candidate {
    pub mv: Move,
    promise: i32,
}

impl Candidate {
    /// Whether it is worth less than a step.
    pub const fn is_quiet(&self) -> bool {
        self.promise < STEP_WEIGHT
    }
}

/// How often each wall has worked for each side.
pub(super) struct History(PerSide<[[u16; SQUARE_SLOTS]; 2]>);

impl Default for History {
    fn default() -> History {
        History(PerSide::from_fn(|_| [[0; SQUARE_SLOTS]; 2]))
    }
}

impl History {
    pub fn credit(&mut self, side: Side, wall: Wall) {
        let successes = &mut self.0[side][wall.orientation as usize][wall.anchor.index()];
        *successes = successes.saturating_add(1);
    }

    fn doublings(&self, side: Side, wall: Wall) -> i32 {
        (u32::from(self.0[side][wall.orientation as usize][wall.anchor.index()]) + 1).ilog2() as i32
    }

    /// The pawn moves and the legal ones of `walls`, the most promising first. `routes` holds a
    /// shortest route for each side.
    pub fn candidates(
        &self,
        position: &Position,
        walls: Zone,
        routes: PerSide<Edges>,
    ) -> Vec<Candidate> {
        let (mover, maze) = (position.mover(), position.maze());
        let added = |side: Side, steps: u8| i32::from(steps) - routes[side].len() as i32;
        let mut candidates = Vec::new();
        for to in position.pawn_moves() {
            let gain = -added(mover, maze.steps_home(mover, to).unwrap_or(u8::MAX));
            let promise = gain * STEP_WEIGHT + PAWN_BONUS;
            candidates.push(Candidate { mv: Move::Pawn(to), promise });
        }
        for wall in walls.walls(maze) {
            // A wall that leaves one shortest route open leaves the distance as it is.
            let detour = |side| match routes[side].closers().contains(wall) {
                true => Some(added(side, maze.with(wall).steps_home(side, position.pawn(side))?)),
                false => Some(0),
            };
            if let (Some(theirs), Some(own)) = (detour(mover.other()), detour(mover)) {
                let past = self.doublings(mover, wall);
                let promise = (theirs - own) * STEP_WEIGHT + past * HISTORY_WEIGHT;
                candidates.push(Candidate { mv: Move::Wall(wall), promise });
            }
        }
        candidates.sort_by_key(|candidate| -candidate.promise);
        candidates
    }
}
