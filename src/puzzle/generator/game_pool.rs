//! The games of the bot against itself from which a run of slots takes its puzzles.
//!
//! A game seldom has what one target asks for, and often what one of twenty does. So the slots of a run
//! share their games, which are played as they are needed.

use std::ops::RangeInclusive;

use super::Request;
use super::dice::Dice;
use super::games::Match;
use crate::game::Position;
use crate::puzzle::Ask;

const PATIENCE: u32 = 200_000;
const EFFORT_OF_A_PLY: u32 = 20;

/// Slots use the streams from zero up, and the games of runs those from here up.
const GAME_STREAMS: u64 = 1 << 61;

pub(super) struct GamePool<'a> {
    request: &'a Request,
    /// Of each game, the positions that may make a puzzle, in a random order.
    games: Vec<Vec<Position>>,
    dice: Dice,
    spent: u32,
}

impl<'a> GamePool<'a> {
    pub fn of_run(request: &'a Request, seed: u64, run: u64) -> GamePool<'a> {
        let dice = Dice::new(seed, GAME_STREAMS + run);
        GamePool { request, games: Vec::new(), dice, spent: 0 }
    }

    /// `None` once no further game is worth its effort.
    pub fn game(&mut self, index: usize) -> Option<&[Position]> {
        while self.games.len() <= index && self.spent < PATIENCE {
            let walls = self.walls_wanted();
            let mut game = Match::casual(&mut self.dice);
            self.games.push(game.positions(self.request.size, walls));
            self.spent += game.plies * EFFORT_OF_A_PLY;
        }
        self.games.get(index).map(Vec::as_slice)
    }

    /// A game gives one puzzle, so that no maze comes twice.
    pub fn use_up(&mut self, index: usize) {
        self.games[index].clear();
    }

    /// In both hands together.
    fn walls_wanted(&mut self) -> RangeInclusive<u8> {
        match (self.request.walls_in_hand, self.request.asks()) {
            (Some(walls), _) => walls..=walls,
            (None, Ask::Projected | Ask::Wall) => {
                let most = self.request.walls_of_a_middlegame(&mut self.dice);
                most..=most
            }
            (None, Ask::Steps) => 0..=0,
            (None, _) => 0..=3,
        }
    }
}
