//! What a wall does to the count.

use crate::game::{Position, Wall};
use crate::text::counted;

/// The steps that a wall adds to each route, seen by the side that places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ledger {
    pub theirs: u8,
    pub own: u8,
}

impl Ledger {
    /// Of a wall that leaves both routes as they are.
    pub const IDLE: Ledger = Ledger { theirs: 0, own: 0 };

    /// The ledger of a wall that is legal for the mover, who need not have one in hand.
    pub fn of(position: &Position, wall: Wall) -> Ledger {
        let (mover, maze) = (position.mover(), position.maze());
        let added = |side| {
            let added =
                maze.steps_added(wall, side, position.pawn(side), position.steps_home(side));
            added.expect("a legal wall leaves a route")
        };
        Ledger { theirs: added(mover.other()), own: added(mover) }
    }

    /// The turns gained, after paying for the turn that the wall takes.
    pub fn turns(self) -> i16 {
        i16::from(self.theirs) - i16::from(self.own) - 1
    }
}

/// "gains 2 turns", "costs 1 turn" or "breaks even".
pub(crate) fn turns_in_words(turns: i16) -> String {
    match turns {
        0 => "breaks even".to_owned(),
        1.. => format!("gains {}", counted(turns, "turn")),
        _ => format!("costs {}", counted(turns.unsigned_abs(), "turn")),
    }
}

/// The same of a wall that falls short: "gains only 1 turn", "only breaks even" or "wastes 1 turn".
pub(crate) fn meagre(turns: i16) -> String {
    match turns {
        0 => "only breaks even".to_owned(),
        1.. => format!("gains only {}", counted(turns, "turn")),
        _ => format!("wastes {}", counted(turns.unsigned_abs(), "turn")),
    }
}
