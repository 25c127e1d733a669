//! Where the games start: after careless play, on any board, and with any hands.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;

use crate::engine::level::by_instinct;
use crate::evaluation::{Handicap, Network, evaluate, exp};
use crate::game::{Move, Position, Side, Size};
use crate::solver::lookahead::winner_of_race;

/// An unfinished position with at most `most_walls` in hand.
pub fn opening(network: &Network, most_walls: u8, rng: &mut Rng) -> Position {
    loop {
        let mut position = careless_play(network, rng);
        while position.walls_left() > most_walls {
            let side = Side::BOTH[rng.random_range(0..2)];
            position = position.with_hand(side, position.walls_in_hand(side).saturating_sub(1));
        }
        if winner_of_race(&position, Handicap::NONE).is_none() {
            return if rng.random_bool(0.7) { evened(network, position) } else { position };
        }
    }
}

/// A move by the network's scores. The higher the temperature, the less they count.
pub fn drawn_move(network: &Network, position: &Position, temperature: f32, rng: &mut Rng) -> Move {
    let scores = Vec::from_iter(evaluate(network, position, Handicap::NONE).scores.all());
    let drawn = scores.choose_weighted(rng, |&(_, score)| exp(score / temperature));
    drawn.expect("a pawn always has a move").0
}

fn careless_play(network: &Network, rng: &mut Rng) -> Position {
    let [width, height] = match rng.random_range(0..100) {
        ..3 => [5, 5],
        3..7 => [7, 7],
        7..10 => [11, 11],
        10..16 => [0; 2].map(|_| rng.random_range(Size::MIN..=Size::MAX)),
        _ => [9, 9],
    };
    let size = Size::new(width, height).expect("each side is in range");
    let fitting = (width * height).div_ceil(8).min(12);
    let walls = if size == Size::STANDARD { 10 } else { rng.random_range(1..=fitting + 1) };
    let mut position = Position::start_on(size, walls);
    let (is_by_instinct, temperature) = (rng.random_bool(0.4), rng.random_range(1.0..2.0));
    // People walk out before they place walls, and puzzles have walls all over the board.
    let walking = rng.random_range(0..height);
    let scattered = if rng.random_bool(0.15) { rng.random_range(0..2 * walls) } else { 0 };
    let longest = walls.div_ceil(2) * [1, 1, 3, 7][rng.random_range(0..4)];
    for ply in 0..walking + scattered + rng.random_range(1..=longest) {
        let mv = if ply < walking {
            by_instinct(network, &position.with_empty_hands(), 2.0, rng)
        } else if ply < walking + scattered {
            drawn_move(network, &position, 50.0, rng)
        } else if is_by_instinct {
            by_instinct(network, &position, 2.0 * temperature, rng)
        } else {
            drawn_move(network, &position, temperature, rng)
        };
        if position.after(mv).steps_home(position.mover()) < 2 {
            break;
        }
        position = position.after(mv);
    }
    position
}

/// Hands walls from the side that stands better to the other, for as long as that evens the game.
fn evened(network: &Network, mut position: Position) -> Position {
    let odds = |position: &Position| evaluate(network, position, Handicap::NONE).log_odds;
    let mut before = odds(&position);
    let ahead = if before > 0.0 { position.mover() } else { position.mover().other() };
    for nth in 0..6 {
        let side = if nth % 2 == 0 { ahead } else { ahead.other() };
        let walls = position.walls_in_hand(side);
        let next = position
            .with_hand(side, if side == ahead { walls.saturating_sub(1) } else { walls + 1 });
        if before.abs() < 1.0
            || winner_of_race(&next, Handicap::NONE).is_some()
            || odds(&next).abs() > before.abs()
        {
            break;
        }
        (position, before) = (next, odds(&next));
    }
    position
}
