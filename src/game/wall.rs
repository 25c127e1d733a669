//! A wall: two squares long, between two rows or two columns.

use std::cmp::Ordering;
use std::fmt;

use super::{Bits, Direction, Size, Square};
use crate::text::debug_as_display;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Orientation {
    Horizontal,
    Vertical,
}

impl Orientation {
    pub const BOTH: [Orientation; 2] = [Orientation::Horizontal, Orientation::Vertical];

    pub const fn turned(self) -> Orientation {
        match self {
            Orientation::Horizontal => Orientation::Vertical,
            Orientation::Vertical => Orientation::Horizontal,
        }
    }

    pub const fn letter(self) -> char {
        match self {
            Orientation::Horizontal => 'h',
            Orientation::Vertical => 'v',
        }
    }
}

/// A wall, named by the one of its four squares nearest a1: `e3h` lies between rows 3 and 4 over
/// columns e and f, and `e3v` between columns e and f along rows 3 and 4.
///
/// ```
/// let wall: quoridor_tempo::Wall = "HE3".parse()?;
/// assert_eq!(wall.to_string(), "e3h");
/// assert!(wall.is_horizontal());
/// assert_eq!(wall.square().to_string(), "e3");
/// # Ok::<(), quoridor_tempo::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wall {
    pub(crate) anchor: Square,
    pub(crate) orientation: Orientation,
}

impl Wall {
    pub(crate) const fn new(anchor: Square, orientation: Orientation) -> Wall {
        Wall { anchor, orientation }
    }

    /// The wall above `square` and the next one to its right.
    pub const fn horizontal(square: Square) -> Wall {
        Wall::new(square, Orientation::Horizontal)
    }

    /// The wall to the right of `square` and the next one above it.
    pub const fn vertical(square: Square) -> Wall {
        Wall::new(square, Orientation::Vertical)
    }

    /// The square that names the wall.
    pub const fn square(self) -> Square {
        self.anchor
    }

    /// Whether the wall lies between two rows.
    pub const fn is_horizontal(self) -> bool {
        matches!(self.orientation, Orientation::Horizontal)
    }

    /// Its place in the four words of a set of walls.
    #[inline(always)]
    pub(crate) const fn bit(self) -> usize {
        128 * self.orientation as usize + self.anchor.bit()
    }

    #[inline(always)]
    pub(crate) const fn from_bit(bit: u8) -> Wall {
        let anchor = Square::from_index(2 * (bit & 63) + (bit >> 6 & 1));
        Wall::new(anchor, Orientation::BOTH[bit as usize >> 7])
    }

    pub(crate) const fn is_on(self, size: Size) -> bool {
        self.anchor.column() + 1 < size.width() && self.anchor.row() + 1 < size.height()
    }

    /// The four squares that it lies between.
    pub(crate) fn squares(self) -> Bits {
        let pair = Bits::of(self.anchor) | Bits::of(self.anchor).shifted(Direction::East);
        pair | pair.shifted(Direction::North)
    }

    /// False only if the wall is clear of a route over these squares: it has no two of its four.
    pub(crate) fn may_cut(self, route: Bits) -> bool {
        (self.squares() & route).len() >= 2
    }

    pub(crate) fn crosses(self, other: Wall) -> bool {
        self.anchor == other.anchor && self.orientation != other.orientation
    }

    pub(crate) fn overlaps(self, other: Wall) -> bool {
        let in_line = match self.orientation {
            Orientation::Horizontal => self.anchor.row() == other.anchor.row(),
            Orientation::Vertical => self.anchor.column() == other.anchor.column(),
        };
        self.orientation == other.orientation && in_line && self.anchor.apart(other.anchor) <= 1
    }
}

/// By column, then by row as a number, as walls are written.
impl Ord for Wall {
    fn cmp(&self, other: &Wall) -> Ordering {
        let key = |wall: &Wall| (wall.anchor.column(), wall.anchor.row(), wall.orientation);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Wall {
    fn partial_cmp(&self, other: &Wall) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.anchor, self.orientation.letter()))
    }
}

debug_as_display!(Wall);
