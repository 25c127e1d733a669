//! Playing a position out against the solver: a `play` question, or the player's own idea.

use super::Answer;
use super::exercise::patient_solver;
use crate::game::{IllegalMove, Move, Position, Side};
use crate::solver::{Cancel, Solver, Unsolved, Verdict};
use crate::text::{counted, some_moves};

/// How a game against the solver ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Home(Side),
    Repetition,
}

/// What there is to say about the player's last move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    /// The move gave up a win or a draw. A tempo given away is no mistake.
    pub is_mistake: bool,
    pub text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Playout {
    start: Position,
    player: Side,
    moves: Vec<Move>,
    /// The solver has yet to judge the player's last move, or to make its own.
    waiting: bool,
    remark: Option<Remark>,
    verdict: Option<Verdict>,
    /// Settled by the first mistake or the first ending. Undo does not take it back.
    answer: Option<Answer>,
}

/// The solver's turn, to be run off the drawing thread.
#[derive(Clone, Debug)]
pub(crate) struct ReplyJob {
    start: Position,
    moves: Vec<Move>,
}

#[derive(Clone, Debug)]
pub(crate) struct Reply {
    to: ReplyJob,
    found: Result<Found, Unsolved>,
}

#[derive(Clone, Debug)]
struct Found {
    /// The verdict before the player's move, which a repetition is judged against.
    before: Verdict,
    after: Verdict,
    remark: Option<Remark>,
    mv: Option<Move>,
}

impl Playout {
    /// The player has the side to move.
    pub fn new(start: Position) -> Playout {
        let (remark, verdict, answer) = (None, None, None);
        let (player, moves) = (start.mover(), Vec::new());
        Playout { start, player, moves, waiting: false, remark, verdict, answer }
    }

    pub fn start(&self) -> Position {
        self.start
    }

    pub fn player(&self) -> Side {
        self.player
    }

    /// Both sides' moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn position(&self) -> Position {
        self.moves.iter().fold(self.start, |position, &mv| position.after(mv))
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting
    }

    pub fn remark(&self) -> Option<&Remark> {
        self.remark.as_ref()
    }

    /// The verdict after the last move that was judged. It gives a `play` question away.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub fn ending(&self) -> Option<Ending> {
        ending(self.start, &self.moves).filter(|_| !self.waiting)
    }

    /// The ending as a sentence.
    pub fn result(&self) -> Option<String> {
        Some(match (self.ending()?, self.verdict) {
            (Ending::Repetition, _) => "The position has come round again: a draw.".to_owned(),
            (Ending::Home(side), Some(verdict)) => {
                format!("{side} is home, and wins by {}.", verdict.margin())
            }
            (Ending::Home(side), None) => format!("{side} is home."),
        })
    }

    /// What to hand to the session for a `play` question, as soon as there is something.
    pub fn answer(&self) -> Option<Answer> {
        self.answer.clone()
    }

    /// Makes the player's move. There is no job while the solver is busy or the game is drawn.
    pub fn play(&mut self, mv: Move) -> Result<Option<ReplyJob>, IllegalMove> {
        if self.waiting || self.ending() == Some(Ending::Repetition) {
            return Ok(None);
        }
        self.position().play(mv)?;
        self.moves.push(mv);
        (self.waiting, self.remark) = (true, None);
        Ok(Some(ReplyJob { start: self.start, moves: self.moves.clone() }))
    }

    /// Takes the solver's reply. One to a move that has been undone is ignored.
    pub fn deliver(&mut self, reply: Reply) {
        if !self.waiting || reply.to.start != self.start || reply.to.moves != self.moves {
            return;
        }
        self.waiting = false;
        let Ok(Found { before, after, remark, mv }) = reply.found else {
            self.undo();
            let text = "The solver could not answer that in time, so it is taken back.".to_owned();
            self.remark = Some(Remark { is_mistake: false, text });
            return;
        };
        let played = self.moves.clone();
        self.moves.extend(mv);
        (self.verdict, self.remark) = (Some(after), remark);
        if self.ending() == Some(Ending::Repetition) && before.outcome(self.player) > 0 {
            let text = "That lets the win go: a side that is winning has to make progress.";
            self.remark = Some(Remark { is_mistake: true, text: text.to_owned() });
        }
        if self.remark.as_ref().is_some_and(|remark| remark.is_mistake) {
            self.answer.get_or_insert(Answer::Play { moves: played, held: false });
        } else if self.ending().is_some() {
            self.answer.get_or_insert(Answer::Play { moves: self.moves.clone(), held: true });
        }
    }

    /// Takes back the player's last move and the reply to it. False if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(last) = self.moves.len().checked_sub(1) else { return false };
        self.moves.truncate(last - last % 2);
        (self.waiting, self.remark, self.verdict) = (false, None, None);
        true
    }
}

fn ending(start: Position, moves: &[Move]) -> Option<Ending> {
    let positions = start.along(moves);
    let (last, earlier) = positions.split_last()?;
    last.winner().map(Ending::Home).or(earlier.contains(last).then_some(Ending::Repetition))
}

impl ReplyJob {
    pub fn run(self, cancel: &Cancel) -> Reply {
        Reply { found: self.find(&mut patient_solver(cancel)), to: self }
    }

    fn find(&self, solver: &mut Solver) -> Result<Found, Unsolved> {
        let positions = self.start.along(&self.moves);
        let last = self.moves.len() - 1;
        let (from, played, to) = (positions[last], self.moves[last], positions[last + 1]);
        let (before, after) = (solver.verdict(&from)?, solver.verdict(&to)?);
        let player = from.mover();
        let remark = if to.winner().is_some() || before == after {
            None
        } else if after.outcome(player) < before.outcome(player) {
            let kept = if before.outcome(player) > 0 { "win" } else { "draw" };
            let holding = some_moves(&solver.holding_moves(&from)?);
            let now = after.short();
            let text = format!(
                "{played} is a mistake: now it is {now}. {holding} would have kept the {kept}."
            );
            Some(Remark { is_mistake: true, text })
        } else {
            let plies = counted(before.score(player) - after.score(player), "ply");
            let text = format!("{played} gives away {plies}: now it is {}.", after.short());
            Some(Remark { is_mistake: false, text })
        };
        let goes_on = ending(self.start, &self.moves).is_none();
        let mv = if goes_on { solver.perfect_move(&to)? } else { None };
        Ok(Found { before, after, remark, mv })
    }
}

#[cfg(test)]
mod tests;
