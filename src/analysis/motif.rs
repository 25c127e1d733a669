//! The ideas that a position turns on.
