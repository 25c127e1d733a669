//! A first look at a position that the search has not met: a cheap proof, or the network's guess.

use arrayvec::ArrayVec;

use super::value::Value;
use crate::evaluation::{Handicap, Network, chance, evaluate_inline, vectorised};
use crate::game::{Move, Position, Side};
use crate::solver::claim::Claim;
use crate::solver::count::Count;
use crate::solver::limits::{Budget, Limits};
use crate::solver::walk::{self, Walked};

/// Most nodes never try more moves than these. One that wants the next gets further ones.
const FIRST_MOVES: usize = 5;
/// Evens out the priors. A move that the network overlooks costs more than a few idle playouts.
const SHARPNESS: f32 = 0.75;
/// The part of the priors that is spread evenly, so that every move is tried in the end.
const EVEN_SHARE: f32 = 0.01;
/// A walk against one wall costs as much as the network does, so it is tried only from this result up.
const WORTH_A_WALK: f32 = 0.7;

pub(crate) struct Leaf {
    pub value: Value,
    /// The likeliest moves in order, with their priors. None if the value is proved.
    pub moves: ArrayVec<(Move, f32), { FIRST_MOVES + 1 }>,
    pub legal_moves: usize,
}

impl Leaf {
    pub fn of(network: &Network, position: &Position, handicap: Handicap) -> Leaf {
        let proved = |winner| Leaf {
            value: Value::proved(position, Some(winner)),
            moves: ArrayVec::new(),
            legal_moves: 0,
        };
        if let Some(winner) = winner_of_race(position, handicap) {
            return proved(winner);
        }
        let leaf = Leaf::guessed(network, position, handicap);

        let runner =
            if leaf.value.result > 0.0 { position.mover() } else { position.mover().other() };
        let is_likely =
            position.walls_in_hand(runner.other()) == 1 && leaf.value.result.abs() > WORTH_A_WALK;
        if is_likely && walks_home(position, runner, handicap) { proved(runner) } else { leaf }
    }

    /// With no attempt at a proof. The position must not be finished.
    pub fn guessed(network: &Network, position: &Position, handicap: Handicap) -> Leaf {
        let mut moves = ArrayVec::new();
        let (value, legal_moves) =
            guess(network, position, handicap, FIRST_MOVES + 1, &mut |mv, prior| {
                moves.push((mv, prior))
            });
        Leaf { value, moves, legal_moves }
    }
}

vectorised! {
    /// Hands over the `most` likeliest moves in order, and gives the value and the number of all moves.
    pub(super) fn guess(
        network: &Network,
        position: &Position,
        handicap: Handicap,
        most: usize,
        take: &mut dyn FnMut(Move, f32),
    ) -> (Value, usize) {
        let evaluation = evaluate_inline(network, position, handicap);
        let count = evaluation.scores.count();
        let even = EVEN_SHARE / count as f32;
        evaluation.scores.likeliest(SHARPNESS, most, |mv, chance| take(mv, (1.0 - EVEN_SHARE) * chance + even));
        (Value::new(chance(evaluation.log_odds), evaluation.lead), count)
    }
}

/// The proved winner where walls can no longer matter: the game is over, or a side that has none to
/// fear walks home first.
pub(crate) fn winner_of_race(position: &Position, handicap: Handicap) -> Option<Side> {
    if position.winner().is_some() {
        let has_lead = Count::of(position).finish().lead(handicap.side) > handicap.steps as i8;
        return Some(if has_lead { handicap.side } else { handicap.side.other() });
    }
    let is_safe = |side: Side| position.walls_in_hand(side.other()) == 0;
    Side::BOTH.into_iter().find(|&side| is_safe(side) && walks_home(position, side, handicap))
}

/// Against no walls it takes a fraction of a microsecond, and each wall makes it fifteen times that.
fn walks_home(position: &Position, runner: Side, handicap: Handicap) -> bool {
    let claim = Claim { prover: handicap.side, lead: 1 + handicap.steps as i8 };
    let budget = &mut Budget::new(Limits::default());
    // A walk that denies a lead of one gets home first, since it does not go on for ever.
    matches!(walk::prove(position, runner, claim.lead_of(runner), budget), Ok(Walked::Home(_)))
}
