//! The facts of walls in hand: what the winner has to decide, and the walls that stay in hand.

use std::cmp::Reverse;

use super::{Fact, Finder};
use crate::analysis::decision::{Decision, decisions};
use crate::analysis::line::Ply;
use crate::game::{Move, Position, Side};
use crate::solver::{Solver, Unsolved};

/// A decision that lies further down the line could not have been seen from its start.
const TURNS_IN_SIGHT: usize = 4;

/// What a move is for, if it is one of few that hold.
pub(super) fn decision_of(ply: &Ply, solver: &mut Solver) -> Result<Option<Decision>, Unsolved> {
    let holding = solver.holding_moves(&ply.before)?;
    let all = decisions(&ply.before, &holding, solver)?;
    if let Some((_, decision)) = all.into_iter().find(|it| it.0 == ply.mv) {
        return Ok(Some(decision));
    }
    // A pass may be needed without being needed at once.
    if ply.mv.wall().is_none() || ply.tempo > 0 {
        return Ok(None);
    }
    let mut outcome = |at: Position| solver.outcome_for(&at, ply.mover());
    let had = outcome(ply.before)?;
    let waits = outcome(ply.before.after_pure_pass())? == had
        && outcome(ply.before.with_hand(ply.mover(), 0))? < had;
    Ok(waits.then_some(Decision::Wait))
}

/// The first of the mover's legal walls that gain most.
fn best_wall(position: &Position) -> Option<Ply> {
    let walls = position.legal_walls().map(|wall| Ply::new(position, Move::Wall(wall)));
    walls.min_by_key(|ply| (Reverse(ply.tempo), ply.mv.wall()))
}

impl Finder<'_> {
    /// The first decision of `side` in the line and, if that is to walk, what a quiet wall of its
    /// own is for later.
    pub(super) fn decisions_of(&mut self, side: Side) -> Vec<Fact> {
        let turns = (0..self.plies.len()).filter(|&at| self.plies[at].mover() == side);
        let mut facts = Vec::new();
        for at in Vec::from_iter(turns.take(TURNS_IN_SIGHT)) {
            let (ply, is_wall) = (self.plies[at], self.plies[at].mv.wall().is_some());
            if facts.is_empty() || is_wall && ply.tempo <= 0 {
                let decision = self.ask(|solver| decision_of(&ply, solver)).flatten();
                facts.extend(decision.map(|it| Fact::Decision(at, it)));
            }
            if is_wall {
                break;
            }
        }
        facts
    }

    /// For a side that never uses its walls, what its best one by the ledger would do.
    pub(super) fn walls_kept(&mut self) {
        for holder in Side::BOTH {
            let turns = || self.plies.iter().enumerate().filter(|(_, ply)| ply.mover() == holder);
            if self.analysis.position.walls_in_hand(holder) == 0 || turns().count() == 0 {
                continue;
            }
            let best = turns().filter_map(|(at, ply)| Some((at, best_wall(&ply.before)?)));
            let lure = best.filter(|(_, wall)| wall.tempo > 0).min_by_key(|(_, wall)| -wall.tempo);
            let fact = match lure {
                Some((at, wall)) => self.best_of(at, [wall]).map(Fact::Lure),
                None => Some(Fact::Toothless(holder)),
            };
            self.facts.extend(fact);
        }
    }
}
