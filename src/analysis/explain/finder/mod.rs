//! Goes through a line and gathers the facts that account for its result.

mod contact;
mod free_turns;
mod walls;

use itertools::Itertools;

use super::fact::{Fact, Trial};
use crate::analysis::Analysis;
use crate::analysis::line::{Ply, PlyKind, plies};
use crate::game::Move;
use crate::solver::{Knowledge, Outcome, Solver, Unsolved, Verdict, budget};

/// A line may have many turning points; more than a few are better seen on the board.
const MOST_EVENTS: usize = 5;
const MOST_WALLS_BEFORE_A_STANDOFF: usize = 2;

struct Finder<'a> {
    analysis: &'a Analysis,
    verdict: Verdict,
    plies: Vec<Ply>,
    /// `None` once it has run out.
    solver: Option<&'a mut Solver>,
    facts: Vec<Fact>,
}

/// What decides the position comes first.
pub(super) fn find(analysis: &Analysis, solver: &mut Solver) -> Vec<Fact> {
    let Some(verdict) = analysis.known.verdict() else {
        return vec![Fact::Unmeasured, Fact::Count];
    };
    let plies = plies(&analysis.position, &analysis.line);
    let mut finder = Finder { analysis, verdict, plies, solver: Some(solver), facts: Vec::new() };
    match verdict.winner() {
        Some(_) => finder.account_for_a_win(),
        None => finder.account_for_a_draw(),
    }
    finder.facts
}

/// What the last of `played` leads to, with the margin if that is within reach. `None` if that is
/// not proved worse than what the mover had, as when a won game is let go by repeating moves,
/// unless it is a first move that holds and is not the line's.
pub(super) fn reply(analysis: &Analysis, played: &[Move], solver: &mut Solver) -> Option<Fact> {
    let (start, mover) = (analysis.position, analysis.position.mover());
    let (at, after) = (played.len().checked_sub(1)?, start.along(played).pop()?);
    let exact =
        solver.spending(budget::SIDE_QUESTION, |solver| Analysis::of(&after, solver)).ok()?;
    let Analysis { known, line, .. } =
        exact.or_else(|| Analysis::of_winner(&after, solver).ok())?;
    let is_worse = match (analysis.outcome(mover), known.verdict().zip(analysis.known.verdict())) {
        (Outcome::Loss, verdicts) => verdicts.is_some_and(|(got, best)| got != best),
        (had, _) => Outcome::of(known.winner(), mover) < had,
    };
    let trial = Trial { at, line: [played, &line].concat(), known };
    let is_another_way = at == 0 && !analysis.line.starts_with(played);
    match analysis.outcome(mover) {
        _ if is_worse => Some(Fact::Refuted(trial)),
        Outcome::Loss => None,
        _ => is_another_way.then_some(Fact::Upheld(trial)),
    }
}

impl Finder<'_> {
    fn account_for_a_win(&mut self) {
        let events = Vec::from_iter(self.plies.iter().positions(Ply::is_event));
        let shifts = self.plies.iter().filter(|ply| ply.tempo != 0).count();
        let has_walls = self.plies.iter().any(|ply| ply.mv.wall().is_some());
        let is_plain = shifts == 0 && !has_walls;
        self.facts.extend(is_plain.then_some(Fact::Count));
        let mut told = 0;
        for &at in &events {
            let before = self.facts.len();
            if told < MOST_EVENTS {
                self.event(at);
            }
            told += usize::from(self.facts.len() > before);
        }
        self.choice_of_route(events.first().copied().unwrap_or(self.plies.len()));
        if events.is_empty() {
            self.near_miss();
        }
        self.walls_kept();
        // That a wall could wait is an aside, which must not part a cause from its effect.
        let known = self.analysis.known;
        self.facts.sort_by_key(|fact| matches!(fact, Fact::Timing(trial) if trial.known == known));
        if is_plain {
            self.free_turns();
        } else {
            self.facts.push(Fact::Count);
            self.facts.extend((shifts > 0).then_some(Fact::Tally));
        }
    }

    fn account_for_a_draw(&mut self) {
        let end = self.analysis.position.along(&self.analysis.line).pop();
        let cycle = self.plies.iter().position(|ply| Some(ply.before) == end).unwrap_or(0);
        self.standoff(cycle);
        // Of the jumps and sidesteps on the way there, more than the first would bury the idea.
        let held_up = (0..cycle).find(|&at| self.plies[at].is_held_up());
        if let Some(at) = held_up.filter(|&at| self.plies[at].mv.wall().is_none()) {
            self.facts.insert(1, Fact::HeldUp(at));
        }
        let walls = self.analysis.line[..cycle].iter().positions(|mv| mv.wall().is_some());
        walls.take(MOST_WALLS_BEFORE_A_STANDOFF).for_each(|at| self.wall(at));
        self.facts.push(Fact::Count);
    }

    fn event(&mut self, at: usize) {
        match self.plies[at] {
            Ply { kind: PlyKind::Wall(_), .. } => self.wall(at),
            Ply { tempo: ..0, .. } => self.ground_lost(at),
            _ => self.jump(at),
        }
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
        Some(Trial { at, line, known: Knowledge::Exact(verdict) })
    }

    /// The same, if even that does worse than the line.
    fn in_vain(&mut self, at: usize, options: impl IntoIterator<Item = Ply>) -> Option<Trial> {
        self.best_of(at, options).filter(|trial| self.falls_short(trial))
    }

    /// No move does better than the line's, so any other result is worse.
    fn falls_short(&self, trial: &Trial) -> bool {
        trial.known != self.analysis.known
    }
}
