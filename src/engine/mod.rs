//! The best that is known of any position for the effort given: a proof if there is one, and else
//! what a search estimates. `README.md` here has its method.

mod effort;
mod estimate;

pub(crate) mod level;
mod lines;
mod middlegame;
mod ponder;
mod self_play;

#[cfg(test)]
mod tests;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;

use crate::evaluation::Network;
use crate::game::{Game, Move, Position, Side};
use crate::solver::lookahead::{Edge, First, Graph};
use crate::solver::{Knowledge, Limits, Outcome, Solver, budget};
use effort::Spending;
pub(crate) use effort::{Budget, Effort};
pub(crate) use estimate::estimate;
pub(crate) use level::Level;
#[cfg(feature = "program")]
pub(crate) use lines::telling_line;
pub(crate) use lines::{Line, proved_line};
use lines::{best_lines, try_enough_moves};
pub(crate) use middlegame::close_middlegame;
pub(crate) use ponder::ponder;
pub(crate) use self_play::self_play;

/// The part of the budget that the solver gets for a first look, and leaves for finding the move.
const GLANCE: f64 = 0.04;
/// The part that the first search gets, before the solver has its turn.
const FIRST_SEARCH: f64 = 0.35;
/// Below this chance, the search of a lost position tells its moves apart by noise alone.
const HOPELESS: f32 = 0.05;
/// Two moves are equals if the search puts their chances no further apart than this.
const EQUAL_WITHIN: f32 = 0.03;
const PLAYOUTS_FOR_AN_EQUAL: u32 = 600;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Advice {
    /// A legal move. If the mover is proved to win or to draw, it keeps that.
    pub mv: Move,
    /// The outcome is proved, or else it is estimated.
    pub known: Knowledge,
    /// One to three, the best first. A careless level plays what it likes all the same.
    pub lines: Vec<Line>,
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

    /// The position must not be finished. There is always an answer, however small the effort.
    /// `tried` are the moves after which a game has come back to it. They change nothing but the
    /// move, and that only for one that is as good.
    pub fn think(&mut self, position: &Position, tried: &[Move], effort: &Effort) -> Advice {
        let (mut spending, playouts) = (Spending::new(effort), self.level.manner().playouts);
        let is_timed = matches!(effort.budget, Budget::Time(_));
        if !is_timed {
            (self.solver, self.is_winning) = (Solver::new(Limits::default()), false);
        }
        // What is kept is as good as more time, which only the strongest level has a use for.
        if !is_timed || playouts.is_some() {
            self.graph.clear();
        }
        self.graph.turn_to(position);
        self.graph.prune();
        spending.scale = if is_timed && !tried.is_empty() { 0.5 } else { 1.0 };
        let mut advice = self.advise(position, !tried.is_empty(), &mut spending);
        let chance = advice.known.chance_for(position.mover()).unwrap_or(0.0) as f32;
        let is_estimated = matches!(advice.known, Knowledge::Estimated(_));
        let goes_on = position.after(advice.mv).winner().is_none();
        if is_estimated && goes_on && chance > 0.5 && tried.contains(&advice.mv) {
            spending.scale *= 2.0;
            // A level that hardly searches would take a blunder for an equal.
            let playouts = playouts.map(|_| PLAYOUTS_FOR_AN_EQUAL);
            spending.search(&mut self.graph, First::Besides(tried), playouts, 1.0);
            let other = self.ranked().into_iter().find(|edge| !tried.contains(&edge.mv));
            let equal = other.filter(|other| other.value.chance() >= chance - EQUAL_WITHIN);
            advice.mv = equal.map_or(advice.mv, |edge| edge.mv);
        }
        advice
    }

    fn ranked(&self) -> Vec<Edge> {
        self.graph.ranked(self.graph.root())
    }

    fn advise(
        &mut self,
        position: &Position,
        must_progress: bool,
        spending: &mut Spending,
    ) -> Advice {
        let (manner, mover) = (self.level.manner(), position.mover());
        let may_solve = manner.solved_walls.is_some_and(|most| position.walls_left() <= most);
        let proof =
            may_solve.then(|| self.search_and_solve(position, must_progress, spending)).flatten();
        self.is_winning = proof.as_ref().is_some_and(|it| it.known.winner() == Some(mover));
        if let Some(Proved { known, line: Some(moves), is_sure_of_move: true }) = proof {
            let first = Line { known: known.without_margin(), moves };
            let (mv, mut lines) = (first.mv(), best_lines(&self.graph, mover, Some(first)));
            bound_by(known, mover, &mut lines);
            return Advice { mv, known, lines };
        }
        spending.search(&mut self.graph, First::ANY, manner.playouts, 1.0);
        if manner.playouts.is_none() {
            try_enough_moves(&mut self.graph);
        }
        let (best, mut lines) = (self.ranked()[0], best_lines(&self.graph, mover, None));
        let Some(Proved { known, line, .. }) = proof else {
            let Some(carelessness) = manner.carelessness else {
                return Advice {
                    mv: best.mv,
                    known: outlook(&self.graph, &lines[0], mover),
                    lines,
                };
            };
            // Its move may throw a win away, so it claims none.
            let mv = level::by_instinct(Network::built_in(), position, carelessness, &mut self.rng);
            return Advice { mv, known: best.estimate(mover), lines };
        };
        // A lost side tries what the search likes, until that too sees no chance and drifts.
        if let Some(moves) = line.filter(|_| best.value.chance() < HOPELESS) {
            lines = best_lines(&self.graph, mover, Some(Line { known, moves }));
        }
        bound_by(known, mover, &mut lines);
        Advice { mv: lines[0].mv(), known, lines }
    }

    /// Gives the solver its share of the budget, and the search what it needs to tell that.
    fn search_and_solve(
        &mut self,
        position: &Position,
        must_progress: bool,
        spending: &mut Spending,
    ) -> Option<Proved> {
        let Engine { solver, graph, is_winning, level, .. } = self;
        let prove = |solver: &mut Solver| prove(solver, position, must_progress);
        if level.manner().playouts.is_some() {
            return spending.solve(solver, 1.0, prove);
        }
        // A quick look settles an easy endgame, and the next move of a game that is proved.
        let glance = match position.walls_left() {
            _ if *is_winning => FIRST_SEARCH,
            ..=6 => GLANCE,
            _ => 0.0,
        };
        spending.solve(solver, glance, prove).or_else(|| {
            spending.search(graph, First::ANY, None, glance + FIRST_SEARCH);
            spending.solve(solver, solvers_share(position, graph), prove)
        })
    }
}

/// What the search knows of its root, whose best line this is.
fn outlook(graph: &Graph, best: &Line, mover: Side) -> Knowledge {
    if graph.root().is_proved { best.known } else { graph.ranked(graph.root())[0].estimate(mover) }
}

/// No move does better than the position's proved outcome: each move of a lost one is lost.
fn bound_by(known: Knowledge, mover: Side, lines: &mut Vec<Line>) {
    match known.outcome(mover) {
        Some(Outcome::Loss) => lines.iter_mut().for_each(|it| it.known = known.without_margin()),
        Some(Outcome::Draw) => lines.retain(|line| line.known.chance_for(mover) <= Some(0.5)),
        _ => {}
    }
}

/// A proved outcome.
struct Proved {
    known: Knowledge,
    /// It starts with a move that keeps the win or the draw or, in a loss, the margin.
    line: Option<Vec<Move>>,
    /// There is no point in looking for another move.
    is_sure_of_move: bool,
}

/// A win or a draw counts as proved only together with its move, so that it cannot be given up.
fn prove(solver: &mut Solver, position: &Position, must_progress: bool) -> Option<Proved> {
    let winner = solver.winner(position).ok()?;
    let keeping = solver.move_to_play(position, winner, must_progress).ok()?;
    let verdict = solver.spending(budget::BOTS_MARGIN, |solver| solver.verdict(position));
    let known = verdict.ok().flatten().map_or(winner, Knowledge::Exact);
    let mv = keeping.or_else(|| {
        known.verdict()?;
        solver.spending(budget::BOTS_MARGIN, |solver| solver.perfect_move(position)).ok()?
    });
    let line = mv.map(|mv| proved_line(solver, position, mv, budget::BOTS_LINE));
    // With at most one wall left there is no trap to set, and the search would only drift.
    Some(Proved { known, line, is_sure_of_move: keeping.is_some() || position.walls_left() <= 1 })
}

/// Up to which part of the budget the solver goes on, after a first search. A proof is likelier the
/// fewer walls are left and the clearer the position, and then further search has least to add.
fn solvers_share(position: &Position, graph: &Graph) -> f64 {
    let is_clear = graph.root().value.result.abs() > 0.9;
    match position.walls_left() {
        _ if graph.root().is_proved || graph.is_full() => 1.0 - GLANCE,
        ..=4 => 0.8,
        ..=10 if is_clear => 0.7,
        _ => 0.0,
    }
}
