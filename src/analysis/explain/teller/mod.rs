//! Makes words and marks of facts. Beyond its fact, a reason says only what can be read off the
//! board in its line.

mod contact;
mod decisions;
mod draws;
mod errors;
mod habits;
mod phrases;
mod plans;
mod race;
mod walls;

pub(super) use plans::{escaped, jump_given, way_past};

use super::Reason;
use super::fact::Fact;
use crate::analysis::Analysis;
use crate::analysis::habit::Habit;
use crate::analysis::line::{Ply, numbered_from, plies};
use crate::analysis::scene::{Highlight, Scene};
use crate::game::{Move, Side};

struct Teller<'a> {
    analysis: &'a Analysis,
    plies: Vec<Ply>,
}

/// A reason's words, and its marks with the ply before which they stand.
struct Told {
    text: String,
    at: usize,
    marks: Vec<Highlight>,
}

pub(super) fn tell(analysis: &Analysis, facts: &[Fact]) -> Vec<Reason> {
    let teller = Teller { analysis, plies: analysis.plies() };
    let reason = |fact: &Fact| {
        let Told { text, at, marks } = teller.tell(fact);
        let line = fact.line().unwrap_or_else(|| analysis.line.clone());
        let scene = Scene { start: analysis.position, line, marked_at: at, marks };
        Reason { text, scene, topic: fact.topic() }
    };
    facts.iter().map(reason).collect()
}

/// Of the first fact that has one.
pub(super) fn habit(analysis: &Analysis, facts: &[Fact]) -> Option<Habit> {
    let teller = Teller { analysis, plies: analysis.plies() };
    facts.iter().find_map(|fact| teller.habit(fact))
}

/// A side line from where it leaves `main` to its last move that is no plain step.
pub(super) fn gist(Scene { start, line, .. }: &Scene, main: &[Move]) -> String {
    const MOST_PLIES: usize = 16;
    let from = line.iter().zip(main).take_while(|(one, other)| one == other).count();
    let last = plies(start, line).iter().rposition(Ply::is_event).unwrap_or(0);
    let end = (last + 1).clamp(from + 2, from + MOST_PLIES).min(line.len());
    // A few more moves cost less than a line that starts in the air.
    let from = if from <= MOST_PLIES / 3 { 0 } else { from };
    let shown = numbered_from(start, from, &line[from..end]);
    if end < line.len() { format!("{shown} ...") } else { shown }
}

impl Teller<'_> {
    fn tell(&self, fact: &Fact) -> Told {
        match fact {
            Fact::Steps => self.steps(),
            Fact::Count => self.count(),
            Fact::Tally => self.tally(),
            Fact::FreeTurns(turns) => self.free_turns(*turns),
            Fact::Steering => self.steering(),
            Fact::Race => self.race(),
            Fact::Error { trial, fault } => self.error(trial, fault),
            Fact::Attack { plan, is_kept } => self.attack(plan, *is_kept),
            Fact::Defence { feared, parry, is_kept } => {
                self.defence(feared, parry.as_ref(), *is_kept)
            }
            Fact::Refuted(trial) => self.refuted(trial),
            Fact::Upheld(trial) => self.upheld(trial),
            Fact::Jump(at) => self.jump(*at),
            Fact::Leapfrog(run) => self.leapfrog(run.clone()),
            Fact::Dodge(trial) => self.dodge(trial),
            Fact::NearMiss(at) => self.near_miss(*at),
            Fact::HeldUp(at) => self.held_up(*at),
            Fact::Trap(trial) => self.trap(trial),
            Fact::GiveWay(trial) => self.give_way(trial),
            Fact::Standoff(trials) => self.standoff(trials),
            Fact::GoesFirst(trial) => self.goes_first(trial),
            Fact::Ledger => self.ledger(),
            Fact::Decision(at, decision) => self.decision(*at, decision),
            Fact::BestWalls => self.best_walls(),
            Fact::Toothless(holder) => self.toothless(*holder),
            Fact::Lure(trial) => self.lure(trial),
            Fact::Lead => self.lead(),
        }
    }

    /// The move that the line plays at ply `at`, with its number.
    fn played(&self, at: usize) -> String {
        phrases::named(&self.plies, at)
    }

    /// A jump that gains `side` a turn, if from ply `from` on no wall or other jump comes before it.
    fn next_leap(&self, from: usize, side: Side) -> Option<&Ply> {
        let next = self.plies[from..].iter().find(|it| it.is_jump() || it.mv.wall().is_some());
        next.filter(|it| it.is_leap_of(side))
    }
}
