//! Verdicts put into words: motifs, explanations, and a game judged move by move.

pub(crate) mod judge;
pub(crate) mod motif;
