//! Checks what a note or a lesson of the course says against the solver, as far as its wording is fixed.
//!
//! | Wording | Claim |
//! |---|---|
//! | `e4 e6 e5` | these moves are legal from the puzzle's position |
//! | `line e4 e6 e5` | the same, and each of them is a best move |
//! | `after e4 e6` | the same, and the rest of the sentence is about the position after them |
//! | `White by 3`, `is a draw` | the verdict; after `count` the count, after `foot` the projected race |
//! | `White needs 6`, `Both need 6` | steps home |
//! | `c5-a5-a9 (6)` | an open route of that length from a pawn to its goal row, corner by corner |
//! | `e3h adds 2` | the wall adds that many steps to one of the routes |
//! | `e3h gains 2` | the wall gains the mover that many turns |
//! | `h6h is illegal` | the wall may not be placed |
//! | `White has the jump`, `on the same colour`, `on different colours` | the colour rule |
//! | `Only d4 or e3h holds` | exactly these moves hold |

use crate::analysis::ledger::Ledger;
use crate::analysis::line::{are_on_one_colour, side_with_the_jump};
use crate::analysis::route;
use crate::game::{Move, Position, Side, Square, Wall};
use crate::puzzle::solved::Solved;
use crate::solver::{self, Count, Finish, Limits, Solver};

/// The claims that a text makes, or the first that is false.
pub(super) fn check(text: &str, solved: &Solved) -> Result<Vec<String>, String> {
    let mut claims = Vec::new();
    for sentence in text.lines().flat_map(|paragraph| paragraph.split(". ")) {
        let spaced = sentence.replace([',', ':', ';', '.'], " , ");
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let mut reader = Checker {
            solved,
            at: solved.puzzle.position,
            meant: solved.analysis.verdict().finish(),
        };
        let mut rest = &words[..];
        while !rest.is_empty() {
            let read = reader.claim(rest).map_err(|fault| format!("{fault} in \"{sentence}\""))?;
            claims.extend(read.map(|length| rest[..length].join(" ")));
            rest = &rest[read.unwrap_or(1)..];
        }
    }
    Ok(claims)
}

struct Checker<'a> {
    solved: &'a Solved,
    /// The position that the sentence is about.
    at: Position,
    /// What the next verdict in the sentence must be.
    meant: Finish,
}

impl Checker<'_> {
    /// Checks the claim that the words start with, if they do, and gives its length.
    fn claim(&mut self, words: &[&str]) -> Result<Option<usize>, String> {
        let side = |word: &str| Side::BOTH.into_iter().find(|side| side.to_string() == word);
        let number = |word: &str| word.parse::<u8>().ok();
        let (holds, length) = match *words {
            ["count", ..] => return self.mean(Count::of(&self.at).finish()),
            ["foot", ..] => return self.mean(solver::projected(&self.at).finish()),
            ["line", ref rest @ ..] if !moves(rest).is_empty() => {
                let line = moves(rest);
                self.play(&line)?;
                let along = self.solved.puzzle.position.along(&line);
                (
                    along
                        .iter()
                        .all(|at| self.verdict_of(at) == self.solved.analysis.verdict().finish()),
                    1 + line.len(),
                )
            }
            ["after" | "After", ref rest @ ..] if !moves(rest).is_empty() => {
                let line = moves(rest);
                self.at = self.play(&line)?;
                self.mean(self.verdict_of(&self.at))?;
                (true, 1 + line.len())
            }
            [who, "by", margin, ..] | [who, "wins", "by", margin, ..]
                if side(who).is_some() && number(margin).is_some() =>
            {
                let meant =
                    std::mem::replace(&mut self.meant, self.solved.analysis.verdict().finish());
                (Finish::new(side(who), number(margin).unwrap()) == Some(meant), 3)
            }
            [who, "has", "the", "jump", ..] if side(who).is_some() => {
                (side(who) == Some(side_with_the_jump(&self.at)), 4)
            }
            ["on", "the", "same", "colour", ..] => (are_on_one_colour(&self.at), 4),
            ["on", "different", "colours", ..] => (!are_on_one_colour(&self.at), 3),
            [wall, "is", "illegal", ..] if wall.parse::<Wall>().is_ok() => {
                let armed = self.at.with_hand(self.at.mover(), 1);
                (armed.play(wall.parse().unwrap()).is_err(), 3)
            }
            ["is", "a", "draw", ..] => (self.meant == Finish::DRAW, 3),
            [who, "needs", steps, ..] if side(who).is_some() && number(steps).is_some() => {
                (Some(self.at.steps_home(side(who).unwrap())) == number(steps), 3)
            }
            ["Both", "need", steps, ..] if number(steps).is_some() => {
                (Side::BOTH.map(|side| Some(self.at.steps_home(side))) == [number(steps); 2], 3)
            }
            [wall, "gains", turns, ..] if let Ok(wall) = wall.parse::<Wall>() => {
                self.at.play(Move::Wall(wall)).map_err(|no| no.to_string())?;
                (Ok(Ledger::of(&self.at, wall).turns()) == turns.parse(), 3)
            }
            [wall, "adds", steps, ..] if wall.parse::<Wall>().is_ok() => {
                let armed = self.at.with_hand(self.at.mover(), 1);
                let walled = armed.play(wall.parse().unwrap()).map_err(|no| no.to_string())?;
                let added = Side::BOTH.map(|side| walled.steps_home(side) - armed.steps_home(side));
                (added.into_iter().max() == number(steps), 3)
            }
            ["Only", ref rest @ ..] => {
                let length = rest.iter().position(|&word| word == "holds").ok_or("no `holds`")?;
                let named: Vec<Move> =
                    rest[..length].iter().flat_map(|word| word.parse()).collect();
                (named == self.solved.holding.moves, length + 2)
            }
            [route, steps, ..] if steps.starts_with('(') => {
                (self.route_length(route) == number(steps.trim_matches(['(', ')'])), 2)
            }
            _ => match moves(words)[..] {
                [] => return Ok(None),
                [Move::Pawn(square)] => (self.at.size().contains(square), 1),
                [Move::Wall(wall)] => {
                    (self.at.maze().fits(wall) || self.at.walls().contains(&wall), 1)
                }
                ref line => (self.play(line).is_ok(), line.len()),
            },
        };
        if holds {
            Ok(Some(length))
        } else {
            Err(format!("\"{}\" is false", words[..length].join(" ")))
        }
    }

    fn mean(&mut self, verdict: Finish) -> Result<Option<usize>, String> {
        self.meant = verdict;
        Ok(None)
    }

    fn play(&self, line: &[Move]) -> Result<Position, String> {
        let start = self.solved.puzzle.position;
        line.iter().try_fold(start, |at, &mv| at.play(mv)).map_err(|no| no.to_string())
    }

    fn verdict_of(&self, position: &Position) -> Finish {
        if self.solved.puzzle.question.ask().is_about_projected_race() {
            return solver::projected(position).finish();
        }
        Solver::new(Limits::default()).verdict(position).unwrap().finish()
    }

    /// `None` unless the route is open, and leads a pawn home.
    fn route_length(&self, route: &str) -> Option<u8> {
        let corners: Vec<Square> =
            route.split('-').map(str::parse).collect::<Result<_, _>>().ok()?;
        let side = Side::BOTH.into_iter().find(|&side| self.at.pawn(side) == corners[0])?;
        let steps = route::through(&self.at, &corners).ok()?.len();
        self.at.size().goal(side).contains(*corners.last()?).then_some(steps as u8)
    }
}

/// The moves that the words start with.
fn moves(words: &[&str]) -> Vec<Move> {
    words.iter().map_while(|word| word.parse().ok()).collect()
}
