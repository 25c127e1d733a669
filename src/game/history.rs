//! A game: a start, and the legal moves played from it.

use super::{IllegalMove, Move, Position, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Home(Side),
    /// The rules let a game go on from here, but nobody need.
    Repetition,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    start: Position,
    moves: Vec<Move>,
    position: Position,
}

impl Game {
    pub fn new(start: Position) -> Game {
        Game { start, moves: Vec::new(), position: start }
    }

    pub fn start(&self) -> Position {
        self.start
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> Vec<Position> {
        self.start.along(&self.moves)
    }

    /// The game as it stood after so many plies, or all of it.
    pub fn up_to(&self, plies: usize) -> Game {
        let moves = self.moves[..plies.min(self.moves.len())].to_vec();
        let position = self.start.after_all(&moves);
        Game { start: self.start, moves, position }
    }

    /// The rest of the game, from where it stood after so many plies.
    pub fn after(&self, plies: usize) -> Game {
        let Game { position: start, moves: before, .. } = self.up_to(plies);
        Game { start, moves: self.moves[before.len()..].to_vec(), position: self.position }
    }

    /// The last move, with the position that it was played in.
    pub fn last_move(&self) -> Option<(Position, Move)> {
        let (&mv, earlier) = self.moves.split_last()?;
        Some((self.up_to(earlier.len()).position, mv))
    }

    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position = self.position.play(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    /// The side that makes a ply. Plies are counted from zero.
    pub fn mover_at(&self, ply: usize) -> Side {
        Side::BOTH[(ply + self.start.mover() as usize) % 2]
    }

    /// The number of the pair of moves that holds a ply.
    pub fn move_number(&self, ply: usize) -> usize {
        (ply + self.start.mover() as usize) / 2 + 1
    }

    /// "White's move 3".
    pub fn move_name(&self, ply: usize) -> String {
        format!("{}'s move {}", self.mover_at(ply), self.move_number(ply))
    }

    /// The moves that were played when the game stood before as it does now.
    pub fn tried_here(&self) -> Vec<Move> {
        let played = self.positions().into_iter().zip(&self.moves);
        played.filter(|(earlier, _)| *earlier == self.position).map(|(_, &mv)| mv).collect()
    }

    /// It is drawn once it has stood as it does now so many times.
    pub fn ending(&self, occurrences: usize) -> Option<Ending> {
        let repeats = self.tried_here().len() + 1 >= occurrences;
        self.position.winner().map(Ending::Home).or(repeats.then_some(Ending::Repetition))
    }
}
