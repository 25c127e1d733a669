//! The bot's levels against each other, and its estimates against results.
//!
//! `cargo bench --bench bot` runs all of it. A word after `--` picks `levels` or `calibration`.
//! The games start from openings of their own, on which nothing was fitted.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use quoridor_tempo::{Position, Side};
use rayon::prelude::*;
use serde_json::Value;

const LONGEST_GAME: usize = 160;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let parts = [("levels", levels as fn()), ("calibration", calibration)];
    for (name, part) in parts {
        if words.is_empty() || words.iter().any(|word| word == name) {
            part();
        }
    }
}

/// `qtempo bot` on one thread.
struct Bot {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Bot {
    fn new(level: u8, budget: &str, seed: u64) -> Bot {
        let flags = format!("--level {level} {budget} --seed {seed} --threads 1");
        let mut command = Command::new(env!("CARGO_BIN_EXE_qtempo"));
        command.args(["bot", "--json"]).args(flags.split(' '));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Bot { answers: BufReader::new(process.stdout.take().unwrap()), process }
    }

    fn ask(&mut self, position: &Position) -> Value {
        writeln!(self.process.stdin.as_ref().unwrap(), "{position}").unwrap();
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    /// Makes its move, and gives its estimate of White's chance before it, if it had no proof.
    fn play(&mut self, position: &mut Position) -> Option<f64> {
        let answer = self.ask(position);
        *position = position.play(answer["move"].as_str().unwrap().parse().unwrap()).unwrap();
        answer["estimate"].as_f64().filter(|_| answer["winner"].is_null())
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.process.wait().unwrap();
    }
}

/// Where so many plies of careless play lead, or fewer if they would end the game.
fn opening(mut position: Position, seed: u64, plies: u64) -> Position {
    let mut bot = Bot::new(2, "--nodes 1", seed);
    for _ in 0..plies {
        if position.steps_home(position.mover()) > 2 {
            bot.play(&mut position);
        }
    }
    position
}

/// White's score, and the estimates along the way. White's bot comes first.
fn game(mut position: Position, mut bots: [Bot; 2]) -> (f64, Vec<f64>) {
    let mut estimates = Vec::new();
    for _ in 0..LONGEST_GAME {
        estimates.extend(bots[usize::from(position.mover() == Side::Black)].play(&mut position));
        if let Some(winner) = position.winner() {
            return (f64::from(winner == Side::White), estimates);
        }
    }
    (0.5, estimates)
}

fn levels() {
    const GAMES: u64 = 60;
    for level in 2..=5 {
        let score = |nth: u64| {
            let as_black = nth % 2 == 1;
            let levels = if as_black { [level - 1, level] } else { [level, level - 1] };
            let bots = levels.map(|level| Bot::new(level, "--time-limit 0.1", nth));
            let (white, _) = game(opening(Position::start(), 1000 + nth / 2, 8), bots);
            if as_black { 1.0 - white } else { white }
        };
        let score: f64 = (0..GAMES).into_par_iter().map(score).sum();
        println!("level {level} against the one below: {score} of {GAMES}");
    }
}

fn calibration() {
    for start in [
        "/ / c1 c5 / 4 4 / 1 / 5x5",
        "/ / d1 d7 / 7 7 / 1 / 7x7",
        "/ / e1 e9 / 10 10 / 1",
        "/ / f1 f11 / 12 12 / 1 / 11x11",
    ] {
        println!("from {start}");
        calibration_from(start.parse().unwrap());
    }
}

fn calibration_from(start: Position) {
    const GAMES: u64 = 300;
    let played = (0..GAMES).into_par_iter().map(|nth| {
        let plies = 2 + nth % (2 * u64::from(start.walls_in_hand(Side::White)) - 4);
        game(
            opening(start, 2000 + nth, plies),
            [nth, nth].map(|seed| Bot::new(5, "--nodes 1500", seed)),
        )
    });
    // For the side that is thought to stand better: its chance, and its score.
    let mut bands: [Vec<[f64; 2]>; 5] = Default::default();
    for (score, estimates) in played.collect::<Vec<_>>() {
        for chance in estimates {
            let pair = if chance < 0.5 { [1.0 - chance, 1.0 - score] } else { [chance, score] };
            bands[((10.0 * pair[0]) as usize).min(9) - 5].push(pair);
        }
    }
    for band in bands {
        let [given, won] = [0, 1]
            .map(|nth| 100.0 * band.iter().map(|pair| pair[nth]).sum::<f64>() / band.len() as f64);
        println!("{} positions were given {given:.0}% and scored {won:.0}%", band.len());
    }
}
