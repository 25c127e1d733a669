//! The plain count: two shortest routes, as if the pawns never met.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Finish;
use crate::game::{PerSide, Position, Side};

/// Both distances and the side to move. It ignores contact and walls in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Count {
    steps: PerSide<u8>,
    mover: Side,
}

impl Count {
    pub const fn new(steps: PerSide<u8>, mover: Side) -> Count {
        Count { steps, mover }
    }

    pub fn of(position: &Position) -> Count {
        Count::new(PerSide::from_fn(|side| position.steps_home(side)), position.mover())
    }

    pub fn steps(self, side: Side) -> u8 {
        self.steps[side]
    }

    /// The ply on which `side` gets home. The mover's next move is ply 1.
    pub fn arrival_ply(self, side: Side) -> u16 {
        (2 * u16::from(self.steps[side])).saturating_sub(u16::from(side == self.mover))
    }

    /// What the count predicts. In a finished game that is the result.
    pub fn finish(self) -> Finish {
        let (mover, other) = (self.steps[self.mover], self.steps[self.mover.other()]);
        let ahead = i16::from(other) - i16::from(mover);
        let lead = if ahead >= 0 && mover > 0 { ahead + 1 } else { ahead };
        Finish::from_lead(self.mover, lead.clamp(-127, 127) as i8)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Count", 4)?;
        object.serialize_field("white_steps", &self.steps.white)?;
        object.serialize_field("black_steps", &self.steps.black)?;
        object.serialize_field("winner", self.finish().winner_key())?;
        object.serialize_field("margin", &self.finish().margin())?;
        object.end()
    }
}
