//! Positions for tests: from data files, and from a seed.

use std::ops::RangeInclusive;
use std::path::Path;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Game, Maze, PerSide, Position, Side, Size};

pub fn position(text: &str) -> Position {
    text.parse().unwrap_or_else(|fault| panic!("{text}: {fault}"))
}

pub fn game(start: &str, moves: &str) -> Game {
    let mut game = Game::new(position(start));
    moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    game
}

/// The rows of a tab-separated file, without its header.
pub fn rows(table: &str) -> Vec<Vec<String>> {
    let rows: Vec<Vec<String>> =
        table.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

/// The same values on every run, for a test that must count what it has seen.
pub fn drawn<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let runner = &mut TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(runner).unwrap().current()).collect()
}

pub fn vectors(name: &str) -> Vec<Vec<String>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name);
    rows(&std::fs::read_to_string(path).unwrap())
}

/// A file of recorded games, which may not be shipped. Tests that read one are ignored by
/// default and have `recorded` in their name; `.ci/run` runs them when the files are there.
pub fn recorded(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/games").join(name);
    std::fs::read_to_string(path).unwrap()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(9);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A position with sides of at most `longest` and up to `in_hand` walls in both hands together.
/// The pawns are often close, since contact is where the faults are.
pub fn random_position(seed: u64, longest: u8, in_hand: u8) -> Position {
    random_position_on(seed, [3..=longest, 3..=longest], 0..=in_hand)
}

/// The same with a width, a height and walls in hand from these ranges.
pub fn random_position_on(
    seed: u64,
    sides: [RangeInclusive<u8>; 2],
    in_hand: RangeInclusive<u8>,
) -> Position {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    loop {
        let [width, height] = sides.clone().map(|side| rng.random_range(side));
        let size = Size::new(width, height).unwrap();
        let mut maze = Maze::empty(size);
        for _ in 0..rng.random_range(0..=size.width() * size.height() / 3) {
            if let Some(wall) = pick(rng, maze.free_walls()) {
                maze = maze.with(wall);
            }
        }
        let white = pick(rng, size.squares()).unwrap();
        let reach = if rng.random() { 3 } else { u8::MAX };
        let black =
            pick(rng, size.squares().filter(|square| square.apart(white) <= reach)).unwrap();
        let total = rng.random_range(in_hand.clone());
        let white_walls = rng.random_range(0..=total);
        let hands = PerSide::new(white_walls, total - white_walls);
        let mover = if rng.random() { Side::White } else { Side::Black };
        let loose = Position::from_parts(maze, PerSide::new(white, black), hands, mover);
        if let Ok(position) = loose.setup().check() {
            return position;
        }
    }
}

fn pick<T: Copy>(rng: &mut Xoshiro256PlusPlus, items: impl Iterator<Item = T>) -> Option<T> {
    let items: Vec<T> = items.collect();
    items.get(rng.random_range(0..items.len().max(1) as u32) as usize).copied()
}

pub fn positions(longest: u8, in_hand: u8) -> impl Strategy<Value = Position> {
    any::<u64>().prop_map(move |seed| random_position(seed, longest, in_hand))
}
