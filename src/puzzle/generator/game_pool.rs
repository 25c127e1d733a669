//! The games of the bot against itself from which a run of slots takes its puzzles.
//!
//! A game seldom has what one target asks for, and often what one of twenty does. So the slots of a run
//! share their games, which are played as they are needed.

use std::ops::RangeInclusive;

use super::Request;
use super::dice::Dice;
use super::simulation::full_set;
use crate::analysis::walk::natural_moves;
use crate::engine::{Level, self_play};
use crate::game::{PerSide, Position, Side};
use crate::puzzle::Ask;

const PLAYERS: [Level; 3] = [Level::CARELESS, Level::CAREFUL, Level::CAREFUL];
const PATIENCE: u32 = 200_000;
const EFFORT_OF_A_PLY: u32 = 20;
/// An opening costs more than an ending, so a game is finished several times over, from where it
/// has so many walls more than are wanted.
const ENDINGS: usize = 8;
const WALLS_TO_SPARE: u8 = 2;
/// With a lead of more steps there is nothing left to ask.
const WIDEST_GAP: u8 = 9;
/// Pawns that are in each other's way may walk up and down for ever.
const LONGEST_ENDING: usize = 60;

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
            let game = self.play_game();
            self.games.push(game);
        }
        self.games.get(index).map(Vec::as_slice)
    }

    /// A game gives one puzzle, so that no maze comes twice.
    pub fn use_up(&mut self, index: usize) {
        self.games[index].clear();
    }

    fn play_game(&mut self) -> Vec<Position> {
        let (size, walls) = (self.request.size, self.walls_wanted());

        let players = PerSide::from_fn(|_| self.dice.pick(&PLAYERS).unwrap_or(PLAYERS[0]));
        let start = Position::start_on(size, full_set(size) / 2);
        let is_at_fork =
            |it: &Position| it.walls_left() <= walls.end() + WALLS_TO_SPARE || is_nearly_over(it);
        let fork = self.play(&start, players, is_at_fork).pop().unwrap_or(start);
        let is_past = |it: &Position| {
            it.walls_left() < *walls.start() || is_nearly_over(it) || gap(it) > WIDEST_GAP
        };
        let mut positions = Vec::new();
        for _ in 0..ENDINGS {
            let mut ending = self.play(&fork, players, |it| is_past(it) || it.walls_left() == 0);
            // With no wall left, there is no need to ask the bot where to walk.
            while ending.len() < LONGEST_ENDING
                && let Some(last) = ending.last().filter(|it| !is_past(it))
                && let Some(step) = self.dice.pick(&natural_moves(last))
            {
                ending.push(last.after(step));
            }
            for position in ending {
                if walls.contains(&position.walls_left())
                    && !is_past(&position)
                    && !positions.contains(&position)
                {
                    positions.push(position);
                }
            }
        }
        self.dice.shuffle(&mut positions);
        positions
    }

    fn play(
        &mut self,
        start: &Position,
        players: PerSide<Level>,
        is_enough: impl Fn(&Position) -> bool,
    ) -> Vec<Position> {
        let game = self_play(start, players, is_enough, self.dice.rng());
        self.spent += (1 + game.len() as u32) * EFFORT_OF_A_PLY;
        game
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

/// A pawn next to its goal row leaves nothing to count.
fn is_nearly_over(position: &Position) -> bool {
    Side::BOTH.into_iter().any(|side| position.steps_home(side) < (position.height() / 2).min(4))
}

/// By how many steps one pawn is ahead of the other.
fn gap(position: &Position) -> u8 {
    position.steps_home(Side::White).abs_diff(position.steps_home(Side::Black))
}
