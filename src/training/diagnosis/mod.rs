//! Which faulty method gives the player's answer.

mod methods;
#[cfg(test)]
mod tests;

use strum::VariantArray;

use super::marking::agree;
use super::{Answer, Attempt, Exercise, Slip};

use crate::analysis::ledger::Ledger;
use crate::game::{PerSide, Position, Side};
use crate::puzzle::Question;
use crate::solver::{Count, Finish};
use crate::text::counted;

/// The slips that give a wrong `answer`, the likeliest first. `steps` are the player's distances.
pub(super) fn diagnose(
    exercise: &Exercise,
    answer: &Answer,
    steps: Option<PerSide<u8>>,
) -> Vec<Slip> {
    let (position, truth) = (exercise.puzzle().subject(), exercise.solved.analysis.known.verdict());
    let fitting = |is_given: &dyn Fn(Finish) -> bool| {
        if steps.is_some_and(|steps| !miscounts(&position, steps).is_empty()) {
            return vec![Slip::Miscount];
        }
        let answers = |slip| truth.map(|truth| methods::answers(slip, &position, truth.finish()));
        let fits = |slip| answers(slip).into_iter().flatten().any(is_given);
        let possible =
            Slip::VARIANTS.iter().copied().filter(|&it| it != Slip::Miscount || steps.is_none());
        possible.filter(|&slip| fits(slip)).collect()
    };
    let only = |slip, fits: bool| Vec::from_iter(fits.then_some(slip));
    match (exercise.puzzle().question, answer) {
        (_, &Answer::Verdict(given)) if exercise.is_winner_only() => {
            fitting(&|faulty| faulty.winner() == given.winner())
        }
        (_, &Answer::Verdict(given)) => {
            // An ample margin may stand for a larger one, but no slip accounts for more than it gives.
            let mut slips =
                fitting(&|faulty| agree(faulty, given) && faulty.margin() >= given.margin());
            // The lead in steps is one particular answer, where a miscount fits any that is near.
            let [white, black] = Side::BOTH.map(|side| position.steps_home(side));
            let is_the_lead =
                Finish::new(Count::of(&position).finish().winner(), white.abs_diff(black))
                    == Some(given);
            if is_the_lead
                && slips.first() == Some(&Slip::Miscount)
                && slips.last() == Some(&Slip::WrongUnit)
            {
                slips.rotate_right(1);
            }
            slips
        }
        (_, &Answer::Winner(side)) => fitting(&|faulty| faulty.winner() == Some(side)),
        (_, Answer::Steps(given)) => {
            let is_near = |side| given[side].abs_diff(position.steps_home(side)) <= 1;
            only(Slip::Miscount, Side::BOTH.into_iter().all(is_near))
        }
        (Question::Wall(wall), &Answer::Wall { turns, .. }) => {
            let ledger = Ledger::of(&exercise.position(), wall);
            let (excess, own) = (turns - ledger.turns(), i16::from(ledger.own));
            let is_left_out = excess > 0 && [1, own, own + 1].contains(&excess);
            [only(Slip::WrongLedger, is_left_out), only(Slip::Miscount, excess.abs() == 1)].concat()
        }
        (_, Answer::Move(played)) => {
            let mut may_hold =
                exercise.right_moves.iter().chain(&exercise.solved.holding.undecided);
            let needs_wall = may_hold.all(|mv| mv.wall().is_some());
            only(Slip::IgnoredWall, needs_wall && played.wall().is_none())
        }
        _ => Vec::new(),
    }
}

/// "White has 6 steps to go, not 5", for each distance that is wrong.
fn miscounts(position: &Position, given: PerSide<u8>) -> Vec<String> {
    let wrong = Side::BOTH.into_iter().filter(|&side| given[side] != position.steps_home(side));
    let correct = |side| {
        format!(
            "{side} has {} to go, not {}",
            counted(position.steps_home(side), "step"),
            given[side]
        )
    };
    wrong.map(correct).collect()
}

/// What there is to say of an attempt's distances and slips, as sentences.
pub(super) fn in_words(attempt: &Attempt) -> Vec<String> {
    let guided = attempt.steps.zip(attempt.puzzle());
    let miscounts = guided.map(|(steps, puzzle)| miscounts(&puzzle.position, steps));
    let mut sentences = Vec::new();
    match miscounts {
        Some(miscounts) if !miscounts.is_empty() => {
            return vec![format!("You miscounted: {}.", miscounts.join(", and "))];
        }
        Some(_) if !attempt.mark.is_right() => sentences.push("Both distances were right.".into()),
        _ => {}
    }
    const MOST_GUESSES: usize = 2;
    let guesses = attempt.slips.iter().take(MOST_GUESSES).map(|slip| slip.words().1);
    sentences.extend(match attempt.slip() {
        Some(slip) => Some(format!("That is {}.", slip.words().1)),
        None if attempt.slips.is_empty() => None,
        None => Some(format!("That may be {}.", guesses.collect::<Vec<_>>().join(", or "))),
    });
    // The unit is the one slip that no reason goes on to explain.
    let is_of_units = attempt.slips.iter().take(MOST_GUESSES).any(|&it| it == Slip::WrongUnit);
    sentences.extend(is_of_units.then(|| Slip::WrongUnit.remedy().to_owned()));
    sentences
}
