//! The answers that a search has found, stored small: a deep search finds millions.

use rustc_hash::FxHashMap;

use crate::game::{Bits, Orientation, Position};

/// Each maze is stored once, and its positions by its number.
#[derive(Default)]
pub(super) struct Settled {
    mazes: FxHashMap<[Bits; 2], u32>,
    answers: FxHashMap<(u32, u32), bool>,
}

fn walls(position: &Position) -> [Bits; 2] {
    Orientation::BOTH.map(|orientation| position.maze().anchors(orientation))
}

/// All of a position but its maze. A square's index and a hand each fit in seven bits.
fn rest(position: &Position) -> u32 {
    let (pawns, hands) = (position.pawns(), position.hands());
    let fields = [pawns.white.index() as u8, pawns.black.index() as u8, hands.white, hands.black];
    fields.into_iter().fold(position.mover() as u32, |packed, field| packed << 7 | u32::from(field))
}

impl Settled {
    pub fn get(&self, position: &Position) -> Option<bool> {
        let maze = *self.mazes.get(&walls(position))?;
        self.answers.get(&(maze, rest(position))).copied()
    }

    pub fn insert(&mut self, position: &Position, proved: bool) {
        let unused = self.mazes.len() as u32;
        let maze = *self.mazes.entry(walls(position)).or_insert(unused);
        self.answers.insert((maze, rest(position)), proved);
    }

    /// The most that it can hold before the next look: a full map is about to make a second one
    /// of twice the size, and a bucket in eight is always spare.
    pub fn bytes(&self) -> usize {
        let mazes = self.mazes.len() * (size_of::<([Bits; 2], u32)>() + 1);
        let answers = self.answers.len() * (size_of::<((u32, u32), bool)>() + 1);
        (mazes + answers) * 3 * 8 / 7
    }
}
