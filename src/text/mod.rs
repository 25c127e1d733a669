//! Text for people: made safe, worded, and broken into lines.

mod safe;
mod words;
#[cfg(feature = "program")]
mod wrap;

pub(crate) use safe::{
    fitted, is_terminal_control, one_line, printable, quoted, with_controls_escaped,
};
pub(crate) use words::{counted, listed, some_moves, spaced};
#[cfg(feature = "program")]
pub(crate) use wrap::rows;

/// For a type whose notation says more in a failed test than its fields would.
macro_rules! debug_as_display {
    ($type:ty) => {
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use debug_as_display;
