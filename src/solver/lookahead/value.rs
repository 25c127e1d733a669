//! What the search takes a position to be worth.

use std::ops::{Add, Mul, Neg};

use crate::game::{Position, Side};
use crate::solver::count::Count;

/// The most that a lead adds to the utility.
const LEAD_WEIGHT: f32 = 0.08;

/// How well the mover stands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Value {
    /// From -1 for a sure loss to 1 for a sure win.
    pub result: f32,
    /// What the search maximises: the result, and a little for the lead. That keeps a side that is
    /// sure to win walking, and one that is sure to lose fighting.
    pub utility: f32,
}

impl Value {
    pub fn new(chance: f32, lead: f32) -> Value {
        let result = 2.0 * chance - 1.0;
        Value { result, utility: result + LEAD_WEIGHT * lead }
    }

    /// Of a position whose winner, or draw, is proved. A wall in hand is worth a step of the lead.
    pub fn proved(position: &Position, winner: Option<Side>) -> Value {
        let Some(winner) = winner else { return Value::default() };
        let walls = |side| f32::from(position.walls_in_hand(side));
        let steps = f32::from(Count::of(position).finish().score(winner)) / 2.0;
        let lead = (steps + walls(winner) - walls(winner.other())).max(0.5);
        let value = Value::new(1.0, lead / (lead + 6.0));
        if winner == position.mover() { value } else { -value }
    }

    /// The mover's chance of winning.
    pub fn chance(self) -> f32 {
        (self.result + 1.0) / 2.0
    }

    /// How far ahead the mover will end, from about -1 to 1.
    #[cfg(feature = "fit")]
    pub fn lead(self) -> f32 {
        (self.utility - self.result) / LEAD_WEIGHT
    }
}

impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        self * -1.0
    }
}

impl Add for Value {
    type Output = Value;

    fn add(self, other: Value) -> Value {
        Value { result: self.result + other.result, utility: self.utility + other.utility }
    }
}

impl Mul<f32> for Value {
    type Output = Value;

    fn mul(self, factor: f32) -> Value {
        Value { result: self.result * factor, utility: self.utility * factor }
    }
}
