//! Quoridor positions, an exact endgame solver, and the `qtempo` trainer built on them.
//!
//! ```
//! use quoridor_tempo::{Limits, Position, Solver};
//!
//! // Both have six steps to go, and White has the move. But Black gets to jump.
//! let position: Position = "/ / e3 e7 / 0 0 / 1".parse()?;
//! let mut solver = Solver::new(Limits::default());
//! assert_eq!(solver.verdict(&position)?.to_string(), "Black wins by 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With `default-features = false` the program is left out, and so is all that it needs for a
//! terminal and for pictures.

// Much of each layer is there for the program above it.
#![cfg_attr(not(feature = "program"), allow(dead_code, unused_imports))]

mod text;

#[cfg(feature = "program")]
mod signals;

mod jobs;

mod game;

mod source;

mod record;

mod evaluation;

mod solver;

mod engine;

#[cfg(feature = "fit")]
mod fit;

mod analysis;
mod puzzle;
#[cfg(feature = "program")]
mod training;

#[cfg(feature = "program")]
mod store;

#[cfg(feature = "program")]
mod picture;

#[cfg(feature = "program")]
mod tui;

#[cfg(feature = "program")]
mod cli;

#[cfg(feature = "program")]
pub use cli::run;
#[cfg(feature = "fit")]
pub use fit::fit;
pub use game::{
    IllegalMove, IllegalPosition, Move, ParseError, Position, Setup, Side, Square, Wall,
};
pub use jobs::Cancel;
pub use puzzle::pack::{Pack, PackError};
pub use puzzle::{Puzzle, Question};
pub use solver::{Limits, Solver, Stop, Unsolved, Verdict};
