//! A puzzle together with all that the solver says of it.

mod difficulty;
mod fairness;

#[cfg(test)]
mod tests;

use super::{Puzzle, Question};
use crate::analysis::motif::{Findings, Motif};
use crate::game::Move;
use crate::solver::{self, Solver, Unsolved, Verdict};
pub(crate) use difficulty::{DIFFICULTY_SCALE, LEVELS, least_difficulty, least_surcharge};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solved {
    pub puzzle: Puzzle,
    /// The verdict of [`Puzzle::subject`].
    pub verdict: Verdict,
    /// The natural line from the subject.
    pub line: Vec<Move>,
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
        let verdict = solver.verdict(&subject)?;
        let projected =
            if subject.walls_left() == 0 { verdict } else { solver::projected(&subject) };
        let line = solver.line(&subject)?;
        let holding = match puzzle.question {
            Question::Move | Question::Play => solver.holding_moves(&subject)?,
            _ => Vec::new(),
        };
        let findings = Findings { position: &subject, verdict, projected, line: &line };
        let mut motifs = findings.motifs(solver)?;
        if puzzle.question == Question::Steps {
            // Steps are counted by the walls alone, so such a question trains nothing else.
            motifs.retain(|motif| matches!(motif, Motif::Count | Motif::Detour));
        }
        let unfair = fairness::objection(&puzzle, &findings, &holding);
        let difficulty = difficulty::estimate(&puzzle, &findings, &motifs, &holding);
        Ok(Solved { puzzle, verdict, line, holding, unfair, motifs, difficulty })
    }
}
