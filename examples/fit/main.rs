//! Makes the evaluation's weights, from self-play and the solver's exact labels.
//!
//! ```sh
//! cargo run --release --example fit -- FOLDER ROUNDS
//! ```
//!
//! Each round plays games with the weights so far, and then trains on the later two thirds of all
//! samples. It leaves both in the folder, so a run that is stopped goes on where it was. Every game
//! has its own seed. Last comes a longer training, whose result is `FOLDER/weights.bin`.

// The engine's parts are private to the library, so they are built into this program too.
#![allow(dead_code, unused_imports)]

#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/evaluation/mod.rs"]
mod evaluation;
#[path = "../../src/game/mod.rs"]
mod game;
#[path = "../../src/solver/mod.rs"]
mod solver;
#[path = "../../src/text/mod.rs"]
mod text;

mod learner;
mod sample;
mod self_play;

use std::error::Error;
use std::fs;
use std::path::Path;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rayon::prelude::*;

use evaluation::Network;
use learner::Learner;
use sample::Sample;

const MOST_GAMES: u64 = 2000;
/// The samples that a round trains on, for each that it adds.
const REUSE: usize = 10;
const RATE: f32 = 0.002;
/// How often the last training goes over its samples.
const LAST_EPOCHS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, rounds] = &arguments[..] else { return Err("usage: fit FOLDER ROUNDS".into()) };
    let (folder, rounds): (_, u64) = (Path::new(folder), rounds.parse()?);
    fs::create_dir_all(folder)?;
    let (mut weights, mut samples) =
        (Learner::new(&mut Rng::seed_from_u64(1)).to_bytes(), Vec::new());
    for round in 0..rounds {
        let [games_file, weights_file] =
            ["tsv", "bin"].map(|it| folder.join(format!("{round}.{it}")));
        if weights_file.exists() {
            weights = fs::read(weights_file)?;
            for line in fs::read_to_string(&games_file)?.lines() {
                samples.push(Sample::parse(line).ok_or(format!("{games_file:?} has {line:?}"))?);
            }
            continue;
        }
        let fresh = play(&Network::from_bytes(&weights), round);
        fs::write(
            games_file,
            fresh.iter().map(|sample| format!("{sample}\n")).collect::<String>(),
        )?;
        let mut learner = Learner::from_bytes(&weights);
        println!(
            "round {round}: {} samples, on which it has {:.3?}",
            fresh.len(),
            learner.loss(&fresh)
        );
        let count = (REUSE * fresh.len()).max(200_000);
        samples.extend(fresh);
        learner.train(&samples[samples.len() / 3..], count, RATE, &mut Rng::seed_from_u64(round));
        weights = learner.to_bytes();
        fs::write(weights_file, &weights)?;
    }
    let (mut learner, latest) = (Learner::from_bytes(&weights), &samples[samples.len() / 3..]);
    learner.train(latest, LAST_EPOCHS * latest.len(), RATE / 2.0, &mut Rng::seed_from_u64(rounds));
    Ok(fs::write(folder.join("weights.bin"), learner.to_bytes())?)
}

/// The first rounds are short, and start with few walls in hand, where the exact labels are.
fn play(network: &Network, round: u64) -> Vec<Sample> {
    let (games, most_walls) = ((300 + 100 * round).min(MOST_GAMES), (5 + 2 * round).min(20) as u8);
    let game = |game| self_play::game(network, round << 32 | game, most_walls);
    (0..games).into_par_iter().flat_map_iter(game).collect()
}
