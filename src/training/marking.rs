//! Whether an answer is right.

use super::{Answer, Exercise, Mark, Objection};
use crate::analysis::ledger::Ledger;
use crate::game::{Move, Position, Side, Wall};
use crate::puzzle::Question;
use crate::solver::{self, Finish};

/// From this margin up, nobody needs the exact figure.
const AMPLE_MARGIN: u8 = 9;

/// Whether two finishes are the same for all that a player needs.
pub(super) fn agree(one: Finish, other: Finish) -> bool {
    let rough = |finish: Finish| (finish.winner(), finish.margin().min(AMPLE_MARGIN));
    rough(one) == rough(other)
}

/// The turns that a legal wall gains, and whether the mover wins the projected race after it.
pub(super) fn wall_answer(position: &Position, wall: Wall) -> (i16, bool) {
    let race = solver::projected(&position.after(Move::Wall(wall)));
    (Ledger::of(position, wall).turns(), race.winner() == Some(position.mover()))
}

pub(super) fn mark(exercise: &Exercise, answer: &Answer) -> Result<Mark, Objection> {
    let (position, truth) = (exercise.position(), exercise.solved.analysis.known);
    let agrees = |given| truth.verdict().is_some_and(|verdict| agree(given, verdict.finish()));
    Ok(match (exercise.puzzle().question, answer) {
        (Question::Verdict | Question::Projected, &Answer::Verdict(given)) => {
            let has_winner = given.winner() == truth.winner();
            let has_margin = exercise.is_winner_only() || agrees(given);
            Mark::of_parts(has_winner, has_winner && has_margin)
        }
        (Question::Verdict, &Answer::Winner(side)) if exercise.is_winner_only() => {
            Mark::of_whole(truth.winner() == Some(side))
        }
        (Question::Verdict | Question::Projected, Answer::Winner(side)) => {
            return Err(Objection(format!("{side} by how much? Give the margin too.")));
        }
        (Question::Steps, Answer::Steps(given)) => {
            let is_right = |side| given[side] == position.steps_home(side);
            Mark::of_parts(is_right(Side::White), is_right(Side::Black))
        }
        (Question::Wall(wall), &Answer::Wall { turns, leads }) => {
            let truth = wall_answer(&position, wall);
            Mark::of_parts(turns == truth.0, leads == truth.1)
        }
        (Question::Move, &Answer::Move(mv)) => {
            position.play(mv).map_err(Objection::new)?;
            if exercise.solved.holding.undecided.contains(&mv) {
                let cause = "so it is not marked. Another move is proved to hold";
                return Err(Objection(format!(
                    "The solver cannot tell whether {mv} holds, {cause}."
                )));
            }
            Mark::of_whole(exercise.right_moves.contains(&mv))
        }
        // No move is a mistake there, so the margin at the end is all there is to mark.
        (Question::Play | Question::Sequence, Answer::Play { moves, .. }) if exercise.is_lost() => {
            let end = position.after_all(moves);
            // An opponent that could not find the margin may have let the player off with less.
            let (mover, got) = (position.mover(), solver::projected(&end));
            let is_better =
                truth.verdict().is_some_and(|best| got.score(mover) > best.score(mover));
            Mark::of_whole(agrees(got.finish()) || is_better)
        }
        (Question::Play | Question::Sequence, &Answer::Play { held, .. }) => Mark::of_whole(held),
        (
            Question::Verdict
            | Question::Projected
            | Question::Steps
            | Question::Wall(_)
            | Question::Move
            | Question::Play
            | Question::Sequence,
            _,
        ) => return Err(Objection::new(Answer::form(exercise.ask()))),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::training::testing::{GAP, exercise};

    fn marks<const N: usize>(position: &str, question: Question, answers: [&str; N]) -> [Mark; N] {
        let exercise = exercise(position, question);
        answers.map(|text| mark(&exercise, &Answer::read(question.ask(), text).unwrap()).unwrap())
    }

    use Mark::{Half, Right, Wrong};

    #[test]
    fn the_right_winner_with_the_wrong_margin_is_half_right() {
        assert_eq!(
            marks(GAP, Question::Verdict, ["b1", "b3", "w1", "d"]),
            [Right, Half, Wrong, Wrong]
        );
    }

    #[test]
    fn from_nine_up_any_large_margin_is_right() {
        let by_eleven = "/ / a8 i7 / 0 0 / 1";
        assert_eq!(
            marks(by_eleven, Question::Verdict, ["w9", "w11", "w99", "w7", "b11"]),
            [Right, Right, Right, Half, Wrong]
        );
        assert_eq!(marks("/ / a8 i5 / 0 0 / 1", Question::Verdict, ["w7", "w9"]), [Right, Half]);
    }

    #[test]
    fn a_padded_margin_goes_unmarked() {
        let padded = "f1h1 / / e8 e2 / 1 0 / 1";
        assert!(exercise(padded, Question::Verdict).prompt().contains("Only the winner"));
        assert_eq!(marks(padded, Question::Verdict, ["w", "w1", "b"]), [Right, Right, Wrong]);
    }

    #[test]
    fn a_projected_race_ignores_the_hands() {
        let waiting_wall = "/ / e3 e7 / 1 0 / 1";
        assert_eq!(marks(waiting_wall, Question::Projected, ["b1", "w1"]), [Right, Wrong]);
        assert_eq!(marks(waiting_wall, Question::Verdict, ["b1", "w1"]), [Wrong, Right]);
    }

    #[test]
    fn two_part_questions_can_be_half_right() {
        let position = "/ / a4 h7 / 1 0 / 1";
        assert_eq!(marks(position, Question::Steps, ["5 6", "5 5", "6 5"]), [Right, Half, Wrong]);
        let wall = Question::Wall("h3h".parse().unwrap());
        assert_eq!(marks(position, wall, ["0 y", "1 y", "0 n", "1 n"]), [Right, Half, Half, Wrong]);
    }

    #[test]
    fn every_move_that_holds_is_right() {
        let position = "/ / a5 i7 / 0 0 / 1";
        assert_eq!(marks(position, Question::Move, ["a6", "b5", "a4"]), [Right; 3]);
        assert_eq!(marks("/ / a5 i5 / 0 0 / 1", Question::Move, ["a6", "b5"]), [Right, Wrong]);
    }

    #[test]
    fn a_lost_game_is_marked_as_roughly_as_a_margin_and_a_smaller_loss_is_right() {
        let played = |lost: &str, moves: &str| {
            let moves = moves.split(' ').map(|mv| mv.parse().unwrap()).collect();
            mark(&exercise(lost, Question::Play), &Answer::Play { moves, held: true }).unwrap()
        };
        // By 13, where 11 was possible.
        assert_eq!(played("/ / a2 i2 / 0 0 / 1", "b2 i1"), Right);
        // By 1, where 3 was the best to be hoped for.
        assert_eq!(played("/ / a6 i2 / 0 0 / 1", "a7 h2 a8 h1"), Right);
    }

    #[test]
    fn in_a_lost_race_only_the_best_defence_is_right() {
        let lost = "/ / a6 i2 / 0 0 / 1";
        assert_eq!(marks(lost, Question::Move, ["a7", "b6", "a5"]), [Right, Wrong, Wrong]);
        let played = |first: &str| {
            let moves = [first, "i1"].map(|mv| mv.parse().unwrap()).to_vec();
            mark(&exercise(lost, Question::Play), &Answer::Play { moves, held: true }).unwrap()
        };
        assert_eq!(["a7", "a5"].map(played), [Right, Wrong]);
    }

    #[test]
    fn an_illegal_move_or_a_missing_margin_is_not_marked() {
        let objection = |question: Question, text| {
            let answer = Answer::read(question.ask(), text).unwrap();
            mark(&exercise(GAP, question), &answer).unwrap_err().to_string()
        };
        assert_eq!(objection(Question::Move, "e5"), "White cannot reach e5 from e3 in one move");
        assert_eq!(objection(Question::Verdict, "b"), "Black by how much? Give the margin too.");
    }
}
