//! A quick guess at a position: how well the mover stands, and which moves look best.
//!
//! It proves nothing. The solver orders its moves by it, and the engine searches with it.

mod estimate;
pub(crate) mod features;
pub(crate) mod network;
mod routes;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

use crate::game::{Move, Position, Side};
pub(crate) use estimate::Estimate;
use features::{Features, MOST_MOVES, VALUE};
pub(crate) use network::Network;

/// Steps that one side is taken to be further from home than it is.
#[derive(Clone, Copy)]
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
    /// The other's steps to go, less the mover's.
    pub lead: i32,
    /// Every legal move. A score that is higher by one makes it e times as likely to be best.
    pub moves: ArrayVec<(Move, f32), MOST_MOVES>,
}

/// The position must not be finished. Vector instructions are used if the processor has them.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(crate) fn evaluate(network: &Network, position: &Position, handicap: Handicap) -> Evaluation {
    evaluate_inline(network, position, handicap)
}

/// It gets the instructions of whatever calls it.
#[inline(always)]
fn evaluate_inline(network: &Network, position: &Position, handicap: Handicap) -> Evaluation {
    let features = Features::of(position, handicap);
    let outputs = network.outputs(&features.inputs);
    let mut moves = ArrayVec::new();
    for (mv, terms) in &features.moves {
        moves.push((*mv, terms.iter().map(|&term| outputs[usize::from(term)]).sum()));
    }
    Evaluation { log_odds: outputs[VALUE], lead: features.lead, moves }
}

/// The move that looks best at a glance. The position must not be finished.
pub(crate) fn likeliest_move(position: &Position) -> Move {
    let moves = evaluate(Network::built_in(), position, Handicap::NONE).moves;
    moves.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("a pawn always has a move").0
}

/// e to the power of `x`, to about one part in a thousand. Unlike the system's, it is the same on
/// every machine, and it is several times as fast.
#[inline]
pub(crate) fn exp(x: f32) -> f32 {
    let power = (x * std::f32::consts::LOG2_E).clamp(-60.0, 60.0) + 127.0;
    let whole = power as u32;
    let part = power - whole as f32;
    f32::from_bits(whole << 23) * (1.0 + part * (0.695_56 + part * (0.226_17 + part * 0.078_14)))
}

/// The chance, from 0 to 1, that has these log-odds.
#[inline]
pub(crate) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + exp(-log_odds))
}
