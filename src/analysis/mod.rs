//! Verdicts put into words: motifs, explanations, and a game judged move by move.

pub(crate) mod explain;
pub(crate) mod judge;
pub(crate) mod ledger;
pub(crate) mod line;
pub(crate) mod motif;
