//! One game of the search against itself. All that it has searched stays in one graph.

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::labels::samples;
use super::openings::{drawn_move, opening};
use super::sample::Sample;
use crate::evaluation::{Handicap, Network, evaluate, exp};
use crate::game::{Move, Position};
use crate::solver::lookahead::search;
use crate::solver::lookahead::winner_of_race;
use crate::solver::lookahead::{First, Graph};

/// From this result up a game is as good as over. It is still played on, but not at full price.
pub const CLEAR: f32 = 0.94;
const LONGEST_GAME: usize = 140;
/// How often a game is played to its end once it is clear.
const PLAYED_OUT: f64 = 0.35;
/// How often a side line is searched too, since searches meet more bad moves than games do.
const SIDE_LINES: f64 = 0.3;
/// The moves that get a playout at each root although the network dislikes them.
const LONG_SHOTS: usize = 10;

/// What a round's games are like.
#[derive(Clone, Copy)]
pub struct Terms {
    pub most_walls: u8,
    pub playouts: u32,
}

pub fn game(network: &Network, seed: u64, terms: Terms) -> Vec<Sample> {
    let rng = &mut Rng::seed_from_u64(seed);
    let mut position = opening(network, terms.most_walls, rng);
    let (mut graph, mut played) = (Graph::new(network), Vec::new());
    let most_clear_plies = if rng.random_bool(PLAYED_OUT) { LONGEST_GAME } else { 4 };
    let mut clear_plies = 0;
    while winner_of_race(&position, Handicap::NONE).is_none()
        && played.len() < LONGEST_GAME
        && clear_plies < most_clear_plies
        && played.iter().filter(|&&it| it == position).count() < 2
    {
        // Most moves only carry the game on, and a few get a long search (playout cap randomisation).
        let playouts = match rng.random_range(0..5) {
            _ if clear_plies > 1 => terms.playouts / 3,
            0 => 3 * terms.playouts,
            _ => terms.playouts / 2,
        };
        played.push(position);
        let aside = position.after(drawn_move(network, &position, 2.2, rng));
        if rng.random_bool(SIDE_LINES) && winner_of_race(&aside, Handicap::NONE).is_none() {
            graph.turn_to(&aside);
            search(&mut graph, First::ANY, playouts.min(terms.playouts) / 2);
        }
        graph.turn_to(&position);
        long_shots(network, &position, rng)
            .into_iter()
            .for_each(|mv| graph.playout(First::Only(mv)));
        search(&mut graph, First::ANY, playouts);
        let ranked = graph.ranked(graph.root());
        let best = ranked[0];
        clear_plies = if best.value.result.abs() > CLEAR { clear_plies + 1 } else { 0 };
        if graph.root().is_proved && most_clear_plies < LONGEST_GAME {
            break;
        }
        // Vary the game, but not by a move that throws it away.
        let is_near = |utility: f32| utility > best.value.utility - 0.1 && clear_plies == 0;
        let near =
            Vec::from_iter(ranked.iter().filter(|it| it.visits > 3 && is_near(it.value.utility)));
        let mv = near.choose_weighted(rng, |edge| edge.visits).map_or(best.mv, |edge| edge.mv);
        position = position.after(mv);
    }
    samples(&graph, &played, rng)
}

fn long_shots(network: &Network, position: &Position, rng: &mut Rng) -> Vec<Move> {
    let scores = Vec::from_iter(evaluate(network, position, Handicap::NONE).scores.all());
    let drawn = scores.choose_weighted_iter(rng, |&(_, score)| exp(score / 3.0));
    let mut moves = Vec::new();
    for &(mv, _) in drawn.expect("the weights are positive").take(LONG_SHOTS) {
        moves.extend((!moves.contains(&mv)).then_some(mv));
    }
    moves
}
