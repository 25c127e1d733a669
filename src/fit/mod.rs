//! The making of the evaluation's weights, from self-play and the solver's exact labels.

mod games;
mod labels;
mod learner;
mod openings;
mod sample;
mod slopes;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::evaluation::Network;
use games::Terms;
use learner::{BATCH, Learner, Weights};
use sample::Sample;
use slopes::Loss;

const GAMES: u64 = 400;
/// The samples that a round trains on, for each that it adds.
const REUSE: usize = 3;
const MOST_BATCHES: usize = 640;

/// Makes weights for the evaluation, and tells `report` of each round.
///
/// Each round plays games with the weights so far, and trains on the samples of the latest
/// rounds. It leaves those and `weights.bin` in the folder, so a run that is stopped goes on where
/// it was, and one that has ended can be made longer. Every game has its own seed.
///
/// # Errors
/// If the folder cannot be written, or a file in it is damaged.
pub fn fit(folder: &Path, rounds: u64, report: impl Fn(String)) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let file = |round: u64| folder.join(format!("{round}.tsv"));
    let mut done = 0;
    for entry in fs::read_dir(folder)? {
        let round =
            entry?.file_name().to_str().and_then(|it| it.strip_suffix(".tsv")?.parse().ok());
        done = round.map_or(done, |round: u64| done.max(round + 1));
    }
    let weights_file = folder.join("weights.bin");
    let mut learner = Learner::new(match done {
        0 => Weights::random(&mut Rng::seed_from_u64(1)),
        _ => Weights::of(
            &Network::from_bytes(&fs::read(&weights_file)?)
                .ok_or_else(|| damaged(&weights_file))?,
        ),
    });
    let mut latest: VecDeque<Vec<Sample>> = window(done)
        .map(file)
        .filter(|file| file.exists())
        .map(|file| read(&file))
        .collect::<io::Result<_>>()?;
    for round in done..rounds {
        let network = learner.mean.network();
        let game = |game| games::game(&network, round << 32 | game, terms(round));
        let play = || {
            let fresh: Vec<Sample> = (0..GAMES).into_par_iter().flat_map_iter(game).collect();
            let text: String = fresh.par_iter().map(|sample| format!("{sample}\n")).collect();
            (learner::loss(&network, fresh.iter().step_by(16)), text, fresh)
        };
        // The learner has one thread, so the others play meanwhile.
        let ((unseen, text, fresh), seen) =
            rayon::join(play, || train(&mut learner, &latest, round));
        let count = fresh.len();
        latest.push_back(fresh);
        latest.drain(..latest.len().saturating_sub(window(round + 1).count()));

        replace(&weights_file, &learner.mean.to_bytes())?;
        replace(&file(round), text.as_bytes())?;
        let old = (window(round).start..window(round + 1).start).map(file);
        old.filter(|file| file.exists()).try_for_each(fs::remove_file)?;
        report(format!(
            "round {round}: {count} samples, {unseen:.4?} on those, {seen:.4?} in training"
        ));
    }
    Ok(())
}

fn train(learner: &mut Learner, latest: &VecDeque<Vec<Sample>>, round: u64) -> Loss {
    let Some(last) = latest.back() else { return Loss::default() };
    let rng = &mut Rng::seed_from_u64(round);
    let draw = || {
        let samples = &latest[rng.random_range(0..latest.len())];
        &samples[rng.random_range(0..samples.len())]
    };
    let age = round as f32;
    let (rate, keep) = (0.002 / (1.0 + age / 60.0).sqrt(), (age / (age + 40.0)).max(0.05));
    learner.train(draw, (REUSE * last.len()).div_ceil(BATCH).min(MOST_BATCHES), rate, keep)
}

/// The first rounds start with few walls in hand, where the proofs are. Later ones search longer.
fn terms(round: u64) -> Terms {
    Terms { most_walls: (4 + round).min(100) as u8, playouts: (100 + round / 2).min(400) as u32 }
}

/// The rounds whose samples are trained on, once so many are done.
fn window(done: u64) -> Range<u64> {
    done - done.div_ceil(2).min(150)..done
}

fn read(file: &Path) -> io::Result<Vec<Sample>> {
    let samples: Option<Vec<Sample>> =
        fs::read_to_string(file)?.par_lines().map(Sample::parse).collect();
    samples.filter(|samples| !samples.is_empty()).ok_or_else(|| damaged(file))
}

/// A run that is stopped meanwhile leaves no half of a file.
fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = file.with_extension("part");
    fs::write(&draft, bytes)?;
    fs::rename(draft, file)
}

fn damaged(file: &Path) -> io::Error {
    io::Error::other(format!("{} is damaged", file.display()))
}
