//! The other side of a game that the player plays.

use std::time::Duration;

use crate::analysis::judge::{Judgement, judge};
use crate::analysis::walk::is_a_walk;
use crate::engine::{Effort, Engine, Level};
use crate::game::{Game, Move};
use crate::jobs::Cancel;
use crate::solver::{Knowledge, Solver, Unsolved, budget};
use crate::training::exercise::patience;

/// For the defence of a lost game that has no margin to go by.
const DEFENCE_TIME: Duration = Duration::from_millis(500);
const BOTS_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::training) enum Opponent {
    /// It plays perfectly, and marks each move of the player's.
    Solver(Goal),
    /// It marks nothing.
    Bot(Level),
}

/// What the player has to do against the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::training) enum Goal {
    PlayToTheEnd,
    /// Only the winner counts, and the game is over once it has come to a walk.
    ReachAWalk,
}

pub(super) struct Reply {
    /// `None` if the game has ended.
    pub mv: Option<Move>,
    pub marked: Option<Marked>,
}

/// What the solver makes of the player's move.
pub(super) struct Marked {
    /// Of the positions before and after that move. Both outcomes are proved.
    pub knowledge: [Knowledge; 2],
    pub judgement: Judgement,
    /// The goal is a walk, and only that is left for the player after the reply.
    pub leaves_a_walk: bool,
}

impl Opponent {
    pub(super) fn level(self) -> Level {
        match self {
            Opponent::Solver(_) => Level::STRONGEST,
            Opponent::Bot(level) => level,
        }
    }

    /// The rules let a game go on for ever. We call it a draw when it has stood so often the same.
    /// The solver would answer as it did before, and the bot might not.
    pub fn occurrences_of_a_draw(self) -> usize {
        if matches!(self, Opponent::Solver(_)) { 2 } else { 3 }
    }

    /// It is the opponent's turn.
    pub(super) fn reply(
        self,
        engine: &mut Engine,
        game: &Game,
        cancel: &Cancel,
    ) -> Result<Reply, Unsolved> {
        match self {
            Opponent::Solver(goal) => solvers_reply(goal, engine, game, cancel),
            Opponent::Bot(_) => {
                let threads = rayon::current_num_threads();
                let effort = Effort::timed(BOTS_TIME, threads, cancel);
                Ok(Reply { mv: Some(engine.reply(game, &effort)), marked: None })
            }
        }
    }
}

fn solvers_reply(
    goal: Goal,
    engine: &mut Engine,
    game: &Game,
    cancel: &Cancel,
) -> Result<Reply, Unsolved> {
    let solver = engine.solver.within(patience(cancel));
    let (from, played) = game.last_move().expect("the player has moved");
    let (to, goes_on) =
        (game.position(), game.ending(Opponent::Solver(goal).occurrences_of_a_draw()).is_none());
    let winners = [solver.winner(&from)?, solver.winner(&to)?];
    let exactly = |solver: &mut Solver| {
        let verdicts = [solver.verdict(&from)?, solver.verdict(&to)?].map(Knowledge::Exact);
        Ok((verdicts, goes_on.then(|| solver.perfect_move(&to)).transpose()?))
    };
    let (knowledge, mv) = solver.spending(budget::FINER_WORDS, exactly)?.unwrap_or((winners, None));
    let judgement = judge(from, played, knowledge, budget::REMEDIES, solver)?;
    let effort = Effort::timed(DEFENCE_TIME, 1, cancel);
    let mv = if mv.is_some() || !goes_on {
        mv
    } else {
        solver.move_to_play(&to, knowledge[1], false)?.or_else(|| Some(engine.reply(game, &effort)))
    };
    let is_won = knowledge[1].winner() == Some(from.mover());
    let leaves_a_walk = match mv.filter(|_| goal == Goal::ReachAWalk && is_won) {
        Some(mv) => {
            let solver = engine.solver.within(patience(cancel));
            solver.spending(budget::FINER_WORDS, |it| is_a_walk(&to.after(mv), from.mover(), it))?
                == Some(true)
        }
        None => false,
    };
    Ok(Reply { mv, marked: Some(Marked { knowledge, judgement, leaves_a_walk }) })
}
