//! Puzzles, pack files, difficulty and the generator.

pub(crate) mod course;
pub(crate) mod generator;
pub(crate) mod pack;
mod question;
pub(crate) mod solved;

pub use question::Puzzle;
pub(crate) use question::{Ask, Question};
