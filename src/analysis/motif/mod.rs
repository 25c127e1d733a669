//! Motifs: the ideas that a position turns on, read from the solver's results.
//!
//! A motif that is read from the natural line must show in the line of every mirror image and
//! side swap. So all four have the same motifs, and each is true of the line that is shown.

mod contact;
mod routes;
mod walls;

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::Analysis;
use crate::game::{Move, Position, Side, Symmetry};
use crate::solver::{Count, Solver, Unsolved};
pub(crate) use routes::{RouteShape, fronts, walks_can_meet};

/// In teaching order, which is also the order of a position's motifs.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(crate) enum Motif {
    Count,
    Detour,
    Tie,
    Jump,
    BlockedJump,
    Sidestep,
    Railroad,
    Draw,
    LastWall,
    WaitingWall,
    StrikeNow,
    KeepTheWall,
    TakeTheSlot,
    Seal,
    Gate,
    TwoRoutes,
    OneTwo,
}

impl Motif {
    /// The name as a heading.
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    /// The idea, in one short sentence.
    pub const fn summary(self) -> &'static str {
        self.words().1
    }

    /// The fewest walls in hand, in total, with which the motif can occur.
    pub const fn walls_needed(self) -> u8 {
        match self {
            Motif::LastWall | Motif::WaitingWall => 1,
            Motif::StrikeNow | Motif::KeepTheWall | Motif::TwoRoutes => 1,
            Motif::Seal | Motif::Gate | Motif::TakeTheSlot | Motif::OneTwo => 2,
            _ => 0,
        }
    }

    /// Whether it is a choice of move, which only a question that is played can have.
    pub const fn is_a_decision(self) -> bool {
        use Motif::{KeepTheWall, OneTwo, StrikeNow, TakeTheSlot, TwoRoutes};
        matches!(self, StrikeNow | KeepTheWall | TakeTheSlot | TwoRoutes | OneTwo)
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Motif::Count => ("Plain count", "The count gives the exact verdict."),
            Motif::Detour => ("Detour", "The way home first leads away from it."),
            Motif::Tie => ("Tie", "Equal routes win for the mover by 1."),
            Motif::Jump => ("Jump", "A jump, or the threat of one, is worth a tempo."),
            Motif::BlockedJump => ("Blocked jump", "A wall or the edge stops the straight jump."),
            Motif::Sidestep => ("Sidestep", "Walking on is worse than stepping off."),
            Motif::Railroad => {
                ("Railroading", "A pawn in a junction keeps the other from turning.")
            }
            Motif::Draw => ("Draw", "Neither side can force its way home."),
            Motif::LastWall => ("Last wall", "A wall in hand changes the race."),
            Motif::WaitingWall => ("Waiting wall", "A wall is spent only to pass the move."),
            Motif::Seal => ("Sealing", "Closing a spare route makes the last one safe."),
            Motif::Gate => ("Gate", "An idle wall along an opening keeps it from being shut."),
            Motif::StrikeNow => ("Strike now", "Only a wall holds: a step later it is too late."),
            Motif::KeepTheWall => {
                ("Keep the wall", "Only walking holds: the wall is needed later.")
            }
            Motif::TakeTheSlot => {
                ("Take the slot", "Your wall crosses or overlaps the one you fear.")
            }
            Motif::TwoRoutes => ("Two routes", "The shortest step lets a wall send you back."),
            Motif::OneTwo => ("One-two", "A wall that gains nothing prepares a second."),
        }
    }
}

impl Analysis {
    /// The motifs of the position, sorted. With the verdict there is always at least one.
    pub fn motifs(&self, solver: &mut Solver) -> Result<Vec<Motif>, Unsolved> {
        let verdict = self.known.verdict();
        let mut motifs =
            verdict.map_or(Ok(Vec::new()), |_| self.in_every_line(solver, walls::in_line))?;
        if verdict == Some(self.projected) {
            motifs.extend(self.race_motifs(solver)?);
        } else if !self.known.allows(self.projected.finish()) {
            motifs.push(Motif::LastWall);
        }
        if self.known.winner().is_none() {
            motifs.push(Motif::Draw);
        }
        if Side::BOTH.into_iter().any(|side| RouteShape::of(&self.position, side).retreats > 0) {
            motifs.push(Motif::Detour);
        }
        motifs.sort();
        Ok(motifs)
    }

    /// The motifs of a position that walls in hand do not change.
    fn race_motifs(&self, solver: &mut Solver) -> Result<Vec<Motif>, Unsolved> {
        let count = Count::of(&self.position);
        let count_holds = count.finish() == self.projected.finish();
        let mut motifs = Vec::new();
        if !count_holds || walks_can_meet(&self.position) {
            motifs = self.in_every_line(solver, contact::in_line)?;
        }
        if count_holds {
            motifs.push(Motif::Count);
            if count.steps(Side::White) == count.steps(Side::Black) {
                motifs.push(Motif::Tie);
            }
        } else if motifs.is_empty() && self.projected.winner().is_some() {
            // Only a jump, made or threatened, lets one pawn change the other's race.
            motifs.push(Motif::Jump);
        }
        Ok(motifs)
    }

    fn in_every_line(&self, solver: &mut Solver, read: Detector) -> Result<Vec<Motif>, Unsolved> {
        let mut motifs = read(&self.position, &self.line, solver)?;
        motifs.sort();
        motifs.dedup();
        for symmetry in [Symmetry::MIRROR, Symmetry::SWAP, Symmetry::HALF_TURN] {
            if motifs.is_empty() {
                break;
            }
            let image = symmetry.position(&self.position);
            let line = solver.line(&image)?;
            let shown = read(&image, &line, solver)?;
            motifs.retain(|motif| shown.contains(motif));
        }
        Ok(motifs)
    }
}

/// Finds the motifs that show in one line from a position.
type Detector = fn(&Position, &[Move], &mut Solver) -> Result<Vec<Motif>, Unsolved>;
