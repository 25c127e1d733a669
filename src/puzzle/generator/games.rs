//! Games of the bot against itself, from which puzzles are mined.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::dice::Dice;
use crate::analysis::walk::natural_moves;
use crate::engine::{Level, self_play};
use crate::game::{PerSide, Position, Side, Size};

/// An opening costs more than an ending, so a game is finished several times over, from where it
/// has so many walls more than are wanted.
const ENDINGS: usize = 8;
const WALLS_TO_SPARE: u8 = 2;
/// With a lead of more steps there is nothing left to ask.
const WIDEST_GAP: u8 = 9;
/// Pawns that are in each other's way may walk up and down for ever.
const LONGEST_ENDING: usize = 60;

/// The walls of a full game on a board: twenty on 9×9, and in proportion to the area elsewhere.
pub(super) fn full_set(size: Size) -> u8 {
    let area = u16::from(size.width()) * u16::from(size.height());
    2 * ((area * 10 + 40) / 81) as u8
}

/// The two players of one game.
pub(super) struct Match<'a> {
    /// `None` where whoever is well ahead grows careless, so that the game stays close.
    levels: Option<PerSide<Level>>,
    /// With a pawn nearer to its goal row, there is nothing left to ask.
    least_steps: u8,
    dice: &'a mut Dice,
    /// How often the bot has been asked, which is what a game costs.
    pub plies: u32,
}

impl Match<'_> {
    /// Between players of modest skill, whose games have races of every kind.
    pub fn casual(dice: &mut Dice) -> Match<'_> {
        let levels =
            PerSide::from_fn(|_| if dice.chance(33) { Level::CARELESS } else { Level::CAREFUL });
        Match { levels: Some(levels), least_steps: 4, dice, plies: 0 }
    }

    /// One in which the last walls decide.
    pub fn close(dice: &mut Dice) -> Match<'_> {
        Match { levels: None, least_steps: 3, dice, plies: 0 }
    }

    /// Its positions with so many walls in both hands together, in a random order.
    pub fn positions(&mut self, size: Size, walls: RangeInclusive<u8>) -> Vec<Position> {
        let least_steps = (size.height() / 2).min(self.least_steps);
        let steps = |it: &Position| Side::BOTH.map(|side| it.steps_home(side));
        let is_nearly_over = |it: &Position| steps(it).iter().any(|&steps| steps < least_steps);
        let is_past = |it: &Position| {
            let [white, black] = steps(it);
            it.walls_left() < *walls.start()
                || white.min(black) < least_steps
                || white.abs_diff(black) > WIDEST_GAP
        };
        let is_at_fork =
            |it: &Position| it.walls_left() <= walls.end() + WALLS_TO_SPARE || is_nearly_over(it);
        let start = self.start(size);
        let fork = self.play(&start, is_at_fork).pop().unwrap_or(start);
        let mut positions = Vec::new();
        for _ in 0..ENDINGS {
            let mut ending = self.play(&fork, |it| is_past(it) || it.walls_left() == 0);
            // With no wall left, there is no need to ask the bot where to walk.
            while ending.len() < LONGEST_ENDING
                && let Some(last) = ending.last().filter(|it| !is_past(it))
                && let Some(step) = self.dice.pick(&natural_moves(last))
            {
                ending.push(last.after(step));
            }
            ending.retain(|it| walls.contains(&it.walls_left()) && !is_past(it));
            positions.extend(ending);
        }
        let mut positions = Vec::from_iter(positions.into_iter().unique());
        self.dice.shuffle(&mut positions);
        positions
    }

    /// Games on a small board are too much alike, unless they start with a few moves at random.
    fn start(&mut self, size: Size) -> Position {
        let mut start = Position::start_on(size, full_set(size) / 2);
        if size.width().min(size.height()) < 5 {
            for _ in 0..self.dice.between(1, 3) {
                let next = self.dice.pick(&start.legal_moves()).map(|mv| start.after(mv));
                start = next.filter(|it| it.winner().is_none()).unwrap_or(start);
            }
        }
        start
    }

    fn play(&mut self, start: &Position, is_enough: impl Fn(&Position) -> bool) -> Vec<Position> {
        let levels = self.levels;
        let level = |side, chance| match levels {
            Some(levels) => levels[side],
            None if chance > 0.8 => Level::CARELESS,
            None => Level::MIDDLING,
        };
        let game = self_play(start, level, is_enough, self.dice.rng());
        self.plies += 1 + game.len() as u32;
        game
    }
}
