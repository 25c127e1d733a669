//! The other side of a game that the player plays.

use crate::analysis::judge::{Judgement, judge};
use crate::game::{Game, Move};
use crate::solver::{Knowledge, Limits, Solver, Unsolved};

/// It keeps its solver from move to move, so only its first reply starts cold.
pub(super) struct Opponent(Solver);

/// What the opponent makes of the player's move.
pub(super) struct Reply {
    /// Of the positions before and after that move.
    pub knowledge: [Knowledge; 2],
    pub judgement: Judgement,
    /// `None` if the game has ended.
    pub mv: Option<Move>,
}

impl Opponent {
    pub fn new() -> Opponent {
        Opponent(Solver::new(Limits::default()))
    }

    /// The last move of the game is the player's.
    pub fn reply(&mut self, game: &Game, limits: Limits) -> Result<Reply, Unsolved> {
        let solver = self.0.within(limits);
        let (from, played) = game.last_move().expect("the player has moved");
        let to = game.position();
        let knowledge = [solver.verdict(&from)?, solver.verdict(&to)?].map(Knowledge::Exact);
        let judgement = judge(from, played, knowledge, solver)?;
        let mv = if game.ending().is_none() { solver.perfect_move(&to)? } else { None };
        Ok(Reply { knowledge, judgement, mv })
    }
}
