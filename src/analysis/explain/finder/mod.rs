//! Goes through a line and gathers the facts that account for its result.

mod contact;
mod free_turns;
mod plans;
mod walls;

use itertools::Itertools;

use super::fact::{Fact, Trial};
use crate::analysis::Analysis;
use crate::analysis::decision::Decision;
use crate::analysis::line::{Ply, plies};
use crate::analysis::plan::leads_on_foot;
use crate::analysis::threat::Threat;
use crate::analysis::walk::natural_moves;
use crate::game::{Move, Side};
use crate::solver::{Knowledge, Outcome, Solver, Unsolved, Verdict, budget};

/// A line may have many turning points; more than a few are better seen on the board.
const MOST_EVENTS: usize = 3;

struct Finder<'a> {
    analysis: &'a Analysis,
    plies: Vec<Ply>,
    /// `None` once it has run out.
    solver: Option<&'a mut Solver>,
    facts: Vec<Fact>,
}

/// What decides the position comes first.
pub(super) fn find(analysis: &Analysis, solver: &mut Solver) -> Vec<Fact> {
    let mut finder = Finder::new(analysis, solver);
    match analysis.known.winner() {
        Some(winner) => finder.account_for_a_win(winner),
        None => finder.account_for_a_draw(),
    }
    finder.facts
}

/// What the first move is for, where the mover wins with walls in hand.
pub(super) fn idea(analysis: &Analysis, solver: &mut Solver) -> Option<Fact> {
    let first = *analysis.plies().first()?;
    let decision = walls::decision_of(&first, solver).ok()?.map(|it| Fact::Decision(0, it));
    Finder::new(analysis, solver).point(decision.as_ref()).or(decision)
}

/// What the last of `played` leads to, with the margin if that is within reach. `None` if that is
/// not proved worse than what the mover had, as when a won game is let go by repeating moves,
/// unless it is a first move that holds and is not the line's.
pub(super) fn reply(analysis: &Analysis, played: &[Move], solver: &mut Solver) -> Option<Fact> {
    let (start, mover) = (analysis.position, analysis.position.mover());
    let (at, after) = (played.len().checked_sub(1)?, start.after_all(played));
    let Analysis { known, line, .. } =
        Analysis::within(budget::SIDE_QUESTION, &after, solver).ok()?;
    let is_worse = match (analysis.outcome(mover), known.verdict().zip(analysis.known.verdict())) {
        (Outcome::Loss, verdicts) => verdicts.is_some_and(|(got, best)| got != best),
        (had, _) => Outcome::of(known.winner(), mover) < had,
    };
    let trial = Trial { at, plies: plies(&start, &[played, &line].concat()), known };
    let is_another_way = at == 0 && !analysis.line.starts_with(played);
    match analysis.outcome(mover) {
        _ if is_worse => {
            let fault = |it: &mut Solver| plans::fault(analysis, &trial, it);
            Some(match solver.spending(budget::SIDE_QUESTION, fault) {
                Ok(Some(Some(fault))) => Fact::Error { trial, fault },
                _ => Fact::Refuted(trial),
            })
        }
        Outcome::Loss => None,
        _ => is_another_way.then_some(Fact::Upheld(trial)),
    }
}

impl<'a> Finder<'a> {
    fn new(analysis: &'a Analysis, solver: &'a mut Solver) -> Finder<'a> {
        Finder { analysis, plies: analysis.plies(), solver: Some(solver), facts: Vec::new() }
    }

    fn account_for_a_win(&mut self, winner: Side) {
        let Analysis { position, known, projected, line } = self.analysis;
        let is_armed = position.walls_left() > 0;
        let decisions = if is_armed { self.decisions_of(winner) } else { Vec::new() };
        let has_walls = line.iter().any(|mv| mv.wall().is_some());
        if has_walls || !decisions.is_empty() || known.verdict() != Some(*projected) {
            // Where no wall gains or needs deciding, it is the jump that they are all about.
            let is_quiet = self.plies.iter().all(|ply| ply.mv.wall().is_none() || ply.tempo <= 0);
            let leap = self
                .plies
                .iter()
                .position(Ply::is_leap)
                .filter(|_| is_quiet || decisions.is_empty())
                .map(Fact::Jump);
            let blocked = self.plies.iter().position(|it| it.mover() != winner && it.is_blocked());
            let contact = leap.or(blocked.filter(|_| decisions.is_empty()).map(Fact::HeldUp));
            let is_movers = winner == position.mover();
            let point = is_movers.then(|| self.point(decisions.first())).flatten();
            let is_told =
                point.is_some() || matches!(decisions.first(), Some(Fact::Decision(0, _)));
            // A defence names the step that fails, and a wall that cannot wait says why.
            let has_the_step = leads_on_foot(position, winner)
                || matches!(decisions.first(), Some(Fact::Decision(0, Decision::TwoRoutes(_))))
                || self.plies[0]
                    .threat()
                    .is_some_and(|it| it.turns() <= 0 || it.too_late().is_some());
            let lures = if is_movers { self.lures(is_told && has_the_step) } else { Vec::new() };
            let reasons = match point {
                Some(point) => vec![point],
                None => decisions.into_iter().chain(contact).collect(),
            };
            self.facts.extend(if is_told { [reasons, lures] } else { [lures, reasons] }.concat());
            let has_a_jump = self.facts.iter().any(|it| matches!(it, Fact::Jump(_)));
            self.facts.extend((!has_a_jump && !is_told).then_some(Fact::BestWalls));
            self.facts.push(Fact::Race);
            return;
        }
        let events = Vec::from_iter(self.plies.iter().positions(Ply::is_event));
        let is_plain = self.plies.iter().all(|ply| ply.tempo == 0);
        self.facts.extend(is_plain.then_some(Fact::Count));
        let mut told = 0;
        for &at in &events {
            let before = self.facts.len();
            match self.plies[at].tempo {
                _ if told == MOST_EVENTS => break,
                ..0 => self.ground_lost(at),
                _ => self.jump(at),
            }
            told += usize::from(self.facts.len() > before);
        }
        self.choice_of_route(events.first().copied().unwrap_or(self.plies.len()));
        if events.is_empty() {
            self.near_miss();
        }
        self.walls_kept();
        if is_plain {
            self.free_turns();
        } else {
            self.facts.extend([Fact::Count, Fact::Tally]);
        }
    }

    /// What goes wrong after the moves that a rule of thumb gives, if they throw the win away: a
    /// shortest step, unless a reason has covered it, and the wall that gains most.
    fn lures(&mut self, is_step_covered: bool) -> Vec<Fact> {
        let (analysis, position) = (self.analysis, &self.analysis.position);
        let wall = Threat::best(position, position.mover()).filter(Threat::turns_the_race);
        let wall = Vec::from_iter(wall.map(|it| Move::Wall(it.wall)));
        let steps = if is_step_covered { Vec::new() } else { natural_moves(position) };
        let lure = |moves: Vec<Move>| {
            let mv = moves.into_iter().find(|&mv| {
                let outcome = self.ask(|it| it.outcome_for(&position.after(mv), position.mover()));
                outcome.is_some_and(|it| it < Outcome::Win)
            })?;
            reply(analysis, &[mv], self.solver.as_mut()?)
        };
        [steps, wall].into_iter().filter_map(lure).collect()
    }

    fn account_for_a_draw(&mut self) {
        let end = self.analysis.position.after_all(&self.analysis.line);
        let cycle = self.plies.iter().position(|ply| ply.before == end).unwrap_or(0);
        self.standoff(cycle);
        // Of the jumps and sidesteps on the way there, more than the first would bury the idea.
        let held_up = (0..cycle).find(|&at| self.plies[at].is_held_up());
        if let Some(at) = held_up.filter(|&at| self.plies[at].mv.wall().is_none()) {
            self.facts.push(Fact::HeldUp(at));
        }
        if let Some(wall) = self.plies[..cycle].iter().find(|ply| ply.mv.wall().is_some()) {
            let decisions = self.decisions_of(wall.mover());
            self.facts.splice(..0, decisions);
        }
        self.facts.push(Fact::Count);
    }

    /// A side question, unless the solver runs out.
    fn ask<T>(&mut self, question: impl FnOnce(&mut Solver) -> Result<T, Unsolved>) -> Option<T> {
        let answer = self.solver.as_mut()?.spending(budget::SIDE_QUESTION, question).ok().flatten();
        self.solver.take_if(|_| answer.is_none());
        answer
    }

    /// The best of `options` at ply `at` and, of equals, the one that gains most by the count.
    fn best_of(&mut self, at: usize, options: impl IntoIterator<Item = Ply>) -> Option<Trial> {
        let mut options: Vec<Ply> = options.into_iter().collect();
        options.sort_by_cached_key(|ply| (-ply.tempo, ply.mv.to_string()));
        let mut best: Option<(Ply, Verdict)> = None;
        for ply in options {
            let verdict = self.ask(|solver| solver.verdict(&ply.after()))?;
            if best.is_none_or(|(_, best)| verdict.score(ply.mover()) > best.score(ply.mover())) {
                best = Some((ply, verdict));
            }
        }
        let (ply, verdict) = best?;
        let rest = self.ask(|solver| solver.line(&ply.after()))?;
        let line = [&self.analysis.line[..at], &[ply.mv], &rest].concat();
        let plies = plies(&self.analysis.position, &line);
        Some(Trial { at, plies, known: Knowledge::Exact(verdict) })
    }

    /// The same, if even that does worse than the line. No move does better, so any other result is
    /// worse.
    fn in_vain(&mut self, at: usize, options: impl IntoIterator<Item = Ply>) -> Option<Trial> {
        self.best_of(at, options).filter(|trial| trial.known != self.analysis.known)
    }
}
