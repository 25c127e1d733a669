//! A puzzle together with all that the solver says of it.

mod difficulty;
mod fairness;

#[cfg(test)]
mod tests;

use super::{Puzzle, Question};
use crate::analysis::Analysis;
use crate::analysis::decision::decisions;
use crate::analysis::motif::Motif;
use crate::analysis::sequence::{self, Turn};
use crate::game::Position;
use crate::solver::{Holding, Outcome, Solver, Unsolved, budget};
pub(crate) use difficulty::{DIFFICULTY_SCALE, LEVELS, least_added_difficulty, least_difficulty};

/// With many walls in hand, a search either ends soon or is far beyond any wait that a player
/// would put up with. So it gets only a part of the nodes.
fn worth_spending(nodes: u64, position: &Position) -> u64 {
    if position.walls_left() > 10 { nodes / 20 } else { nodes }
}

impl Puzzle {
    /// The analysis of its subject, with the margin if that is within reach.
    pub(crate) fn analyse(&self, solver: &mut Solver) -> Result<Analysis, Unsolved> {
        let subject = self.subject();
        let nodes = match self.question.ask().is_played() {
            // The defence of a lost game is marked by its margin.
            true if solver.outcome_for(&subject, subject.mover())? == Outcome::Loss => u64::MAX,
            true => worth_spending(budget::FINER_WORDS, &subject),
            false => worth_spending(budget::MARKED_MARGIN, &subject),
        };
        Analysis::within(nodes, &subject, solver)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solved {
    pub puzzle: Puzzle,
    /// Of [`Puzzle::subject`].
    pub analysis: Analysis,
    /// For a question that is played, the moves that keep the win or the draw. All if it is lost.
    pub holding: Holding,
    /// For a `sequence` that is won, the turns along the line, if they are within reach.
    pub turns: Option<Vec<Turn>>,
    /// Why the question is not fair, as a clause. For `verdict`, only the winner is then marked.
    pub unfair: Option<String>,
    pub motifs: Vec<Motif>,
    /// An estimate, on the scale of a player's rating.
    pub difficulty: u16,
}

impl Solved {
    pub fn new(puzzle: Puzzle, solver: &mut Solver) -> Result<Solved, Unsolved> {
        let subject = puzzle.subject();
        let analysis = puzzle.analyse(solver)?;
        let nodes = worth_spending(budget::PUZZLE, &subject);
        let holding = match puzzle.question.ask().is_played() {
            true => solver.holding_within(&subject, nodes)?,
            false => Holding::default(),
        };
        let turns = match (puzzle.question, analysis.outcome(subject.mover())) {
            (Question::Sequence, Outcome::Win) => solver
                .spending(nodes, |solver| sequence::turns(&subject, &analysis.line, solver))?,
            _ => None,
        };
        let mut motifs = match solver.spending(budget::PUZZLE, |solver| analysis.motifs(solver))? {
            Some(motifs) => motifs,
            None => Analysis::of_winner(&subject, solver)?.motifs(solver)?,
        };
        if puzzle.question.ask().is_played() && holding.undecided.is_empty() {
            let read = solver.spending(nodes, |it| decisions(&subject, &holding.moves, it))?;
            motifs.extend(read.iter().flatten().map(|(_, decision)| decision.motif()));
            motifs.sort();
            motifs.dedup();
        }
        if puzzle.question == Question::Steps {
            // Steps are counted by the walls alone, so such a question trains nothing else.
            motifs.retain(|motif| matches!(motif, Motif::Count | Motif::Detour));
        }
        let solved =
            Solved { puzzle, analysis, holding, turns, unfair: None, motifs, difficulty: 0 };
        Ok(Solved {
            unfair: fairness::objection(&solved),
            difficulty: difficulty::estimate(&solved),
            ..solved
        })
    }

    /// If its question is fair: with its answer as its claim, as a generated pack gives it.
    pub fn claimed(mut self) -> Option<Solved> {
        self.puzzle.claim = self.analysis.known.verdict().map(|verdict| verdict.finish());
        self.unfair.is_none().then_some(self)
    }
}
