//! The steps that a proof relies on, and the walls that could spoil it.

use std::ops::BitOrAssign;

use crate::game::Direction::{self, East, North, South, West};
use crate::game::{Bits, Maze, Square, Wall};

/// A set of steps between neighbouring squares, each named by its square nearer a1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edges {
    north: Bits,
    east: Bits,
}

impl Edges {
    #[inline]
    pub fn insert(&mut self, from: Square, direction: Direction) {
        match direction {
            North => self.north |= Bits::of(from),
            South => self.north |= Bits::of(from.toward(South)),
            East => self.east |= Bits::of(from),
            West => self.east |= Bits::of(from.toward(West)),
        }
    }

    pub const fn len(self) -> u32 {
        self.north.len() + self.east.len()
    }

    /// For each orientation, the squares that name a wall across one of these steps.
    #[inline]
    fn anchors(self) -> [Bits; 2] {
        [self.north | self.north.shifted(West), self.east | self.east.shifted(South)]
    }

    /// The walls that fit in `maze` and close one of these steps.
    #[inline]
    pub fn closers(self, maze: &Maze) -> impl Iterator<Item = Wall> + use<> {
        maze.free_walls_among(self.anchors())
    }

    #[inline]
    pub fn are_cut_by(self, wall: Wall) -> bool {
        self.anchors()[wall.orientation as usize].contains(wall.anchor)
    }
}

impl BitOrAssign for Edges {
    #[inline]
    fn bitor_assign(&mut self, other: Edges) {
        self.north |= other.north;
        self.east |= other.east;
    }
}
