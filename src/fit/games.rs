//! One game of the search against itself, and the samples that it yields.

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::sample::Sample;
use crate::engine::graph::Graph;
use crate::engine::level::by_instinct;
use crate::engine::value::decided;
use crate::evaluation::{Handicap, Network, chance, evaluate};
use crate::game::Position;
use crate::solver::{Limits, Solver};

const PLAYOUTS: u32 = 320;
/// A game that is as good as over is still worth seeing to its end, but not at full price.
const PLAYOUTS_WHEN_CLEAR: u32 = 80;
const CLEAR: f32 = 0.93;
/// Evens out the root's priors, so that moves which the network dislikes get their chance.
const FLATNESS: f32 = 1.6;
const LONGEST_GAME: usize = 120;
/// With so few walls in hand the solver is asked, and may spend so many nodes.
const SOLVED_WALLS: u8 = 4;
const SOLVER_NODES: u64 = 1500;
/// How much of a position's label comes from the next one's, as in TD(λ).
const LAMBDA: f32 = 0.75;
/// How often a side line is labelled too, since searches meet more bad moves than games do.
const SIDE_LINES: f64 = 0.2;

/// The game starts with at most `most_walls` in hand.
pub fn game(network: &Network, seed: u64, most_walls: u8) -> Vec<Sample> {
    let rng = &mut Rng::seed_from_u64(seed);
    let mut position = opening(network, most_walls, rng);
    let mut graph = Graph::new(network);
    let (mut played, mut side_lines) = (Vec::new(), Vec::new());
    let mut is_clear = false;
    while decided(&position).is_none() && played.len() < LONGEST_GAME {
        let sample =
            search(&mut graph, &position, if is_clear { PLAYOUTS_WHEN_CLEAR } else { PLAYOUTS });
        is_clear = (2.0 * sample.chance - 1.0).abs() > CLEAR;
        let ranked = graph.ranked();
        let best = ranked[0];
        // Vary the game, but not by a move that throws it away.
        let is_near = |value: f32| value > best.value.utility - 0.1;
        let near = ranked.iter().filter(|it| it.visits > 3 && is_near(it.value.utility));
        let near = Vec::from_iter(near.filter(|_| !graph.is_decided()));
        let mv = near.choose_weighted(rng, |edge| edge.visits).map_or(best.mv, |edge| edge.mv);
        if rng.random_bool(SIDE_LINES) {
            let aside = position.after(by_instinct(network, &position, 3.0, rng));
            if decided(&aside).is_none() {
                let sample = search(&mut graph, &aside, PLAYOUTS / 2);
                side_lines
                    .push(Sample { chance: proved(&aside).unwrap_or(sample.chance), ..sample });
            }
        }
        played.push(sample);
        position = position.after(mv);
    }
    let mut later = decided(&position).map_or(0.5, |value| value.chance());
    for sample in played.iter_mut().rev() {
        let blended = (1.0 - LAMBDA) * sample.chance + LAMBDA * (1.0 - later);
        sample.chance = proved(&sample.position).unwrap_or(blended);
        later = sample.chance;
    }
    played.extend(side_lines);
    played
}

fn search(graph: &mut Graph, position: &Position, playouts: u32) -> Sample {
    graph.start(position, FLATNESS);
    for _ in 0..playouts {
        if !graph.is_decided() {
            graph.playout();
        }
    }
    let ranked = graph.ranked();
    let best = ranked[0];
    let visits = match graph.is_decided() {
        true if best.is_won() => Box::from([(best.mv, 1)]),
        true => Box::default(),
        // A single visit only says that the move was looked at.
        false => (ranked.iter())
            .filter(|edge| edge.visits > 1 && !edge.is_lost())
            .map(|edge| (edge.mv, (edge.visits - 1) as u16))
            .collect(),
    };

    Sample { position: *position, chance: best.value.chance(), visits }
}

/// The mover's exact chance, if the solver finds it cheaply.
fn proved(position: &Position) -> Option<f32> {
    if position.walls_left() > SOLVED_WALLS {
        return None;
    }
    let mut solver = Solver::new(Limits::default().nodes(SOLVER_NODES));
    let outcome = solver.outcome_for(position, position.mover()).ok()?;
    Some(f32::from(outcome as u8) / 2.0)
}

/// A position that careless play has reached, and that is still open if one such turns up.
fn opening(network: &Network, most_walls: u8, rng: &mut Rng) -> Position {
    let walls = most_walls.min(rng.random_range(9..=20));
    let carelessness = rng.random_range(1.0..2.6);
    let mut patience = 30;
    loop {
        let mut position = Position::start();
        let mut plies = rng.random_range(0..8);
        while (position.walls_left() > walls || plies > 0) && decided(&position).is_none() {
            position = position.after(by_instinct(network, &position, carelessness, rng));
            plies -= 1;
        }
        if decided(&position).is_none() {
            patience -= 1;
            if patience <= 0
                || (0.15..0.85)
                    .contains(&chance(evaluate(network, &position, Handicap::NONE).log_odds))
            {
                return position;
            }
        }
    }
}
