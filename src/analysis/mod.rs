//! Verdicts put into words: motifs, explanations, a move judged and a game judged.

pub(crate) mod explain;
pub(crate) mod judge;
pub(crate) mod judged_game;
pub(crate) mod ledger;
pub(crate) mod line;
pub(crate) mod motif;

use crate::game::{Move, PerSide, Position};
use crate::solver::{self, Count, Limits, Solver, Unsolved, Verdict};

/// A solved position. Motifs, fairness, difficulty and every explanation are derived from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Analysis {
    pub position: Position,
    pub verdict: Verdict,
    /// The verdict with both hands emptied.
    pub projected: Verdict,
    /// The natural line, whose result is the verdict.
    pub line: Vec<Move>,
}

impl Analysis {
    pub fn of(position: &Position, solver: &mut Solver) -> Result<Analysis, Unsolved> {
        let verdict = solver.verdict(position)?;
        let projected =
            if position.walls_left() == 0 { verdict } else { solver::projected(position) };
        Ok(Analysis { position: *position, verdict, projected, line: solver.line(position)? })
    }

    /// Of the position with both hands emptied.
    pub fn of_race(position: &Position) -> Analysis {
        Analysis::of(&position.with_empty_hands(), &mut Solver::new(Limits::default()))
            .expect("a race without walls in hand meets no limit")
    }

    pub fn count(&self) -> Count {
        Count::of(&self.position)
    }

    /// The ply on which each side gets home in the line, if the loser walks on. `None` in a draw.
    pub fn arrivals(&self) -> Option<PerSide<u16>> {
        let winner = self.verdict.winner()?;
        let behind = |side| if side == winner { 0 } else { u16::from(self.verdict.margin()) };
        Some(PerSide::from_fn(|side| self.line.len() as u16 + behind(side)))
    }

    /// Whether the pawns come side by side in the line, before the game is over.
    fn pawns_meet(&self) -> bool {
        self.position.along(&self.line)[..self.line.len()].iter().any(line::in_contact)
    }
}
