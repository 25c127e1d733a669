//! The steps that a proof relies on, and the walls that could spoil it.

use std::ops::BitOrAssign;

use super::zone::Zone;
use crate::game::Direction::{self, East, North, South, West};
use crate::game::{Bits, Position, Square};

/// A set of steps between neighbouring squares, each named by its square nearer a1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edges {
    north: Bits,
    east: Bits,
}

impl Edges {
    /// The one step of a legal pawn move, or the two of a jump.
    pub fn of_pawn_move(position: &Position, to: Square) -> Edges {
        let (from, other) = mover_and_other(position);
        let (maze, mut edges) = (position.maze(), Edges::default());
        if let Some(direction) = maze.heading(from, to) {
            edges.insert(from, direction);
        } else if let (Some(up), Some(over)) = (maze.heading(from, other), maze.heading(other, to))
        {
            edges.insert(from, up);
            edges.insert(other, over);
        }
        edges
    }

    /// The step behind a pawn that the mover could jump. Closing it opens the diagonals, and that
    /// is the only way for a wall to give a pawn a new move.
    pub fn behind_a_jump(position: &Position) -> Edges {
        let (from, other) = mover_and_other(position);
        let (maze, mut edges) = (position.maze(), Edges::default());
        if let Some(heading) = maze.heading(from, other)
            && maze.step(other, heading).is_some()
        {
            edges.insert(other, heading);
        }
        edges
    }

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

    /// The walls that would close one of these steps.
    #[inline]
    pub fn closers(self) -> Zone {
        Zone([self.north | self.north.shifted(West), self.east | self.east.shifted(South)])
    }
}

fn mover_and_other(position: &Position) -> (Square, Square) {
    (position.pawn(position.mover()), position.pawn(position.mover().other()))
}

impl BitOrAssign for Edges {
    #[inline]
    fn bitor_assign(&mut self, other: Edges) {
        self.north |= other.north;
        self.east |= other.east;
    }
}
