//! What the player is told about an attempt, above the explanation.

use itertools::Itertools;

use super::marking::wall_answer;
use super::{Answer, Attempt, Exercise, Mark, Progress, diagnosis};
use crate::analysis::ledger::turns_in_words;
use crate::game::{Move, Side};
use crate::puzzle::{Ask, Played, Puzzle, Question};
use crate::solver::{Knowledge, Outcome};
use crate::text::{counted, listed, some_moves, spaced};

/// All its texts are ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Feedback {
    pub mark: Mark,
    /// The true answer: "Black wins by 1".
    pub truth: String,
    /// The player's answer and the slip behind it, as sentences. Empty if there is nothing to add.
    pub comment: String,
    /// How far the rating moved, if the attempt counted toward it.
    pub rating_change: Option<i32>,
    /// The motifs by name: "Jump, Detour". May be empty.
    pub motifs: String,
    /// "back in review tomorrow", if the puzzle is in the mistake book.
    pub review: Option<String>,
}

impl Feedback {
    /// `progress` has the attempt in it already.
    pub(super) fn new(
        exercise: &Exercise,
        attempt: &Attempt,
        rated_from: Option<i32>,
        progress: &Progress,
    ) -> Feedback {
        let today = attempt.day();
        let review = progress.book().get(attempt.id).map(|missed| {
            let fixed = if missed.fixed { "fixed, and " } else { "" };
            format!("{fixed}back in review {}", missed.due(today).seen_from(today))
        });
        let mut motifs = attempt.motifs.iter().map(|motif| motif.name()).join(", ");
        if let Some(chosen) = attempt.chosen.filter(|_| attempt.is_look_alike()) {
            motifs += &format!(" (a look-alike: no {})", chosen.name().to_lowercase());
        }
        let is_hinted = attempt.hint && attempt.mark.is_right();
        let hinted = is_hinted.then(|| "With a hint, it does not count as solved yet.".to_owned());
        Feedback {
            mark: attempt.mark,
            truth: truth(exercise.puzzle(), attempt.known, &exercise.right_moves),
            comment: spaced(
                Some(attempt.comment()).filter(|it| !it.is_empty()).into_iter().chain(hinted),
            ),
            rating_change: rated_from.map(|before| progress.rating() - before),
            motifs,
            review,
        }
    }
}

/// The true answer as a headline. `right_moves` are the moves that answer a `move` question.
fn truth(puzzle: &Puzzle, verdict: Knowledge, right_moves: &[Move]) -> String {
    let (position, mover) = (puzzle.position, puzzle.position.mover());
    let verdict = if puzzle.has_margin() { verdict } else { verdict.without_margin() };
    match (puzzle.question, Outcome::of(verdict.winner(), mover)) {
        _ if let Some(Played { mv, is_proved: false }) = puzzle.played => match right_moves {
            [best, ..] => format!("{best} is probably best, and better than {mv}"),
            [] => format!("there is probably a better move than {mv}"),
        },
        (Question::Projected, _) => format!("{verdict} if no wall goes down"),
        (Question::Steps, _) => {
            let steps = |side| format!("{side} {}", counted(position.steps_home(side), "step"));
            listed(Side::BOTH.map(steps), "and")
        }
        (Question::Wall(wall), _) => {
            let (turns, leads) = wall_answer(&position, wall);
            let leads = if leads { "leads" } else { "does not lead" };
            format!("{wall} {}; {mover} {leads} after it", turns_in_words(turns))
        }
        (Question::Move, Outcome::Win) if !right_moves.is_empty() => {
            format!("{mover} wins with {}", some_moves(right_moves))
        }
        (Question::Move, Outcome::Draw) if !right_moves.is_empty() => {
            format!("{mover} draws with {}", some_moves(right_moves))
        }
        (Question::Move, _) if !right_moves.is_empty() => {
            format!("{verdict}, and {mover} does best with {}", some_moves(right_moves))
        }
        (Question::Move | Question::Play | Question::Sequence, _) => {
            format!("{verdict} with best play")
        }
        (Question::Verdict, _) => verdict.to_string(),
    }
}

impl Attempt {
    /// The mark, or "Hinted" for a right answer that needed a hint.
    pub fn result(&self) -> &'static str {
        if self.mark.is_right() && self.hint { "Hinted" } else { self.mark.name() }
    }

    /// The true answer, as far as the entry tells it.
    pub fn truth(&self) -> Option<String> {
        Some(truth(&self.puzzle()?, self.known, &[]))
    }

    /// What the player said and which slip it was, as sentences.
    pub fn comment(&self) -> String {
        let said = match (&self.answer, self.mark) {
            (None, _) => None,
            (Some(Answer::Verdict(given)), Mark::Right)
                if self.known.verdict().map(|it| it.finish()) != Some(*given) =>
            {
                Some(format!(
                    "You said {}, and the exact margin is not marked here.",
                    given.short()
                ))
            }
            (Some(Answer::Verdict(given)), Mark::Half) => {
                Some(format!("You said {}: the right winner.", given.short()))
            }
            (Some(Answer::Play { .. }), Mark::Right) if self.ask == Ask::Sequence => {
                Some("You found every move.".to_owned())
            }
            (Some(Answer::Play { .. }), Mark::Right) => {
                Some("You played it out without a mistake.".to_owned())
            }
            (Some(Answer::Move(mv)), _) if self.played.is_some() => {
                Some(format!("Your first try was {mv}."))
            }
            (Some(played @ (Answer::Move(_) | Answer::Play { .. })), _) => {
                Some(format!("You played {played}."))
            }
            (Some(_), Mark::Right) => None,
            (Some(answer), _) => Some(format!("You said {answer}.")),
        };
        spaced(said.into_iter().chain(diagnosis::in_words(self)))
    }

    /// The mark and the question on one line, for a list of misses.
    pub fn summary(&self) -> String {
        let mark = self.result();
        match (&self.answer, self.ask) {
            (Some(answer), _) if self.mark.is_right() => format!("{mark}: {answer}"),
            (Some(answer), Ask::Verdict | Ask::Projected) => {
                format!("{mark}: you said {answer}, and it is {}", self.known.short())
            }
            (None, Ask::Verdict | Ask::Projected) => {
                format!("{mark}: it is {}", self.known.short())
            }
            (Some(answer), Ask::Move | Ask::Play | Ask::Sequence) => {
                format!("{mark}: you played {answer}")
            }
            (Some(answer), Ask::Steps | Ask::Wall) => format!("{mark}: you said {answer}"),
            (None, ask) => format!("{mark}: a {ask} question"),
        }
    }
}
