//! Verdicts put into words: motifs, explanations, a move judged and a game judged.

pub(crate) mod cause;
pub(crate) mod decision;
pub(crate) mod explain;
pub(crate) mod habit;
pub(crate) mod judge;
#[cfg(feature = "program")]
pub(crate) mod judged_game;
pub(crate) mod ledger;
pub(crate) mod line;
pub(crate) mod motif;
pub(crate) mod plan;
pub(crate) mod route;
pub(crate) mod scene;
pub(crate) mod sequence;
pub(crate) mod threat;
pub(crate) mod walk;

use crate::game::{Move, PerSide, Position, Side};
use crate::solver::{self, Count, Knowledge, Limits, Outcome, Solver, Unsolved, Verdict};

/// A solved position. Motifs, fairness, difficulty and every explanation are derived from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Analysis {
    pub position: Position,
    /// The verdict or, where the margin is past the solver's reach, the winner.
    pub known: Knowledge,
    /// The verdict with both hands emptied.
    pub projected: Verdict,
    /// The natural line, whose result is the verdict. Without a margin, it is one way to win.
    pub line: Vec<Move>,
}

impl Analysis {
    /// With the verdict.
    pub fn of(position: &Position, solver: &mut Solver) -> Result<Analysis, Unsolved> {
        Analysis::new(position, Knowledge::Exact(solver.verdict(position)?), solver)
    }

    /// With the outcome, for which the margin is not searched.
    pub fn of_winner(position: &Position, solver: &mut Solver) -> Result<Analysis, Unsolved> {
        Analysis::new(position, solver.winner(position)?, solver)
    }

    /// With the verdict if so many nodes are enough, and else with the outcome.
    pub fn within(
        nodes: u64,
        position: &Position,
        solver: &mut Solver,
    ) -> Result<Analysis, Unsolved> {
        let exact = solver.spending(nodes, |solver| Analysis::of(position, solver))?;
        exact.map_or_else(|| Analysis::of_winner(position, solver), Ok)
    }

    fn new(
        position: &Position,
        known: Knowledge,
        solver: &mut Solver,
    ) -> Result<Analysis, Unsolved> {
        // With no walls in hand, the projected race is the one that has just been solved.
        let solved_race = known.verdict().filter(|_| position.walls_left() == 0);
        let projected = solved_race.unwrap_or_else(|| solver::projected(position));
        let line = solver.line_of(position, known)?;
        Ok(Analysis { position: *position, known, projected, line })
    }

    pub fn outcome(&self, side: Side) -> Outcome {
        Outcome::of(self.known.winner(), side)
    }

    /// For a test that knows the margin to be within reach.
    #[cfg(test)]
    pub fn verdict(&self) -> Verdict {
        self.known.verdict().unwrap()
    }

    /// Of the position with both hands emptied.
    pub fn of_race(position: &Position) -> Analysis {
        Analysis::of(&position.with_empty_hands(), &mut Solver::new(Limits::default()))
            .expect("a race without walls in hand meets no limit")
    }

    pub fn plies(&self) -> Vec<line::Ply> {
        line::plies(&self.position, &self.line)
    }

    pub fn count(&self) -> Count {
        Count::of(&self.position)
    }

    /// The ply on which each side gets home in the line, if the loser walks on. `None` in a draw.
    pub fn arrivals(&self) -> Option<PerSide<u16>> {
        let (winner, end) = (self.known.winner()?, self.position.after_all(&self.line));
        let margin = Count::of(&end).finish().margin();
        let behind = |side| if side == winner { 0 } else { u16::from(margin) };
        Some(PerSide::from_fn(|side| self.line.len() as u16 + behind(side)))
    }

    /// Whether the pawns come side by side in the line, before the game is over.
    pub fn pawns_meet(&self) -> bool {
        self.position.along(&self.line)[..self.line.len()].iter().any(line::in_contact)
    }
}
