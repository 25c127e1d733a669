//! The formula game, from which the proof that Quoridor is hard starts, played on small boards.
//!
//! A puzzle or a lesson's page may have a [`Circuit`]. Front ends see only its `Legend`.

pub(super) mod boards;
mod circuit;
mod explain;
pub(super) mod game;
mod syntax;

#[cfg(test)]
mod tests;

pub(crate) use circuit::{Circuit, Gate};
pub(crate) use syntax::Formula;
