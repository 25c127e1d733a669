//! A board's width and height.

use std::fmt;

use super::square::STRIDE;
use super::{Bits, Direction, Side, Square};

/// The width and height of a board, each from 3 to 11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub const MIN: u8 = 3;
    pub const MAX: u8 = STRIDE;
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
