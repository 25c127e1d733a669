//! A game judged move by move.
