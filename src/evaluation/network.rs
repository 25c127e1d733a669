//! A small neural network.
//!
//! ```text
//! sparse inputs -> first -> second -+-> third -> the odds of winning, and the final lead
//!                                   +-> the terms of the pawn moves' scores
//!                                   +-> the terms of the walls' scores
//! ```
//!
//! The first layer's weights are whole numbers. The later sums are floating-point, but only add and
//! multiply, in a fixed order, so every machine gets the same result.

use std::sync::LazyLock;

use super::features::{INPUTS, PAWN_TERMS, WALL_TERMS};

pub(crate) const FIRST: usize = 256;
pub(crate) const SECOND: usize = 64;
pub(crate) const THIRD: usize = 32;
// Each output layer is a whole number of vectors.
pub(crate) const VALUE_OUTPUTS: usize = 16;
pub(crate) const PAWN_OUTPUTS: usize = PAWN_TERMS.next_multiple_of(16);
pub(crate) const WALL_OUTPUTS: usize = WALL_TERMS.next_multiple_of(16);
/// What stands for 1 among the first layer's weights, which are bytes.
pub(crate) const FIRST_UNIT: f32 = 128.0;

/// It starts on a cache line, as a vector must to be loaded at full speed.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row<T, const N: usize>(pub [T; N]);

/// A row of weights for each input, and last the biases.
#[derive(Clone)]
pub(crate) struct Layer<const IN: usize, const OUT: usize>(pub Vec<Row<f32, OUT>>);

/// The layers after the first.
#[derive(Clone, Default)]
pub(crate) struct Dense {
    pub second: Layer<FIRST, SECOND>,
    pub third: Layer<SECOND, THIRD>,
    pub value: Layer<THIRD, VALUE_OUTPUTS>,
    pub pawn: Layer<SECOND, PAWN_OUTPUTS>,
    pub walls: Layer<SECOND, WALL_OUTPUTS>,
}

#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) first: Vec<Row<i8, FIRST>>,
    pub(crate) dense: Dense,
}

/// A hidden layer's sums, rectified: those below zero count as zero.
pub(crate) struct Hidden<const N: usize> {
    sums: [f32; N],
    /// Most are off. Listing the others first spares a mispredicted branch for each.
    on: [u8; N],
    count: usize,
}

/// All that the network makes of a position.
#[cfg_attr(
    not(feature = "fit"),
    expect(dead_code, reason = "only training reads the hidden layers")
)]
pub(crate) struct Outputs {
    pub first: Hidden<FIRST>,
    pub second: Hidden<SECOND>,
    pub third: Hidden<THIRD>,
    pub value: [f32; VALUE_OUTPUTS],
    pub pawn: [f32; PAWN_OUTPUTS],
    pub walls: [f32; WALL_OUTPUTS],
}

impl<const N: usize> Hidden<N> {
    #[inline(always)]
    fn new(sums: [f32; N]) -> Hidden<N> {
        let (mut on, mut count) = ([0; N], 0);
        for (chunk, sums) in sums.as_chunks::<32>().0.iter().enumerate() {
            let mut mask = 0_u32;
            for (bit, &sum) in sums.iter().enumerate() {
                mask |= u32::from(sum > 0.0) << bit;
            }
            while mask != 0 {
                on[count % N] = (32 * chunk) as u8 + mask.trailing_zeros() as u8;
                (mask, count) = (mask & (mask - 1), count + 1);
            }
        }
        Hidden { sums, on, count }
    }

    /// The units that are on, with their sums.
    #[inline(always)]
    pub fn on(&self) -> impl Iterator<Item = (usize, f32)> {
        self.on[..self.count]
            .iter()
            .map(|&unit| usize::from(unit) % N)
            .map(|unit| (unit, self.sums[unit]))
    }
}

impl<const IN: usize, const OUT: usize> Default for Layer<IN, OUT> {
    fn default() -> Self {
        Layer(vec![Row([0.0; OUT]); IN + 1])
    }
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    #[inline(always)]
    fn sums(&self, inputs: &Hidden<IN>) -> [f32; OUT] {
        // With no check of bounds in the loop, and the biases last, the sums stay in registers.
        let rows: &[_; IN] = self.0.first_chunk().expect("there is a row for each input");
        let mut sums = [0.0; OUT];
        for (unit, input) in inputs.on() {
            for (sum, weight) in sums.iter_mut().zip(&rows[unit].0) {
                *sum += input * weight;
            }
        }
        let mut biased = self.0[IN].0;
        biased.iter_mut().zip(&sums).for_each(|(bias, sum)| *bias += sum);
        biased
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.0.iter_mut().map(|row| &mut row.0[..])
    }
}

impl Dense {
    /// In the order of the file.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let Dense { second, third, value, pawn, walls } = self;
        second.rows().chain(third.rows()).chain(value.rows()).chain(pawn.rows()).chain(walls.rows())
    }
}

impl Network {
    /// The weights that `fit` has made.
    pub const BUILT_IN_BYTES: &[u8] = include_bytes!("weights.bin");

    pub fn built_in() -> &'static Network {
        static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(Network::BUILT_IN_BYTES).expect("the weights fit the network")
        });
        &BUILT_IN
    }

    /// Reads the layers in order, row by row, with the low byte first. `None` for another length.
    pub fn from_bytes(bytes: &[u8]) -> Option<Network> {
        let (first, later) = bytes.split_at_checked(INPUTS * FIRST)?;
        let first = first.as_chunks().0.iter().map(|row| Row(row.map(u8::cast_signed))).collect();
        let (mut dense, mut later) = (Dense::default(), later.as_chunks().0.iter());
        for weight in dense.rows().flatten() {
            *weight = f32::from_le_bytes(*later.next()?);
        }
        later.next().is_none().then_some(Network { first, dense })
    }

    /// The walls' terms are left at zero unless they are wanted.
    #[inline(always)]
    pub(crate) fn outputs(&self, inputs: &[u16], with_walls: bool) -> Outputs {
        let mut sums = [0_i16; FIRST];
        for &input in inputs {
            for (sum, &weight) in sums.iter_mut().zip(&self.first[usize::from(input)].0) {
                *sum = sum.wrapping_add(weight.into());
            }
        }
        let mut first = [0.0; FIRST];
        for (scaled, sum) in first.iter_mut().zip(sums) {
            *scaled = f32::from(sum) * (1.0 / FIRST_UNIT);
        }
        let (dense, first) = (&self.dense, Hidden::new(first));
        let second = Hidden::new(dense.second.sums(&first));
        let third = Hidden::new(dense.third.sums(&second));
        let (value, pawn) = (dense.value.sums(&third), dense.pawn.sums(&second));
        let walls = if with_walls { dense.walls.sums(&second) } else { [0.0; WALL_OUTPUTS] };
        Outputs { first, second, third, value, pawn, walls }
    }
}

/// Of a whole number of vectors. It keeps sixteen sums side by side, since one running sum could
/// not be vectorised, and then adds them up by halves.
#[inline(always)]
pub(crate) fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    let mut products = [0.0; N];
    for ((product, one), other) in products.iter_mut().zip(one).zip(other) {
        *product = one * other;
    }
    let mut sums = [0.0; 16];
    for products in products.as_chunks::<16>().0 {
        sums.iter_mut().zip(products).for_each(|(sum, product)| *sum += product);
    }
    // Left to itself, the compiler takes the sums apart long before they are done.
    let sums = std::hint::black_box(sums);
    let quarter = |at: usize| (sums[at] + sums[at + 4]) + (sums[at + 8] + sums[at + 12]);
    (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
}
