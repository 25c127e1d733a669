//! What an answer is worth.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mark {
    Right,
    /// The right winner with the wrong margin, or one of a question's two parts. It is a mistake.
    Half,
    Wrong,
    GaveUp,
}

impl Mark {
    pub fn is_right(self) -> bool {
        self == Mark::Right
    }

    pub const fn name(self) -> &'static str {
        match self {
            Mark::Right => "Right",
            Mark::Half => "Half right",
            Mark::Wrong => "Wrong",
            Mark::GaveUp => "Given up",
        }
    }

    pub(super) const fn of_parts(first: bool, second: bool) -> Mark {
        match (first, second) {
            (true, true) => Mark::Right,
            (false, false) => Mark::Wrong,
            _ => Mark::Half,
        }
    }

    pub(super) const fn of_whole(right: bool) -> Mark {
        Mark::of_parts(right, right)
    }
}
