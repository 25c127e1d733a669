//! The best that is known of any position in the time given: a proof if there is one, and else
//! what a search estimates. `README.md` here has its method.

mod estimator;
pub(crate) mod graph;
pub(crate) mod level;
mod middlegame;
mod self_play;
pub(crate) mod value;

#[cfg(test)]
mod tests;

use std::thread;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;

use crate::evaluation::{Estimate, Network};
use crate::game::{Game, Move, Position};
use crate::jobs::Cancel;
use crate::solver::{Knowledge, Limits, Outcome, Solver, budget};
pub(crate) use estimator::{Candidate, Estimator};
use graph::{Edge, Graph};
pub(crate) use level::Level;
pub(crate) use middlegame::close_middlegame;
pub(crate) use self_play::self_play;

/// About 200 MB. The search stops here, and what time is left goes to the solver.
const MOST_NODES: usize = 500_000;
/// A larger graph is not kept for the next position: growing it further would take a long pause.
const MOST_NODES_KEPT: usize = 60_000;
/// The part of the time that the first search gets on one thread, before the solver has its turn.
const FIRST_SEARCH: f64 = 0.35;
/// The part of the time that the solver leaves for finding the move.
const RESERVE: f64 = 0.04;
const MOST_CANDIDATES: usize = 5;
/// Below this chance, the search of a lost position tells its moves apart by noise alone.
const HOPELESS: f32 = 0.05;
/// Two moves are equals if the search puts their chances no further apart than this.
const EQUAL_WITHIN: f32 = 0.03;

/// What one position may cost.
#[derive(Clone, Debug)]
pub(crate) struct Effort {
    pub time: Duration,
    pub threads: usize,
    pub cancel: Cancel,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Advice {
    /// A legal move. If the mover is proved to win or to draw, it keeps that.
    pub mv: Move,
    /// The outcome is proved, or else it is estimated.
    pub known: Knowledge,
    /// The moves that the search looked at most, each with its estimate. None once there is a proof.
    pub candidates: Vec<(Move, Estimate)>,
}

/// It keeps what it has found from one position to the next.
pub(crate) struct Engine {
    pub solver: Solver,
    graph: Graph<'static>,
    level: Level,
    rng: Rng,
    /// It has just proved a win, so the next proof is likely to be cheap.
    is_winning: bool,
}

impl Engine {
    /// The seed decides among the moves of the careless levels.
    pub fn new(level: Level, seed: u64) -> Engine {
        let (solver, graph) = (Solver::new(Limits::default()), Graph::new(Network::built_in()));

        Engine { solver, graph, level, rng: Rng::seed_from_u64(seed), is_winning: false }
    }

    /// The next move of an unfinished game.
    pub fn reply(&mut self, game: &Game, effort: &Effort) -> Move {
        self.think(&game.position(), &game.tried_here(), effort).mv
    }

    /// The position must not be finished. There is always an answer, however little time there is.
    /// `tried` are the moves after which a game has come back to it. They change nothing but the
    /// move, and that only for one that is as good.
    pub fn think(&mut self, position: &Position, tried: &[Move], effort: &Effort) -> Advice {
        let began = Instant::now();
        let time = if tried.is_empty() { effort.time } else { effort.time / 2 };
        let clock = Clock { began, effort: &Effort { time, ..effort.clone() } };
        let mut advice = self.advise(position, !tried.is_empty(), &clock);
        let best = advice.candidates.first().map(|it| it.1.chance(position.mover()) as f32);
        if let Some(best) = best.filter(|&best| best > 0.5 && tried.contains(&advice.mv)) {
            let other = self.best_besides(position, tried, &Clock { began, effort });
            let is_equal = |other: &Edge| other.value.chance() >= best - EQUAL_WITHIN;
            let is_home = position.after(advice.mv).winner().is_some();
            advice.mv = other.filter(|it| is_equal(it) && !is_home).map_or(advice.mv, |it| it.mv);
        }
        advice
    }

    fn best_besides(&mut self, position: &Position, tried: &[Move], clock: &Clock) -> Option<Edge> {
        self.graph.start(position, 1.0);
        tried.iter().for_each(|&mv| _ = self.graph.leave_out(mv));
        search(&mut self.graph, self.level.manner().playouts, || clock.is_past(1.0));
        let best = Some(self.graph.ranked()[0]).filter(|best| best.visits > 0);
        // A root that lacks a move must not serve a later search as a node.
        self.graph.clear();
        best
    }

    fn advise(&mut self, position: &Position, must_progress: bool, clock: &Clock) -> Advice {
        let manner = self.level.manner();
        // What is kept is as good as more time, which only the strongest level has a use for.
        if self.graph.nodes() > MOST_NODES_KEPT || self.level != Level::STRONGEST {
            self.graph.clear();
        }
        self.graph.start(position, 1.0);
        let may_solve = manner.solved_walls.is_some_and(|most| position.walls_left() <= most);
        let proof =
            may_solve.then(|| self.search_and_solve(position, must_progress, clock)).flatten();
        self.is_winning = proof.is_some_and(|it| it.known.winner() == Some(position.mover()));
        if let Some(Proved { known, mv: Some(mv), .. }) = proof {
            return Advice { mv, known, candidates: Vec::new() };
        }
        search(&mut self.graph, manner.playouts, || clock.is_past(1.0));

        let ranked = self.graph.ranked();
        let mv = match manner.carelessness {
            Some(carelessness) => {
                level::by_instinct(Network::built_in(), position, carelessness, &mut self.rng)
            }
            None => ranked[0].mv,
        };
        if let Some(Proved { known, defence, .. }) = proof {
            // A lost side tries what the search likes, until that too sees no chance and drifts.
            let mv = defence.filter(|_| ranked[0].value.chance() < HOPELESS).unwrap_or(mv);
            return Advice { mv, known, candidates: Vec::new() };
        }
        let tried = ranked.iter().filter(|edge| edge.visits > 0).take(MOST_CANDIDATES);
        let candidates: Vec<(Move, Estimate)> = tried
            .map(|edge| (edge.mv, Estimate::new(position.mover(), edge.value.chance())))
            .collect();

        Advice { mv, known: Knowledge::Estimated(candidates[0].1), candidates }
    }

    /// Gives the solver its share of the time, and the search the rest.
    fn search_and_solve(
        &mut self,
        position: &Position,
        must_progress: bool,
        clock: &Clock,
    ) -> Option<Proved> {
        let Engine { solver, graph, is_winning, level, .. } = self;
        let (playouts, threads) = (level.manner().playouts, clock.effort.threads);
        if playouts < u32::MAX {
            return prove(solver, position, must_progress, clock.limits_until(1.0, threads));
        }
        // A quick look settles an easy endgame, and the next move of a game that is proved.
        let glance = if *is_winning { FIRST_SEARCH } else { RESERVE };
        let proof = prove(solver, position, must_progress, clock.limits_until(glance, threads));
        if proof.is_some() {
            return proof;
        }
        if threads == 1 {
            search(graph, playouts, || clock.is_past(glance + FIRST_SEARCH));
            let share = solvers_share(position, graph);
            return prove(solver, position, must_progress, clock.limits_until(share, 1));
        }
        let is_proved = Cancel::default();
        thread::scope(|scope| {
            let searching =
                || search(graph, playouts, || is_proved.is_cancelled() || clock.is_past(1.0));

            let helper = thread::Builder::new().spawn_scoped(scope, searching);
            let limits = clock.limits_until(1.0 - RESERVE, threads - usize::from(helper.is_ok()));
            prove(solver, position, must_progress, limits).inspect(|_| is_proved.cancel())
        })
    }
}

/// A proved outcome, with a move that keeps it unless it is a loss.
#[derive(Clone, Copy)]
struct Proved {
    known: Knowledge,
    mv: Option<Move>,
    /// In a loss, a move that keeps the margin.
    defence: Option<Move>,
}

/// A win or a draw counts as proved only together with its move, so that it cannot be given up.
fn prove(
    solver: &mut Solver,
    position: &Position,
    must_progress: bool,
    limits: Limits,
) -> Option<Proved> {
    let (solver, mover) = (solver.within(limits), position.mover());
    let winner = solver.winner(position).ok()?;
    let mv = match winner.outcome(mover)? {
        Outcome::Win => Some(solver.winning_move(position, must_progress).ok()?),
        Outcome::Draw => Some(solver.drawing_move(position).ok()?),
        Outcome::Loss => None,
    };

    let verdict = solver.spending(budget::BOTS_MARGIN, |solver| solver.verdict(position));
    let known = verdict.ok().flatten().map_or(winner, Knowledge::Exact);
    let defence = (mv.is_none() && known.verdict().is_some())
        .then(|| {
            solver.spending(budget::BOTS_MARGIN, |solver| solver.perfect_move(position)).ok()?
        })
        .flatten();
    // With at most one wall left there is no trap to set, and the search would only drift.
    Some(Proved { known, mv: mv.or(defence.filter(|_| position.walls_left() <= 1)), defence })
}

/// Up to which part of the time the solver goes on, after a first search. A proof is likelier the
/// fewer walls are left and the clearer the position, and then further search has least to add.
fn solvers_share(position: &Position, graph: &Graph) -> f64 {
    let is_clear = (graph.ranked()[0].value.chance() - 0.5).abs() > 0.4;
    match position.walls_left() {
        _ if graph.is_decided() || graph.nodes() >= MOST_NODES => 1.0 - RESERVE,
        ..=4 => 0.8,
        ..=12 if is_clear => 0.8,
        _ => 0.0,
    }
}

/// Makes at least one playout, so that there is an estimate.
fn search(graph: &mut Graph, playouts: u32, should_stop: impl Fn() -> bool) {
    const BETWEEN_CHECKS: u32 = 32;
    for playout in 0..playouts {
        if graph.is_decided()
            || playout % BETWEEN_CHECKS == 1 && (should_stop() || graph.nodes() >= MOST_NODES)
        {
            return;
        }
        graph.playout();
    }
}

struct Clock<'a> {
    began: Instant,
    effort: &'a Effort,
}

impl Clock<'_> {
    fn left_until(&self, part: f64) -> Duration {
        self.effort.time.mul_f64(part).saturating_sub(self.began.elapsed())
    }

    fn is_past(&self, part: f64) -> bool {
        self.left_until(part).is_zero() || self.effort.cancel.is_cancelled()
    }

    fn limits_until(&self, part: f64, threads: usize) -> Limits {
        Limits::default()
            .time(self.left_until(part))
            .threads(threads)
            .cancel(self.effort.cancel.clone())
    }
}
