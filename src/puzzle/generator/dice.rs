//! Random choices that come out the same on every machine.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Every draw is of a fixed width: sampling a `usize` would differ between platforms.
pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// One of a seed's independent streams.
    pub fn new(seed: u64, stream: u64) -> Dice {
        let base: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
        Dice(Xoshiro256PlusPlus::seed_from_u64(base.wrapping_add(stream)))
    }

    pub fn rng(&mut self) -> &mut Xoshiro256PlusPlus {
        &mut self.0
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.random_range(0..bound)
    }

    /// A number from `least` to `most`, both included. It is `least` if that is the greater.
    pub fn between(&mut self, least: u8, most: u8) -> u8 {
        least + self.below(u32::from(most.saturating_sub(least)) + 1) as u8
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len() as u32) as usize])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
