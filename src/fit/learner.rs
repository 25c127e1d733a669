//! The network in floating point, and its training by AdamW.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;

use super::sample::Sample;
use crate::evaluation::features::{Features, INPUTS, NOTHING, OUTPUTS, VALUE};
use crate::evaluation::network::{FIRST, FIRST_UNIT, LATER_UNIT, SECOND, layer};
use crate::evaluation::{Handicap, chance, exp};

const BATCH: usize = 512;
const WEIGHT_DECAY: f32 = 0.05;
/// The weight of the moves' loss against the value's.
const POLICY_WEIGHT: f32 = 0.4;

const SECOND_START: usize = INPUTS * FIRST;
const OUTPUT_START: usize = SECOND_START + (FIRST + 1) * SECOND;
const WEIGHTS: usize = OUTPUT_START + (SECOND + 1) * OUTPUTS;

pub struct Learner {
    weights: Vec<f32>,
    gradient: Vec<f32>,
    momentum: Vec<f32>,
    variance: Vec<f32>,
}

/// The mean cross-entropies of the value and of the moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub value: f32,
    pub policy: f32,
}

impl Learner {
    pub fn new(rng: &mut Rng) -> Learner {
        let spread = |index| if index < SECOND_START { 0.04 } else { 0.14 };
        Learner::with(
            (0..WEIGHTS).map(|index| spread(index) * rng.random_range(-1.0..1.0)).collect(),
        )
    }

    fn with(weights: Vec<f32>) -> Learner {
        let (gradient, momentum) = (vec![0.0; WEIGHTS], vec![0.0; WEIGHTS]);
        // A variance that starts high makes the first steps small.
        Learner { weights, gradient, momentum, variance: vec![1e-4; WEIGHTS] }
    }

    pub fn from_bytes(bytes: &[u8]) -> Learner {
        let (first, later) = bytes.split_at(SECOND_START);
        let first = first.iter().map(|byte| f32::from(byte.cast_signed()) / FIRST_UNIT);
        let later =
            later.as_chunks().0.iter().map(|&it| f32::from(i16::from_le_bytes(it)) / LATER_UNIT);
        Learner::with(first.chain(later).collect())
    }

    /// As `Network::from_bytes` reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (first, later) = self.weights.split_at(SECOND_START);
        let first =
            first.iter().map(|weight| ((weight * FIRST_UNIT).round() as i8).cast_unsigned());
        let later =
            later.iter().flat_map(|weight| ((weight * LATER_UNIT).round() as i16).to_le_bytes());
        first.chain(later).collect()
    }

    /// Trains on `count` samples drawn from `samples`, with a rate that falls from `rate` to nothing.
    pub fn train(&mut self, samples: &[Sample], count: usize, rate: f32, rng: &mut Rng) {
        let batches = count / BATCH;
        for batch in 0..batches {
            for _ in 0..BATCH {
                let sample = &samples[rng.random_range(0..samples.len() as u32) as usize];
                match rng.random() {
                    true => learn(&self.weights, &mut self.gradient, &sample.mirrored()),
                    false => learn(&self.weights, &mut self.gradient, sample),
                };
            }
            step(self, rate * (1.0 - batch as f32 / batches as f32));
        }
    }

    pub fn loss(&mut self, samples: &[Sample]) -> Loss {
        let mut mean = Loss::default();
        for sample in samples {
            let loss = learn(&self.weights, &mut self.gradient, sample);
            mean.value += loss.value / samples.len() as f32;
            mean.policy += loss.policy / samples.len() as f32;
        }
        self.gradient.fill(0.0);
        mean
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn step(learner: &mut Learner, rate: f32) {
    let Learner { weights, gradient, momentum, variance } = learner;
    for (((weight, gradient), momentum), variance) in
        weights.iter_mut().zip(gradient).zip(momentum).zip(variance)
    {
        // The small constant keeps idle weights' averages from sinking into slow subnormals.
        let slope = std::mem::take(gradient) / BATCH as f32 + 1e-15;
        *momentum = 0.9 * *momentum + 0.1 * slope;
        *variance = 0.995 * *variance + 0.005 * slope * slope;
        *weight -= rate * (*momentum / (variance.sqrt() + 1e-5) + WEIGHT_DECAY * *weight);
    }
    let most = f32::from(i8::MAX) / FIRST_UNIT;
    weights[..SECOND_START].iter_mut().for_each(|weight| *weight = weight.clamp(-most, most));
}

/// Adds one sample's gradient, by backpropagation.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn learn(weights: &[f32], gradient: &mut [f32], sample: &Sample) -> Loss {
    let features = Features::of(&sample.position, Handicap::NONE);
    let first_rows = weights[..SECOND_START].as_chunks::<FIRST>().0;
    let second_rows = weights[SECOND_START..OUTPUT_START].as_chunks::<SECOND>().0;
    let output_rows = weights[OUTPUT_START..].as_chunks::<OUTPUTS>().0;
    let mut first = [0.0; FIRST];
    for &input in &features.inputs {
        add(&mut first, 1.0, &first_rows[usize::from(input)]);
    }
    let second = layer(&first, second_rows);
    let mut outputs = layer(&second, output_rows);
    outputs[NOTHING] = 0.0;

    let (loss, errors) = errors(&features, &outputs, sample);
    let (first_slopes, later) = gradient.split_at_mut(SECOND_START);
    let (second_slopes, output_slopes) = later.split_at_mut(OUTPUT_START - SECOND_START);
    let errors = backward(&second, output_rows, output_slopes.as_chunks_mut().0, &errors);
    let errors = backward(&first, second_rows, second_slopes.as_chunks_mut().0, &errors);
    for &input in &features.inputs {
        add(&mut first_slopes.as_chunks_mut().0[usize::from(input)], 1.0, &errors);
    }
    loss
}

/// The loss, and its slope at each output.
#[inline(always)]
fn errors(
    features: &Features,
    outputs: &[f32; OUTPUTS],
    sample: &Sample,
) -> (Loss, [f32; OUTPUTS]) {
    let mut errors = [0.0; OUTPUTS];
    let guess = chance(outputs[VALUE]).clamp(1e-6, 1.0 - 1e-6);
    errors[VALUE] = guess - sample.chance;
    let value = -sample.chance * guess.ln() - (1.0 - sample.chance) * (1.0 - guess).ln();
    let mut loss = Loss { value, policy: 0.0 };
    if sample.visits.is_empty() {
        return (loss, errors);
    }
    let score = |terms: &[u16]| terms.iter().map(|&term| outputs[usize::from(term)]).sum();
    let odds: Vec<f32> = features.moves.iter().map(|(_, terms)| exp(score(terms))).collect();
    let all_odds: f32 = odds.iter().sum();
    let all_visits: f32 = sample.visits.iter().map(|&(_, visits)| f32::from(visits)).sum();
    for ((mv, terms), odds) in features.moves.iter().zip(odds) {
        let visits = sample.visits.iter().find(|(visited, _)| visited == mv);
        let target = visits.map_or(0.0, |&(_, visits)| f32::from(visits) / all_visits);
        if target > 0.0 {
            loss.policy -= target * (odds / all_odds).ln();
        }
        for &term in terms {
            errors[usize::from(term)] += POLICY_WEIGHT * (odds / all_odds - target);
        }
    }
    errors[NOTHING] = 0.0;
    (loss, errors)
}

/// Adds a dense layer's slopes, and returns the errors of its inputs.
#[inline(always)]
fn backward<const IN: usize, const OUT: usize>(
    inputs: &[f32; IN],
    rows: &[[f32; OUT]],
    slopes: &mut [[f32; OUT]],
    errors: &[f32; OUT],
) -> [f32; IN] {
    let mut earlier = [0.0; IN];
    add(&mut slopes[IN], 1.0, errors);
    for index in (0..IN).filter(|&index| inputs[index] > 0.0) {
        add(&mut slopes[index], inputs[index], errors);
        // Eight sums side by side, since one running sum could not be vectorised.
        let mut sums = [0.0; 8];
        for (row, errors) in rows[index].as_chunks::<8>().0.iter().zip(errors.as_chunks::<8>().0) {
            (0..8).for_each(|lane| sums[lane] += row[lane] * errors[lane]);
        }
        earlier[index] = sums.iter().sum();
    }
    earlier
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}
