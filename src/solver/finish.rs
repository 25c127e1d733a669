//! How a game ends: a winner and an odd margin, or a draw.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Side, Symmetry};
use crate::text::debug_as_display;

/// How a game ends for one side. A mistake is a move that lowers this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Outcome {
    Loss,
    Draw,
    Win,
}

impl Outcome {
    pub fn of(winner: Option<Side>, side: Side) -> Outcome {
        winner.map_or(Outcome::Draw, |it| if it == side { Outcome::Win } else { Outcome::Loss })
    }
}

/// A winner and a margin, whoever says so: the count, a player, a pack's author or the solver.
/// Only the solver's is a [`Verdict`](super::Verdict).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub(crate) struct Finish {
    /// The loser's steps to go: positive if White wins, negative if Black does.
    lead: i8,
}

impl Finish {
    pub const DRAW: Finish = Finish { lead: 0 };

    /// `None` unless the margin is odd for a win, or zero for a draw.
    pub fn new(winner: Option<Side>, margin: u8) -> Option<Finish> {
        match winner {
            None => (margin == 0).then_some(Finish::DRAW),
            Some(side) => {
                let steps = i8::try_from(margin.div_ceil(2)).ok()?;
                (margin % 2 == 1).then(|| Finish::from_lead(side, steps))
            }
        }
    }

    /// From the two values that JSON has.
    pub(super) fn read(winner: &str, margin: u8) -> Result<Finish, &'static str> {
        let side = Side::BOTH.into_iter().find(|side| side.key() == winner);
        let finish = Finish::new(side, margin).filter(|finish| finish.winner_key() == winner);
        finish.ok_or("expected white or black with an odd margin, or draw with 0")
    }

    pub(super) const fn from_lead(side: Side, lead: i8) -> Finish {
        Finish { lead: if matches!(side, Side::White) { lead } else { -lead } }
    }

    /// The loser's steps to go: positive if `side` wins, negative if it loses.
    pub(super) const fn lead(self, side: Side) -> i8 {
        Finish::from_lead(side, self.lead).lead
    }

    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Side> {
        match self.lead {
            1.. => Some(Side::White),
            0 => None,
            _ => Some(Side::Black),
        }
    }

    /// The margin in plies: odd for a win, and zero for a draw.
    pub const fn margin(self) -> u8 {
        (2 * self.lead.unsigned_abs()).saturating_sub(1)
    }

    /// The margin as `side` sees it: positive for a win and negative for a loss. More is better.
    pub fn score(self, side: Side) -> i16 {
        i16::from(self.margin()) * i16::from(self.lead(side).signum())
    }

    /// The same finish of the position seen another way.
    pub fn transformed(self, symmetry: Symmetry) -> Finish {
        Finish::from_lead(symmetry.side(Side::White), self.lead(Side::White))
    }

    /// `white`, `black` or `draw`, as files and JSON spell the winner.
    pub fn winner_key(self) -> &'static str {
        self.winner().map_or("draw", Side::key)
    }

    /// "Black by 1" or "a draw", for the middle of a sentence.
    pub fn short(self) -> String {
        self.winner().map_or("a draw".to_owned(), |side| format!("{side} by {}", self.margin()))
    }
}

impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(side) => f.pad(&format!("{side} wins by {}", self.margin())),
            None => f.pad("Draw"),
        }
    }
}

debug_as_display!(Finish);

/// As `{"winner":"black","margin":1}` or `{"winner":"draw","margin":0}`.
#[derive(Serialize, Deserialize)]
struct Written {
    winner: Cow<'static, str>,
    margin: u8,
}

impl From<Finish> for Written {
    fn from(finish: Finish) -> Written {
        Written { winner: finish.winner_key().into(), margin: finish.margin() }
    }
}

impl TryFrom<Written> for Finish {
    type Error = &'static str;

    fn try_from(Written { winner, margin }: Written) -> Result<Finish, &'static str> {
        Finish::read(&winner, margin)
    }
}
