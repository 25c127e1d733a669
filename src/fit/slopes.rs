//! One sample's loss, and its slope at each weight, by backpropagation.

use super::sample::Sample;
use crate::evaluation::features::{Features, INPUTS, WallTerms};
use crate::evaluation::network::{
    Dense, FIRST, Hidden, Layer, PAWN_OUTPUTS, Row, SECOND, THIRD, VALUE_OUTPUTS, WALL_OUTPUTS, dot,
};
use crate::evaluation::scores::{SLOTS, Scores, for_walls};
use crate::evaluation::{Handicap, Network, chance, vectorised};
use crate::game::WallSet;

// The weights of the other losses against the value's.
const MOVES_WEIGHT: f32 = 0.35;
const LEAD_WEIGHT: f32 = 1.5;

/// Cross-entropies, less those of the labels themselves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub value: f32,
    pub moves: f32,
}

/// The slopes of a batch of samples.
pub struct Slopes {
    pub dense: Dense,
    /// For each sample, the slopes at the first layer's sums.
    pub first: Vec<Row<f32, FIRST>>,
    /// For each input, the samples in which it was on. Adding those up input by input stays in the
    /// cache, as adding each sample to all its inputs would not.
    pub samples_with: Vec<Vec<u16>>,
}

impl Slopes {
    pub fn new() -> Slopes {
        Slopes {
            dense: Dense::default(),
            first: Vec::new(),
            samples_with: vec![Vec::new(); INPUTS],
        }
    }
}

/// Carries the slopes at the walls' scores back to their terms.
struct Spreading<'a> {
    slots: &'a [f32; SLOTS],
    outputs: [f32; WALL_OUTPUTS],
}

impl WallTerms for Spreading<'_> {
    #[inline(always)]
    fn each(&mut self, outputs: &[u8; WallSet::BITS]) {
        for (slot, &output) in self.slots.iter().zip(outputs).filter(|it| *it.0 != 0.0) {
            self.outputs[usize::from(output)] += slot;
        }
    }

    #[inline(always)]
    fn all_of(&mut self, walls: WallSet, output: usize) {
        let mut slots = *self.slots;
        for_walls(&mut slots, walls, |slot, is_in| if is_in { slot } else { 0.0 });
        self.outputs[output] +=
            dot(slots.first_chunk().expect("walls come first"), &[1.0; WallSet::BITS]);
    }

    #[inline(always)]
    fn one(&mut self, bit: usize, output: usize) {
        self.outputs[output] += self.slots[bit];
    }
}

vectorised! {
    pub fn learn(network: &Network, sample: &Sample, slopes: &mut Slopes) -> Loss {
        let mut features = Features::of(&sample.position);
        features.find(Handicap::NONE);
        let with_walls = !sample.moves.is_empty() && features.walls() != WallSet::default();
        let (outputs, dense) = (network.outputs(&features.inputs, with_walls), &network.dense);
        let surprise = |target: f32, guess: f32| target * (target.max(1e-6) / guess.max(1e-6)).ln();
        let (target, guess) = (sample.chance, chance(outputs.value[0]));
        let value = surprise(target, guess) + surprise(1.0 - target, 1.0 - guess);
        let (mut loss, mut at_value) = (Loss { value, moves: 0.0 }, [0.0; VALUE_OUTPUTS]);
        at_value[..2].copy_from_slice(&[guess - target, LEAD_WEIGHT * (outputs.value[1] - sample.lead)]);
        let (mut at_third, mut at_second, mut at_first) = ([0.0; THIRD], [0.0; SECOND], [0.0; FIRST]);
        back(&dense.value, &mut slopes.dense.value, &outputs.third, &at_value, &mut at_third);
        back(&dense.third, &mut slopes.dense.third, &outputs.second, &at_third, &mut at_second);

        if !sample.moves.is_empty() {
            let scores = Scores::new(&sample.position, &features, &outputs);
            let mut slots = scores.chances(1.0);
            let total: f32 = sample.moves.iter().map(|&(_, share)| f32::from(share)).sum();
            for &(mv, share) in &sample.moves {
                loss.moves += surprise(f32::from(share) / total, slots[scores.slot(mv)]);
                slots[scores.slot(mv)] -= f32::from(share) / total;
            }
            slots.iter_mut().for_each(|slot| *slot *= MOVES_WEIGHT);
            let mut at_pawn = [0.0; PAWN_OUTPUTS];
            for (&to, slope) in scores.pawn_moves.iter().zip(&slots[WallSet::BITS..]) {
                features.pawn_terms(to).into_iter().for_each(|term| at_pawn[term] += slope);
            }
            back(&dense.pawn, &mut slopes.dense.pawn, &outputs.second, &at_pawn, &mut at_second);
            if with_walls {
                let mut at_walls = Spreading { slots: &slots, outputs: [0.0; WALL_OUTPUTS] };
                features.wall_terms(&mut at_walls);
                let slopes = &mut slopes.dense.walls;
                back(&dense.walls, slopes, &outputs.second, &at_walls.outputs, &mut at_second);
            }
        }
        back(&dense.second, &mut slopes.dense.second, &outputs.first, &at_second, &mut at_first);
        for &input in &features.inputs {
            slopes.samples_with[usize::from(input)].push(slopes.first.len() as u16);
        }
        slopes.first.push(Row(at_first));
        loss
    }
}

/// Adds a layer's slopes, and those at its inputs.
#[inline(always)]
fn back<const IN: usize, const OUT: usize>(
    layer: &Layer<IN, OUT>,
    slopes: &mut Layer<IN, OUT>,
    inputs: &Hidden<IN>,
    at_outputs: &[f32; OUT],
    at_inputs: &mut [f32; IN],
) {
    add(&mut slopes.0[IN].0, 1.0, at_outputs);
    for (unit, input) in inputs.on() {
        add(&mut slopes.0[unit].0, input, at_outputs);
        at_inputs[unit] += dot(&layer.0[unit].0, at_outputs);
    }
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}
