//! A set of squares as bits, so that a flood fill moves a whole frontier at once.
//!
//! Each colour of the chessboard has a word of its own. A step changes colour, so it moves one word
//! into the other, and no bit is carried between the two. That measures a fifth faster than a `u128`.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::square::STRIDE;
use super::{Direction, Square};

/// The length of an array indexed by [`Square::index`].
pub(crate) const SQUARE_SLOTS: usize = (STRIDE * STRIDE) as usize;

/// Looking a square up is faster than choosing its word.
static SINGLES: [Bits; 256] = {
    let mut singles = [Bits::EMPTY; 256];
    let mut index = 0;
    while index < SQUARE_SLOTS {
        singles[index] = Bits::from_word(1 << index);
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
                Bits::from_word((COLUMN_A * ((1 << width) - 1)) & ((1 << (height * STRIDE)) - 1));
        }
        index += 1;
    }
    rectangles
};

/// A set of squares: those with an even index, and those with an odd one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits(u64, u64);

impl Bits {
    pub const EMPTY: Bits = Bits(0, 0);

    /// From a word with one bit for each index.
    const fn from_word(word: u128) -> Bits {
        let (mut bits, mut place) = (Bits::EMPTY, 0);
        while place < 64 {
            bits.0 |= ((word >> (2 * place)) as u64 & 1) << place;
            bits.1 |= ((word >> (2 * place + 1)) as u64 & 1) << place;
            place += 1;
        }
        bits
    }

    #[inline]
    pub fn of(square: Square) -> Bits {
        SINGLES[square.index()]
    }

    #[inline]
    pub const fn row(row: u8, width: u8) -> Bits {
        let (with, below) = (Bits::rectangle(width, row + 1), Bits::rectangle(width, row));
        Bits(with.0 ^ below.0, with.1 ^ below.1)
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
        self.0 | self.1 == 0
    }

    /// Its first square alone, if they are all of one colour.
    #[inline]
    pub const fn lowest(self) -> Bits {
        Bits(self.0 & self.0.wrapping_neg(), self.1 & self.1.wrapping_neg())
    }

    /// The squares with an even index, and those with an odd one. See [`Square::bit`].
    #[inline(always)]
    pub const fn words(self) -> [u64; 2] {
        [self.0, self.1]
    }

    /// Its square with the lowest index. It must not be empty.
    #[inline(always)]
    pub fn first(self) -> Square {
        Square::from_index((2 * self.0.trailing_zeros()).min(2 * self.1.trailing_zeros() + 1) as u8)
    }

    /// Visits each square, one colour after the other. That is quicker than by index.
    #[inline(always)]
    pub fn in_any_order(self, mut visit: impl FnMut(Square)) {
        for (colour, mut word) in [(0, self.0), (1, self.1)] {
            while word != 0 {
                visit(Square::from_index(2 * word.trailing_zeros() as u8 + colour));
                word &= word - 1;
            }
        }
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones() + self.1.count_ones()
    }

    /// Every square moved one step. Squares on the edge wrap, so mask them off first.
    #[inline]
    pub const fn shifted(self, direction: Direction) -> Bits {
        const HALF: u8 = STRIDE / 2;
        let Bits(even, odd) = self;
        match direction {
            Direction::North => Bits(odd << (HALF + 1), even << HALF),
            Direction::South => Bits(odd >> HALF, even >> (HALF + 1)),
            Direction::East => Bits(odd << 1, even),
            Direction::West => Bits(odd, even >> 1),
        }
    }
}

impl Iterator for Bits {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        (!self.is_empty()).then(|| {
            let square = self.first();
            *self -= Bits::of(square);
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
                Bits($result(self.0, other.0), $result(self.1, other.1))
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
set_operator!(Sub, sub, SubAssign, sub_assign, |a: u64, b: u64| a & !b);
