//! A small neural network: sparse inputs, two hidden layers, and one output layer that holds both
//! the value of the position and the terms of each move's score.
//!
//! The weights are whole numbers. The sums after the first layer are floating-point, but only
//! add and multiply, in a fixed order, so every machine gets the same result.

use std::sync::LazyLock;

use super::features::{INPUTS, NOTHING, OUTPUTS};

pub(crate) const FIRST: usize = 128;
pub(crate) const SECOND: usize = 64;
/// What stands for 1 among the first layer's weights, which are bytes.
pub(crate) const FIRST_UNIT: f32 = 128.0;
/// The same for the later layers' weights, of two bytes each.
pub(crate) const LATER_UNIT: f32 = 4096.0;

pub(crate) struct Network {
    first: Vec<[i8; FIRST]>,
    /// A row for each input to the layer, and last the biases.
    second: Vec<[f32; SECOND]>,
    output: Vec<[f32; OUTPUTS]>,
}

impl Network {
    /// The weights that `fit` has made.
    pub fn built_in() -> &'static Network {
        static BUILT_IN: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));
        &BUILT_IN
    }

    /// Reads the three layers in order, row by row, with the low byte first.
    pub fn from_bytes(bytes: &[u8]) -> Network {
        fn rows<const N: usize>(bytes: &[u8]) -> Vec<[f32; N]> {
            let weight = |pair| f32::from(i16::from_le_bytes(pair)) / LATER_UNIT;
            bytes.as_chunks().0.as_chunks::<N>().0.iter().map(|row| row.map(weight)).collect()
        }
        let (first, later) = bytes.split_at(INPUTS * FIRST);
        let (second, output) = later.split_at(2 * (FIRST + 1) * SECOND);
        assert_eq!(output.len(), 2 * (SECOND + 1) * OUTPUTS, "the weights are of another network");
        let first = first.as_chunks().0.iter().map(|row| row.map(u8::cast_signed)).collect();
        Network { first, second: rows(second), output: rows(output) }
    }

    #[inline(always)]
    pub(super) fn outputs(&self, inputs: &[u16]) -> [f32; OUTPUTS] {
        let mut sums = [0_i16; FIRST];
        for &input in inputs {
            for (sum, &weight) in sums.iter_mut().zip(&self.first[usize::from(input)]) {
                *sum = sum.wrapping_add(weight.into());
            }
        }
        let mut first = [0.0; FIRST];
        for (activation, sum) in first.iter_mut().zip(sums) {
            *activation = f32::from(sum) * (1.0 / FIRST_UNIT);
        }
        let mut outputs = layer(&layer(&first, &self.second), &self.output);
        outputs[NOTHING] = 0.0;
        outputs
    }
}

/// The sums of a dense layer, whose inputs are rectified: those below zero count as zero.
#[inline(always)]
pub(crate) fn layer<const IN: usize, const OUT: usize>(
    inputs: &[f32; IN],
    rows: &[[f32; OUT]],
) -> [f32; OUT] {
    // Most inputs are off. Listing the others first spares a mispredicted branch for each.
    let (mut on, mut count) = ([0_u8; 256], 0_u8);
    for (index, &input) in inputs.iter().enumerate() {
        on[usize::from(count)] = index as u8;
        count += u8::from(input > 0.0);
    }
    let mut sums = rows[IN];
    for &index in &on[..count.into()] {
        let (input, row) = (inputs[usize::from(index)], &rows[usize::from(index)]);
        for (sum, weight) in sums.iter_mut().zip(row) {
            *sum += input * weight;
        }
    }
    sums
}
