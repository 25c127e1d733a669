//! What the shortest routes look like, whichever of several equal ones a pawn takes.

use itertools::Itertools;

use crate::game::{Bits, Direction, Position, Side, Square};

/// The plainest of a pawn's shortest routes: the least by these fields, in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RouteShape {
    pub steps: u8,
    /// Steps away from the goal row.
    pub retreats: u8,
    /// Changes of direction. A pawn starts out facing its goal row.
    pub turns: u8,
    /// Squares from which the step toward the goal row is open, yet on no shortest route.
    pub lures: u8,
}

impl RouteShape {
    pub fn of(position: &Position, side: Side) -> RouteShape {
        let (maze, start) = (position.maze(), position.pawn(side));
        let distances = maze.distances(side);
        let forward = if side == Side::White { Direction::North } else { Direction::South };
        let mut walkers = vec![(start, forward, RouteShape::default())];
        for _ in 0..distances[start] {
            let mut ahead: Vec<(Square, Direction, RouteShape)> = Vec::new();
            for (at, heading, shape) in walkers {
                let lure = maze.step(at, forward).is_some_and(|to| distances[to] >= distances[at]);
                for direction in Direction::ALL {
                    let next = maze.step(at, direction);
                    let Some(to) = next.filter(|&to| distances[to] < distances[at]) else {
                        continue;
                    };
                    let shape = RouteShape {
                        steps: shape.steps + 1,
                        retreats: shape.retreats + u8::from(direction == forward.opposite()),
                        turns: shape.turns + u8::from(direction != heading),
                        lures: shape.lures + u8::from(lure),
                    };
                    match ahead.iter_mut().find(|rival| (rival.0, rival.1) == (to, direction)) {
                        Some(rival) => rival.2 = rival.2.min(shape),
                        None => ahead.push((to, direction, shape)),
                    }
                }
            }
            walkers = ahead;
        }
        walkers.into_iter().map(|(_, _, shape)| shape).min().unwrap_or_default()
    }
}

/// Whether, with both pawns on shortest routes, one can find the other on its next square.
pub(crate) fn walks_can_meet(position: &Position) -> bool {
    let (mover, other) = (position.mover(), position.mover().other());
    let (own, theirs) = (position.steps_home(mover), position.steps_home(other));
    // The race is over when either is home.
    let plies = (2 * usize::from(own)).saturating_sub(1).min(2 * usize::from(theirs));
    let in_turn = fronts(position, other).interleave(fronts(position, mover).skip(1));
    in_turn.tuple_windows().take(plies).any(|(stands, steps)| !(stands & steps).is_empty())
}

/// The squares that a pawn on a shortest route may stand on: now, and after each step to its goal.
pub(crate) fn fronts(position: &Position, side: Side) -> impl Iterator<Item = Bits> {
    let (maze, pawn) = (position.maze(), position.pawn(side));
    let distances = maze.distances(side);
    let mut left = distances[pawn];
    std::iter::successors(Some(Bits::of(pawn)), move |&front| {
        left = left.checked_sub(1)?;
        Some(maze.neighbours(front).filter(|&square| distances[square] == left).collect())
    })
}
