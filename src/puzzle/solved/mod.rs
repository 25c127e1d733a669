//! A puzzle together with all that the solver says of it.

mod difficulty;
mod fairness;

#[cfg(test)]
mod tests;

use super::{Puzzle, Question};
use crate::analysis::Analysis;
use crate::analysis::motif::Motif;
use crate::game::Move;
use crate::solver::{Solver, Unsolved};
pub(crate) use difficulty::{DIFFICULTY_SCALE, LEVELS, least_difficulty, least_surcharge};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solved {
    pub puzzle: Puzzle,
    /// Of [`Puzzle::subject`].
    pub analysis: Analysis,
    /// For `move` and `play`, the moves that keep the win or the draw. All of them if it is lost.
    pub holding: Vec<Move>,
    /// Why the question is not fair, as a clause. For `verdict`, only the winner is then marked.
    pub unfair: Option<String>,
    pub motifs: Vec<Motif>,
    /// An estimate, on the scale of a player's rating.
    pub difficulty: u16,
}

impl Solved {
    pub fn new(puzzle: Puzzle, solver: &mut Solver) -> Result<Solved, Unsolved> {
        let subject = puzzle.subject();
        let analysis = Analysis::of(&subject, solver)?;
        let holding = match puzzle.question {
            Question::Move | Question::Play => solver.holding_moves(&subject)?,
            _ => Vec::new(),
        };
        let mut motifs = analysis.motifs(solver)?;
        if puzzle.question == Question::Steps {
            // Steps are counted by the walls alone, so such a question trains nothing else.
            motifs.retain(|motif| matches!(motif, Motif::Count | Motif::Detour));
        }
        let unfair = fairness::objection(&puzzle, &analysis, &holding);
        let difficulty = difficulty::estimate(&puzzle, &analysis, &motifs, &holding);
        Ok(Solved { puzzle, analysis, holding, unfair, motifs, difficulty })
    }
}
