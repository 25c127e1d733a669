//! Puzzles that stood on the board in a game of the bot's against itself.

use super::game_pool::GamePool;
use super::mix::{Race, Walls};
use super::screening;
use super::search::{Search, could_suit};

use crate::game::{Position, Side};

use crate::puzzle::solved::Solved;
use crate::solver::Count;

/// A full maze is no easier than this.
const EASIEST_ROUTES: u16 = 800;

const PATIENCE: u32 = 50_000;

impl Search<'_> {
    /// Whether games offer what is asked for often enough.
    pub fn is_worth_mining(&self) -> bool {
        let is_common = self.request.has_common_motif() && self.target.race != Race::Drawn;
        let has_room = self.most_for_routes().is_none_or(|points| points >= EASIEST_ROUTES);
        is_common && has_room && !self.request.asks().is_played()
    }

    pub fn mine(&mut self, pool: &mut GamePool) -> Option<Solved> {
        for index in 0.. {
            if self.spent >= PATIENCE || self.cancel.is_cancelled() {
                break;
            }
            let Some(game) = pool.game(index) else { break };
            // Positions that follow each other are much alike, so a few tell enough of a game.
            let limit = self.spent + PATIENCE / 4;
            let find =
                game.iter().find_map(|it| (self.spent < limit).then(|| self.try_as_played(it))?);
            if find.is_some() {
                pool.use_up(index);
                return find;
            }
        }
        None
    }

    fn try_as_played(&mut self, position: &Position) -> Option<Solved> {
        let (race, mover, ask) =
            (position.with_empty_hands(), position.mover(), self.request.asks());
        let has_its_walls =
            ask.is_about_projected_race() || position.walls_left() == self.target.in_hand;
        if !has_its_walls
            || !could_suit(self.target, ask, Count::of(position).finish().score(mover))
        {
            return None;
        }
        let projected = self.projected_if_suitable(&race)?;
        let trailer = projected.winner().map_or(mover, Side::other);
        let is_armed = |side| position.walls_in_hand(side) > 0;
        let is_promising = match self.target.walls {
            Walls::Idle => {
                let is_harmless = |side| !is_armed(side) || screening::best_gain(&race, side) <= 0;
                is_armed(if self.target.leader_holds { trailer.other() } else { trailer })
                    && Side::BOTH.into_iter().all(is_harmless)
            }
            Walls::Decide => {
                is_armed(trailer) && self.could_do_their_part(&race, projected, trailer)
            }
            Walls::None | Walls::Defend => true,
        };
        is_promising.then(|| self.examine(position, projected))?
    }
}
