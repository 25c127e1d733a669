//! Games of the bot against itself.

use rand::rngs::Xoshiro256PlusPlus as Rng;

use super::Level;
use super::level::by_instinct;
use crate::evaluation::{Network, chance_of_mover};
use crate::game::{PerSide, Position};

/// Careless players may walk up and down for ever.
const MOST_PLIES: usize = 120;

/// The positions after each ply, up to the goal row or the first of which `is_enough`. Both levels
/// must be of those that play by instinct.
pub(crate) fn self_play(
    start: &Position,
    levels: PerSide<Level>,
    is_enough: impl Fn(&Position) -> bool,
    rng: &mut Rng,
) -> Vec<Position> {
    play(start, |position| levels[position.mover()], is_enough, rng)
}

/// The same, but whoever is well ahead grows careless, so that the game stays close.
pub(crate) fn close_game(
    start: &Position,
    is_enough: impl Fn(&Position) -> bool,
    rng: &mut Rng,
) -> Vec<Position> {
    let level =
        |at: &Position| if chance_of_mover(at) > 0.8 { Level::CARELESS } else { Level::MIDDLING };
    play(start, level, is_enough, rng)
}

fn play(
    start: &Position,
    level: impl Fn(&Position) -> Level,
    is_enough: impl Fn(&Position) -> bool,
    rng: &mut Rng,
) -> Vec<Position> {
    let (mut game, mut position) = (Vec::new(), *start);
    while position.winner().is_none() && !is_enough(&position) && game.len() < MOST_PLIES {
        let carelessness = level(&position).manner().carelessness.expect("it plays by instinct");
        position = position.after(by_instinct(Network::built_in(), &position, carelessness, rng));
        game.push(position);
    }
    game
}
