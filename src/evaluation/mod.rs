//! A quick guess at a position: how well the mover stands, and which moves look best.
//!
//! It proves nothing. The solver orders its moves by it, and the engine searches with it.

mod estimate;
pub(crate) mod features;
pub(crate) mod network;
mod routes;
pub(crate) mod scores;
#[cfg(test)]
mod tests;
mod view;

use crate::game::{Move, Position, Side, WallSet};
pub(crate) use estimate::Estimate;
use features::Features;
pub(crate) use network::Network;
pub(crate) use scores::Scores;

/// Compiles a function once for each width of vector, and runs the widest that the processor has.
/// Only what is inlined into it gains.
macro_rules! vectorised {
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512bw+avx512dq+avx512vl+bmi1+bmi2+popcnt+lzcnt",
            "x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"
        ))]
        $function
    };
}
pub(crate) use vectorised;

/// Steps that one side is taken to be further from home than it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Handicap {
    pub side: Side,
    pub steps: u8,
}

impl Handicap {
    pub const NONE: Handicap = Handicap { side: Side::White, steps: 0 };
}

pub(crate) struct Evaluation {
    /// The natural logarithm of the odds that the mover wins.
    pub log_odds: f32,
    /// How far ahead the mover will end, from about -1 to 1.
    pub lead: f32,
    pub scores: Scores,
}

vectorised! {
    /// The position must not be finished.
    pub(crate) fn evaluate(network: &Network, position: &Position, handicap: Handicap) -> Evaluation {
        evaluate_inline(network, position, handicap)
    }
}

/// It gets the instructions of whatever calls it.
#[inline(always)]
pub(crate) fn evaluate_inline(
    network: &Network,
    position: &Position,
    handicap: Handicap,
) -> Evaluation {
    let mut features = Features::of(position);
    features.find(handicap);
    let outputs = network.outputs(&features.inputs, features.walls() != WallSet::default());
    let scores = Scores::new(position, &features, &outputs);
    Evaluation { log_odds: outputs.value[0], lead: outputs.value[1], scores }
}

/// The move that looks best at a glance. The position must not be finished.
pub(crate) fn likeliest_move(position: &Position) -> Move {
    let scores = evaluate(Network::built_in(), position, Handicap::NONE).scores;
    scores.all().max_by(|a, b| a.1.total_cmp(&b.1)).expect("a pawn always has a move").0
}

/// The mover's chance to win, at a glance.
#[cfg(feature = "program")]
pub(crate) fn chance_of_mover(position: &Position) -> f32 {
    match position.winner() {
        Some(winner) => f32::from(u8::from(winner == position.mover())),
        None => chance(evaluate(Network::built_in(), position, Handicap::NONE).log_odds),
    }
}

/// e to the power of `x`, to about one part in a thousand. Unlike the system's, it is the same on
/// every machine, and it can be worked out a vector at a time.
#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    /// Added to a small number, it leaves that number rounded in the lowest bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    let power = (x * std::f32::consts::LOG2_E).clamp(-60.0, 60.0) + 127.0;
    let whole = power - 0.5 + ROUNDER;
    let part = power - (whole - ROUNDER);
    f32::from_bits(whole.to_bits() << 23)
        * (1.0 + part * (0.695_56 + part * (0.226_17 + part * 0.078_14)))
}

/// The chance, from 0 to 1, that has these log-odds.
#[inline]
pub(crate) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + exp(-log_odds))
}
