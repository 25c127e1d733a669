//! How much is known of a position: its verdict, bounds on that, or only an estimate.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Finish, Outcome, Verdict};
use crate::evaluation::Estimate;
use crate::game::{Side, Size, Symmetry};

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
    /// Nothing is proved, and a search that proves nothing has made a guess.
    Estimated(Estimate),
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

impl Knowledge {
    pub const NOTHING: Knowledge = Knowledge::Bounded(Bounds::NONE);

    /// Only a proof may say so.
    pub fn won_by(winner: Side) -> Knowledge {
        Bounds::NONE.raised(winner, 1).into()
    }

    pub(super) fn bounds(self) -> Bounds {
        match self {
            Knowledge::Exact(verdict) => Bounds(Side::BOTH.map(|side| verdict.0.lead(side))),
            Knowledge::Bounded(bounds) => bounds,
            Knowledge::Estimated(_) => Bounds::NONE,
        }
    }

    /// What is proved of the position seen another way.
    pub fn transformed(self, symmetry: Symmetry) -> Knowledge {
        Bounds(Side::BOTH.map(|side| self.bounds().least_lead(symmetry.side(side)))).into()
    }

    /// No more than who wins.
    pub fn without_margin(self) -> Knowledge {
        self.winner().map_or(self, Knowledge::won_by)
    }

    /// Whether a finish is possible, for all that is proved.
    pub fn allows(self, finish: Finish) -> bool {
        let bounds = self.bounds();
        Side::BOTH.into_iter().all(|side| finish.lead(side) >= bounds.least_lead(side))
    }

    /// The margin that the winner is proved to win by at least.
    pub fn least_margin(self) -> Option<u8> {
        let winner = self.winner()?;
        Some(Finish::from_lead(winner, self.bounds().least_lead(winner)).margin())
    }

    /// White's chance of winning: 1, 0 or a half where the outcome is proved, and else the estimate.
    pub fn chance(self) -> Option<f64> {
        match (self, self.outcome(Side::White)) {
            (Knowledge::Estimated(estimate), _) => Some(estimate.chance(Side::White)),
            (_, outcome) => outcome.map(|outcome| f64::from(outcome as u8) / 2.0),
        }
    }

    /// The same chance, as no more than an estimate.
    pub fn as_estimate(self) -> Option<Knowledge> {
        Some(Knowledge::Estimated(Estimate::new(Side::White, self.chance()? as f32)))
    }

    /// Whether the winner, or the draw, is proved.
    pub fn is_proved(&self) -> bool {
        self.outcome(Side::White).is_some()
    }

    pub fn chance_for(self, side: Side) -> Option<f64> {
        self.chance().map(|chance| if side == Side::White { chance } else { 1.0 - chance })
    }

    /// "Black by 1", "a draw" or "a win for Black", for the middle of a sentence.
    pub fn short(self) -> String {
        match (self.verdict(), self.winner()) {
            (Some(verdict), _) => verdict.short(),
            (None, Some(winner)) => format!("a win for {winner}"),
            (None, None) => "not solved".to_owned(),
        }
    }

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
        Bounds::NONE.raised(mover, self.bounds().least_lead(mover)).into()
    }
}

/// In the log, what is proved is written as a verdict is, but with no `margin` if that is unknown.
#[derive(Serialize, Deserialize)]
struct Written {
    winner: Cow<'static, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<u8>,
}

impl Serialize for Knowledge {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let winner = self.winner_key().ok_or(serde::ser::Error::custom("nothing is proved"))?;
        Written { winner: winner.into(), margin: self.verdict().map(Verdict::margin) }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Knowledge {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Knowledge, D::Error> {
        let Written { winner, margin } = Written::deserialize(deserializer)?;
        let least = Finish::read(&winner, margin.unwrap_or(1)).map_err(de::Error::custom)?;
        let exact = Knowledge::Exact(Verdict(least));
        Ok(least
            .winner()
            .filter(|_| margin.is_none())
            .map_or(exact, |side| exact.before_a_move_by(side)))
    }
}

/// "Black wins by 1", "Black wins", or an estimate in its own words.
impl fmt::Display for Knowledge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.winner()) {
            (Knowledge::Exact(verdict), _) => verdict.fmt(f),
            (Knowledge::Estimated(estimate), _) => estimate.fmt(f),
            (_, Some(winner)) => write!(f, "{winner} wins"),
            (_, None) => f.write_str("Not solved"),
        }
    }
}
