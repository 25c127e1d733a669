//! A position with what the network should say of it, and its line in a file.

use std::fmt;

use crate::game::{Move, Position, Symmetry};

#[derive(Clone)]
pub struct Sample {
    pub position: Position,
    /// The mover's chance of winning.
    pub chance: f32,
    /// The search's visits to each move. Empty if only the chance is known.
    pub visits: Box<[(Move, u16)]>,
}

impl Sample {
    pub fn mirrored(&self) -> Sample {
        let mirror =
            |&(mv, visits): &(Move, u16)| (Symmetry::MIRROR.mv(mv, self.position.size()), visits);
        Sample {
            position: Symmetry::MIRROR.position(&self.position),
            chance: self.chance,
            visits: self.visits.iter().map(mirror).collect(),
        }
    }

    pub fn parse(line: &str) -> Option<Sample> {
        let mut fields = line.split('\t');
        let (position, chance) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        let visit = |field: &str| {
            let (mv, visits) = field.split_once(' ')?;
            Some((mv.parse().ok()?, visits.parse().ok()?))
        };
        Some(Sample { position, chance, visits: fields.map(visit).collect::<Option<_>>()? })
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}", self.position, self.chance)?;
        self.visits.iter().try_for_each(|(mv, visits)| write!(f, "\t{mv} {visits}"))
    }
}
