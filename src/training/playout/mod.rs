//! A game that the player plays against the program: a `play` question, a sequence, their own idea,
//! or sparring.

mod opponent;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};

use super::marking::agree;
use super::{Answer, Objection};
use crate::analysis::Analysis;
use crate::analysis::judge::Judgement;
use crate::analysis::walk::is_a_walk;
use crate::engine::Engine;
use crate::game::{Ending, Game, Move, Position, Side};
use crate::jobs::{Job, Jobs};
use crate::solver::{Count, Knowledge, Limits, Outcome, Solver, Unsolved, projected};
use crate::text::{counted, some_moves};
pub(super) use opponent::Opponent;
use opponent::{Goal, Marked, Reply};

/// What there is to say about the player's last move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    /// The move gave up a win or a draw. A tempo given away is no mistake.
    pub is_mistake: bool,
    pub text: String,
}

pub(crate) struct Playout {
    pub game: Game,
    pub player: Side,
    pub remark: Option<Remark>,
    /// Of the position after the last move that was marked. It gives a `play` question away.
    pub knowledge: Knowledge,
    /// Settled by the first mistake or the first ending. Undo does not take it back.
    pub(super) answer: Option<Answer>,
    /// The player has named a wrong result, or has a goal that leaves no walk to skip.
    must_walk: bool,
    stop: Option<Stop>,
    opponent: Opponent,
    /// It is kept from move to move, so only the first reply starts cold.
    engine: Arc<Mutex<Engine>>,
    jobs: Jobs,
    thinking: Option<Job<Result<Reply, Unsolved>>>,
}

/// Why a game is over before its ending.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    Resigned,
    OnlyWalking,
}

impl Playout {
    /// Against the solver. The player has the side to move.
    pub fn new(start: Position, jobs: &Jobs) -> Playout {
        Playout::against(
            Opponent::Solver(Goal::PlayToTheEnd),
            Game::new(start),
            start.mover(),
            0,
            jobs,
        )
    }

    pub fn sequence(start: Position, jobs: &Jobs) -> Playout {
        let opponent = Opponent::Solver(Goal::ReachAWalk);
        Playout { opponent, must_walk: true, ..Playout::new(start, jobs) }
    }

    /// Sets the opponent thinking, if it is to move.
    pub(super) fn against(
        opponent: Opponent,
        game: Game,
        player: Side,
        seed: u64,
        jobs: &Jobs,
    ) -> Playout {
        let mut playout = Playout {
            game,
            player,
            remark: None,
            knowledge: Knowledge::NOTHING,
            answer: None,
            must_walk: false,
            stop: None,
            opponent,
            engine: Arc::new(Mutex::new(Engine::new(opponent.level(), seed))),
            jobs: jobs.clone(),
            thinking: None,
        };
        playout.think();
        playout
    }

    pub fn has_erred(&self) -> bool {
        self.remark.as_ref().is_some_and(|remark| remark.is_mistake)
    }

    pub(super) fn has_resigned(&self) -> bool {
        self.stop == Some(Stop::Resigned)
    }

    /// Whether the opponent has yet to answer the player's last move.
    pub fn is_waiting(&self) -> bool {
        self.thinking.is_some()
    }

    fn ending(&self) -> Option<Ending> {
        self.game.ending(self.opponent.occurrences_of_a_draw()).filter(|_| !self.is_waiting())
    }

    pub fn is_over(&self) -> bool {
        self.stop.is_some() || self.ending().is_some()
    }

    /// The ending as a sentence.
    pub fn result(&self) -> Option<String> {
        let is_bot = matches!(self.opponent, Opponent::Bot(_));
        let margin = || projected(&self.game.position()).margin();
        Some(match (self.stop, self.ending()) {
            (None, None) => return None,
            (Some(Stop::Resigned), _) => "You resigned.".to_owned(),
            (Some(Stop::OnlyWalking), _) => format!("From here {} wins by walking.", self.player),
            (_, Some(Ending::Repetition)) => {
                let when = if is_bot { "a third time" } else { "again" };
                format!("The position has come round {when}: a draw.")
            }
            (_, Some(Ending::Home(side))) => match (is_bot, side == self.player) {
                (false, _) => format!("{side} is home, and wins by {}.", margin()),
                (_, true) => format!("You are home, and win by {}.", margin()),
                (_, false) => format!("The bot is home, and wins by {}.", margin()),
            },
        })
    }

    /// Takes a move, or the result that skips the walk. There is one try at that.
    pub fn answer(&mut self, answer: Answer) -> Result<(), Objection> {
        let named = match answer {
            Answer::Move(mv) => return self.play(mv),
            _ if !self.may_skip_walk() => {
                return Err(Objection::new("The result cannot be named now. Play a move."));
            }
            Answer::Verdict(named) => named,
            _ => return Err(Objection::new("Give the winner and the margin.")),
        };
        let race = Analysis::of_race(&self.game.position());
        if !agree(named, race.projected.finish()) {
            self.must_walk = true;
            let has_walls = self.game.position().walls_left() > 0;
            let it = if has_walls { "With no more walls it" } else { "It" };
            return Err(Objection(format!("{it} is not {}. Walk it out, and see.", named.short())));
        }
        for mv in race.line {
            self.game.play(mv).expect("a race's line is legal with any hands");
        }
        (self.knowledge, self.remark) = (race.known, None);
        self.answer.get_or_insert(Answer::Play { moves: self.game.moves().to_vec(), held: true });
        Ok(())
    }

    /// Whether only walking is left for the leader of the count, against a side without walls.
    /// A winner's walls could still widen the margin, which is for the player alone to forgo.
    pub fn may_skip_walk(&self) -> bool {
        let position = self.game.position();
        let is_open = !(self.is_over() || self.is_waiting() || self.must_walk || self.has_erred());
        let walks = |walker: Side| {
            position.steps_home(walker) > 1
                && position.walls_in_hand(walker.other()) == 0
                && (walker == self.player || position.walls_left() == 0)
                && is_a_walk(&position, walker, &mut Solver::new(Limits::default())) == Ok(true)
        };
        is_open
            && self.game.moves().len() >= 2
            && Count::of(&position).finish().winner().is_some_and(walks)
    }

    /// Makes the player's move, and sets the opponent thinking.
    pub fn play(&mut self, mv: Move) -> Result<(), Objection> {
        if self.is_waiting() {
            return Err(Objection::new("wait for the reply to your last move"));
        } else if self.is_over() {
            return Err(Objection::new("The game is over. Type undo or skip."));
        }
        self.game.play(mv).map_err(Objection::new)?;
        self.remark = None;
        self.think();
        Ok(())
    }

    pub fn resign(&mut self) {
        if !self.is_over() {
            (self.stop, self.thinking) = (Some(Stop::Resigned), None);
        }
    }

    /// The game without the player's last move and the reply to it.
    pub fn undone(&self) -> Game {
        let plies = self.game.moves().len();
        let last = (0..plies).rev().find(|&ply| self.game.mover_at(ply) == self.player);
        self.game.up_to(last.unwrap_or(plies))
    }

    pub fn undo(&mut self) {
        (self.game, self.knowledge) = (self.undone(), Knowledge::NOTHING);
        (self.stop, self.remark, self.thinking) = (None, None, None);
        self.think();
    }

    fn think(&mut self) {
        // The solver has the last move of a game to mark.
        let has_work = !self.is_over() || matches!(self.opponent, Opponent::Solver(_));
        if has_work && self.game.position().mover() != self.player {
            let (game, engine, opponent) = (self.game.clone(), self.engine.clone(), self.opponent);
            self.thinking = Some(self.jobs.spawn(move |cancel| {
                opponent.reply(&mut engine.lock().expect("no reply panics"), &game, cancel)
            }));
        }
    }

    /// Takes the opponent's reply, if it has come.
    pub fn update(&mut self) {
        Job::finish(&mut self.thinking).and_then(|reply| self.take(reply));
    }

    /// Waits for the opponent's reply, if one is coming, and returns its move.
    pub fn wait(&mut self) -> Option<Move> {
        let reply = self.thinking.take()?.wait()?;
        self.take(reply)
    }

    fn take(&mut self, reply: Result<Reply, Unsolved>) -> Option<Move> {
        let Ok(Reply { mv, marked }) = reply else {
            self.undo();
            let text = "The solver could not answer that in time, so it is taken back.".to_owned();
            self.remark = Some(Remark { is_mistake: false, text });
            return None;
        };
        let played = self.game.moves().to_vec();
        mv.inspect(|&mv| self.game.play(mv).expect("the opponent's move is legal"));
        marked.into_iter().for_each(|marked| self.note(marked, played.clone()));
        mv
    }

    /// `played` ends with the player's move that is marked.
    fn note(
        &mut self,
        Marked { knowledge: [before, after], judgement, leaves_a_walk }: Marked,
        played: Vec<Move>,
    ) {
        let last = played[played.len() - 1];
        let holds = self.opponent == Opponent::Solver(Goal::ReachAWalk)
            && after.winner() == Some(self.player);
        self.remark = match judgement {
            Judgement::Sound | Judgement::Concession(_) if holds => {
                Some(Remark { is_mistake: false, text: format!("{last} holds.") })
            }
            _ => remark(last, judgement, after),
        };
        (self.knowledge, self.stop) = (after, leaves_a_walk.then_some(Stop::OnlyWalking));
        let had_win = before.outcome(self.player) == Some(Outcome::Win);
        if had_win && self.ending() == Some(Ending::Repetition) {
            let text = "That lets the win go: a side that is winning has to make progress.";
            (self.remark, self.stop) = (Some(Remark { is_mistake: true, text: text.into() }), None);
        }
        if self.has_erred() {
            self.answer.get_or_insert(Answer::Play { moves: played, held: false });
        } else if self.is_over() {
            let moves = self.game.moves().to_vec();
            self.answer.get_or_insert(Answer::Play { moves, held: true });
        }
    }
}

fn remark(played: Move, judgement: Judgement, after: Knowledge) -> Option<Remark> {
    let now = after.short();
    let is_mistake = matches!(judgement, Judgement::Mistake(_));
    let text = match judgement {
        Judgement::Sound => return None,
        Judgement::Concession(plies) => {
            format!("{played} gives away {}: now it is {now}.", counted(plies, "ply"))
        }
        Judgement::Mistake(mistake) => format!(
            "{played} is a mistake: now it is {now}. {} would have kept the {}.",
            some_moves(&mistake.holding),
            mistake.had
        ),
    };
    Some(Remark { is_mistake, text })
}
