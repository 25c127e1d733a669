//! Quoridor positions, an exact endgame solver, and the `qtempo` trainer built on them.

mod text;

mod signals;

mod jobs;

mod game;

mod source;

mod record;

mod evaluation;

mod solver;

mod engine;

mod analysis;
mod puzzle;
mod training;

mod store;

mod picture;

mod tui;

mod cli;

pub use cli::run;
pub use game::{
    IllegalMove, IllegalPosition, Move, ParseError, Position, Setup, Side, Square, Wall,
};
pub use jobs::Cancel;
pub use puzzle::pack::{Pack, PackError};
pub use puzzle::{Puzzle, Question};
pub use solver::{Limits, Solver, Stop, Unsolved, Verdict};
