//! What the shortest routes look like, whichever of several equal ones a pawn takes.

use crate::game::{Bits, Direction, Distances, Maze, Position, Side, Square};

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
    let maze = position.maze();
    let [mut mover, mut other] =
        [position.mover(), position.mover().other()].map(|side| Walk::new(position, side));
    while mover.steps > 0 && other.steps > 0 {
        mover.advance(maze);
        if !(mover.squares & other.squares).is_empty() {
            return true;
        }
        std::mem::swap(&mut mover, &mut other);
    }
    false
}

/// Every square that a pawn on a shortest route may have reached by now.
struct Walk {
    squares: Bits,
    steps: u8,
    distances: Distances,
}

impl Walk {
    fn new(position: &Position, side: Side) -> Walk {
        let (pawn, distances) = (position.pawn(side), position.maze().distances(side));
        Walk { squares: Bits::of(pawn), steps: distances[pawn], distances }
    }

    fn advance(&mut self, maze: &Maze) {
        self.steps -= 1;
        let nearer = |&square: &Square| self.distances[square] == self.steps;
        self.squares = maze.neighbours(self.squares).filter(nearer).collect();
    }
}
