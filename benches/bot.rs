//! The bot's levels against each other, and its estimates against results.
//!
//! `cargo bench --bench bot` runs all of it. A word after `--` picks `levels`, `calibration` or
//! `frontier`. The games start from openings of their own, on which nothing was fitted.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use quoridor_tempo::{Position, Side};
use rayon::prelude::*;
use serde_json::Value;

const LONGEST_GAME: usize = 200;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let parts = [("levels", levels as fn()), ("calibration", calibration), ("frontier", frontier)];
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
    fn new(level: u8, seconds: f64, seed: u64) -> Bot {
        let flags = format!("--level {level} --time-limit {seconds} --seed {seed} --threads 1");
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
        answer["estimate"].as_f64()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.process.wait().unwrap();
    }
}

/// Where so many plies of careless play lead, or fewer if they would end the game.
fn opening(seed: u64, plies: u64) -> Position {
    let (mut bot, mut position) = (Bot::new(2, 1.0, seed), Position::start());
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
            let bots = levels.map(|level| Bot::new(level, 0.1, nth));
            let (white, _) = game(opening(1000 + nth / 2, 8), bots);
            if as_black { 1.0 - white } else { white }
        };
        let score: f64 = (0..GAMES).into_par_iter().map(score).sum();
        println!("level {level} against the one below: {score} of {GAMES}");
    }
}

fn calibration() {
    const GAMES: u64 = 250;
    let played = (0..GAMES).into_par_iter().map(|nth| {
        game(opening(2000 + nth, 6 + nth % 24), [nth, nth].map(|seed| Bot::new(5, 0.02, seed)))
    });
    // For the side that is thought to stand better: its chance, and its score.
    let mut bands: [Vec<[f64; 2]>; 6] = Default::default();
    for (score, estimates) in played.collect::<Vec<_>>() {
        for chance in estimates {
            let pair = if chance < 0.5 { [1.0 - chance, 1.0 - score] } else { [chance, score] };
            bands[(10.0 * pair[0]).round() as usize - 5].push(pair);
        }
    }
    for band in bands {
        let [given, won] = [0, 1]
            .map(|nth| 100.0 * band.iter().map(|pair| pair[nth]).sum::<f64>() / band.len() as f64);
        println!("{} positions were given {given:.0}% and scored {won:.0}%", band.len());
    }
}

/// Positions of recorded games, each with its proved winner.
fn frontier() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/games/frontier.tsv");
    let Ok(text) = std::fs::read_to_string(file) else { return };
    let (mut asked, mut named, mut proved) = (0, 0, 0);
    for (position, winner) in text.lines().skip(1).filter_map(|line| line.split_once('\t')) {
        let answer = Bot::new(5, 0.1, 0).ask(&position.parse().unwrap());
        let favoured =
            answer["estimate"].as_f64().map(|it| if it > 0.5 { "white" } else { "black" });
        asked += 1;
        named += u32::from(answer["winner"].as_str().or(favoured) == Some(winner));
        proved += u32::from(answer["winner"] == winner);
    }
    println!("named {named} of {asked} winners, {proved} of them by proof");
}
