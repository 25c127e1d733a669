//! What has been proved of a position: its verdict, or bounds on it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Finish, Outcome, Unsolved};
use crate::game::{Side, Size};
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

/// The least lead that each side is proved to be able to force. A lead is the loser's steps to go
/// at the end: positive for the winner, negative for the loser, and zero in a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds([i8; 2]);

impl Bounds {
    /// No route is longer than the largest board has squares.
    pub const NONE: Bounds = Bounds([-((Size::MAX * Size::MAX) as i8); 2]);

    pub(super) const fn least_lead(self, side: Side) -> i8 {
        self.0[side as usize]
    }

    pub(super) fn raised(mut self, side: Side, lead: i8) -> Bounds {
        self.0[side as usize] = lead.max(self.least_lead(side));
        self
    }
}

/// How much is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Knowledge {
    Exact(Verdict),
    /// Less than the verdict: perhaps the winner, perhaps nothing.
    Bounded(Bounds),
}

impl From<Bounds> for Knowledge {
    fn from(bounds: Bounds) -> Knowledge {
        match Side::BOTH.map(|side| bounds.least_lead(side)) {
            [white, black] if white == -black => {
                Knowledge::Exact(Verdict(Finish::from_lead(Side::White, white)))
            }
            _ => Knowledge::Bounded(bounds),
        }
    }
}

impl From<Result<Verdict, Unsolved>> for Knowledge {
    fn from(found: Result<Verdict, Unsolved>) -> Knowledge {
        found.map_or_else(|unsolved| unsolved.known, Knowledge::Exact)
    }
}

impl Knowledge {
    pub const NOTHING: Knowledge = Knowledge::Bounded(Bounds::NONE);

    pub const fn verdict(self) -> Option<Verdict> {
        if let Knowledge::Exact(verdict) = self { Some(verdict) } else { None }
    }

    /// The side that is proved to win.
    pub const fn winner(self) -> Option<Side> {
        match self {
            Knowledge::Exact(verdict) => verdict.winner(),
            Knowledge::Bounded(Bounds([1..=i8::MAX, _])) => Some(Side::White),
            Knowledge::Bounded(Bounds([_, 1..=i8::MAX])) => Some(Side::Black),
            _ => None,
        }
    }

    /// How the game is proved to end for `side`.
    pub fn outcome(self, side: Side) -> Option<Outcome> {
        let is_decided = self.verdict().is_some() || self.winner().is_some();
        is_decided.then(|| Outcome::of(self.winner(), side))
    }

    /// `white`, `black` or `draw`, as JSON spells a proved winner.
    pub fn winner_key(self) -> Option<&'static str> {
        self.outcome(Side::White).map(|_| self.winner().map_or("draw", Side::key))
    }

    /// What is known of a position in which `mover` has a move to one with this knowledge.
    pub fn before_a_move_by(self, mover: Side) -> Knowledge {
        Knowledge::from(match self {
            Knowledge::Exact(verdict) => Bounds::NONE.raised(mover, verdict.0.lead(mover)),
            Knowledge::Bounded(bounds) => Bounds::NONE.raised(mover, bounds.least_lead(mover)),
        })
    }
}
