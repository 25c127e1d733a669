//! Zobrist keys: each feature of a position has a random number, and a key is their exclusive or.
//!
//! A key has 96 bits, of which at most 30 pick its place in the table. So the chance that a probe
//! takes another position's entry for its own is below 2⁻⁶⁴.

use std::ops::BitXor;

use crate::game::{Maze, Position, Side, Wall};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PositionKey([u32; 3]);

/// The rows of [`NUMBERS`]. Those for a side or an orientation take two.
const WALL: usize = 0;
const PAWN: usize = 2;
const HAND: usize = 4;
const SIZE: usize = 6;
const MOVER: usize = 7;

/// Made by SplitMix64.
static NUMBERS: [[PositionKey; 256]; 8] = {
    let (mut numbers, mut index) = ([[PositionKey([0; 3]); 256]; 8], 0);
    while index < 8 * 256 * 3 {
        let mut z = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        numbers[index / 768][index / 3 % 256].0[index % 3] = (z ^ (z >> 31)) as u32;
        index += 1;
    }
    numbers
};

impl PositionKey {
    /// Of a whole position.
    pub fn of(position: &Position) -> PositionKey {
        let black = NUMBERS[PAWN + Side::Black as usize][position.pawn(Side::Black).index()];
        PositionKey::of_maze(position.maze()) ^ PositionKey::of_rest(position, Side::White) ^ black
    }

    pub fn of_maze(maze: &Maze) -> PositionKey {
        let size = NUMBERS[SIZE][usize::from(16 * maze.size().width() + maze.size().height())];
        maze.placed_walls().fold(size, |key, wall| key ^ PositionKey::of_wall(wall))
    }

    /// Adds the wall to a key, or lifts it off again.
    #[inline]
    pub fn of_wall(wall: Wall) -> PositionKey {
        NUMBERS[WALL + wall.orientation as usize][wall.anchor.index()]
    }

    /// All that a proof for `favours` is filed under, besides the maze. The chaser's square is
    /// left out, since a proof names its own.
    #[inline]
    pub fn of_rest(position: &Position, favours: Side) -> PositionKey {
        let hand =
            |side: Side| NUMBERS[HAND + side as usize][usize::from(position.walls_in_hand(side))];
        NUMBERS[PAWN + favours as usize][position.pawn(favours).index()]
            ^ NUMBERS[MOVER][position.mover() as usize]
            ^ hand(Side::White)
            ^ hand(Side::Black)
    }

    #[inline]
    pub const fn shard(self) -> usize {
        self.0[0] as usize
    }

    /// Its place among a number of buckets.
    #[inline]
    pub const fn bucket(self, buckets: usize) -> usize {
        ((self.0[1] as u64 * buckets as u64) >> 32) as usize
    }

    /// A short form, for where a collision does no harm.
    pub const fn digest(self) -> u32 {
        self.0[2]
    }
}

impl BitXor for PositionKey {
    type Output = PositionKey;

    #[inline]
    fn bitxor(self, other: PositionKey) -> PositionKey {
        PositionKey([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1], self.0[2] ^ other.0[2]])
    }
}
