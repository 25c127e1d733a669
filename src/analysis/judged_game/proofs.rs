//! The part of a game that the solver reaches. It works back from the end until a position is too
//! dear, since each wall in hand multiplies the work.

use std::collections::BTreeMap;

use crate::analysis::judge::{Judgement, Mistake, judge};
use crate::engine::telling_line;
use crate::game::{Game, Move};
use crate::solver::{Knowledge, Outcome, Solver, Unsolved, budget, projected};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Proofs {
    /// Of each position. Those that are proved come last.
    pub known: Vec<Knowledge>,
    /// By the number of plies played before each.
    pub mistakes: BTreeMap<usize, Refuted>,
    /// The first ply from which the proofs were cheap enough for a puzzle to repeat them.
    pub askable_from: usize,
}

/// A mistake with two lines from before it: one that holds, and the one that it led to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Refuted {
    pub mistake: Mistake,
    pub better: Vec<Move>,
    pub refutation: Vec<Move>,
}

impl Proofs {
    pub fn none(positions: usize) -> Proofs {
        let known = vec![Knowledge::NOTHING; positions];
        Proofs { known, mistakes: BTreeMap::new(), askable_from: positions }
    }

    /// Goes on from where it was, until the solver's limits run out.
    pub fn prove_winners(&mut self, game: &Game, solver: &mut Solver) -> Result<(), Unsolved> {
        let unproved = self.known.partition_point(|known| !known.is_proved());
        for (ply, position) in game.positions()[..unproved].iter().enumerate().rev() {
            let after = self.known.get(ply + 1).copied().unwrap_or(Knowledge::NOTHING);
            let known = if position.walls_left() == 0 || position.winner().is_some() {
                Knowledge::Exact(solver.verdict(position)?)
            } else if after.outcome(position.mover()) == Some(Outcome::Win) {
                after.before_a_move_by(position.mover())
            } else {
                solver.winner(position)?
            };
            if solver.nodes_spent() <= budget::PUZZLE {
                self.askable_from = ply;
            }
            if known.outcome(position.mover()) > after.outcome(position.mover())
                && after.is_proved()
            {
                self.refute(game, ply, known, budget::FIRST_REMEDIES, solver)?;
            }
            self.known[ply] = known;
        }
        Ok(())
    }

    /// Lists all the moves that would have held in place of each mistake.
    pub fn complete_remedies(&mut self, game: &Game, solver: &mut Solver) -> Result<(), Unsolved> {
        let partial = self.mistakes.iter().rev().filter(|it| !it.1.mistake.has_all_holding);
        let partial = Vec::from_iter(partial.map(|(&ply, _)| ply));
        partial
            .into_iter()
            .try_for_each(|ply| self.refute(game, ply, self.known[ply], budget::REMEDIES, solver))
    }

    pub fn prove_margins(&mut self, game: &Game, solver: &mut Solver) -> Result<(), Unsolved> {
        for (known, position) in self.known.iter_mut().zip(game.positions()).rev() {
            if known.is_proved() && known.verdict().is_none() {
                *known = Knowledge::Exact(solver.verdict(&position)?);
            }
        }
        Ok(())
    }

    fn refute(
        &mut self,
        game: &Game,
        ply: usize,
        known: Knowledge,
        nodes: u64,
        solver: &mut Solver,
    ) -> Result<(), Unsolved> {
        let (position, played, after) =
            (game.up_to(ply).position(), game.moves()[ply], self.known[ply + 1]);
        if let Judgement::Mistake(mistake) = judge(position, played, [known, after], nodes, solver)?
        {
            // The point of a move is easiest to see if it leaves the best race, and moves the pawn.
            let race = |mv: &&Move| -projected(&position.after(**mv)).score(position.mover());
            let clearest = *mistake.holding.iter().min_by_key(race).expect("a move holds");
            let [better, refutation] =
                [clearest, played].map(|mv| telling_line(solver, &position, mv));
            self.mistakes.insert(ply, Refuted { mistake, better, refutation });
        }
        Ok(())
    }
}
