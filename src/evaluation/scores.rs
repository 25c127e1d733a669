//! How good each legal move looks. A score that is higher by one makes it e times as likely to be best.

use arrayvec::ArrayVec;

use super::exp;
use super::features::{Features, WallTerms};
use super::network::{Outputs, dot};
use crate::game::{Move, Position, Square, Wall, WallSet};

/// A place for each [`Wall::bit`], and then those of the pawn moves, up to a whole vector.
pub(crate) const SLOTS: usize = WallSet::BITS + 16;
const ILLEGAL: f32 = -1e6;

pub(crate) struct Scores {
    pub(crate) slots: [f32; SLOTS],
    pub(crate) pawn_moves: ArrayVec<Square, 5>,
    walls: WallSet,
}

/// Changes the slots of the walls of a set, a vector at a time.
#[inline(always)]
pub(crate) fn for_walls(slots: &mut [f32], walls: WallSet, change: impl Fn(f32, bool) -> f32) {
    let words = walls.words();
    for (nth, slots) in slots.as_chunks_mut::<32>().0.iter_mut().take(8).enumerate() {
        let half = (words[nth / 2] >> (32 * (nth % 2))) as u32;
        for (bit, slot) in slots.iter_mut().enumerate() {
            *slot = change(*slot, half & 1 << bit != 0);
        }
    }
}

struct Adding<'a> {
    slots: &'a mut [f32; SLOTS],
    outputs: &'a [f32; super::network::WALL_OUTPUTS],
}

impl WallTerms for Adding<'_> {
    #[inline(always)]
    fn each(&mut self, outputs: &[u8; WallSet::BITS]) {
        for (slot, &output) in self.slots.iter_mut().zip(outputs) {
            *slot = self.outputs[usize::from(output & 127)];
        }
    }

    #[inline(always)]
    fn all_of(&mut self, walls: WallSet, output: usize) {
        let term = self.outputs[output];
        for_walls(self.slots, walls, |slot, is_in| slot + if is_in { term } else { 0.0 });
    }

    #[inline(always)]
    fn one(&mut self, bit: usize, output: usize) {
        self.slots[bit] += self.outputs[output];
    }
}

impl Scores {
    #[inline(always)]
    pub(crate) fn new(position: &Position, features: &Features, outputs: &Outputs) -> Scores {
        let (walls, pawn_moves) = (features.walls(), position.pawn_moves());
        let mut slots = [ILLEGAL; SLOTS];
        if walls != WallSet::default() {
            features.wall_terms(&mut Adding { slots: &mut slots, outputs: &outputs.walls });
            for_walls(&mut slots, walls, |slot, is_legal| if is_legal { slot } else { ILLEGAL });
        }
        for (slot, &to) in slots[WallSet::BITS..].iter_mut().zip(&pawn_moves) {
            let [a, b, c] = features.pawn_terms(to);
            *slot = outputs.pawn[a] + outputs.pawn[b] + outputs.pawn[c];
        }
        Scores { slots, pawn_moves, walls }
    }

    /// The slot of a legal move.
    #[inline(always)]
    pub(crate) fn slot(&self, mv: Move) -> usize {
        match mv {
            Move::Wall(wall) => wall.bit(),
            Move::Pawn(to) => {
                WallSet::BITS + self.pawn_moves.iter().take_while(|&&it| it != to).count()
            }
        }
    }

    #[inline(always)]
    fn mv(&self, slot: usize) -> Move {
        match u8::try_from(slot) {
            Ok(bit) => Move::Wall(Wall::from_bit(bit)),
            Err(_) => Move::Pawn(self.pawn_moves[slot - WallSet::BITS]),
        }
    }

    pub fn of(&self, mv: Move) -> f32 {
        self.slots[self.slot(mv)]
    }

    /// Every legal move.
    pub fn all(&self) -> impl Iterator<Item = (Move, f32)> {
        let legal = self.slots.iter().enumerate().filter(|&(_, &score)| score != ILLEGAL);
        legal.map(|(slot, &score)| (self.mv(slot), score))
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.pawn_moves.len() + (self.walls.0[0].len() + self.walls.0[1].len()) as usize
    }

    /// By slot, the chance that each move is the best. A `sharpness` below 1 evens them out.
    #[inline(always)]
    pub(crate) fn chances(&self, sharpness: f32) -> [f32; SLOTS] {
        let mut chances = [0.0; SLOTS];
        for (chance, &score) in chances.iter_mut().zip(&self.slots) {
            *chance = if score == ILLEGAL { 0.0 } else { exp(score * sharpness) };
        }
        let share = 1.0 / dot(&chances, &[1.0; SLOTS]);
        chances.iter_mut().for_each(|chance| *chance *= share);
        chances
    }

    /// Hands over the `most` likeliest moves with their chances, the likeliest first.
    #[inline(always)]
    pub fn likeliest(&self, sharpness: f32, most: usize, mut take: impl FnMut(Move, f32)) {
        // Positive floats sort as their bits do, and the lowest bits can as well name the slot.
        const SLOT_BITS: u32 = 511;
        let mut keys = [0_u32; SLOTS];
        for (slot, (key, chance)) in keys.iter_mut().zip(self.chances(sharpness)).enumerate() {
            *key = chance.to_bits() & !SLOT_BITS | slot as u32;
        }
        let mut last = 0;
        for _ in 0..most.min(self.count()) {
            // The keys below the last wrap round to the top, and keep their order.
            let nearest = keys.iter().fold(0, |top, key| key.wrapping_sub(last).max(top));
            last = last.wrapping_add(nearest);
            take(self.mv((last & SLOT_BITS) as usize), f32::from_bits(last));
        }
    }
}
