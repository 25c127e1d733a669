//! Why a verdict is what it is, in a few plain sentences.
//!
//! Each sentence states something that the solver found in this position: a fact about the line,
//! or the verdict after another move. If the solver's limits run out on such a side question, the
//! sentence is left out.

mod contact;
mod free_turns;
mod narrator;
mod walls;

#[cfg(test)]
mod tests;

use super::Analysis;
use super::ledger::Ledger;
use super::line::numbered;
use crate::game::{Move, Position, Side, Wall};
use crate::solver::{Holding, Limits, Solver};
use crate::text::{counted, spaced};
use narrator::Narrator;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// What is explained. Where that is a projected race, its position still shows the walls in
    /// hand, and its verdict and line are those of the race.
    pub analysis: Analysis,
    /// ASCII prose.
    pub sentences: Vec<String>,
    /// Where to look. It is true of the position, and does not give the answer.
    pub hint: String,
}

impl Explanation {
    /// Explains the verdict of an unfinished position. The solver gets only side questions.
    pub fn of(analysis: Analysis, solver: &mut Solver) -> Explanation {
        let sentences = match analysis.known.verdict() {
            Some(verdict) => Narrator::new(&analysis, verdict, solver).tell(),
            None => without_margin(&analysis),
        };
        Explanation { hint: race_hint(&analysis), analysis, sentences }
    }

    /// Explains both distances. `race` is the analysis with both hands emptied, here and below.
    pub fn of_steps(position: &Position, race: Analysis) -> Explanation {
        let route = |side: Side| {
            let route = position.maze().route(side, position.pawn(side));
            format!("{side} needs {}: {}.", counted(route.len(), "step"), spaced(route))
        };
        let mut sentences = Side::BOTH.map(route).to_vec();
        sentences.push("Steps go by the walls alone, as if the other pawn were not there.".into());
        let entry = |side| position.maze().route(side, position.pawn(side)).pop();
        let [white, black] = Side::BOTH.map(|side| entry(side).unwrap_or(position.pawn(side)));
        let hint = format!(
            "White has a shortest route that ends on {white}, and Black one that ends on {black}."
        );
        Explanation { analysis: Analysis { position: *position, ..race }, sentences, hint }
    }

    /// Explains the race that is left if nobody places another wall, and how to steer by it.
    pub fn of_projected(position: &Position, race: Analysis) -> Explanation {
        let mut explanation = Explanation::of(race, &mut Solver::new(Limits::default()));
        explanation.analysis.position = *position;
        if position.walls_left() > 0 {
            explanation.sentences.insert(0, "Suppose that no more walls go down.".into());
        }
        explanation.sentences.extend(walls::steering(position, explanation.analysis.projected));
        explanation
    }

    /// Explains a wall that is legal for the mover. The line starts with it, and the verdict is
    /// the projected race after it.
    pub fn of_wall(position: &Position, wall: Wall, race: &Analysis) -> Explanation {
        let mover = position.mover();
        let position = position.with_hand(mover, position.walls_in_hand(mover).max(1));
        let (before, ledger) = (race.projected, Ledger::of(&position, wall));
        let after = Analysis::of_race(&position.after(Move::Wall(wall)));
        let line = [&[Move::Wall(wall)], &after.line[..]].concat();
        Explanation {
            analysis: Analysis { position, known: after.known, projected: before, line },
            hint: format!(
                "Without the wall White has {} to go and Black {}. Count again with it, and charge {mover} the turn.",
                counted(position.steps_home(Side::White), "step"),
                position.steps_home(Side::Black)
            ),
            sentences: walls::affordable(&position, wall, ledger, [before, after.projected]),
        }
    }
}

/// What can be said of a position of which only the winner is proved.
fn without_margin(Analysis { known, projected, .. }: &Analysis) -> Vec<String> {
    vec![
        format!("On foot it is {}, and with the walls in hand it is {}.", projected.short(), known.short()),
        "The margin is past the solver's reach, so the line is one way to win, and its defence may not be the best.".into(),
    ]
}

/// Where to look in a race. It must not tell what the solver found there, so it goes by the hands
/// and not by whether the line uses them, and it points at contact in near misses too.
fn race_hint(facts: &Analysis) -> String {
    let (position, count) = (facts.position, facts.count());
    let (mover, other) = (position.mover(), position.mover().other());
    let then = if position.walls_left() > 0 {
        "then ask what a wall could add, what it could rule out, and what a pass would do"
    } else if facts.pawns_meet() || facts.projected.finish() != count.finish() {
        "then see where the pawns would meet, and whose turn it is there"
    } else {
        "and remember who moves first"
    };
    format!("{mover} has {} to go. Count {other}'s, {then}.", counted(count.steps(mover), "step"))
}

/// For each legal move that `holding` rules out, a sentence on what it leads to. Pawn moves
/// come first, and the list ends where the solver's limits do.
pub(crate) fn refutations(
    position: &Position,
    holding: &Holding,
    solver: &mut Solver,
) -> Vec<(Move, String)> {
    const PLIES_SHOWN: usize = 4;
    let failing = position.legal_moves().into_iter().filter(|mv| holding.rules_out(*mv));
    let refute = |mv| {
        let Analysis { known, mut line, .. } = Analysis::of(&position.after(mv), solver).ok()?;
        line.insert(0, mv);
        line.truncate(PLIES_SHOWN);
        Some((
            mv,
            format!("That makes it {}, starting {}.", known.short(), numbered(position, &line)),
        ))
    };
    failing.map_while(refute).collect()
}
