//! The faulty methods by which a player comes to a wrong answer.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::analysis::explain::Topic;
use crate::puzzle::Ask;

/// The likeliest first: a slip that is peculiar to the position before one that fits anywhere.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Slip {
    MissedContact,
    IgnoredWall,
    DeniedJump,
    WrongJumper,
    WrongLedger,
    Miscount,
    WrongMover,
    WrongUnit,
}

impl Slip {
    /// For a list or a filter.
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    /// What a player who made it needs to hear first.
    pub(super) const fn topic(self) -> Topic {
        match self {
            Slip::MissedContact | Slip::DeniedJump | Slip::WrongJumper => Topic::Contact,
            Slip::IgnoredWall | Slip::WrongLedger => Topic::Walls,
            Slip::Miscount | Slip::WrongMover | Slip::WrongUnit => Topic::Count,
        }
    }

    /// The habit that prevents it.
    pub(super) const fn remedy(self) -> &'static str {
        match self {
            Slip::MissedContact => "After the count, look whether the two routes meet.",
            Slip::IgnoredWall => "After the count, look for the best wall of each hand.",
            Slip::DeniedJump => "Before you count a jump, look behind the other pawn.",
            Slip::WrongJumper => {
                "On different colours the mover has the jump; on the same, the other."
            }
            Slip::WrongLedger => {
                "A wall costs your turn, and the steps that it adds to your route."
            }
            Slip::Miscount => "Count a route from corner to corner.",
            Slip::WrongMover => "Look who is to move before you count.",
            Slip::WrongUnit => "A step is two plies, and having the move is worth one.",
        }
    }

    pub(super) const fn words(self) -> (&'static str, &'static str) {
        match self {
            Slip::MissedContact => ("contact missed", "the count with contact missed"),
            Slip::IgnoredWall => ("wall in hand ignored", "a wall in hand ignored"),
            Slip::DeniedJump => ("jump that a wall denies", "a jump that a wall denies"),
            Slip::WrongJumper => ("jump to the wrong side", "the jump given to the wrong side"),
            Slip::WrongUnit => ("steps for plies", "steps or turns given for plies"),
            Slip::WrongLedger => ("wall's cost left out", "part of the wall's cost left out"),
            Slip::Miscount => ("route miscounted", "a route miscounted by a step"),
            Slip::WrongMover => ("wrong side to move", "the wrong side taken to move"),
        }
    }
}

/// The slip that the evidence leaves no doubt of, given those that fit. Any other is a guess.
pub(super) fn established(slips: &[Slip], ask: Ask, has_steps: bool) -> Option<Slip> {
    match *slips {
        // The answer is the count of the player's own distances.
        [Slip::MissedContact, ..] if has_steps => Some(Slip::MissedContact),
        [only] if has_steps || ask == Ask::Steps => Some(only),
        // These give one particular answer each. The others give several, and so fit by chance.
        [only @ (Slip::MissedContact | Slip::IgnoredWall)] => Some(only),
        _ => None,
    }
}
