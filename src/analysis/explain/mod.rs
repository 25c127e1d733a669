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

use super::ledger::Ledger;
use super::line::{in_contact, numbered, plies};
use crate::game::{Move, PerSide, Position, Side, Wall};
use crate::solver::{Count, Limits, Solver, Unsolved, Verdict, projected};
use crate::text::{counted, spaced};
use narrator::Narrator;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    pub position: Position,
    /// The result of `line`.
    pub verdict: Verdict,
    pub count: Count,
    pub projected: Verdict,
    pub best_moves: Vec<Move>,
    /// Legal from `position`.
    pub line: Vec<Move>,
    /// The ply on which each side gets home in `line`, if the loser walks on. `None` in a draw.
    pub arrivals: Option<PerSide<u16>>,
    /// ASCII prose.
    pub sentences: Vec<String>,
    /// Where to look. It is true of the position, and does not give the answer.
    pub hint: String,
}

impl Explanation {
    /// Explains the exact verdict of an unfinished position.
    pub fn of(position: &Position, solver: &mut Solver) -> Result<Explanation, Unsolved> {
        let mut explanation = Explanation::without_words(position, solver)?;
        explanation.sentences = Narrator::new(&explanation, solver).tell();
        explanation.hint = race_hint(&explanation);
        Ok(explanation)
    }

    fn without_words(position: &Position, solver: &mut Solver) -> Result<Explanation, Unsolved> {
        let verdict = solver.verdict(position)?;
        let best_moves = solver.best_moves(position)?;
        let line = solver.line(position)?;
        Ok(Explanation {
            position: *position,
            verdict,
            count: Count::of(position),
            projected: projected(position),
            best_moves,
            arrivals: arrivals(verdict, &line),
            line,
            sentences: Vec::new(),
            hint: String::new(),
        })
    }

    /// Explains both distances. The verdict and the line are those of the projected race.
    pub fn of_steps(position: &Position) -> Explanation {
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
        Explanation { sentences, hint, ..Explanation::of_race(position) }
    }

    /// Explains the race that is left if nobody places another wall, and how to steer by it.
    pub fn of_projected(position: &Position) -> Explanation {
        let mut explanation = Explanation::of_race(position);
        if position.walls_left() > 0 {
            explanation.sentences.insert(0, "Suppose that no more walls go down.".into());
        }
        explanation.sentences.extend(walls::steering(position, explanation.verdict));
        explanation
    }

    /// Explains a wall that is legal for the mover. The line starts with it, and the verdict is
    /// the projected race after it.
    pub fn of_wall(position: &Position, wall: Wall) -> Explanation {
        let mover = position.mover();
        let position = position.with_hand(mover, position.walls_in_hand(mover).max(1));
        let (before, ledger) = (projected(&position), Ledger::of(&position, wall));
        let after = Explanation::of_race(&position.after(Move::Wall(wall)));
        let line = [&[Move::Wall(wall)], &after.line[..]].concat();
        Explanation {
            position,
            verdict: after.verdict,
            count: Count::of(&position),
            projected: before,
            best_moves: Vec::new(),
            arrivals: arrivals(after.verdict, &line),
            line,
            hint: format!(
                "Without the wall White has {} to go and Black {}. Count again with it, and charge {mover} the turn.",
                counted(position.steps_home(Side::White), "step"),
                position.steps_home(Side::Black)
            ),
            sentences: walls::affordable(&position, wall, ledger, [before, after.verdict]),
        }
    }

    fn of_race(position: &Position) -> Explanation {
        let race =
            Explanation::of(&position.with_empty_hands(), &mut Solver::new(Limits::default()));
        let race = race.expect("a race without walls in hand meets no limit");
        Explanation { position: *position, ..race }
    }

    /// Whether the pawns come side by side in the line, before the game is over.
    fn pawns_meet(&self) -> bool {
        plies(&self.position, &self.line).iter().any(|ply| in_contact(&ply.before))
    }
}

fn arrivals(verdict: Verdict, line: &[Move]) -> Option<PerSide<u16>> {
    let winner = verdict.winner()?;
    let behind = |side| if side == winner { 0 } else { u16::from(verdict.margin()) };
    Some(PerSide::from_fn(|side| line.len() as u16 + behind(side)))
}

/// Where to look in a race. It must not tell what the solver found there, so it goes by the hands
/// and not by whether the line uses them, and it points at contact in near misses too.
fn race_hint(facts: &Explanation) -> String {
    let Explanation { position, count, .. } = facts;
    let (mover, other) = (position.mover(), position.mover().other());
    let then = if position.walls_left() > 0 {
        "then ask what a wall could add, what it could rule out, and what a pass would do"
    } else if facts.pawns_meet() || facts.verdict != count.verdict() {
        "then see where the pawns would meet, and whose turn it is there"
    } else {
        "and remember who moves first"
    };
    format!("{mover} has {} to go. Count {other}'s, {then}.", counted(count.steps(mover), "step"))
}

/// For each legal move that is not among `holding`, a sentence on what it leads to. Pawn moves
/// come first, and the list ends where the solver's limits do.
pub(crate) fn refutations(
    position: &Position,
    holding: &[Move],
    solver: &mut Solver,
) -> Vec<(Move, String)> {
    const PLIES_SHOWN: usize = 4;
    let failing = position.legal_moves().into_iter().filter(|mv| !holding.contains(mv));
    let refute = |mv| {
        let after = position.after(mv);
        let (verdict, mut line) = (solver.verdict(&after).ok()?, solver.line(&after).ok()?);
        line.insert(0, mv);
        line.truncate(PLIES_SHOWN);
        Some((
            mv,
            format!("That makes it {}, starting {}.", verdict.short(), numbered(position, &line)),
        ))
    };
    failing.map_while(refute).collect()
}
