//! The yes-or-no question that a search is asked, and the proof that answers it.

use crate::evaluation::Handicap;
use crate::game::{Bits, Move, Side, WallSet};

/// "`prover` wins with the loser at least `lead` steps out", where `lead` is at least one. This is
/// a null window on the margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub prover: Side,
    pub lead: i8,
}

impl Claim {
    /// The claim that favours `side` where it can force `lead`, which may be a draw or a loss.
    pub const fn that(side: Side, lead: i8) -> Claim {
        match lead {
            1.. => Claim { prover: side, lead },
            _ => Claim { prover: side.other(), lead: 1 - lead },
        }
    }

    /// To win by more is much like winning from further back.
    pub const fn handicap(self) -> Handicap {
        if self.lead == 1 {
            Handicap::NONE
        } else {
            Handicap { side: self.prover, steps: self.lead.unsigned_abs() - 1 }
        }
    }

    /// The lead that `side` needs to get its way.
    pub fn lead_of(self, side: Side) -> i8 {
        if side == self.prover { self.lead } else { 1 - self.lead }
    }
}

/// That one side gets its way: the prover by proving the claim, or the other by denying it. The
/// side that does not is called the chaser.
///
/// A proof covers more than the position that it was found in. It holds with the chaser on any
/// square of `against`, and with any further walls from outside `zone` on the board, wherever
/// that makes a legal position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    pub favours: Side,
    /// The lead that the favoured side gets, which may be more than the claim asked of it.
    pub lead: i8,
    pub against: Bits,
    pub zone: WallSet,
    /// The favoured side's first move against all of those squares, if it has one such move.
    pub mv: Option<Move>,
}

/// The lead that a proof without endless play shows: a game that ends is never drawn.
pub(super) const fn decisive(lead: i8) -> i8 {
    if lead == 0 { 1 } else { lead }
}
