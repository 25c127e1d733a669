//! Why a verdict is what it is, as a short list of reasons.
//!
//! `finder` goes through the line and asks the solver what else could have been played. What it
//! finds is a list of facts, of which `teller` makes words and marks. If the solver's limits run out
//! on a side question, that fact is left out.

mod fact;
mod finder;
mod one_idea;
mod teller;

#[cfg(test)]
mod tests;

use super::Analysis;
use super::habit::Habit;
use super::line::{colours_in_words, side_with_the_jump};
use super::route;
use super::scene::Scene;
use super::threat::Threat;
use crate::game::{Move, Position, Side, Wall};
use crate::solver::{Limits, Solver};
use crate::text::counted;
use fact::Fact;
pub(crate) use fact::Topic;
pub(crate) use one_idea::has_one_idea;

/// More are not read.
const MOST_REASONS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reason {
    /// A sentence or two of ASCII.
    pub text: String,
    pub scene: Scene,
    pub topic: Topic,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// What is explained. Where that is a projected race, its position still shows the walls in
    /// hand, and its verdict and line are those of the race.
    pub analysis: Analysis,
    /// At least one. What decides the position comes first.
    pub reasons: Vec<Reason>,
    /// Where to look. It is true of the position, and does not give the answer.
    pub hint: String,
    /// How to find such an answer. A plain race needs none.
    pub habit: Option<Habit>,
}

impl Explanation {
    fn new(analysis: Analysis, facts: &[Fact], hint: String) -> Explanation {
        let (reasons, habit) = (teller::tell(&analysis, facts), teller::habit(&analysis, facts));
        let mut explanation = Explanation { analysis, reasons, hint, habit };
        explanation.shorten();
        explanation
    }

    /// The later reasons go, but not the count, which the others start from.
    fn shorten(&mut self) {
        while self.reasons.len() > MOST_REASONS {
            let last = self.reasons.iter().rposition(|reason| reason.topic != Topic::Count);
            self.reasons.remove(last.unwrap_or(MOST_REASONS));
        }
    }

    /// Explains the verdict of an unfinished position. The solver gets only side questions.
    pub fn of(analysis: Analysis, solver: &mut Solver) -> Explanation {
        let (facts, hint) = (finder::find(&analysis, solver), race_hint(&analysis.position));
        Explanation::new(analysis, &facts, hint)
    }

    /// Explains both distances. `race` is the analysis with both hands emptied, here and below.
    pub fn of_steps(position: &Position, race: Analysis) -> Explanation {
        let entry = |side| route::along(position, side, &race.line).pop();
        let [white, black] = Side::BOTH.map(|side| entry(side).unwrap_or(position.pawn(side)));
        let hint = format!(
            "White has a shortest route that ends on {white}, and Black one that ends on {black}."
        );
        Explanation::new(Analysis { position: *position, ..race }, &[Fact::Steps], hint)
    }

    /// Explains the race that is left if nobody places another wall, and how to steer by it.
    pub fn of_projected(position: &Position, race: Analysis) -> Explanation {
        let mut explanation = Explanation::of(race, &mut Solver::new(Limits::default()));
        explanation.analysis.position = *position;
        explanation.reasons.iter_mut().for_each(|reason| reason.scene.start = *position);
        if position.walls_left() > 0 {
            explanation
                .reasons
                .insert(0, teller::tell(&explanation.analysis, &[Fact::Steering]).remove(0));
            explanation.shorten();
            explanation.reasons.rotate_left(1);
        }
        explanation
    }

    /// Explains a wall that is legal for the mover. The line starts with it, and the verdict is
    /// the projected race after it.
    pub fn of_wall(position: &Position, wall: Wall, race: &Analysis) -> Explanation {
        let mover = position.mover();
        let position = position.with_hand(mover, position.walls_in_hand(mover).max(1));
        let after = Analysis::of_race(&position.after(Move::Wall(wall)));
        let line = [&[Move::Wall(wall)], &after.line[..]].concat();
        let hint = format!(
            "Without the wall White has {} to go and Black {}. Count again with it, and charge {mover} the turn.",
            counted(position.steps_home(Side::White), "step"),
            position.steps_home(Side::Black)
        );
        let analysis = Analysis { position, known: after.known, projected: race.projected, line };
        Explanation::new(analysis, &[Fact::Ledger, Fact::Lead], hint)
    }

    /// Brings the reasons on one topic to the front.
    pub fn lead_with(&mut self, topic: Topic) {
        self.reasons.sort_by_key(|reason| reason.topic != topic);
    }

    /// Puts what the last of `played` leads to before all else, if the solver can tell. The moves
    /// are legal from the position that is explained.
    pub fn reply_to(&mut self, played: &[Move], solver: &mut Solver) {
        let reply = finder::reply(&self.analysis, played, solver);
        let reasons = teller::tell(&self.analysis, reply.as_slice());
        // The same line may be there already, as the natural move that fails.
        self.reasons.retain(|old| reasons.iter().all(|new| new.scene != old.scene));
        self.reasons.splice(..0, reasons);
        self.shorten();
    }

    /// For a page of text: each reason with its number, and with its line if that is another.
    pub fn as_list(&self) -> impl Iterator<Item = (String, String)> {
        let entry = |(number, Reason { text, scene, .. }): (usize, &Reason)| {
            let is_aside = !self.analysis.line.starts_with(&scene.line);
            let aside =
                is_aside.then(|| format!(" ({})", teller::gist(scene, &self.analysis.line)));
            (format!("{number}) "), format!("{text}{}", aside.unwrap_or_default()))
        };
        (1..).zip(&self.reasons).map(entry)
    }
}

/// Where to look for a move. It starts the method, and leaves the mover's own wall to be found.
pub(crate) fn move_hint(position: &Position) -> String {
    let other = position.mover().other();
    let theirs = match Threat::gaining(position, other) {
        Some(threat) => format!("{other}'s best wall, {}, {}", threat.wall, threat.deed()),
        None if position.walls_in_hand(other) == 0 => format!("{other} has no wall left"),
        None => format!("No wall of {other}'s gains a turn yet"),
    };
    let own = match position.walls_in_hand(position.mover()) {
        0 => "What would a wall do after each of your steps?",
        _ => "What is your best wall, now and a step later, and who gets there first?",
    };
    format!("{theirs}. {own}")
}

/// Where to look in a race. It goes by what is on the board, so it tells nothing of what the solver
/// found there.
fn race_hint(position: &Position) -> String {
    let (mover, jumper) = (position.mover(), side_with_the_jump(position));
    let colours = colours_in_words(position);
    let walls = match position.walls_left() {
        0 => "",
        _ => " Placing a wall hands the jump over. What could a wall in hand add, or rule out?",
    };
    format!(
        "{mover} has {} to go. The pawns stand on {colours}, so if they meet, {jumper} has the jump.{walls}",
        counted(position.steps_home(mover), "step")
    )
}
