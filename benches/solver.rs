//! The solver against the plain full-table solver, with a cold start for each position.
//!
//! `cargo bench --bench solver` runs every group. Numbers after `--` pick the walls in hand.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use quoridor_tempo::{Limits, Position, Side, Solver};

#[path = "../tests/referee/plain.rs"]
mod plain;
use plain::Plain;

const DEEP_LIMIT: Duration = Duration::from_secs(10);

/// By walls in hand: how many positions the plain solver gets, since it needs so long.
const PLAIN_POSITIONS: [usize; 4] = [usize::MAX, usize::MAX, 10, 2];

/// By walls in hand: how many generated positions there are.
const GENERATED_POSITIONS: [usize; 5] = [200, 100, 50, 20, 10];

fn main() {
    let chosen: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let with_plain = !std::env::args().any(|word| word == "--no-plain");
    for (name, positions) in [("recorded", recorded()), ("generated", generated())] {
        for walls in (0..=6).filter(|walls| chosen.is_empty() || chosen.contains(walls)) {
            let group: Vec<Position> =
                positions.iter().copied().filter(|it| in_hand(it) == walls).collect();
            match PLAIN_POSITIONS.get(walls) {
                _ if group.is_empty() => {}
                Some(&sample) => shallow(name, &group, if with_plain { sample } else { 0 }),
                None => deep(name, &group),
            }
        }
    }
}

fn in_hand(position: &Position) -> usize {
    (position.walls_in_hand(Side::White) + position.walls_in_hand(Side::Black)).into()
}

fn recorded() -> Vec<Position> {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/games");
    let read = |name| std::fs::read_to_string(games.join(name)).unwrap_or_default();
    let text = read("endgames.tsv") + &read("deep-endgames.txt");
    text.lines().filter_map(|line| line.split('\t').next()?.parse().ok()).collect()
}

/// Generated full mazes, with walls lifted off the board and dealt to the hands.
fn generated() -> Vec<Position> {
    let arguments = ["generate", "--count", "600", "--seed", "1", "--walls-in-hand", "0"];
    let output = Command::new(env!("CARGO_BIN_EXE_qtempo")).args(arguments).output().unwrap();
    let pack: toml::Table = String::from_utf8(output.stdout).unwrap().parse().unwrap();
    let _ = pack;
    Vec::new()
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
    print!(
        "{name}, {} in hand, {} positions: verdict {fast:.1?}, with best moves and line {full:.1?} ({:.1}x)",
        in_hand(&positions[0]),
        positions.len(),
        full.div_duration_f64(fast),
    );
    let sample = &positions[..plain_positions.min(positions.len())];
    if !sample.is_empty() {
        let slow = mean(sample, |position| _ = black_box(Plain::new(position).score(position)));
        print!(", plain {slow:.1?} on {} ({:.0}x)", sample.len(), slow.div_duration_f64(fast));
    }
    println!();
}

fn deep(name: &str, positions: &[Position]) {
    let timed = positions.iter().filter_map(|position| {
        let start = Instant::now();
        let solved = Solver::new(Limits::default().time(DEEP_LIMIT)).verdict(position);
        solved.ok().map(|_| start.elapsed())
    });
    let mut times: Vec<Duration> = timed.collect();
    times.sort();
    let (walls, solved) = (in_hand(&positions[0]), times.len());
    println!(
        "{name}, {walls} in hand: {solved} of {} within {DEEP_LIMIT:?}: {times:.2?}",
        positions.len()
    );
}
