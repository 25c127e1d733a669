//! The rules: squares, walls, mazes, positions, legal moves and their notation.

mod bits;
mod diagram;
mod floods;
mod history;
mod maze;
mod notation;
mod objection;
mod position;

mod setup;
mod side;
mod size;
mod square;
mod symmetry;
mod wall;
mod wall_set;

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub(crate) use bits::{Bits, SQUARE_SLOTS};
pub(crate) use diagram::{Charset, diagram, in_words};
pub(crate) use floods::FLOODS;
pub(crate) use history::{Ending, Game};
pub(crate) use maze::{Distances, Maze};
pub use notation::ParseError;
pub use objection::IllegalMove;
pub(crate) use position::MAX_WALLS_IN_HAND;
pub use position::{Move, Position};
pub(crate) use setup::SetupError;
pub use setup::{IllegalPosition, Setup};
pub(crate) use side::PerSide;
pub use side::Side;
pub(crate) use size::Size;
pub(crate) use square::Direction;
pub use square::Square;
pub(crate) use symmetry::Symmetry;
pub(crate) use wall::Orientation;
pub use wall::Wall;
pub(crate) use wall_set::WallSet;
