//! The making of the evaluation's weights, from self-play and the solver's exact labels.

mod games;
mod learner;
mod sample;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::{fs, io};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rayon::prelude::*;

use crate::evaluation::Network;
use learner::Learner;
use sample::Sample;

const MOST_GAMES: u64 = 2000;
/// The samples that a round trains on, for each that it adds.
const REUSE: usize = 10;
const RATE: f32 = 0.002;
/// How often the last training goes over its samples.
const LAST_EPOCHS: usize = 5;

/// Makes weights for the evaluation, and tells `report` of each round.
///
/// Each round plays games with the weights so far, and then trains on the later two thirds of all
/// samples. It leaves both in the folder, so a run that is stopped goes on where it was. Every game
/// has its own seed. Last comes a longer training, whose result is `weights.bin` there.
///
/// # Errors
/// If the folder cannot be written, or a file in it is damaged.
pub fn fit(folder: &Path, rounds: u64, report: impl Fn(String)) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let (mut weights, mut samples) =
        (Learner::new(&mut Rng::seed_from_u64(1)).to_bytes(), Vec::new());
    for round in 0..rounds {
        let [games_file, weights_file] =
            ["tsv", "bin"].map(|it| folder.join(format!("{round}.{it}")));
        if weights_file.exists() {
            weights = fs::read(weights_file)?;
            for line in fs::read_to_string(&games_file)?.lines() {
                samples.push(
                    Sample::parse(line)
                        .ok_or_else(|| io::Error::other(format!("{games_file:?} has {line:?}")))?,
                );
            }
            continue;
        }
        let fresh = play(&Network::from_bytes(&weights), round);
        fs::write(
            games_file,
            fresh.iter().map(|sample| format!("{sample}\n")).collect::<String>(),
        )?;
        let mut learner = Learner::from_bytes(&weights);
        let loss = learner.loss(&fresh);
        report(format!("round {round}: {} samples, on which it has {loss:.3?}", fresh.len()));
        let count = (REUSE * fresh.len()).max(200_000);
        samples.extend(fresh);
        learner.train(&samples[samples.len() / 3..], count, RATE, &mut Rng::seed_from_u64(round));
        weights = learner.to_bytes();
        fs::write(weights_file, &weights)?;
    }
    let (mut learner, latest) = (Learner::from_bytes(&weights), &samples[samples.len() / 3..]);
    learner.train(latest, LAST_EPOCHS * latest.len(), RATE / 2.0, &mut Rng::seed_from_u64(rounds));
    fs::write(folder.join("weights.bin"), learner.to_bytes())
}

/// The first rounds are short, and start with few walls in hand, where the exact labels are.
fn play(network: &Network, round: u64) -> Vec<Sample> {
    let (games, most_walls) = ((300 + 100 * round).min(MOST_GAMES), (5 + 2 * round).min(20) as u8);
    let game = |game| games::game(network, round << 32 | game, most_walls);
    (0..games).into_par_iter().flat_map_iter(game).collect()
}
