//! Games of the bot against itself.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus as Rng;

use super::level::by_instinct;
use super::{Effort, Engine, Level};
use crate::evaluation::Network;
use crate::game::{Move, PerSide, Position};
use crate::jobs::Cancel;

/// Careless players may walk up and down for ever.
const MOST_PLIES: usize = 120;

/// The positions after each ply, up to the goal row or the first of which `is_enough`. No clock is
/// involved, so neither level may be the strongest, which thinks for as long as it is let.
pub(crate) fn self_play(
    start: &Position,
    levels: PerSide<Level>,
    is_enough: impl Fn(&Position) -> bool,
    rng: &mut Rng,
) -> Vec<Position> {
    let effort = Effort {
        time: Duration::from_secs(u32::MAX.into()),
        threads: 1,
        cancel: Cancel::default(),
    };
    let mut engines = PerSide::from_fn(|_| None);
    let (mut game, mut position) = (Vec::<(Position, Move)>::new(), *start);
    while position.winner().is_none() && !is_enough(&position) && game.len() < MOST_PLIES {
        let (level, engine) = (levels[position.mover()], &mut engines[position.mover()]);
        let mv = match level.manner().carelessness {
            Some(carelessness) => by_instinct(Network::built_in(), &position, carelessness, rng),
            None => {
                let tried =
                    Vec::from_iter(game.iter().filter(|it| it.0 == position).map(|it| it.1));
                engine
                    .get_or_insert_with(|| Engine::new(level, 0))
                    .think(&position, &tried, &effort)
                    .mv
            }
        };
        game.push((position, mv));
        position = position.after(mv);
    }
    game.into_iter().map(|(before, mv)| before.after(mv)).collect()
}
