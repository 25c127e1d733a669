//! How a game's time is spent. Each stage leaves a whole judgement, which the next one improves.

use std::time::{Duration, Instant};

use super::{Finding, JudgedGame};
use crate::analysis::judge::{Judgement, judge};
use crate::engine::Estimator;
use crate::jobs::{Job, Jobs};
use crate::record::Scoresheet;
use crate::solver::{Knowledge, Limits, Outcome, Solver, Unsolved, budget};

/// For one game.
pub(crate) const USUAL_TIME: Duration = Duration::from_secs(5);

/// The part of the time by which each stage ends. What one leaves over goes to the next.
const WINNERS_BY: f64 = 0.45;
const ESTIMATES_BY: f64 = 0.72;
const SECOND_LOOKS_BY: f64 = 0.88;
const MARGINS_BY: f64 = 0.98;

/// The most playouts for a position: at first sight, in the search of every position, and on a
/// second look at a move that is about to be faulted.
const PLAYOUTS: [u32; 3] = [16, 20_000, 60_000];
/// How many searches the time for second looks is split into.
const SECOND_LOOKS: u32 = 8;

impl JudgedGame {
    /// Judges for as long as `time` and the other `limits` allow. However little that is, every
    /// position gets a proof or an estimate.
    pub fn new(sheet: &Scoresheet, time: Duration, limits: &Limits) -> JudgedGame {
        Judge::run(JudgedGame::unjudged(sheet), time, limits, &|_| {})
    }
}

struct Judge<'a> {
    judged: JudgedGame,
    solver: Solver,
    estimator: Estimator,
    limits: &'a Limits,
    began: Instant,
    time: Duration,
    report: &'a dyn Fn(Finding),
}

impl Judge<'_> {
    fn run(
        judged: JudgedGame,
        time: Duration,
        limits: &Limits,
        report: &dyn Fn(Finding),
    ) -> JudgedGame {
        let began = Instant::now();
        let (solver, estimator) = (Solver::new(limits.clone()), Estimator::new());
        let mut judge = Judge { judged, solver, estimator, limits, began, time, report };
        judge.estimate_all(PLAYOUTS[0], WINNERS_BY);
        judge.prove_backwards(WINNERS_BY, Judge::prove_winner);
        if !judge.left_until(ESTIMATES_BY).is_zero() {
            judge.estimate_all(PLAYOUTS[1], ESTIMATES_BY);
            judge.look_again();
        }
        judge.prove_backwards(MARGINS_BY, Judge::complete_remedies);
        judge.prove_backwards(MARGINS_BY, Judge::prove_margin);
        judge.judged
    }

    fn left_until(&self, part: f64) -> Duration {
        let left = self.time.mul_f64(part).saturating_sub(self.began.elapsed());
        if self.limits.is_cancelled() { Duration::ZERO } else { left }
    }

    fn note(&mut self, finding: Finding) {
        (self.report)(finding.clone());
        self.judged.note(finding);
    }

    fn estimate_all(&mut self, playouts: u32, until: f64) {
        for ply in (0..self.judged.proved_from()).rev() {
            self.estimate(ply, playouts, self.left_until(until) / (ply as u32 + 1));
        }
    }

    /// A search that had no time, or was cut short, does not replace an earlier one.
    fn estimate(&mut self, ply: usize, playouts: u32, time: Duration) {
        let (position, played) = (self.judged.positions[ply], self.judged.game.moves().get(ply));
        let is_first = playouts == PLAYOUTS[0];
        if position.winner().is_some() || time.is_zero() && !is_first {
            return;
        }
        let (began, limits) = (Instant::now(), self.limits);
        let should_stop = || began.elapsed() >= time || limits.is_cancelled();
        let best = self.estimator.best(&position, played.copied(), playouts, should_stop);
        if is_first || !limits.is_cancelled() {
            self.note(Finding::Alternative { ply, best });
        }
    }

    /// Gives a longer search to both sides of each move that is faulted, from the last one back.
    /// That may clear the move, and put the blame on another.
    fn look_again(&mut self) {
        let each = self.left_until(SECOND_LOOKS_BY) / SECOND_LOOKS;
        let mut seen = Vec::new();
        while self.left_until(SECOND_LOOKS_BY) > each / 2 {
            let swings = (0..self.judged.game.moves().len()).filter(|&ply| self.judged.swings(ply));
            let suspects = swings.chain(self.judged.noteworthy());
            let around = suspects.rev().flat_map(|ply| [ply, ply + 1]);
            let mut unseen =
                around.filter(|ply| !self.judged.is_proved(*ply) && !seen.contains(ply));
            let Some(ply) = unseen.next() else { return };
            seen.push(ply);
            self.estimate(ply, PLAYOUTS[2], each.min(self.left_until(SECOND_LOOKS_BY)));
        }
    }

    /// Works back from the end until a position is out of reach, since each wall in hand multiplies
    /// the work.
    fn prove_backwards(&mut self, until: f64, prove: fn(&mut Self, usize) -> Result<(), Unsolved>) {
        let limits = self.limits.clone().time(self.left_until(until));
        self.solver.within(limits);
        let _ = (0..self.judged.positions.len()).rev().try_for_each(|ply| prove(self, ply));
    }

    fn prove_winner(&mut self, ply: usize) -> Result<(), Unsolved> {
        let position = self.judged.positions[ply];
        let after = self.judged.knowledge.get(ply + 1).copied().unwrap_or(Knowledge::NOTHING);
        let known = if position.walls_left() == 0 || position.winner().is_some() {
            Knowledge::Exact(self.solver.verdict(&position)?)
        } else if after.outcome(position.mover()) == Some(Outcome::Win) {
            after.before_a_move_by(position.mover())
        } else {
            self.solver.winner(&position)?
        };
        let was_cheap = self.solver.nodes_spent() <= budget::PUZZLE;
        self.judge_move(ply, known, budget::FIRST_REMEDIES, was_cheap)
    }

    fn complete_remedies(&mut self, ply: usize) -> Result<(), Unsolved> {
        match self.judged.mistakes.get(&ply) {
            Some(mistake) if !mistake.has_all_holding => {
                self.judge_move(ply, self.judged.knowledge[ply], budget::REMEDIES, false)
            }
            _ => Ok(()),
        }
    }

    fn judge_move(
        &mut self,
        ply: usize,
        known: Knowledge,
        nodes: u64,
        was_cheap: bool,
    ) -> Result<(), Unsolved> {
        let JudgedGame { game, positions, knowledge, .. } = &self.judged;
        let judgement = game.moves().get(ply).map(|&played| {
            judge(positions[ply], played, [known, knowledge[ply + 1]], nodes, &mut self.solver)
        });
        let mistake = match judgement.transpose()? {
            Some(Judgement::Mistake(mistake)) => Some(mistake),
            _ => None,
        };
        self.note(Finding::Proved { ply, known, mistake, was_cheap });
        Ok(())
    }

    fn prove_margin(&mut self, ply: usize) -> Result<(), Unsolved> {
        if self.judged.is_proved(ply) && self.judged.knowledge[ply].verdict().is_none() {
            let known = Knowledge::Exact(self.solver.verdict(&self.judged.positions[ply])?);
            self.note(Finding::Proved { ply, known, mistake: None, was_cheap: false });
        }
        Ok(())
    }
}

/// A game that is being judged in the background.
pub(crate) struct Judging {
    pub so_far: JudgedGame,
    job: Job<Finding>,
}

impl Judging {
    pub fn start(sheet: &Scoresheet, time: Duration, jobs: &Jobs) -> Judging {
        let so_far = JudgedGame::unjudged(sheet);
        let game = so_far.clone();
        let job = jobs.stream(move |cancel, emit| {
            Judge::run(game, time, &Limits::default().on_every_core().cancel(cancel.clone()), emit);
        });
        Judging { so_far, job }
    }

    /// Takes in what has been judged since the last call.
    pub fn update(&mut self) {
        std::iter::from_fn(|| self.job.poll()).for_each(|finding| self.so_far.note(finding));
    }

    pub fn is_done(&self) -> bool {
        self.job.is_over()
    }

    pub fn wait(&mut self) -> &JudgedGame {
        std::iter::from_fn(|| self.job.wait()).for_each(|finding| self.so_far.note(finding));
        &self.so_far
    }
}
