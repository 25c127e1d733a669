//! The other side of a game that the player plays.

use std::time::Duration;

use super::exercise::patience;
use crate::analysis::judge::{Judgement, judge};
use crate::analysis::sequence::is_a_walk;
use crate::engine::{Effort, Engine, Level};
use crate::game::{Game, Move};
use crate::jobs::Cancel;
use crate::solver::{Knowledge, Outcome, Solver, Unsolved, budget};

/// For the defence of a lost game that has no margin to go by.
const THINKING_TIME: Duration = Duration::from_millis(500);

/// It keeps its engine from move to move, so only its first reply starts cold.
pub(super) struct Opponent(Engine);

/// What the opponent makes of the player's move.
pub(super) struct Reply {
    /// Of the positions before and after that move. Both outcomes are proved.
    pub knowledge: [Knowledge; 2],
    pub judgement: Judgement,
    /// `None` if the game has ended.
    pub mv: Option<Move>,
    /// In a sequence, only walking is left for the player after that move.
    pub leaves_a_walk: bool,
}

impl Opponent {
    pub fn new() -> Opponent {
        Opponent(Engine::new(Level::STRONGEST, 0))
    }

    /// The last move of the game is the player's.
    pub fn reply(
        &mut self,
        game: &Game,
        is_sequence: bool,
        cancel: &Cancel,
    ) -> Result<Reply, Unsolved> {
        let solver = self.0.solver.within(patience(cancel));
        let (from, played) = game.last_move().expect("the player has moved");
        let (to, goes_on) = (game.position(), game.ending().is_none());
        let winners = [solver.winner(&from)?, solver.winner(&to)?];
        let exactly = |solver: &mut Solver| {
            let verdicts = [solver.verdict(&from)?, solver.verdict(&to)?].map(Knowledge::Exact);
            Ok((verdicts, goes_on.then(|| solver.perfect_move(&to)).transpose()?))
        };
        let (knowledge, mv) =
            solver.spending(budget::FINER_WORDS, exactly)?.unwrap_or((winners, None));
        let judgement = judge(from, played, knowledge, budget::REMEDIES, solver)?;
        let effort = Effort { time: THINKING_TIME, threads: 1, cancel: cancel.clone() };
        let mv = match knowledge[1].outcome(to.mover()) {
            _ if mv.is_some() || !goes_on => mv,
            Some(Outcome::Win) => Some(solver.winning_move(&to, false)?),
            Some(Outcome::Draw) => Some(solver.drawing_move(&to)?),
            _ => Some(self.0.reply(game, &effort)),
        };
        let is_won = knowledge[1].winner() == Some(from.mover());
        let leaves_a_walk = match mv.filter(|_| is_sequence && is_won) {
            Some(mv) => {
                let solver = self.0.solver.within(patience(cancel));
                solver.spending(budget::FINER_WORDS, |it| is_a_walk(&to.after(mv), it))?
                    == Some(true)
            }
            None => false,
        };
        Ok(Reply { knowledge, judgement, mv, leaves_a_walk })
    }
}
