//! The steps that a proof relies on, and the walls that could spoil it.

use std::ops::BitOrAssign;

use arrayvec::ArrayVec;

use crate::game::Direction::{self, East, North, South, West};
use crate::game::{Bits, Maze, Position, SQUARE_SLOTS, Square, WallSet};

/// A set of steps between neighbouring squares, each named by its square nearer a1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edges {
    north: Bits,
    east: Bits,
}

impl Edges {
    pub const NONE: Edges = Edges { north: Bits::EMPTY, east: Bits::EMPTY };

    #[inline]
    pub fn of_step(from: Square, direction: Direction) -> Edges {
        let mut edges = Edges::NONE;
        edges.insert(from, direction);
        edges
    }

    /// The step between two squares side by side, each given as a set.
    #[inline]
    pub fn between(one: Bits, other: Bits) -> Edges {
        let both = one | other;
        Edges { north: both & both.shifted(South), east: both & both.shifted(West) }
    }

    /// The one step of a legal pawn move, or the two of a jump.
    pub fn of_pawn_move(position: &Position, to: Square) -> Edges {
        let (from, other) =
            (position.pawn(position.mover()), position.pawn(position.mover().other()));
        if from.apart(to) == 1 {
            return Edges::of_step(from, from.heading(to));
        }
        let mut edges = Edges::of_step(from, from.heading(other));
        edges.insert(other, other.heading(to));
        edges
    }

    /// The steps of one shortest way from a square to any of `targets`, which it must be able to reach.
    pub fn of_route(maze: &Maze, from: Square, targets: Bits) -> Edges {
        let (mut within, mut reached) = (ArrayVec::<Bits, SQUARE_SLOTS>::new(), targets);
        while !reached.contains(from) {
            within.push(reached);
            reached |= maze.neighbours(reached);
        }
        Edges::downhill(maze, from, &within, |_| {}).0
    }

    /// The same, and the way's end, from the squares `within` 0, 1, 2… steps of the targets, up to
    /// one step short of `from`. It calls `visit` on each square before the end.
    #[inline(always)]
    pub fn downhill(
        maze: &Maze,
        from: Square,
        within: &[Bits],
        mut visit: impl FnMut(Bits),
    ) -> (Edges, Bits) {
        let (mut here, mut edges) = (Bits::of(from), Edges::NONE);
        for &nearer in within.iter().rev() {
            let next = (maze.neighbours(here) & nearer).lowest();
            edges |= Edges::between(here, next);
            visit(std::mem::replace(&mut here, next));
        }
        (edges, here)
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
    pub fn closers(self) -> WallSet {
        WallSet([self.north | self.north.shifted(West), self.east | self.east.shifted(South)])
    }
}

impl BitOrAssign for Edges {
    #[inline]
    fn bitor_assign(&mut self, other: Edges) {
        self.north |= other.north;
        self.east |= other.east;
    }
}
