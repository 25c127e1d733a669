//! Quoridor positions, an exact endgame solver, and the `qtempo` trainer built on them.

mod source;
mod text;

mod game;
mod solver;

mod analysis;
mod puzzle;
mod training;

mod store;

mod tui;

mod cli;

pub use cli::run;
pub use game::{IllegalMove, Move, ParseError, Position, Side, Square, Wall};
pub use puzzle::Puzzle;
pub use puzzle::pack::{Pack, PackError};
pub use solver::{Cancel, Limits, Solver, Unsolved, Verdict};
