//! Playing a position out against the solver: a `play` question, a sequence, or the player's own idea.

use std::sync::{Arc, Mutex};

use super::opponent::{Opponent, Reply};
use super::{Answer, Objection, Playing};
use crate::analysis::judge::Judgement;
use crate::game::{Ending, Game, Move, Position, Side};
use crate::jobs::{Job, Jobs};
use crate::solver::{Knowledge, Outcome, Unsolved, projected};
use crate::text::{counted, some_moves};

/// What there is to say about the player's last move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    /// The move gave up a win or a draw. A tempo given away is no mistake.
    pub is_mistake: bool,
    pub text: String,
}

pub(crate) struct Playout {
    pub game: Game,
    pub remark: Option<Remark>,
    /// Of the position after the last move that was judged. It gives a `play` question away.
    pub knowledge: Knowledge,
    /// Settled by the first mistake or the first ending. Undo does not take it back.
    pub(super) answer: Option<Answer>,
    must_walk: bool,
    /// A sequence is about the winner alone, and ends once it has come to a walk.
    is_sequence: bool,
    is_a_walk: bool,
    jobs: Jobs,
    opponent: Arc<Mutex<Opponent>>,
    thinking: Option<Job<Result<Reply, Unsolved>>>,
}

impl Playout {
    /// The player has the side to move.
    pub fn new(start: Position, jobs: &Jobs) -> Playout {
        Playout {
            game: Game::new(start),
            remark: None,
            knowledge: Knowledge::NOTHING,
            answer: None,
            must_walk: false,
            is_sequence: false,
            is_a_walk: false,
            jobs: jobs.clone(),
            opponent: Arc::new(Mutex::new(Opponent::new())),
            thinking: None,
        }
    }

    pub fn sequence(start: Position, jobs: &Jobs) -> Playout {
        Playout { is_sequence: true, must_walk: true, ..Playout::new(start, jobs) }
    }

    pub fn has_erred(&self) -> bool {
        self.remark.as_ref().is_some_and(|remark| remark.is_mistake)
    }

    fn ending(&self) -> Option<Ending> {
        self.game.ending().filter(|_| !self.is_waiting())
    }

    /// The ending as a sentence.
    pub fn result(&self) -> Option<String> {
        if self.is_a_walk {
            return Some(format!("From here {} wins by walking.", self.player()));
        }
        Some(match (self.ending()?, self.knowledge.verdict()) {
            (Ending::Repetition, _) => "The position has come round again: a draw.".to_owned(),
            (Ending::Home(side), Some(verdict)) => {
                format!("{side} is home, and wins by {}.", verdict.margin())
            }
            (Ending::Home(side), None) => format!("{side} is home."),
        })
    }

    /// Takes the opponent's reply, if it has come.
    pub fn update(&mut self) {
        Job::finish(&mut self.thinking).into_iter().for_each(|reply| self.take(reply));
    }

    /// Waits for the opponent's reply, if one is coming.
    pub fn wait(&mut self) {
        let reply = self.thinking.take().and_then(|mut job| job.wait());
        reply.into_iter().for_each(|reply| self.take(reply));
    }

    fn take(&mut self, reply: Result<Reply, Unsolved>) {
        let Ok(Reply { knowledge: [before, after], judgement, mv, leaves_a_walk }) = reply else {
            self.undo();
            let text = "The solver could not answer that in time, so it is taken back.".to_owned();
            self.remark = Some(Remark { is_mistake: false, text });
            return;
        };
        let played = self.game.moves().to_vec();
        let last = played[played.len() - 1];
        self.remark = match judgement {
            Judgement::Sound | Judgement::Concession(_)
                if self.is_sequence && after.winner() == Some(self.player()) =>
            {
                Some(Remark { is_mistake: false, text: format!("{last} holds.") })
            }
            _ => remark(last, judgement, after),
        };
        (self.knowledge, self.is_a_walk) = (after, leaves_a_walk);
        mv.into_iter().for_each(|mv| self.game.play(mv).expect("the opponent's move is legal"));
        let had_win = before.outcome(self.player()) == Some(Outcome::Win);
        if had_win && self.ending() == Some(Ending::Repetition) {
            let text = "That lets the win go: a side that is winning has to make progress.";
            self.remark = Some(Remark { is_mistake: true, text: text.to_owned() });
            self.is_a_walk = false;
        }
        if self.has_erred() {
            self.answer.get_or_insert(Answer::Play { moves: played, held: false });
        } else if self.is_over() {
            let moves = self.game.moves().to_vec();
            self.answer.get_or_insert(Answer::Play { moves, held: true });
        }
    }
}

impl Playing for Playout {
    fn game(&self) -> &Game {
        &self.game
    }

    fn player(&self) -> Side {
        self.game.start().mover()
    }

    fn is_over(&self) -> bool {
        self.is_a_walk || self.ending().is_some()
    }

    fn is_waiting(&self) -> bool {
        self.thinking.is_some()
    }

    fn play(&mut self, mv: Move) -> Result<(), Objection> {
        if self.is_waiting() {
            return Err(Objection::new("wait for the reply to your last move"));
        } else if self.ending() == Some(Ending::Repetition) {
            return Err(Objection::new("The game is drawn. Type undo or skip."));
        } else if self.is_a_walk {
            return Err(Objection::new("The sequence is over."));
        }
        self.game.play(mv).map_err(Objection::new)?;
        let (game, opponent, is_sequence) =
            (self.game.clone(), self.opponent.clone(), self.is_sequence);
        self.remark = None;
        self.thinking = Some(self.jobs.spawn(move |cancel| {
            opponent.lock().expect("no reply panics").reply(&game, is_sequence, cancel)
        }));
        Ok(())
    }

    fn undo(&mut self) {
        (self.game, self.is_a_walk) = (self.undone(), false);
        (self.thinking, self.remark, self.knowledge) = (None, None, Knowledge::NOTHING);
    }

    fn must_walk(&self) -> bool {
        // After a mistake, the move is there to be taken back.
        self.must_walk || self.has_erred()
    }

    fn skip_walk(&mut self, walked: Option<Game>) {
        let Some(game) = walked else { return self.must_walk = true };
        (self.knowledge, self.remark) = (Knowledge::Exact(projected(&game.position())), None);
        self.answer.get_or_insert(Answer::Play { moves: game.moves().to_vec(), held: true });
        self.game = game;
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

#[cfg(test)]
mod tests;
