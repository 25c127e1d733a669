//! The answers that a search has found, stored small: a deep search finds millions.

use rustc_hash::FxHashMap;

use super::claim::{Answer, Claim};
use super::zone::Zone;
use crate::game::{Bits, Orientation, PerSide, Position, Side, Wall};

/// A side can force at least `lead`, which settles every claim that asks no more of it.
#[derive(Clone, Copy)]
struct Bound {
    lead: i8,
    /// An index into `Settled::zones`.
    zone: u32,
}

const UNKNOWN: Bound = Bound { lead: i8::MIN, zone: 0 };

type Walls = [Bits; 2];

/// By maze first, since a search stays in one for a while.
#[derive(Default)]
pub(super) struct Settled {
    mazes: FxHashMap<Walls, FxHashMap<u32, PerSide<Bound>>>,
    /// The room in all the mazes' maps together.
    capacity: usize,
    zones: Vec<Zone>,
}

fn walls(position: &Position) -> Walls {
    Orientation::BOTH.map(|orientation| position.maze().anchors(orientation))
}

/// All of a position but its maze. A square's index and a hand each fit in seven bits.
fn rest(position: &Position) -> u32 {
    let (pawns, hands) = (position.pawns(), position.hands());
    let fields = [pawns.white.index() as u8, pawns.black.index() as u8, hands.white, hands.black];
    fields.into_iter().fold(position.mover() as u32, |packed, field| packed << 7 | u32::from(field))
}

impl Settled {
    pub fn get(&self, position: &Position, claim: Claim) -> Option<Answer> {
        self.find(walls(position), rest(position), claim)
    }

    /// The answer for the position with `wall` lifted off the board, if that wall cannot change it.
    pub fn get_without(&self, position: &Position, wall: Wall, claim: Claim) -> Option<Answer> {
        let mut walls = walls(position);
        walls[wall.orientation as usize] -= Bits::of(wall.anchor);
        self.find(walls, rest(position), claim).filter(|answer| !answer.zone.contains(wall))
    }

    fn find(&self, walls: Walls, rest: u32, claim: Claim) -> Option<Answer> {
        let bounds = self.mazes.get(&walls)?.get(&rest)?;
        let favours = Side::BOTH.into_iter().find(|&it| bounds[it].lead >= claim.lead_of(it))?;
        Some(Answer { favours, zone: self.zones[bounds[favours].zone as usize] })
    }

    pub fn insert(&mut self, position: &Position, claim: Claim, answer: Answer) {
        // Neighbouring positions often have the same zone.
        let zone = answer.zone & Zone::free_in(position.maze());
        if self.zones.last() != Some(&zone) {
            self.zones.push(zone);
        }
        let bound =
            Bound { lead: claim.lead_of(answer.favours), zone: self.zones.len() as u32 - 1 };
        let maze = self.mazes.entry(walls(position)).or_default();
        self.capacity -= maze.capacity();
        maze.entry(rest(position)).or_insert(PerSide::from_fn(|_| UNKNOWN))[answer.favours] = bound;
        self.capacity += maze.capacity();
    }

    pub fn is_empty(&self) -> bool {
        self.zones.is_empty()
    }

    /// The most that it can hold before the next look: a full index of mazes is about to make a
    /// second one of twice the size, and a bucket in eight is always spare.
    pub fn bytes(&self) -> usize {
        const INDEX_ENTRY: usize = 3 * (size_of::<(Walls, FxHashMap<u32, u32>)>() + 1);
        const MAP_OVERHEAD: usize = 64;
        const BUCKET: usize = size_of::<(u32, PerSide<Bound>)>() + 1;
        (self.mazes.len() * (INDEX_ENTRY + MAP_OVERHEAD) + self.capacity * BUCKET) * 8 / 7
            + self.zones.len() * size_of::<Zone>()
    }
}
