//! A puzzle's question and its answer in words, for where nobody marks them.

use super::marking::wall_answer;
use crate::analysis::ledger::turns_in_words;
use crate::analysis::line::numbered;
use crate::game::{Move, Side};
use crate::puzzle::solved::Solved;
use crate::puzzle::{Puzzle, Question};
use crate::solver::Outcome;
use crate::text::some_moves;

/// For a sheet that asks for moves, or names a wall.
pub(crate) fn notation<'a>(mut puzzles: impl Iterator<Item = &'a Puzzle>) -> Option<&'static str> {
    puzzles.any(|it| it.question.ask().is_played() || it.question.wall().is_some()).then_some(
        "Write a pawn move as its square, e4. A wall is the square at its lower left, and h or v: \
         e3h lies above e3 and f3, and e3v to the right of e3 and e4.",
    )
}

/// Worded without the solver, so that it cannot hint at the answer.
pub(crate) fn question(puzzle: &Puzzle) -> String {
    let mover = puzzle.position.mover();
    let question = match puzzle.question {
        Question::Verdict if !puzzle.has_margin() => "Who wins?",
        Question::Verdict => "Who wins, and by how much?",
        Question::Steps => "How many steps is each pawn from home?",
        Question::Projected => "If nobody places another wall, who wins, and by how much?",
        Question::Wall(wall) => {
            &format!("How many turns does {wall} gain or cost, and does {mover} lead after it?")
        }
        Question::Move => "Find the move.",
        Question::Play => "Play it out.",
        Question::Sequence => "Find each move, until only walking is left.",
    };
    format!("{mover} to move. {question}")
}

/// Enough to mark an answer by. `None` stands for a puzzle that was not solved.
pub(crate) fn answer(solved: Option<&Solved>) -> String {
    let Some(solved @ Solved { puzzle, analysis, holding, .. }) = solved else {
        return "Not solved.".to_owned();
    };
    let (position, known, mover) = (&puzzle.position, analysis.known, puzzle.position.mover());
    match (puzzle.question, first_move(solved)) {
        (Question::Steps, _) => {
            let [white, black] = Side::BOTH.map(|side| position.steps_home(side));
            format!("White {white}, Black {black}.")
        }
        (Question::Wall(wall), _) => {
            let (turns, leads) = wall_answer(position, wall);
            let leads = if leads { "leads" } else { "does not lead" };
            format!("{wall} {}. {mover} {leads} after it.", turns_in_words(turns))
        }
        (Question::Projected, _) => format!("{known} if no wall goes down."),
        (Question::Move, _) if analysis.outcome(mover) >= Outcome::Draw => {
            let open = if holding.undecided.is_empty() { "" } else { ", and perhaps others" };
            let moves = some_moves(&holding.moves);
            format!("{moves}{open}. With best play it is {}.", known.short())
        }
        (Question::Verdict, _) | (Question::Move | Question::Play | Question::Sequence, None) => {
            format!("{known}.")
        }
        (Question::Move | Question::Play | Question::Sequence, Some(mv)) => {
            format!("{known}. One way to start is {}.", numbered(position, &[mv]))
        }
    }
}

/// The line of best play, where the question is about one.
pub(crate) fn line(Solved { puzzle, analysis, .. }: &Solved) -> Option<String> {
    let is_about_it = puzzle.question.ask().asks_who_wins() || puzzle.question.ask().is_played();
    // It goes for the margin.
    (is_about_it && puzzle.has_margin()).then(|| numbered(&analysis.position, &analysis.line))
}

/// A right move, where one is asked for.
pub(crate) fn first_move(Solved { puzzle, analysis, .. }: &Solved) -> Option<Move> {
    analysis.line.first().copied().filter(|_| puzzle.question.ask().is_played())
}
