//! A set of squares in one word, so that a flood fill moves a whole frontier at once.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::square::STRIDE;
use super::{Direction, Square};

/// The length of an array indexed by [`Square::index`].
pub(crate) const SQUARE_SLOTS: usize = (STRIDE * STRIDE) as usize;

/// Looking a bit up is faster than a variable 128-bit shift.
static SINGLES: [Bits; 256] = {
    let mut singles = [Bits::EMPTY; 256];
    let mut index = 0;
    while index < SQUARE_SLOTS {
        singles[index] = Bits(1 << index);
        index += 1;
    }
    singles
};

/// By sixteen times the width, plus the height.
static RECTANGLES: [Bits; 256] = {
    const COLUMN_A: u128 = ((1 << SQUARE_SLOTS) - 1) / ((1 << STRIDE) - 1);
    let mut rectangles = [Bits::EMPTY; 256];
    let mut index = 0;
    while index < 256 {
        let (width, height) = (index as u8 >> 4, index as u8 & 15);
        if width <= STRIDE && height <= STRIDE {
            rectangles[index] =
                Bits((COLUMN_A * ((1 << width) - 1)) & ((1 << (height * STRIDE)) - 1));
        }
        index += 1;
    }
    rectangles
};

/// A set of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits(u128);

impl Bits {
    pub const EMPTY: Bits = Bits(0);

    #[inline]
    pub fn of(square: Square) -> Bits {
        SINGLES[square.index()]
    }

    #[inline]
    pub const fn row(row: u8, width: u8) -> Bits {
        Bits(Bits::rectangle(width, row + 1).0 ^ Bits::rectangle(width, row).0)
    }

    /// The rectangle with its corner on a1.
    #[inline]
    pub const fn rectangle(width: u8, height: u8) -> Bits {
        RECTANGLES[(width << 4 | height) as usize]
    }

    #[inline]
    pub fn contains(self, square: Square) -> bool {
        !(self & Bits::of(square)).is_empty()
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its first square alone.
    #[inline]
    pub const fn lowest(self) -> Bits {
        Bits(self.0 & self.0.wrapping_neg())
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Every square moved one step. Squares on the edge wrap, so mask them off first.
    #[inline]
    pub const fn shifted(self, direction: Direction) -> Bits {
        Bits(match direction {
            Direction::North => self.0 << STRIDE,
            Direction::South => self.0 >> STRIDE,
            Direction::East => self.0 << 1,
            Direction::West => self.0 >> 1,
        })
    }
}

impl Iterator for Bits {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        (!self.is_empty()).then(|| {
            let square = Square::from_index(self.0.trailing_zeros() as u8);
            self.0 &= self.0 - 1;
            square
        })
    }
}

impl FromIterator<Square> for Bits {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bits {
        squares.into_iter().fold(Bits::EMPTY, |set, square| set | Bits::of(square))
    }
}

macro_rules! set_operator {
    ($op:ident, $method:ident, $assign:ident, $assign_method:ident, $result:expr) => {
        impl $op for Bits {
            type Output = Bits;

            #[inline]
            fn $method(self, other: Bits) -> Bits {
                Bits($result(self.0, other.0))
            }
        }

        impl $assign for Bits {
            #[inline]
            fn $assign_method(&mut self, other: Bits) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr, bitor, BitOrAssign, bitor_assign, |a, b| a | b);
set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign, |a, b| a & b);
set_operator!(Sub, sub, SubAssign, sub_assign, |a: u128, b: u128| a & !b);
