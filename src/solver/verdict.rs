//! The exact result of a position.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Finish, Outcome};

use crate::game::Side;
use crate::text::debug_as_display;

/// A winner with a margin in plies, or a draw.
///
/// When a pawn gets home and the loser still has `r` steps to go, the margin is `2r - 1`, so it
/// is always odd. A `Verdict` is never a guess: a search that runs out gives none.
///
/// ```
/// use quoridor_tempo::{Limits, Side, Solver};
/// let verdict = Solver::new(Limits::default()).verdict(&"/ / e3 e7 / 0 0 / 1".parse()?)?;
/// assert_eq!((verdict.winner(), verdict.margin()), (Some(Side::Black), 1));
/// assert_eq!(verdict.to_string(), "Black wins by 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Verdict(pub(super) Finish);

impl Verdict {
    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Side> {
        self.0.winner()
    }

    /// The margin in plies: odd for a win, and zero for a draw.
    pub const fn margin(self) -> u8 {
        self.0.margin()
    }

    /// What it says, to be compared with what the count or a player says.
    pub(crate) const fn finish(self) -> Finish {
        self.0
    }

    pub(crate) fn score(self, side: Side) -> i16 {
        self.0.score(side)
    }

    pub(crate) fn outcome(self, side: Side) -> Outcome {
        Outcome::of(self.winner(), side)
    }

    pub(crate) fn short(self) -> String {
        self.0.short()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

debug_as_display!(Verdict);
