//! What a reason can say. Its words and its marks are made from these, and the tests hold each
//! kind to a separate solver.

use std::ops::Range;

use crate::analysis::decision::Decision;
use crate::analysis::line::Ply;
use crate::analysis::plan::{Parry, WallPlan};
use crate::game::{Move, Side, Wall};
use crate::solver::Knowledge;

/// A line that leaves the main one: the same up to ply `at`, then another move, and best play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Trial {
    pub at: usize,
    /// From the start.
    pub plies: Vec<Ply>,
    /// Of the position after the other move.
    pub known: Knowledge,
}

impl Trial {
    /// The move with which it leaves the main line.
    pub fn tried(&self) -> Ply {
        self.plies[self.at]
    }

    pub fn line(&self) -> Vec<Move> {
        self.plies.iter().map(|ply| ply.mv).collect()
    }
}

/// Why a move fails where walls decide. Each line starts with that move, unless it is the mover's plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// The other side's walls then turn the race. One of them may have been `guarded` against by
    /// every move that holds.
    Allows { plan: WallPlan, guarded: Option<Wall> },
    /// After the line, the first wall of the mover's own plan gains less, or is illegal.
    Spoils { plan: WallPlan, line: Vec<Move> },
    /// The mover still trails on foot, and after the line no wall makes that up.
    FallsShort { line: Vec<Move> },
    /// The mover led on foot, and its wall costs no turn, but gives the other side the jump and the lead.
    HandsOverTheJump { line: Vec<Move> },
}

/// A number is a ply of the main line, counted from zero.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(strum::IntoStaticStr, strum::VariantNames))]
pub(super) enum Fact {
    /// Both routes, and nothing of the race.
    Steps,
    /// Both routes, and what the count makes of them.
    Count,
    /// The tempi that lead from the count to the verdict.
    Tally,
    /// While the loser walks on, the winner wins if and only if it wastes no more turns than this.
    FreeTurns(u8),
    /// Who has this jump, and what it gains.
    Jump(usize),
    /// Each of these plies is a jump, which the one before has handed over.
    Leapfrog(Range<usize>),
    /// The best pawn move that stays out of reach, in place of the one that gives a jump.
    Dodge(Trial),
    /// The pawns stand side by side, and no jump gains anything.
    NearMiss(usize),
    /// The other pawn is in the way, and no pawn move gets nearer home.
    HeldUp(usize),
    /// A move along a shortest route, which does worse than the line's. Where the line leaves its
    /// route, it is the best such move.
    Trap(Trial),
    /// The line leaves its route to stay out of that trap.
    GiveWay(Trial),
    /// What the line's first move, a wall, adds to each route.
    Ledger,
    /// What the line's move is for.
    Decision(usize, Decision),
    /// The mover trails on foot, and the line's first move starts this plan. If it is kept, the
    /// decision is `Keep`.
    Attack { plan: WallPlan, is_kept: bool },
    /// The mover leads on foot, and loses to this plan by racing on; with a wall fewer, if it is kept.
    /// Without a parry, the main line shows what the wall is kept for.
    Defence { feared: WallPlan, parry: Option<Parry>, is_kept: bool },
    /// Each side's best wall by its ledger, as things stand.
    BestWalls,
    /// The count, and what the walls and the pawns of the line make of it.
    Race,
    /// At none of its turns in the line does this side have a wall that gains a turn.
    Toothless(Side),
    /// The wall that gains most by its ledger, for a side that places none in the line.
    Lure(Trial),
    /// The line repeats. Each trial is the best way for one side to go on, and loses.
    Standoff(Vec<Trial>),
    /// One of those trials.
    GoesFirst(Trial),
    /// The player's move, which does worse than the line's.
    Refuted(Trial),
    /// The same where walls decide.
    Error { trial: Trial, fault: Fault },
    /// The player's move, which is not the line's and keeps the win or the draw as well.
    Upheld(Trial),
    /// Who should want whose walls spent.
    Steering,
    /// Who leads the projected race after the marked wall.
    Lead,
}

/// What a reason is about, so that the one which meets the player's error can come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Count,
    Contact,
    Walls,
    Other,
}

impl Fact {
    pub fn topic(&self) -> Topic {
        use Fact::*;
        match self {
            Steps | Count | Tally | Race => Topic::Count,
            Jump(_) | Leapfrog(_) | Dodge(_) | NearMiss(_) | HeldUp(_) | Trap(_) | GiveWay(_)
            | Standoff(_) | GoesFirst(_) => Topic::Contact,
            Ledger
            | Decision(..)
            | Attack { .. }
            | Defence { .. }
            | BestWalls
            | Toothless(_)
            | Lure(_) => Topic::Walls,
            FreeTurns(_) | Refuted(_) | Error { .. } | Upheld(_) | Steering | Lead => Topic::Other,
        }
    }

    /// The line that shows it, where that is not the main one.
    pub fn line(&self) -> Option<Vec<Move>> {
        match self {
            Fact::Steps => Some(Vec::new()),
            Fact::Attack { plan, .. } => Some(plan.line.clone()),
            Fact::Defence { parry: Some(parry), .. } => Some(parry.line.clone()),
            Fact::Error {
                trial,
                fault:
                    Fault::Allows { plan: WallPlan { line, .. }, .. }
                    | Fault::Spoils { line, .. }
                    | Fault::FallsShort { line }
                    | Fault::HandsOverTheJump { line },
            } => Some([&trial.line()[..trial.at], line].concat()),
            _ => self.trial().map(Trial::line),
        }
    }

    /// The side line that it is about.
    pub fn trial(&self) -> Option<&Trial> {
        use Fact::*;
        match self {
            Dodge(trial)
            | Trap(trial)
            | Error { trial, .. }
            | Lure(trial)
            | GoesFirst(trial)
            | Refuted(trial)
            | Upheld(trial) => Some(trial),
            _ => None,
        }
    }
}
