//! How far a proof reaches: the chaser's squares that it holds against, and the walls that could
//! spoil it. These are the rules for carrying both back over one move.

use super::edges::Edges;
use crate::game::Direction::{self, East, North, South, West};
use crate::game::{Bits, Maze, Move, Orientation, Position, Side, Square, Wall, WallSet};

/// The walls by which a zone may be larger, if the proof then holds against more of the chaser's squares.
const WORTH_ALL_SQUARES: u32 = 2;

pub(super) struct ChaserSteps {
    /// The chaser's squares from which every pawn move lands on a safe square.
    pub against: Bits,
    /// Those of them from which that is so only because a jump must go straight on.
    pub diagonal: Bits,
    /// The steps behind the favoured pawn that keep those jumps straight, while they stay open.
    pub behind: Edges,
}

/// Carries the `safe` squares back over the chaser's pawn move, with the favoured pawn on `at`.
#[inline(always)]
pub(super) fn before_chaser_steps(maze: &Maze, at: Square, safe: Bits) -> ChaserSteps {
    let here = Bits::of(at);
    let escapes = maze.size().squares() - safe - here;
    let at_risk = maze.neighbours(escapes);
    let against = maze.size().squares() - here - at_risk;
    if (at_risk & here).is_empty() || (maze.neighbours(here) & against).is_empty() {
        ChaserSteps { against, behind: Edges::NONE, diagonal: Bits::EMPTY }
    } else {
        without_jumpers(maze, at, against, escapes)
    }
}

/// Strikes from `against` the squares from which a jump over `at` lands on one of `escapes`.
fn without_jumpers(maze: &Maze, at: Square, mut against: Bits, escapes: Bits) -> ChaserSteps {
    let (here, mut behind, mut diagonal) = (Bits::of(at), Edges::NONE, Bits::EMPTY);
    let beside = maze.neighbours(here);
    for heading in Direction::ALL {
        let jumper = here.shifted(heading.opposite()) & beside & against;
        let (straight, in_reach) = (here.shifted(heading) & beside, (beside & escapes) - jumper);
        if jumper.is_empty() || in_reach.is_empty() {
            continue;
        }
        if straight.is_empty() || !(straight & escapes).is_empty() {
            against -= jumper;
        } else {
            // A wall behind the pawn would open the diagonal. That is the only way for a wall to
            // give the chaser a new move.
            behind |= Edges::between(here, straight);
            diagonal |= jumper;
        }
    }
    ChaserSteps { against, behind, diagonal }
}

/// The squares from which `side` has no route. No legal position has its pawn there, so any proof
/// holds against them.
pub(super) fn shut_in(maze: &Maze, side: Side) -> Bits {
    maze.rings(side).fold(maze.size().squares(), |rest, ring| rest - ring)
}

/// The scope of a proof that starts with the mover's `mv`, from the scope of the rest of it.
pub(super) fn before_own_move(
    position: &Position,
    mv: Move,
    against: Bits,
    zone: WallSet,
) -> (Bits, WallSet) {
    let (mover, chaser) = (position.mover(), position.mover().other());
    match mv {
        Move::Pawn(to) => {
            let zone = zone | Edges::of_pawn_move(position, to).closers();
            let is_jump = position.pawn(mover).apart(to) > 1;
            (if is_jump { Bits::of(position.pawn(chaser)) } else { against - Bits::of(to) }, zone)
        }
        Move::Wall(wall) => {
            before_own_wall(position, wall, against, zone | WallSet::in_the_way_of(wall))
        }
    }
}

/// The wall must stay legal. So the zone must guard either a way round it, or a route for each pawn.
fn before_own_wall(
    position: &Position,
    wall: Wall,
    against: Bits,
    zone: WallSet,
) -> (Bits, WallSet) {
    let (maze, chaser) = (position.maze().with(wall), position.mover().other());
    let with_way_round = way_round(&maze, wall, zone).map(|way| zone | way.closers());
    let is_within = |most: u32| with_way_round.filter(|zone| zone.count_in(&maze) <= most);
    if let Some(zone) = is_within(zone.count_in(&maze)) {
        return (against, zone);
    }
    let mut with_routes = zone;
    for side in Side::BOTH {
        let connected = surely_connected(&maze, side, with_routes);
        with_routes |= Edges::of_route(&maze, position.pawn(side), connected).closers();
    }
    if let Some(zone) = is_within(with_routes.count_in(&maze) + WORTH_ALL_SQUARES) {
        return (against, zone);
    }
    let legal = surely_connected(&maze, chaser, with_routes) | shut_in(position.maze(), chaser);
    (against & legal, with_routes)
}

/// The squares with a route for `side` that no wall from outside the zone could close.
fn surely_connected(maze: &Maze, side: Side, zone: WallSet) -> Bits {
    let [horizontal, vertical] = (WallSet::free_in(maze) - zone).0;
    let north = maze.exits(North) - horizontal - horizontal.shifted(East);
    let east = maze.exits(East) - vertical - vertical.shifted(North);
    let mut reached = maze.size().goal(side);
    loop {
        let wider = reached
            | (reached & north).shifted(North)
            | (reached.shifted(South) & north)
            | (reached & east).shifted(East)
            | (reached.shifted(West) & east);
        if wider == reached {
            return reached;
        }
        reached = wider;
    }
}

/// Steps that lead closely round one end of a wall in `maze`, and along both its sides. While they
/// are open the wall cuts nothing off, since any route through it can go round instead.
fn way_round(maze: &Maze, wall: Wall, zone: WallSet) -> Option<Edges> {
    let (along, across) = match wall.orientation {
        Orientation::Horizontal => (East, North),
        Orientation::Vertical => (North, East),
    };
    let from_end = |start: Square, ahead: Direction| {
        let (mut at, mut edges) = (start, Edges::NONE);
        for direction in [ahead, ahead, across, ahead.opposite(), ahead.opposite()] {
            let next = maze.step(at, direction)?;
            edges.insert(at, direction);
            at = next;
        }
        Some(edges)
    };
    let ways =
        [from_end(wall.anchor, along), from_end(wall.anchor.toward(along), along.opposite())];
    ways.into_iter().flatten().min_by_key(|way| (way.closers() - zone).count_in(maze))
}
