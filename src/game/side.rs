//! The two players, and a container with one value for each.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two players.
///
/// ```
/// use quoridor_tempo::Side;
/// assert_eq!(Side::White.other(), Side::Black);
/// ```
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Player 1, who runs to the top row.
    White,
    /// Player 2, who runs to row 1.
    Black,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::White, Side::Black];

    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }

    /// The name as files and JSON spell it.
    pub(crate) const fn key(self) -> &'static str {
        match self {
            Side::White => "white",
            Side::Black => "black",
        }
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct PerSide<T> {
    pub white: T,
    pub black: T,
}

impl<T> PerSide<T> {
    pub const fn new(white: T, black: T) -> Self {
        PerSide { white, black }
    }

    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        PerSide::new(value(Side::White), value(Side::Black))
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::White => &self.white,
            Side::Black => &self.black,
        }
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::White => &mut self.white,
            Side::Black => &mut self.black,
        }
    }
}
