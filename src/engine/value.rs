//! What the search takes a position to be worth.

use crate::game::{Position, Side};
use crate::solver::{self, Count};

/// The most that a lead in steps adds to the utility.
const LEAD_WEIGHT: f32 = 0.08;
/// From this margin up, the count is taken for the result of a race. That is no proof.
const CLEAR_MARGIN: u8 = 7;

/// How well the mover stands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Value {
    /// From -1 for a sure loss to 1 for a sure win.
    pub result: f32,
    /// What the search maximises: the result, and a little for a lead in steps. That keeps a side
    /// that is sure to win walking, and one that is sure to lose fighting.
    pub utility: f32,
}

impl Value {
    pub fn new(result: f32, lead: i32) -> Value {
        let lead = lead as f32;
        Value { result, utility: result + LEAD_WEIGHT * lead / (lead.abs() + 8.0) }
    }

    /// The mover's chance of winning.
    pub fn chance(self) -> f32 {
        (self.result + 1.0) / 2.0
    }

    pub fn negated(self) -> Value {
        Value { result: -self.result, utility: -self.utility }
    }
}

/// The value of a position in which walls can no longer matter: the game is over, or the side
/// that trails the race has no wall to change that.
pub(crate) fn decided(position: &Position) -> Option<Value> {
    let mover = position.mover();
    let is_armed = |side: Side| position.walls_in_hand(side) > 0;
    if position.winner().is_none() && is_armed(Side::White) && is_armed(Side::Black) {
        return None;
    }
    let count = Count::of(position);
    let lead = i32::from(count.steps(mover.other())) - i32::from(count.steps(mover));
    let by_count = count.finish();
    let is_helpless = |winner: Side| !is_armed(winner.other()) || position.winner().is_some();
    let winner = match by_count.winner() {
        Some(side) if !is_helpless(side) => return None,
        winner if by_count.margin() >= CLEAR_MARGIN || position.winner().is_some() => winner,
        _ => solver::projected(position).winner(),
    };
    match winner {
        Some(side) => {
            is_helpless(side).then(|| Value::new(if side == mover { 1.0 } else { -1.0 }, lead))
        }
        None => (position.walls_left() == 0).then(Value::default),
    }
}
