//! The yes-or-no question that a search is asked, and its answer.

use super::zone::Zone;
use crate::game::Side;

/// "`prover` wins with the loser at least `lead` steps out", where `lead` is at least one.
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

    /// The lead that `side` needs to get its way.
    pub fn lead_of(self, side: Side) -> i8 {
        if side == self.prover { self.lead } else { 1 - self.lead }
    }
}

/// Who gets its way: the prover by proving the claim, or the other by denying it.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub favours: Side,
    /// The answer also holds with any further walls on the board that lie outside this zone.
    pub zone: Zone,
}
