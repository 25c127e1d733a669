//! The solver against the plain full-table solver, with a cold start for each position.
//!
//! `cargo bench --bench solver` runs every group. Numbers after `--` pick the walls in hand.
//! Middlegames get every core, and the other groups one.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use quoridor_tempo::{Limits, Position, Side, Solver};
use serde_json::Value;

#[path = "../tests/referee/plain.rs"]
mod plain;
use plain::Plain;

/// With more, the margin is rarely found within the ten seconds that `solve` has.
const MOST_WALLS_FOR_MARGINS: usize = 6;

/// By walls in hand: how many positions the plain solver gets, since it needs so long.
const PLAIN_POSITIONS: [usize; 4] = [usize::MAX, usize::MAX, 10, 2];

/// Generated full mazes, with walls lifted off the board and dealt to the hands. They are kept in a
/// file so that the figures can be compared when the generator changes.
const MAZES: &str = include_str!("mazes.txt");

fn main() {
    let chosen: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let endgames = recorded(&["endgames.tsv", "deep-endgames.txt"]);
    let mazes = MAZES.lines().map(|line| line.parse().unwrap()).collect();
    // Generated positions have the longer routes, and so are harder with the same walls in hand.
    for (name, positions, deep_from) in [("recorded", endgames, 4), ("generated", mazes, 3)] {
        for walls in (0..=6).filter(|walls| chosen.is_empty() || chosen.contains(walls)) {
            let group: Vec<Position> =
                positions.iter().copied().filter(|it| in_hand(it) == walls).collect();
            match group.len() {
                0 => {}
                _ if walls < deep_from => shallow(name, &group, PLAIN_POSITIONS[walls]),
                _ => deep(name, &group, 1),
            }
        }
    }
    let middlegames = recorded(&["close-middlegames.tsv"]);
    for group in middlegames.chunk_by(|a, b| in_hand(a) == in_hand(b)) {
        if chosen.is_empty() || chosen.contains(&in_hand(&group[0])) {
            deep("middlegames", group, rayon::current_num_threads());
        }
    }
}

fn in_hand(position: &Position) -> usize {
    (position.walls_in_hand(Side::White) + position.walls_in_hand(Side::Black)).into()
}

fn recorded(files: &[&str]) -> Vec<Position> {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/games");
    let read = |name| {
        let missing = |error| eprintln!("Left out the recorded positions of {name}: {error}");
        std::fs::read_to_string(games.join(name)).map_err(missing).unwrap_or_default()
    };
    let text: String = files.iter().map(read).collect();
    text.lines().filter_map(|line| line.split('\t').next()?.parse().ok()).collect()
}

fn mean(positions: &[Position], mut work: impl FnMut(&Position)) -> Duration {
    let start = Instant::now();
    let mut runs = 0;
    while runs == 0 || start.elapsed() < Duration::from_millis(500) {
        positions.iter().for_each(&mut work);
        runs += positions.len() as u32;
    }
    start.elapsed() / runs
}

fn verdict(position: &Position) {
    black_box(Solver::new(Limits::default()).verdict(position).unwrap());
}

fn shallow(name: &str, positions: &[Position], plain_positions: usize) {
    let fast = mean(positions, verdict);
    let full = mean(positions, |position| {
        let mut solver = Solver::new(Limits::default());
        black_box((solver.best_moves(position).unwrap(), solver.line(position).unwrap()));
    });
    let sample = &positions[..plain_positions.min(positions.len())];
    let slow = mean(sample, |position| _ = black_box(Plain::new(position).score(position)));
    println!(
        "{name}, {} in hand, {} positions: verdict {fast:.1?}; with best moves and line {:.1}x that; \
         plain solver {slow:.1?} on {} of them, {:.0}x",
        in_hand(&positions[0]),
        positions.len(),
        full.div_duration_f64(fast),
        sample.len(),
        slow.div_duration_f64(fast),
    );
}

fn deep(name: &str, positions: &[Position], threads: usize) {
    let (mut winners, mut exact) = (Vec::new(), Vec::new());
    let threads = threads.to_string();
    // The library has no call for the winner alone.
    let solve = |position: &Position, flag: &str| {
        let (start, mut command) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_qtempo")));
        command.args(["solve", "--json", "--threads", &threads, flag, &position.to_string()]);
        let answer: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        (answer, start.elapsed())
    };
    for position in positions {
        if let (answer, time) = solve(position, "--winner")
            && !answer["winner"].is_null()
        {
            winners.push(time);
            if in_hand(position) <= MOST_WALLS_FOR_MARGINS {
                let (answer, time) = solve(position, "--brief");
                exact.extend((answer["exact"] == true).then_some(time));
            }
        }
    }
    println!("{name}, {} in hand, {} positions", in_hand(&positions[0]), positions.len());
    for (what, mut times) in [("winners", winners), ("exact", exact)] {
        times.sort();
        println!("  {} {what}: {times:.2?}", times.len());
    }
}
