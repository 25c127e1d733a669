//! Cycles. Walls are never taken back, so play can only cycle among the pawn moves of one maze.
//!
//! A prover must get home, so endless play denies a claim: the proved positions are a least
//! fixpoint. A sweep through the maze therefore assumes that a position met again is denied. If
//! none of those assumptions is refuted, they bear each other out. Otherwise it sweeps again.

use rustc_hash::FxHashMap;

use super::claim::{Claim, Proof};
use crate::game::{Bits, PerSide, Position, Side, Square, WallSet};

/// The part of a position that pawn moves change.
pub(super) type PawnState = (PerSide<Square>, Side);

pub(super) fn pawn_state(position: &Position) -> PawnState {
    (position.pawns(), position.mover())
}

/// A denial that may rest on an assumption, and the nodes that it took.
pub(super) type Denial = (Position, Proof, u64);

#[derive(Default)]
pub(super) struct Sweep {
    /// The positions that are under way or provisionally denied, and whether that was relied on.
    open: FxHashMap<PawnState, bool>,
    /// How often an assumption has been relied on.
    assumptions: u32,
    provisional: Vec<Denial>,
    /// The assumptions that turned out wrong, in this sweep or an earlier one. The table may lose
    /// their proofs, and the next sweep must not make the same mistake.
    refuted: Vec<(PawnState, Proof)>,
    is_refuted: bool,
}

impl Sweep {
    /// What is known or assumed of a position that this sweep has met before.
    pub fn recall(&mut self, position: &Position, claim: Claim) -> Option<Proof> {
        let state = pawn_state(position);
        let Some(is_relied_on) = self.open.get_mut(&state) else {
            return self.refuted.iter().find(|it| it.0 == state).map(|it| it.1);
        };
        *is_relied_on = true;
        self.assumptions += 1;
        let (favours, against) = (claim.prover.other(), Bits::of(position.pawn(claim.prover)));
        Some(Proof {
            favours,
            lead: claim.lead_of(favours),
            against,
            zone: WallSet::default(),
            mv: None,
        })
    }

    /// Starts on a position. What it returns goes to [`Sweep::close`].
    pub fn open(&mut self, position: &Position) -> u32 {
        self.open.insert(pawn_state(position), false);
        self.assumptions
    }

    /// What it returns goes to [`Sweep::give_up`], if the next move's search is given up.
    pub fn checkpoint(&self) -> usize {
        self.provisional.len()
    }

    /// Forgets the denials since a checkpoint, which may rest on positions that were left unfinished.
    pub fn give_up(&mut self, checkpoint: usize) {
        for (position, ..) in self.provisional.drain(checkpoint..) {
            self.open.remove(&pawn_state(&position));
        }
    }

    pub fn leave_unfinished(&mut self, position: &Position) {
        self.open.remove(&pawn_state(position));
    }

    /// Whether the proof stands on its own. The prover's always does, since assumptions only help
    /// the other side.
    pub fn close(
        &mut self,
        position: &Position,
        opened: u32,
        proof: Proof,
        nodes: u64,
        claim: Claim,
    ) -> bool {
        let is_proved = proof.favours == claim.prover;
        if !is_proved && self.assumptions != opened {
            self.provisional.push((*position, proof, nodes));
            return false;
        }
        if self.open.remove(&pawn_state(position)) == Some(true) && is_proved {
            self.refuted.push((pawn_state(position), proof));
            self.is_refuted = true;
        }
        true
    }

    /// Ends the sweep, and makes ready for the next. If every assumption held, it gives the
    /// provisional denials, which now stand. They lean on each other, so they share one zone.
    pub fn finish(&mut self) -> Option<(Vec<Denial>, WallSet)> {
        let next = Sweep { refuted: std::mem::take(&mut self.refuted), ..Sweep::default() };
        let Sweep { provisional, is_refuted, .. } = std::mem::replace(self, next);
        let zone = provisional.iter().fold(WallSet::default(), |zone, it| zone | it.1.zone);
        (!is_refuted).then_some((provisional, zone))
    }
}
