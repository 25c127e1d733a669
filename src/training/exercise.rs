//! A puzzle that is ready to be asked: solved, explained, and with its origin.

use super::log_entry::Mode;
use crate::analysis::Analysis;
use crate::analysis::explain::Explanation;
use crate::analysis::motif::Motif;
use crate::game::{Move, Position};
use crate::jobs::Cancel;
use crate::puzzle::pack::check::REACH;
use crate::puzzle::solved::Solved;
use crate::puzzle::{Ask, Played, Puzzle, Question};
use crate::solver::{Limits, Outcome, Solver, Unsolved};
use crate::text::{one_line, printable};

/// The limits of a question that the player is waiting for.
pub(super) fn patience(cancel: &Cancel) -> Limits {
    Limits::default().time(REACH).on_every_core().cancel(cancel.clone())
}

/// Why a puzzle is being asked, and where it is from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Origin {
    pub mode: Mode,
    /// The name of its pack, or `generated`, `game` or `sparring`.
    pub source: String,
    /// See [`Attempt::told`](super::Attempt::told).
    pub told: bool,
    pub chosen: Option<Motif>,
}

impl Origin {
    /// Of a puzzle that comes unannounced.
    pub fn new(mode: Mode, source: &str) -> Origin {
        Origin { mode, source: source.to_owned(), told: false, chosen: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Exercise {
    pub solved: Solved,
    pub explanation: Explanation,
    /// The moves that answer a `move` question: those that hold, or in a lost race the best.
    pub(super) right_moves: Vec<Move>,
    pub(super) origin: Origin,
}

impl Exercise {
    pub(super) fn new(
        solved: Solved,
        origin: Origin,
        solver: &mut Solver,
    ) -> Result<Exercise, Unsolved> {
        let Solved { puzzle, analysis, holding, .. } = &solved;
        let explanation = puzzle.explain(analysis.clone(), solver);
        let right_moves = match (puzzle.question, analysis.outcome(puzzle.position.mover())) {
            (Question::Move, Outcome::Loss) => solver.best_moves(&puzzle.position)?,
            (Question::Move, _) => holding.moves.clone(),
            _ => Vec::new(),
        };
        Ok(Exercise { solved, explanation, right_moves, origin })
    }

    /// Its texts are the author's, and need `text::printable`.
    pub fn puzzle(&self) -> &Puzzle {
        &self.solved.puzzle
    }

    pub fn position(&self) -> Position {
        self.solved.puzzle.position
    }

    pub fn ask(&self) -> Ask {
        self.solved.puzzle.question.ask()
    }

    /// Whether the margin goes unmarked, because it would not be fair to ask.
    pub fn is_winner_only(&self) -> bool {
        self.ask() == Ask::Verdict && (self.solved.unfair.is_some() || !self.puzzle().has_margin())
    }

    pub(super) fn is_lost(&self) -> bool {
        self.solved.analysis.outcome(self.position().mover()) == Outcome::Loss
    }

    /// The question, in words that do not hint at the answer.
    pub fn prompt(&self) -> String {
        let mover = self.position().mover();
        match self.puzzle().question {
            Question::Verdict if self.is_winner_only() => {
                "Who wins? Only the winner is marked here.".to_owned()
            }
            Question::Verdict => "Who wins, and by how much?".to_owned(),
            Question::Steps => "How many steps is each pawn from home?".to_owned(),
            Question::Projected => {
                "If nobody places another wall, who wins, and by how much?".to_owned()
            }
            Question::Wall(wall) => format!(
                "How many turns does {wall} gain or cost {mover}? Does {mover} lead after it, \
                 if no other wall goes down?"
            ),
            Question::Move if let Some(Played { mv, is_proved }) = self.puzzle().played => {
                let basis =
                    if is_proved { "" } else { " This rests on an estimate, and is not rated." };
                format!("You played {mv}. Find better.{basis}")
            }
            Question::Move => format!("Find a move for {mover} to {}.", self.aim()),
            Question::Sequence if self.solved.analysis.outcome(mover) == Outcome::Win => {
                format!("Win as {mover}: find each move, until only walking is left.")
            }
            Question::Play | Question::Sequence => {
                format!("Play it out as {mover}, and {}.", self.aim())
            }
        }
    }

    fn aim(&self) -> &'static str {
        match self.solved.analysis.outcome(self.position().mover()) {
            Outcome::Win => "win",
            Outcome::Draw => "hold the draw",
            Outcome::Loss => "lose by as little as you can",
        }
    }

    /// What sets this puzzle apart from the run of the session, to be shown with the question.
    pub fn label(&self) -> Option<&'static str> {
        match self.origin.mode {
            Mode::FollowUp => Some("A fresh puzzle, or a look-alike"),
            _ if self.origin.chosen.is_some() => Some("The motif, or a look-alike"),
            Mode::Review => Some("Review"),
            Mode::Retry => Some("Retry"),
            Mode::Check => Some("Count check"),
            _ => None,
        }
    }

    /// The title, if it may be shown before the answer: in a pack or from a game, but not in a mix.
    pub fn title(&self) -> Option<String> {
        let is_mixed = matches!(self.origin.mode, Mode::Train | Mode::Today);
        self.puzzle().title().filter(|_| !is_mixed).map(one_line)
    }

    /// The author's words beside the question.
    pub fn description(&self) -> Option<String> {
        self.puzzle().credits.description.as_deref().map(printable)
    }

    /// The author's note, for after the answer.
    pub fn note(&self) -> Option<String> {
        self.puzzle().note.as_deref().map(printable)
    }

    pub(super) fn hint(&self) -> String {
        self.puzzle().hint.as_deref().map_or_else(|| self.explanation.hint.clone(), printable)
    }

    /// See [`playground`].
    pub fn playground(&self) -> Position {
        let Analysis { position, line, .. } = &self.explanation.analysis;
        playground(self.puzzle().question, position, line, 0)
    }
}

/// The position to try an idea from, `plies` into a line. Where the question is about the projected
/// race the hands are empty, once a marked wall has gone down.
pub(crate) fn playground(
    question: Question,
    start: &Position,
    line: &[Move],
    plies: usize,
) -> Position {
    let plies = plies.max(usize::from(question.wall().is_some())).min(line.len());
    let along = start.along(&line[..plies]).into_iter();
    let position = along.rev().find(|it| it.winner().is_none()).unwrap_or(*start);
    if question.ask().is_about_projected_race() { position.with_empty_hands() } else { position }
}
