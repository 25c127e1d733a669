//! The rules of thumb that a player could go by without looking ahead, and the mix that defeats each.

use itertools::Itertools;

use crate::analysis::threat::Threat;
use crate::analysis::walk::natural_moves;
use crate::evaluation::likeliest_move;
use crate::game::{Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Thumb {
    /// The wall that adds most steps.
    LongestWall,
    ShortestStep,
    /// The best wall if it gains a turn, and else the shortest step.
    WallIfItGains,
    /// The network's.
    FirstThought,
}

use Thumb::{FirstThought, LongestWall, ShortestStep, WallIfItGains};

impl Thumb {
    /// All that are equal by the rule.
    pub fn moves(self, position: &Position) -> Vec<Move> {
        let walls = |threats: Vec<Threat>| threats.iter().map(|it| Move::Wall(it.wall)).collect();
        let mover = position.mover();
        match self {
            LongestWall => walls(
                Threat::all(position, mover).into_iter().max_set_by_key(|it| it.ledger.theirs),
            ),
            ShortestStep => natural_moves(position),
            WallIfItGains => match Threat::hardest(position, mover) {
                best if best.first().is_some_and(|it| it.turns() > 0) => walls(best),
                _ => natural_moves(position),
            },
            FirstThought => vec![likeliest_move(position)],
        }
    }
}

/// What a slot wants of the moves that hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sought {
    /// `Some` if all must be walls, or none.
    pub are_walls: Option<bool>,
    /// The rules by which no move may hold, the quickest to try first.
    pub defeats: &'static [Thumb],
    /// The mover leads by the count, wherever both sides can have a wall. Left to chance, most attack.
    pub is_a_defence: bool,
}

impl Sought {
    pub const ANY: Sought = Sought { are_walls: None, defeats: &[], is_a_defence: false };
    pub const WALL: Sought = Sought { are_walls: Some(true), ..Sought::NOT_THE_SHORTEST_STEP };
    /// A wall that gains turns is there to tempt the mover, or else the shortest step fails.
    pub const STEP: Sought = Sought { defeats: &[WallIfItGains], ..Sought::ANOTHER_STEP };
    pub const ANOTHER_STEP: Sought =
        Sought { are_walls: Some(false), ..Sought::NOT_THE_SHORTEST_STEP };
    pub const NOT_THE_SHORTEST_STEP: Sought = Sought { defeats: &[ShortestStep], ..Sought::ANY };
    const SURPRISE: Sought = Sought { defeats: &[FirstThought, ShortestStep], ..Sought::ANY };

    /// Each rule is defeated by three of the five at least, and in two only a pawn move holds.
    pub const MIX: [Sought; 5] = [
        Sought::STEP,
        Sought::STEP,
        Sought::SURPRISE,
        Sought::SURPRISE,
        Sought {
            are_walls: None,
            defeats: &[FirstThought, ShortestStep, LongestWall, WallIfItGains],
            is_a_defence: true,
        },
    ];

    pub fn is_met_by(self, position: &Position, holding: &[Move]) -> bool {
        let fails = |thumb: &Thumb| thumb.moves(position).iter().all(|mv| !holding.contains(mv));
        let is_of_kind = |mv: &Move| self.are_walls.is_none_or(|it| it == mv.wall().is_some());
        holding.iter().all(is_of_kind) && self.defeats.iter().all(fails)
    }
}
