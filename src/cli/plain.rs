//! Training as lines of text.
