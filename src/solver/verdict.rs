//! The result of a game: a winner and an odd margin, or a draw.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::game::Side;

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
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Verdict {
    /// The loser's steps to go: positive if White wins, negative if Black does.
    lead: i8,
}

impl Verdict {
    pub(crate) const DRAW: Verdict = Verdict { lead: 0 };

    /// `None` unless the margin is odd for a win, or zero for a draw.
    pub(crate) fn new(winner: Option<Side>, margin: u8) -> Option<Verdict> {
        match winner {
            None => (margin == 0).then_some(Verdict::DRAW),
            Some(side) => {
                let steps = i8::try_from(margin.div_ceil(2)).ok()?;
                (margin % 2 == 1).then(|| Verdict::from_lead(side, steps))
            }
        }
    }

    pub(super) const fn from_lead(side: Side, lead: i8) -> Verdict {
        Verdict { lead: if matches!(side, Side::White) { lead } else { -lead } }
    }

    /// The loser's steps to go: positive if `side` wins, negative if it loses.
    pub(super) const fn lead(self, side: Side) -> i8 {
        Verdict::from_lead(side, self.lead).lead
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
    pub(crate) fn score(self, side: Side) -> i16 {
        i16::from(self.margin()) * i16::from(self.lead(side).signum())
    }

    /// 1 if `side` wins, 0 for a draw, -1 if it loses. A mistake is a move that lowers this.
    pub(crate) const fn outcome(self, side: Side) -> i8 {
        self.lead(side).signum()
    }

    /// `white`, `black` or `draw`, as files and JSON spell the winner.
    pub(crate) fn winner_key(self) -> &'static str {
        self.winner().map_or("draw", Side::key)
    }

    /// "Black by 1" or "a draw", for the middle of a sentence.
    pub(crate) fn short(self) -> String {
        self.winner().map_or("a draw".to_owned(), |side| format!("{side} by {}", self.margin()))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(side) => f.pad(&format!("{side} wins by {}", self.margin())),
            None => f.pad("Draw"),
        }
    }
}

impl fmt::Debug for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
    White,
    Black,
    Draw,
}

#[derive(Serialize, Deserialize)]
struct Written {
    winner: Winner,
    margin: u8,
}

/// As `{"winner":"black","margin":1}` or `{"winner":"draw","margin":0}`.
impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let winner = match self.winner() {
            Some(Side::White) => Winner::White,
            Some(Side::Black) => Winner::Black,
            None => Winner::Draw,
        };
        Written { winner, margin: self.margin() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Verdict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Verdict, D::Error> {
        let Written { winner, margin } = Written::deserialize(deserializer)?;
        let winner = match winner {
            Winner::White => Some(Side::White),
            Winner::Black => Some(Side::Black),
            Winner::Draw => None,
        };
        Verdict::new(winner, margin)
            .ok_or_else(|| de::Error::custom("a margin is odd for a win and zero for a draw"))
    }
}
