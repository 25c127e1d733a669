//! What the network is told of a pawn's way home: its length, its squares and its weak points.

use arrayvec::ArrayVec;

use crate::game::Direction::{self, East, North, South, West};
use crate::game::{Bits, Maze, Orientation, Position, SQUARE_SLOTS, Side, Square, Wall};

/// A wall that fits, and after which the way home is longer or gone.
#[derive(Clone, Copy)]
pub(super) struct Threat {
    pub wall: Wall,
    /// The steps that it adds, or [`Threat::SHUTS_IN`].
    pub added: u8,
    /// The steps that the pawn takes before it comes to the wall.
    pub ahead: u8,
}

impl Threat {
    pub const SHUTS_IN: u8 = u8::MAX;
}

pub(super) struct Routes {
    /// The squares 0, 1, 2… steps from home.
    rings: ArrayVec<Bits, SQUARE_SLOTS>,
    pub steps: u8,
    /// The number of squares that have a way home.
    pub area: u32,
    /// The squares of all shortest routes.
    pub lanes: Bits,
    /// Each step of a route can be closed by two walls.
    pub threats: ArrayVec<Threat, { 2 * SQUARE_SLOTS }>,
}

impl Routes {
    #[inline(always)]
    pub fn of(position: &Position, side: Side) -> Routes {
        let (maze, pawn) = (position.maze(), position.pawn(side));
        let rings: ArrayVec<Bits, SQUARE_SLOTS> = maze.rings(side).collect();
        let area = rings.iter().fold(Bits::EMPTY, |area, &ring| area | ring).len();
        let steps = rings.iter().take_while(|ring| !ring.contains(pawn)).count();
        let (mut lanes, mut front) = (Bits::of(pawn), Bits::of(pawn));
        for &ring in rings[..steps].iter().rev() {
            front = maze.neighbours(front) & ring;
            lanes |= front;
        }
        let mut routes =
            Routes { rings, steps: steps as u8, area, lanes, threats: ArrayVec::new() };
        if position.walls_left() > 0 {
            routes.find_threats(maze, side, pawn);
        }
        routes
    }

    /// A wall that lengthens the way closes every shortest route, so any one shows them all.
    #[inline(always)]
    fn find_threats(&mut self, maze: &Maze, side: Side, pawn: Square) {
        let mut untried = Orientation::BOTH.map(|orientation| maze.free_anchors(orientation));
        let mut at = pawn;
        for ahead in 0..self.steps {
            let nearer = self.rings[usize::from(self.steps - ahead - 1)];
            let Some(next) = (maze.neighbours(Bits::of(at)) & nearer).next() else { return };
            let (orientation, along) = closing(at, next);
            let corner = Bits::of(if at.index() < next.index() { at } else { next });
            let anchors = (corner | corner.shifted(along)) & untried[orientation as usize];
            untried[orientation as usize] -= anchors;
            for wall in anchors.map(|anchor| Wall::new(anchor, orientation)) {
                let added =
                    maze.steps_added(wall, side, pawn, self.steps).unwrap_or(Threat::SHUTS_IN);
                if added > 0 {
                    self.threats.push(Threat { wall, added, ahead });
                }
            }
            at = next;
        }
    }

    /// How many steps nearer home a pawn move lands: from -2 to 2.
    #[inline(always)]
    pub fn gain(&self, to: Square) -> i32 {
        let nearest = usize::from(self.steps.saturating_sub(2));
        let steps =
            nearest + self.rings[nearest..].iter().take_while(|it| !it.contains(to)).count();
        i32::from(self.steps) - steps as i32
    }

    /// For each orientation, the squares that name a wall between two squares of the lanes.
    #[inline(always)]
    pub fn crossed(&self) -> [Bits; 2] {
        let pairs = |back: Direction| self.lanes & self.lanes.shifted(back);
        [pairs(South) | pairs(South).shifted(West), pairs(West) | pairs(West).shifted(South)]
    }
}

/// The orientation of the walls that close a step, and where the second of them is named.
#[inline(always)]
fn closing(from: Square, to: Square) -> (Orientation, Direction) {
    if from.index().abs_diff(to.index()) == 1 {
        (Orientation::Vertical, South)
    } else {
        (Orientation::Horizontal, West)
    }
}

/// For each orientation, the squares that name a wall which would touch another or the rim at
/// no fewer than one, and than two, of its two ends and its middle.
#[inline(always)]
pub(super) fn touching(maze: &Maze) -> [[Bits; 2]; 2] {
    let size = maze.size();
    let inside = Bits::rectangle(size.width() - 1, size.height() - 1);
    let span = |walls: Bits, ahead, behind| walls | walls.shifted(ahead) | walls.shifted(behind);
    let horizontal = span(maze.anchors(Orientation::Horizontal), East, West);
    let vertical = span(maze.anchors(Orientation::Vertical), North, South);
    let bare = inside - horizontal - vertical;
    [(East, West), (North, South)].map(|(ahead, behind)| {
        let [a, b, c] = [bare.shifted(ahead), bare, bare.shifted(behind)].map(|it| inside - it);
        [a | b | c, (a & b) | (a & c) | (b & c)]
    })
}
