//! Relevance zones: the places where a further wall could spoil a proof.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::game::Direction::{East, North, South, West};
use crate::game::{Bits, Maze, Orientation, Wall};

/// For each of [`Orientation::BOTH`], the squares that name the walls of the set. It may also
/// name walls that do not fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Zone(pub [Bits; 2]);

impl Zone {
    #[inline]
    pub fn free_in(maze: &Maze) -> Zone {
        Zone(Orientation::BOTH.map(|orientation| maze.free_anchors(orientation)))
    }

    pub fn of(wall: Wall) -> Zone {
        let mut zone = Zone::default();
        zone.0[wall.orientation as usize] = Bits::of(wall.anchor);
        zone
    }

    /// How many of its walls fit in `maze`.
    pub fn count_in(self, maze: &Maze) -> u32 {
        let [horizontal, vertical] = (self & Zone::free_in(maze)).0;
        horizontal.len() + vertical.len()
    }

    /// The walls that would leave no room for `wall`.
    pub fn in_the_way_of(wall: Wall) -> Zone {
        let anchor = Bits::of(wall.anchor);
        let in_line = |ahead, behind| anchor | anchor.shifted(ahead) | anchor.shifted(behind);
        Zone(match wall.orientation {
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

impl BitAnd for Zone {
    type Output = Zone;

    #[inline]
    fn bitand(self, other: Zone) -> Zone {
        Zone([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOr for Zone {
    type Output = Zone;

    #[inline]
    fn bitor(self, other: Zone) -> Zone {
        Zone([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl Sub for Zone {
    type Output = Zone;

    #[inline]
    fn sub(self, other: Zone) -> Zone {
        Zone([self.0[0] - other.0[0], self.0[1] - other.0[1]])
    }
}

impl BitOrAssign for Zone {
    #[inline]
    fn bitor_assign(&mut self, other: Zone) {
        *self = *self | other;
    }
}
