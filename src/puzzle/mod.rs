//! Puzzles, pack files, difficulty and the generator.

#[cfg(feature = "program")]
pub(crate) mod course;
mod credits;
pub(crate) mod formula;
#[cfg(feature = "program")]
pub(crate) mod generator;
pub(crate) mod lesson;
pub(crate) mod pack;
mod question;
pub(crate) mod solved;

pub(crate) use credits::Credits;
pub(crate) use question::{Ask, Played};
pub use question::{Puzzle, Question};
