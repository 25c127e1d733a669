//! A chance of winning that nothing has proved.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Side;

/// White's chance in thousandths. It is never 0 or 1000, which only a proof can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Estimate(u16);

impl Estimate {
    pub fn new(side: Side, chance: f32) -> Estimate {
        let for_white = if side == Side::White { chance } else { 1.0 - chance };
        Estimate(((1000.0 * for_white).round() as u16).clamp(1, 999))
    }

    /// From 1 to 99.
    pub fn percent(self, side: Side) -> u8 {
        ((100.0 * self.chance(side)).round() as u8).clamp(1, 99)
    }

    fn favoured(self) -> Side {
        if self.0 >= 500 { Side::White } else { Side::Black }
    }

    /// "White 62%", for a place that is headed as an estimate.
    pub fn short(self) -> String {
        format!("{} {}%", self.favoured(), self.percent(self.favoured()))
    }

    /// The same with a word on how much, for a place that is marked as an estimate.
    pub fn in_brief(self) -> String {
        let (side, percent) = (self.favoured(), self.percent(self.favoured()));
        match percent {
            ..55 => format!("About level: {side} {percent}%"),
            55..85 => format!("{side} stands better: {percent}%"),
            85.. => format!("{side} stands much better: {percent}%"),
        }
    }

    pub fn chance(self, side: Side) -> f64 {
        f64::from(if side == Side::White { self.0 } else { 1000 - self.0 }) / 1000.0
    }
}

/// In words that are never those of a proof.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.favoured();
        let percent = self.percent(side);
        match percent {
            ..55 => write!(f, "It looks about level (an estimate: {side} {percent}%)"),
            55..85 => write!(f, "{side} probably stands better (an estimate: {percent}%)"),
            85.. => write!(f, "{side} probably stands much better (an estimate: {percent}%)"),
        }
    }
}
