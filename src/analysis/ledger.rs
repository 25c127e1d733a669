//! What a wall does to the count.

use crate::game::{Move, Position, Wall};

/// The steps that a wall adds to each route, seen by the side that places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ledger {
    pub theirs: u8,
    pub own: u8,
}

impl Ledger {
    /// The ledger of a wall that is legal for the mover, who need not have one in hand.
    pub fn of(position: &Position, wall: Wall) -> Ledger {
        let mover = position.mover();
        let walled = position.with_hand(mover, 1).after(Move::Wall(wall));
        let added = |side| walled.steps_home(side) - position.steps_home(side);
        Ledger { theirs: added(mover.other()), own: added(mover) }
    }

    /// The turns gained, after paying for the turn that the wall takes.
    pub fn turns(self) -> i16 {
        i16::from(self.theirs) - i16::from(self.own) - 1
    }
}
