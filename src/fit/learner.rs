//! The training of the network, by AdamW.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;

use super::sample::Sample;
use super::slopes::{Loss, Slopes, add, learn};
use crate::evaluation::features::INPUTS;
use crate::evaluation::network::{Dense, FIRST, FIRST_UNIT, Row};
use crate::evaluation::{Network, vectorised};

pub const BATCH: usize = 512;
const WEIGHT_DECAY: f32 = 0.12;

/// A number for each weight of the network.
#[derive(Clone)]
pub struct Weights {
    first: Vec<Row<f32, FIRST>>,
    dense: Dense,
}

impl Weights {
    fn all(value: f32) -> Weights {
        let mut weights =
            Weights { first: vec![Row([0.0; FIRST]); INPUTS], dense: Dense::default() };
        weights.each().for_each(|weight| *weight = value);
        weights
    }

    pub fn random(rng: &mut Rng) -> Weights {
        let mut weights = Weights::all(0.0);
        for (nth, weight) in weights.each().enumerate() {
            *weight = rng.random_range(-1.0..1.0) * if nth < INPUTS * FIRST { 0.03 } else { 0.13 };
        }
        weights
    }

    pub fn of(network: &Network) -> Weights {
        let first = network.first.iter().map(|row| Row(row.0.map(|it| f32::from(it) / FIRST_UNIT)));
        Weights { first: first.collect(), dense: network.dense.clone() }
    }

    fn each(&mut self) -> impl Iterator<Item = &mut f32> {
        self.first.iter_mut().flat_map(|row| &mut row.0).chain(self.dense.rows().flatten())
    }

    pub fn network(&self) -> Network {
        Network { first: self.first.iter().map(rounded).collect(), dense: self.dense.clone() }
    }

    /// As `Network::from_bytes` reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Network { first, mut dense } = self.network();
        let first = first.iter().flat_map(|row| row.0.map(i8::cast_unsigned));
        first.chain(dense.rows().flatten().flat_map(|weight| weight.to_le_bytes())).collect()
    }
}

#[inline(always)]
fn rounded(row: &Row<f32, FIRST>) -> Row<i8, FIRST> {
    /// Added to a small number, it leaves that number rounded in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let mut bytes = [0; FIRST];
    for (byte, weight) in bytes.iter_mut().zip(&row.0) {
        *byte = (weight * FIRST_UNIT + ROUNDER).to_bits() as i8;
    }
    Row(bytes)
}

pub struct Learner {
    /// What the samples are run through. Its first layer is rounded, as it will be in play.
    network: Network,
    /// That layer before rounding.
    first: Vec<Row<f32, FIRST>>,
    momentum: Weights,
    variance: Weights,
    slopes: Slopes,
    /// A running mean of the weights, which is free of the last steps' noise.
    pub mean: Weights,
}

impl Learner {
    pub fn new(weights: Weights) -> Learner {
        Learner {
            network: weights.network(),
            first: weights.first.clone(),
            momentum: Weights::all(0.0),
            // A variance that starts high makes the first steps small.
            variance: Weights::all(1e-5),
            slopes: Slopes::new(),
            mean: weights,
        }
    }

    /// Trains on so many batches, and gives their mean loss. The mean of the weights then has
    /// `1 - keep` from them.
    pub fn train<'a>(
        &mut self,
        mut draw: impl FnMut() -> &'a Sample,
        batches: usize,
        rate: f32,
        keep: f32,
    ) -> Loss {
        const BATCHES_BETWEEN_MEANS: usize = 32;
        let share = 1.0 - keep.powf(BATCHES_BETWEEN_MEANS as f32 / batches as f32);
        let mut losses = Vec::new();
        for nth in 1..=batches {
            // Fetched together, the samples' cache misses overlap.
            let batch: Vec<Sample> = (0..BATCH).map(|_| draw().clone()).collect();
            losses.extend(batch.iter().map(|it| learn(&self.network, it, &mut self.slopes)));
            step(self, rate);
            if nth % BATCHES_BETWEEN_MEANS == 0 {
                let first = self.first.iter_mut().map(|row| &mut row.0[..]);
                let means = self.mean.first.iter_mut().map(|row| &mut row.0[..]);
                let rows = first.chain(self.network.dense.rows());
                for (means, row) in means.chain(self.mean.dense.rows()).zip(rows) {
                    means.iter_mut().zip(row).for_each(|(mean, it)| *mean += share * (*it - *mean));
                }
            }
        }
        mean(&losses)
    }
}

pub fn loss<'a>(network: &Network, samples: impl Iterator<Item = &'a Sample>) -> Loss {
    let slopes = &mut Slopes::new();
    mean(&Vec::from_iter(samples.map(|sample| learn(network, sample, slopes))))
}

fn mean(losses: &[Loss]) -> Loss {
    let mean = |part: fn(&Loss) -> f32| {
        (losses.iter().map(|it| f64::from(part(it))).sum::<f64>() / losses.len() as f64) as f32
    };
    Loss { value: mean(|it| it.value), moves: mean(|it| it.moves) }
}

vectorised! {
    /// Takes a step against the batch's slopes, and clears them.
    fn step(learner: &mut Learner, rate: f32) {
        let Learner { network, first, momentum, variance, slopes, .. } = learner;
        for (input, samples) in slopes.samples_with.iter_mut().enumerate() {
            if !samples.is_empty() {
                let mut sums = [0.0; FIRST];
                for sample in samples.drain(..) {
                    add(&mut sums, 1.0, &slopes.first[usize::from(sample)].0);
                }
                let (momentum, variance) = (&mut momentum.first[input].0, &mut variance.first[input].0);
                adam(&mut first[input].0, &mut sums, momentum, variance, rate);
                let most = f32::from(i8::MAX) / FIRST_UNIT;
                first[input].0.iter_mut().for_each(|weight| *weight = weight.clamp(-most, most));
                network.first[input] = rounded(&first[input]);
            }
        }
        slopes.first.clear();
        let averages = momentum.dense.rows().zip(variance.dense.rows());
        for ((weights, slopes), (momentum, variance)) in
            network.dense.rows().zip(slopes.dense.rows()).zip(averages)
        {
            adam(weights, slopes, momentum, variance, rate);
        }
    }
}

#[inline(always)]
fn adam(
    weights: &mut [f32],
    slopes: &mut [f32],
    momentum: &mut [f32],
    variance: &mut [f32],
    rate: f32,
) {
    for (((weight, slope), momentum), variance) in
        weights.iter_mut().zip(slopes).zip(momentum).zip(variance)
    {
        // The small constant keeps idle weights' averages from sinking into slow subnormals.
        let slope = std::mem::take(slope) * (1.0 / BATCH as f32) + 1e-15;
        *momentum = 0.9 * *momentum + 0.1 * slope;
        *variance = 0.995 * *variance + 0.005 * slope * slope;
        *weight -= rate * (*momentum / (variance.sqrt() + 1e-5) + WEIGHT_DECAY * *weight);
    }
}
