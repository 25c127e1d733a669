//! What a `play` question and a sparring game have in common: moves, undo, and skipping the walk.

use super::marking::agree;
use super::{Answer, Objection};
use crate::analysis::Analysis;
use crate::analysis::walk::sure_walker;
use crate::game::{Game, Move, Side};
use crate::solver::projected;

/// A game that the player is playing against the program.
pub(crate) trait Playing {
    fn game(&self) -> &Game;
    fn player(&self) -> Side;
    fn is_over(&self) -> bool;
    /// Whether the other side has yet to answer the player's last move.
    fn is_waiting(&self) -> bool;
    /// Makes the player's move, and sets the other side thinking.
    fn play(&mut self, mv: Move) -> Result<(), Objection>;
    fn undo(&mut self);
    /// Whether the player has named a wrong result, and so has to walk.
    fn must_walk(&self) -> bool;
    /// Takes the game as it was walked to its end, or `None` if the player named a wrong result.
    fn skip_walk(&mut self, walked: Option<Game>);

    /// Whether only walking is left, with no mistake in sight. A winner with walls in hand could
    /// still widen the margin, which is for the player alone to forgo.
    fn may_skip_walk(&self) -> bool {
        let (position, player) = (self.game().position(), self.player());
        let is_open = !self.is_over() && !self.is_waiting() && !self.must_walk();
        let is_worth_it = |walker| {
            position.steps_home(walker) > 1 && (walker == player || position.walls_left() == 0)
        };
        is_open && self.game().moves().len() >= 2 && sure_walker(&position).is_some_and(is_worth_it)
    }

    /// Takes a move, or the result that skips the walk. There is one try at that.
    fn answer(&mut self, answer: Answer) -> Result<(), Objection> {
        let named = match answer {
            Answer::Move(mv) => return self.play(mv),
            _ if !self.may_skip_walk() => {
                return Err(Objection::new("The result cannot be named now. Play a move."));
            }
            Answer::Verdict(named) => named,
            _ => return Err(Objection::new("Give the winner and the margin.")),
        };
        let mut game = self.game().clone();
        if !agree(named, projected(&game.position()).finish()) {
            self.skip_walk(None);
            let it = if game.position().walls_left() > 0 { "With no more walls it" } else { "It" };
            return Err(Objection(format!("{it} is not {}. Walk it out, and see.", named.short())));
        }
        for mv in Analysis::of_race(&game.position()).line {
            game.play(mv).expect("a race's line is legal with any hands");
        }
        self.skip_walk(Some(game));
        Ok(())
    }

    /// The game without the player's last move and the reply to it.
    fn undone(&self) -> Game {
        let game = self.game();
        let last = (0..game.moves().len()).rev().find(|&ply| game.mover_at(ply) == self.player());
        game.up_to(last.unwrap_or(game.moves().len()))
    }
}
