//! Squares, the four directions and the size of a board.

use std::fmt;

use super::{Bits, Side};
use crate::text::debug_as_display;

/// Squares are numbered on the largest board, so that a number means the same on every size.
pub(super) const STRIDE: u8 = Size::MAX;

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

/// The width and height of a board, each from 3 to 11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub const MIN: u8 = 3;
    pub const MAX: u8 = 11;
    pub const STANDARD: Size = Size { width: 9, height: 9 };

    pub fn new(width: u8, height: u8) -> Option<Size> {
        let sides = Self::MIN..=Self::MAX;
        (sides.contains(&width) && sides.contains(&height)).then_some(Size { width, height })
    }

    pub const fn width(self) -> u8 {
        self.width
    }

    pub const fn height(self) -> u8 {
        self.height
    }

    pub const fn contains(self, square: Square) -> bool {
        square.column() < self.width && square.row() < self.height
    }

    /// The next square, unless that is off the board.
    pub fn beside(self, square: Square, direction: Direction) -> Option<Square> {
        let inside = match direction {
            Direction::North => square.row() + 1 < self.height,
            Direction::South => square.row() > 0,
            Direction::East => square.column() + 1 < self.width,
            Direction::West => square.column() > 0,
        };
        inside.then(|| square.toward(direction))
    }

    pub const fn squares(self) -> Bits {
        Bits::rectangle(self.width, self.height)
    }

    /// The row that `side` runs to, counted from zero.
    pub const fn goal_row(self, side: Side) -> u8 {
        match side {
            Side::White => self.height - 1,
            Side::Black => 0,
        }
    }

    pub const fn goal(self, side: Side) -> Bits {
        Bits::row(self.goal_row(side), self.width)
    }

    pub const fn start(self, side: Side) -> Square {
        Square::new(self.width / 2, self.goal_row(side.other()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
