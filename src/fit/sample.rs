//! A position with what the network should say of it, and its line in a file.

use std::fmt;

use crate::game::{Move, Position};

#[derive(Clone)]
pub struct Sample {
    pub position: Position,
    /// The mover's chance of winning.
    pub chance: f32,
    /// How far ahead the mover ends, from -1 to 1.
    pub lead: f32,
    /// The moves that deserve a search's time, each with its share. Empty if that is not known.
    pub moves: Box<[(Move, u8)]>,
}

impl Sample {
    pub fn parse(line: &str) -> Option<Sample> {
        let mut fields = line.split('\t');
        let position: Position = fields.next()?.parse().ok()?;
        let (chance, lead) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        let share = |field: &str| {
            let (mv, share) = field.split_once(' ')?;
            Some((mv.parse().ok()?, share.parse().ok()?))
        };
        Some(Sample { position, chance, lead, moves: fields.map(share).collect::<Option<_>>()? })
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{:.4}\t{:.2}", self.position, self.chance, self.lead)?;
        self.moves.iter().try_for_each(|(mv, share)| write!(f, "\t{mv} {share}"))
    }
}
