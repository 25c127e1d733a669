//! Games of the bot against itself.

use rand::rngs::Xoshiro256PlusPlus as Rng;

use super::Level;
use super::level::drawn;
use crate::evaluation::{Handicap, Network, chance, evaluate};
use crate::game::{Position, Side};

/// Careless players may walk up and down for ever.
const MOST_PLIES: usize = 120;
/// The evaluation likes few openings, so the first walls are placed with no more care than this.
const CARELESSNESS_AT_FIRST: f32 = 5.0;
const FIRST_WALLS: u32 = 3;

/// The positions after each ply, up to the goal row or the first of which `is_enough`. `level` gets
/// the mover and its chance at a glance, and gives one of those that play by instinct.
pub(crate) fn self_play(
    start: &Position,
    level: impl Fn(Side, f32) -> Level,
    is_enough: impl Fn(&Position) -> bool,
    rng: &mut Rng,
) -> Vec<Position> {
    let (mut game, mut position) = (Vec::new(), *start);
    while position.winner().is_none() && !is_enough(&position) && game.len() < MOST_PLIES {
        let glance = evaluate(Network::built_in(), &position, Handicap::NONE);
        let manner = level(position.mover(), chance(glance.log_odds)).manner();
        let mut carelessness = manner.carelessness.expect("it plays by instinct");
        if position.maze().wall_count() < FIRST_WALLS {
            carelessness = carelessness.max(CARELESSNESS_AT_FIRST);
        }
        position = position.after(drawn(&glance.scores, &position, carelessness, rng));
        game.push(position);
    }
    game
}
