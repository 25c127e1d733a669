//! Squares, and the four directions.

use std::fmt;

use crate::text::debug_as_display;

/// Squares are numbered on the largest board, so that a number means the same on every size.
pub(super) const STRIDE: u8 = 11;

/// A square, such as `e3`. `a1` is White's near left corner.
///
/// ```
/// let square: quoridor_tempo::Square = "e3".parse()?;
/// assert_eq!((square.column(), square.row()), (4, 2));
/// # Ok::<(), quoridor_tempo::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// The square in a column and a row that count from zero. `None` off the largest board.
    pub fn at(column: u8, row: u8) -> Option<Square> {
        (column < STRIDE && row < STRIDE).then(|| Square::new(column, row))
    }

    /// Both coordinates count from zero and lie on the largest board.
    pub(crate) const fn new(column: u8, row: u8) -> Square {
        debug_assert!(column < STRIDE && row < STRIDE);
        Square(row * STRIDE + column)
    }

    pub(super) const fn from_index(index: u8) -> Square {
        Square(index)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its place in the two words of a set of squares, below 128.
    #[inline(always)]
    pub(crate) const fn bit(self) -> usize {
        (self.0 as usize & 1) * 64 + (self.0 as usize >> 1 & 63)
    }

    /// The column, counted from zero at `a`.
    pub const fn column(self) -> u8 {
        self.0 % STRIDE
    }

    /// The row, counted from zero at White's side.
    pub const fn row(self) -> u8 {
        self.0 / STRIDE
    }

    pub(crate) const fn column_letter(self) -> char {
        (b'a' + self.column()) as char
    }

    /// The next square. The caller knows that there is one.
    pub(crate) const fn toward(self, direction: Direction) -> Square {
        const OFFSETS: [i8; 4] = [STRIDE as i8, -(STRIDE as i8), 1, -1];
        Square(self.0.wrapping_add_signed(OFFSETS[direction as usize]))
    }

    /// The direction of a square that is next to this one.
    #[inline]
    pub(crate) const fn heading(self, next: Square) -> Direction {
        match next.0 as i8 - self.0 as i8 {
            1 => Direction::East,
            -1 => Direction::West,
            2.. => Direction::North,
            _ => Direction::South,
        }
    }

    /// Its colour on a chessboard, where a1 is dark.
    pub(crate) const fn is_dark(self) -> bool {
        (self.column() + self.row()).is_multiple_of(2)
    }

    /// The steps between two squares on an empty board.
    pub(crate) const fn apart(self, other: Square) -> u8 {
        self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.column_letter(), self.row() + 1))
    }
}

debug_as_display!(Square);

/// North is toward the top row, east toward the last column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    North,
    South,
    East,
    West,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::North, Self::South, Self::East, Self::West];

    pub const fn opposite(self) -> Direction {
        [Self::South, Self::North, Self::West, Self::East][self as usize]
    }

    /// The two directions at a right angle.
    pub const fn sideways(self) -> [Direction; 2] {
        match self {
            Self::North | Self::South => [Self::East, Self::West],
            Self::East | Self::West => [Self::North, Self::South],
        }
    }
}
