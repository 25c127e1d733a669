//! The count, exact verdicts, best moves and lines.

mod verdict;

pub use verdict::Verdict;
