//! The decisions about walls, read from the moves that the solver proves to hold.
//!
//! They need no margin, so they reach as far as the winner does. Each tries all the moves that are
//! equal by the count, so that mirror images get the same.

use std::cmp::Reverse;

use itertools::Itertools;

use super::ledger::Ledger;
use super::motif::Motif;
use super::threat::Threat;
use super::walk::natural_moves;
use crate::game::{Move, Position, Side, Wall};
use crate::solver::{Outcome, Solver, Unsolved};

/// For how many turns both pawns are walked on, to find a wall that waits for its moment.
const TURNS_AHEAD: usize = 4;

/// What a move that holds is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    /// Only pawn moves hold, and with one wall fewer none would.
    Keep,
    /// Only pawn moves hold, and not this shortest step, which the wall after it refutes. After the
    /// move that holds, the worst wall leaves a shorter way home.
    TwoRoutes(Ambush),
    /// Only walls hold, and this one gains turns.
    Strike,
    /// Only walls that rule the feared one out hold, and this one crosses or overlaps it.
    Slot(Ambush),
    /// The same, but this one leaves the feared wall no way round.
    Seal(Ambush),
    /// Only walls hold. This one gains nothing, and makes the second gain more than it would alone.
    OneTwo(Threat),
    /// A wall is needed, and a pass would do as well.
    Wait,
}

/// A wall that goes down once both pawns have walked for a while.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ambush {
    pub walk: Vec<Move>,
    pub threat: Threat,
}

impl Ambush {
    /// Those of `side` on every shortest walk that starts with one of `first`. The hardest come
    /// first, and of those the soonest.
    pub fn all(position: &Position, first: &[Move], side: Side) -> Vec<Ambush> {
        let mut walks = Vec::from_iter(first.iter().map(|&mv| (vec![mv], position.after(mv))));
        let mut all = Vec::new();
        for _ in 0..2 * TURNS_AHEAD {
            walks.retain(|(_, at)| at.winner().is_none());
            for (walk, at) in walks.iter().filter(|(_, at)| at.mover() == side) {
                let threats = Threat::all(at, side).into_iter();
                all.extend(threats.map(|threat| Ambush { walk: walk.clone(), threat }));
            }
            let onward = walks.iter().flat_map(|(walk, at)| {
                natural_moves(at).into_iter().map(|mv| ([&walk[..], &[mv]].concat(), at.after(mv)))
            });
            walks = onward.unique_by(|it| it.1).collect();
        }
        all.sort_by_key(|it| Reverse(it.threat.turns()));
        all
    }
}

impl Decision {
    pub const fn motif(&self) -> Motif {
        match self {
            Decision::Keep => Motif::KeepTheWall,
            Decision::TwoRoutes(_) => Motif::TwoRoutes,
            Decision::Strike => Motif::StrikeNow,
            Decision::Slot(_) => Motif::TakeTheSlot,
            Decision::Seal(_) => Motif::Seal,
            Decision::OneTwo(_) => Motif::OneTwo,
            Decision::Wait => Motif::WaitingWall,
        }
    }
}

/// What each of `holding`, which are all the moves that keep the mover's win or draw, is for. Of a
/// move's decisions, the one that says most about it comes first.
pub(crate) fn decisions(
    position: &Position,
    holding: &[Move],
    solver: &mut Solver,
) -> Result<Vec<(Move, Decision)>, Unsolved> {
    let had = solver.outcome_for(position, position.mover())?;
    let mut options = Options { position, holding, had, solver };
    let walls = Vec::from_iter(holding.iter().filter_map(|mv| mv.wall()));
    match walls.len() {
        _ if had == Outcome::Loss || position.walls_left() == 0 => Ok(Vec::new()),
        0 => options.of_steps(),
        only if only == holding.len() => options.of_walls(&walls),
        _ => Ok(Vec::new()),
    }
}

/// The mover's steps home after a step, and the other side's longest wall.
pub(crate) fn exposure(position: &Position, step: Move) -> u8 {
    let (after, mover) = (position.after(step), position.mover());
    let worst = Threat::all(&after, mover.other()).iter().map(|it| it.ledger.theirs).max();
    after.steps_home(mover) + worst.unwrap_or(0)
}

/// Whether one wall leaves no room for the other.
pub(crate) fn takes_the_slot(position: &Position, wall: Wall, of: Wall) -> bool {
    !position.maze().with(wall).fits(of)
}

/// What the mover has to choose from: the moves that hold the outcome that it `had`, and the rest.
struct Options<'a> {
    position: &'a Position,
    holding: &'a [Move],
    had: Outcome,
    solver: &'a mut Solver,
}

impl Options<'_> {
    fn holds(&mut self, at: &Position) -> Result<bool, Unsolved> {
        Ok(self.solver.outcome_for(at, self.position.mover())? >= self.had)
    }

    /// Whether it takes a wall of the other side's to refute a step that fails.
    fn fails_to_a_wall(&mut self, step: Move) -> Result<bool, Unsolved> {
        let (after, other) = (self.position.after(step), self.position.mover().other());
        Ok(after.walls_in_hand(other) > 0 && self.holds(&after.with_hand(other, 0))?)
    }

    fn of_steps(&mut self) -> Result<Vec<(Move, Decision)>, Unsolved> {
        let (position, mover) = (self.position, self.position.mover());
        let mut found = Vec::new();
        for short in natural_moves(position).into_iter().filter(|it| !self.holding.contains(it)) {
            let is_safer = |&step: &Move| exposure(position, step) < exposure(position, short);
            if !self.holding.iter().all(is_safer) || !self.fails_to_a_wall(short)? {
                continue;
            }
            for threat in Threat::hardest(&position.after(short), mover.other()) {
                if found.is_empty() && threat.turns() > 0 && !self.holds(&threat.after())? {
                    let decision = Decision::TwoRoutes(Ambush { walk: vec![short], threat });
                    found.extend(self.holding.iter().map(|&step| (step, decision.clone())));
                }
            }
        }
        if let Some(fewer) = position.walls_in_hand(mover).checked_sub(1)
            && !self.holds(&position.with_hand(mover, fewer))?
        {
            found.extend(self.holding.iter().map(|&step| (step, Decision::Keep)));
        }
        Ok(found)
    }

    fn of_walls(&mut self, walls: &[Wall]) -> Result<Vec<(Move, Decision)>, Unsolved> {
        let (position, mover) = (self.position, self.position.mover());
        let feared = self.feared(walls)?;
        let mut found = Vec::new();
        for &wall in walls {
            let (after, turns) =
                (position.after(Move::Wall(wall)), Ledger::of(position, wall).turns());
            let mut own = Vec::from_iter((turns > 0).then_some(Decision::Strike));
            let is_taken = |it: &&Ambush| takes_the_slot(position, wall, it.threat.wall);
            let is_sealed = |it: &&Ambush| {
                let shut_in = || after.shut_in_by(it.threat.wall) == Some(mover);
                turns <= 0 && it.threat.turns() > 0 && !is_taken(it) && shut_in()
            };
            own.extend(feared.iter().find(is_taken).cloned().map(Decision::Slot));
            own.extend(feared.iter().find(is_sealed).cloned().map(Decision::Seal));
            if turns <= 0 {
                let gains_more = |second: &Threat| {
                    let alone = position.play(Move::Wall(second.wall)).is_ok();
                    alone && second.turns() > Ledger::of(position, second.wall).turns().max(1)
                };
                let second = Threat::hardest(&after, mover).into_iter().find(gains_more);
                if self.holds(&position.after_pure_pass())? {
                    own.push(Decision::Wait);
                } else if let Some(second) = second
                    && !self.holds(&after.with_hand(mover, 0))?
                {
                    own.push(Decision::OneTwo(second));
                }
            }
            found.extend(own.into_iter().map(|decision| (Move::Wall(wall), decision)));
        }
        Ok(found)
    }

    /// The walls that all of `cures` rule out, and that win if the mover walks on.
    fn feared(&mut self, cures: &[Wall]) -> Result<Vec<Ambush>, Unsolved> {
        let (position, other) = (self.position, self.position.mover().other());
        let mut steps = Vec::new();
        for step in natural_moves(position) {
            steps.extend(self.fails_to_a_wall(step)?.then_some(step));
        }
        let is_ruled_out = |wall: Wall| {
            let rules_out = |&cure: &Wall| {
                cure != wall && position.after(Move::Wall(cure)).play(Move::Wall(wall)).is_err()
            };
            position.passed().play(Move::Wall(wall)).is_ok() && cures.iter().all(rules_out)
        };
        let mut ambushes = Ambush::all(position, &steps, other);
        ambushes.retain(|it| it.threat.turns() > 0 && is_ruled_out(it.threat.wall));
        // Of those that take the lead, one that can be seen now teaches more than a harder one.
        ambushes.sort_by_key(|it| (!it.threat.turns_the_race(), it.walk.len()));
        // A wall that only takes the slot of the mover's is feared too, but only if it comes at once.
        for &step in &steps {
            let before = position.after(step);
            ambushes.extend(before.legal_walls().filter_map(|wall| {
                let threat = Threat::new(&before, wall);
                let takes_all = cures.iter().all(|&it| takes_the_slot(position, it, wall));
                (threat.turns() <= 0 && takes_all && is_ruled_out(wall))
                    .then(|| Ambush { walk: vec![step], threat })
            }));
        }
        let mut feared: Vec<Ambush> = Vec::new();
        for ambush in ambushes {
            let is_new = feared.iter().all(|it| it.threat.wall != ambush.threat.wall);
            if is_new && !self.holds(&ambush.threat.after())? && self.is_needed(&ambush)? {
                feared.push(ambush);
            }
        }
        Ok(feared)
    }

    /// Where a wall gains nothing, walking on might win as well, and the wall would be no cause.
    fn is_needed(&mut self, Ambush { threat, .. }: &Ambush) -> Result<bool, Unsolved> {
        for step in natural_moves(&threat.before) {
            if threat.turns() <= 0 && !self.holds(&threat.before.after(step))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
