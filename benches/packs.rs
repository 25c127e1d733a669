//! How long `qtempo pack check` takes, and how that grows with the pack.

use std::collections::HashSet;
use std::process::Command;
use std::time::Instant;

use quoridor_tempo::{Move, Position, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A random game, stopped once all twenty walls are down.
fn wall_less(rng: &mut Xoshiro256PlusPlus) -> Option<Position> {
    let mut position = Position::start();
    while position.walls_in_hand(Side::White) + position.walls_in_hand(Side::Black) > 0 {
        let places_wall = position.walls_in_hand(position.mover()) > 0 && rng.random();
        let mut moves = position.legal_moves();
        moves.retain(|mv| matches!(mv, Move::Wall(_)) == places_wall);
        let index = rng.random_range(0..moves.len().max(1) as u32);
        position = position.play(*moves.get(index as usize)?).ok()?;
    }
    position.winner().is_none().then_some(position)
}

fn main() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut seen = HashSet::new();
    let positions = std::iter::repeat_with(|| wall_less(&mut rng)).flatten();
    let puzzles: Vec<String> = positions
        .filter(|&position| seen.insert(position))
        .map(|position| format!("[[puzzle]]\ntitle = \"A race\"\nposition = \"{position}\"\n"))
        .take(50_000)
        .collect();
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("bench.toml");
    for count in [1_000, 10_000, 50_000] {
        std::fs::write(&path, puzzles[..count].join("\n")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_qtempo"));
        command.args(["pack", "check", "--json"]).arg(&path).env("QTEMPO_HOME", dir.path());
        let began = Instant::now();
        let output = command.output().unwrap();
        let seconds = began.elapsed().as_secs_f64();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(output.stdout.iter().filter(|&&byte| byte == b'\n').count(), count);
        let each = 1e6 * seconds / count as f64;
        println!("pack check, {count:>6} wall-less puzzles: {seconds:.2} s, {each:.0} µs each");
    }
}
