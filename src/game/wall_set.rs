//! A set of places for walls.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::Direction::{East, North, South, West};
use super::{Bits, Maze, Orientation, Wall};

/// For each of [`Orientation::BOTH`], the squares that name the walls of the set. It may also
/// name walls that do not fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WallSet(pub [Bits; 2]);

impl WallSet {
    /// The length of an array indexed by [`Wall::bit`].
    pub const BITS: usize = 256;

    #[inline(always)]
    pub const fn words(self) -> [u64; 4] {
        let ([a, b], [c, d]) = (self.0[0].words(), self.0[1].words());
        [a, b, c, d]
    }

    #[inline(always)]
    pub fn insert_if(&mut self, wall: Wall, is_wanted: bool) {
        let anchor = if is_wanted { Bits::of(wall.anchor) } else { Bits::EMPTY };
        self.0[wall.orientation as usize] |= anchor;
    }

    #[inline]
    pub fn free_in(maze: &Maze) -> WallSet {
        WallSet(Orientation::BOTH.map(|orientation| maze.free_anchors(orientation)))
    }

    pub fn of(wall: Wall) -> WallSet {
        let mut zone = WallSet::default();
        zone.0[wall.orientation as usize] = Bits::of(wall.anchor);
        zone
    }

    /// How many of its walls fit in `maze`.
    pub fn count_in(self, maze: &Maze) -> u32 {
        let [horizontal, vertical] = (self & WallSet::free_in(maze)).0;
        horizontal.len() + vertical.len()
    }

    /// The walls that would leave no room for `wall`.
    #[inline]
    pub fn in_the_way_of(wall: Wall) -> WallSet {
        let anchor = Bits::of(wall.anchor);
        let in_line = |ahead, behind| anchor | anchor.shifted(ahead) | anchor.shifted(behind);
        WallSet(match wall.orientation {
            Orientation::Horizontal => [in_line(East, West), anchor],
            Orientation::Vertical => [anchor, in_line(North, South)],
        })
    }

    #[inline]
    pub fn contains(self, wall: Wall) -> bool {
        self.0[wall.orientation as usize].contains(wall.anchor)
    }

    /// The walls of the set that fit in `maze`.
    #[inline]
    pub fn walls(self, maze: &Maze) -> impl Iterator<Item = Wall> + use<> {
        maze.free_walls_among(self.0)
    }
}

impl BitAnd for WallSet {
    type Output = WallSet;

    #[inline]
    fn bitand(self, other: WallSet) -> WallSet {
        WallSet([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOr for WallSet {
    type Output = WallSet;

    #[inline]
    fn bitor(self, other: WallSet) -> WallSet {
        WallSet([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl Sub for WallSet {
    type Output = WallSet;

    #[inline]
    fn sub(self, other: WallSet) -> WallSet {
        WallSet([self.0[0] - other.0[0], self.0[1] - other.0[1]])
    }
}

impl BitOrAssign for WallSet {
    #[inline]
    fn bitor_assign(&mut self, other: WallSet) {
        *self = *self | other;
    }
}
