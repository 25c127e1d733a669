//! Which moves keep a result.

use super::claim::Claim;
use super::limits::Stop;
use super::{Outcome, Solver, Unsolved};
use crate::game::{Move, Position, Wall, WallSet};

/// The moves of a position, sorted as text, less those that are proved to throw its outcome away.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Holding {
    /// Those that are proved to keep the win or the draw. In a lost position that is every move.
    pub moves: Vec<Move>,
    /// Those that are past the solver's reach.
    pub undecided: Vec<Move>,
}

impl Solver {
    /// Every move that keeps the win or the draw, sorted as text.
    pub(crate) fn holding_moves(&mut self, position: &Position) -> Result<Vec<Move>, Unsolved> {
        match self.outcome_for(position, position.mover())? {
            Outcome::Loss => Ok(sorted(position.legal_moves())),
            Outcome::Draw => Ok(self.moves_reaching(position, 0)?),
            Outcome::Win => Ok(self.moves_reaching(position, 1)?),
        }
    }

    /// The same as far as about so many nodes can tell. At least one move is found to hold.
    pub(crate) fn holding_within(
        &mut self,
        position: &Position,
        nodes: u64,
    ) -> Result<Holding, Unsolved> {
        let mover = position.mover();
        let outcome = self.outcome_for(position, mover)?;
        if let Some(moves) = self.spending(nodes / 2, |solver| solver.holding_moves(position))? {
            return Ok(Holding { moves, undecided: Vec::new() });
        }
        let lead = i8::from(outcome == Outcome::Win);
        let (surely, legal) = (self.plain_move(position, lead)?, sorted(position.legal_moves()));
        let (mut holding, each) = (Holding::default(), nodes / 2 / legal.len() as u64);
        for mv in legal {
            let holds = |solver: &mut Solver| {
                Ok(mv == surely || solver.reaches(&position.after(mv), mover, lead)?)
            };
            match self.spending(each, holds)? {
                Some(holds) => holding.moves.extend(holds.then_some(mv)),
                None => holding.undecided.push(mv),
            }
        }
        Ok(holding)
    }

    pub(super) fn moves_reaching(
        &mut self,
        position: &Position,
        lead: i8,
    ) -> Result<Vec<Move>, Stop> {
        let mut moves: Vec<Move> = position.pawn_moves().into_iter().map(Move::Pawn).collect();
        moves.extend(self.hopeful_walls(position, lead)?.into_iter().map(Move::Wall));
        let mut reaching = Vec::new();
        for mv in moves {
            if self.reaches(&position.after(mv), position.mover(), lead)? {
                reaching.push(mv);
            }
        }
        Ok(sorted(reaching))
    }

    /// The mover's legal walls, less those that the null move proves to fall short of `lead`.
    pub(super) fn hopeful_walls(
        &mut self,
        position: &Position,
        lead: i8,
    ) -> Result<Vec<Wall>, Stop> {
        let (mover, maze) = (position.mover(), position.maze());
        if position.walls_in_hand(mover) == 0 || position.winner().is_some() {
            return Ok(Vec::new());
        }
        let null_move = self.prove(&position.after_pure_pass(), Claim::that(mover, lead))?;
        let walls =
            if null_move.favours == mover { WallSet::free_in(maze) } else { null_move.zone };
        Ok(walls.walls(maze).filter(|&wall| position.shut_in_by(wall).is_none()).collect())
    }
}

pub(super) fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_cached_key(Move::to_string);
    moves
}
