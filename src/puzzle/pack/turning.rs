//! The mistakes of a game, made into puzzles.

use std::collections::HashSet;

use crate::analysis::judge::Mistake;
use crate::analysis::judged_game::JudgedGame;

use crate::puzzle::solved::Solved;
use crate::puzzle::{Puzzle, Question};
use crate::record::move_name;
use crate::solver::{Limits, Solver};

/// Well within what a player is kept waiting, so that a slower machine can ask the puzzle too.
const NODES_EACH: u64 = 7_000_000;

#[derive(Debug, Default)]
pub(crate) struct TurningPoints {
    puzzles: Vec<Puzzle>,
    /// Mistakes whose position is too deep for the whole answer that a puzzle needs.
    pub past_reach: usize,
}

impl TurningPoints {
    /// The position before each mistake of the game that has this number in its file.
    pub fn of(game: &JudgedGame, number: usize, limits: &Limits) -> TurningPoints {
        let puzzle = |(&ply, mistake)| {
            let title = format!("Game {number}, {}", move_name(ply));
            Some(Puzzle { title: Some(title), ..puzzle(mistake, limits)? })
        };
        let puzzles: Vec<Puzzle> = game.mistakes.iter().filter_map(puzzle).collect();
        TurningPoints { past_reach: game.mistakes.len() - puzzles.len(), puzzles }
    }

    pub fn extend(&mut self, more: TurningPoints) {
        self.puzzles.extend(more.puzzles);
        self.past_reach += more.past_reach;
    }

    /// The puzzles in order, without repeats.
    pub fn into_puzzles(self) -> Vec<Puzzle> {
        let mut seen = HashSet::new();
        self.puzzles.into_iter().filter(|puzzle| seen.insert(puzzle.identity())).collect()
    }
}

/// Asks for the move where that is fair. Where most moves hold, the race is to be played out.
fn puzzle(mistake: &Mistake, limits: &Limits) -> Option<Puzzle> {
    let position = mistake.position;
    let mut solver = Solver::new(limits.clone().nodes(NODES_EACH));
    let solved = Solved::new(Puzzle::new(position, Question::Move), &mut solver).ok()?;
    let question = if solved.unfair.is_none() { Question::Move } else { Question::Play };
    let (mover, played) = (position.mover(), mistake.played);
    let note = format!("In the game {mover} played {played}, which {}.", mistake.effect());
    Some(Puzzle {
        claim: solved.analysis.known.verdict().map(|verdict| verdict.finish()),
        note: Some(note),
        ..Puzzle::new(position, question)
    })
}
