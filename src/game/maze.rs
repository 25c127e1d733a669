//! The walls on a board, and the routes that they leave.

use std::ops::Index;

use arrayvec::ArrayVec;

use super::Direction::{self, East, North, South, West};
use super::{Bits, Orientation, SQUARE_SLOTS, Side, Size, Square, Wall};

/// A board with its walls, none of which overlap or cross. It knows nothing of pawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Maze {
    horizontal: Bits,
    vertical: Bits,
    /// The squares from which a step north is open.
    north: Bits,
    /// The squares from which a step east is open.
    east: Bits,
    size: Size,
}

impl Maze {
    pub const fn empty(size: Size) -> Maze {
        Maze {
            horizontal: Bits::EMPTY,
            vertical: Bits::EMPTY,
            north: Bits::rectangle(size.width(), size.height() - 1),
            east: Bits::rectangle(size.width() - 1, size.height()),
            size,
        }
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    /// The squares that name the walls of one orientation.
    #[inline]
    pub const fn anchors(&self, orientation: Orientation) -> Bits {
        match orientation {
            Orientation::Horizontal => self.horizontal,
            Orientation::Vertical => self.vertical,
        }
    }

    /// The walls, sorted as they are written.
    pub fn walls(&self) -> Vec<Wall> {
        let mut walls: Vec<Wall> = self.placed_walls().collect();
        walls.sort();
        walls
    }

    /// In no order that means anything.
    pub fn placed_walls(&self) -> impl Iterator<Item = Wall> + use<> {
        each_wall([self.horizontal, self.vertical])
    }

    pub fn wall_count(&self) -> u32 {
        self.horizontal.len() + self.vertical.len()
    }

    /// The squares that name a wall which would neither overlap nor cross another.
    #[inline]
    pub fn free_anchors(&self, orientation: Orientation) -> Bits {
        let open = match orientation {
            Orientation::Horizontal => self.north & self.north.shifted(West),
            Orientation::Vertical => self.east & self.east.shifted(South),
        };
        let on_board = Bits::rectangle(self.size.width() - 1, self.size.height() - 1);
        (open & on_board) - self.anchors(orientation.turned())
    }

    /// The walls that fit, whether or not they leave the pawns a route.
    pub fn free_walls(&self) -> impl Iterator<Item = Wall> + use<> {
        each_wall(Orientation::BOTH.map(|orientation| self.free_anchors(orientation)))
    }

    /// The walls that fit, of those named by a set for each of [`Orientation::BOTH`].
    #[inline]
    pub fn free_walls_among(&self, anchors: [Bits; 2]) -> impl Iterator<Item = Wall> + use<> {
        let free = Orientation::BOTH.map(|orientation| self.free_anchors(orientation));
        each_wall([anchors[0] & free[0], anchors[1] & free[1]])
    }

    pub fn has(&self, wall: Wall) -> bool {
        self.anchors(wall.orientation).contains(wall.anchor)
    }

    pub fn fits(&self, wall: Wall) -> bool {
        self.free_anchors(wall.orientation).contains(wall.anchor)
    }

    /// A wall on the board that `wall` would overlap or cross.
    pub fn clash(&self, wall: Wall) -> Option<Wall> {
        self.placed_walls().find(|&other| other.overlaps(wall) || other.crosses(wall))
    }

    /// The maze with one more wall, which must fit.
    #[inline]
    pub fn with(&self, wall: Wall) -> Maze {
        debug_assert!(self.fits(wall));
        let anchor = Bits::of(wall.anchor);
        let mut maze = *self;
        match wall.orientation {
            Orientation::Horizontal => {
                maze.horizontal |= anchor;
                maze.north -= anchor | anchor.shifted(East);
            }
            Orientation::Vertical => {
                maze.vertical |= anchor;
                maze.east -= anchor | anchor.shifted(North);
            }
        }
        maze
    }

    /// The squares from which a step in `direction` meets no wall and no edge.
    #[inline]
    pub const fn exits(&self, direction: Direction) -> Bits {
        match direction {
            North => self.north,
            South => self.north.shifted(North),
            East => self.east,
            West => self.east.shifted(East),
        }
    }

    #[inline]
    pub fn step(&self, from: Square, direction: Direction) -> Option<Square> {
        self.exits(direction).contains(from).then(|| from.toward(direction))
    }

    /// The direction of the open step from one square to another, if there is one.
    pub fn heading(&self, from: Square, to: Square) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(from, direction) == Some(to))
    }

    /// The squares one step from any square of `from`.
    #[inline]
    pub fn neighbours(&self, from: Bits) -> Bits {
        (from & self.north).shifted(North)
            | (from.shifted(South) & self.north)
            | (from & self.east).shifted(East)
            | (from.shifted(West) & self.east)
    }

    /// Where a pawn that heads in `direction` lands when it jumps the pawn on `over`.
    #[inline]
    pub fn jumps(&self, over: Square, direction: Direction) -> ArrayVec<Square, 2> {
        match self.step(over, direction) {
            Some(behind) => ArrayVec::from_iter([behind]),
            None => direction.sideways().into_iter().filter_map(|d| self.step(over, d)).collect(),
        }
    }

    /// Where a pawn on any square of `from` lands when it jumps the pawn on `over`.
    #[inline]
    pub fn jumps_over(&self, over: Square, from: Bits) -> Bits {
        let (beside, mut landings) = (self.neighbours(Bits::of(over)), Bits::EMPTY);
        for heading in Direction::ALL {
            let jumper = Bits::of(over).shifted(heading.opposite()) & beside & from;
            let straight = Bits::of(over).shifted(heading) & beside;
            if !jumper.is_empty() {
                landings |= if straight.is_empty() { beside - jumper } else { straight };
            }
        }
        landings
    }

    /// Where the pawn on `from` may land, with the other pawn on `other`.
    pub fn pawn_moves(&self, from: Square, other: Square) -> ArrayVec<Square, 5> {
        let mut landings = ArrayVec::new();
        for direction in Direction::ALL {
            match self.step(from, direction) {
                Some(next) if next == other => landings.extend(self.jumps(other, direction)),
                Some(next) => landings.push(next),
                None => {}
            }
        }
        landings
    }

    /// The squares 0, 1, 2… steps from the goal row of `side`.
    #[inline]
    pub fn rings(&self, side: Side) -> impl Iterator<Item = Bits> {
        let mut ring = self.size.goal(side);
        let mut seen = ring;
        std::iter::from_fn(move || {
            let current = ring;
            ring = self.neighbours(ring) - seen;
            seen |= ring;
            (!current.is_empty()).then_some(current)
        })
    }

    /// The length of the shortest route home, by the walls alone.
    pub fn steps_home(&self, side: Side, from: Square) -> Option<u8> {
        let from = Bits::of(from);
        self.rings(side).position(|ring| !(ring & from).is_empty()).map(|steps| steps as u8)
    }

    /// What a wall that fits adds to a route of so many `steps`. `None` if it leaves no route.
    #[inline(always)]
    pub fn steps_added(&self, wall: Wall, side: Side, from: Square, steps: u8) -> Option<u8> {
        Some(self.with(wall).steps_home(side, from)? - steps)
    }

    pub fn distances(&self, side: Side) -> Distances {
        let mut steps = [Distances::NO_ROUTE; SQUARE_SLOTS];
        for (distance, ring) in self.rings(side).enumerate() {
            for square in ring {
                steps[square.index()] = distance as u8;
            }
        }
        Distances(steps)
    }

    /// One shortest route home, without `from`. It keeps straight on where it can, as a person would.
    pub fn route(&self, side: Side, from: Square) -> Vec<Square> {
        let distances = self.distances(side);
        let mut route = Vec::new();
        let (mut at, mut heading) = (from, if side == Side::White { North } else { South });
        loop {
            let downhill = |&direction: &Direction| {
                self.step(at, direction).is_some_and(|next| distances[next] < distances[at])
            };
            let Some(direction) = [heading].into_iter().chain(Direction::ALL).find(downhill) else {
                return route;
            };
            (at, heading) = (at.toward(direction), direction);
            route.push(at);
        }
    }
}

/// The walls named by a set of squares for each of [`Orientation::BOTH`].
fn each_wall(anchors: [Bits; 2]) -> impl Iterator<Item = Wall> {
    let sets = Orientation::BOTH.into_iter().zip(anchors);
    sets.flat_map(|(orientation, set)| set.map(move |anchor| Wall::new(anchor, orientation)))
}

/// The steps home from every square, for one side.
#[derive(Clone, Debug)]
pub(crate) struct Distances([u8; SQUARE_SLOTS]);

impl Distances {
    /// The entry of a square that is walled off, or off the board.
    pub const NO_ROUTE: u8 = u8::MAX;
}

impl Index<Square> for Distances {
    type Output = u8;

    #[inline]
    fn index(&self, square: Square) -> &u8 {
        &self.0[square.index()]
    }
}
