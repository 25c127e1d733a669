//! How long the analysis of a game takes, and how well its grades stand at ten times the effort.
//!
//! `cargo bench --bench analysis -- N` takes every Nth of the recorded human games; 8 by default.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use quoridor_tempo::{Position, Side};
use serde_json::Value;

/// With more in hand, a long solve would only use up its time.
const MOST_WALLS_TO_SOLVE: u8 = 11;

fn analysed(game: &str, effort: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qtempo"));
    command.args(["import", "--json", "--effort", effort]).stdin(Stdio::piped());
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    process.stdin.take().unwrap().write_all(game.as_bytes()).unwrap();
    serde_json::from_slice(&process.wait_with_output().unwrap().stdout).unwrap()
}

/// The winner of one of an analysis's `positions`, if ten seconds prove it.
fn winner(judged: &Value) -> Option<Value> {
    let text = judged["position"].as_str()?;
    let position: Position = text.parse().unwrap();
    if position.walls_in_hand(Side::White) + position.walls_in_hand(Side::Black)
        > MOST_WALLS_TO_SOLVE
    {
        return None;
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_qtempo"));
    let output = command.args(["solve", "--json", "--winner", "--time-limit", "10", text]).output();
    let mut solved: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    Some(solved["winner"].take()).filter(|it| !it.is_null())
}

/// Whether a graded move turns a win into a loss, if that can be proved either way.
fn throws_the_game(analysis: &Value, grade: &Value) -> Option<bool> {
    let after = grade["ply"].as_u64()? as usize - 1;
    let wins = |at: usize| Some(winner(&analysis["positions"][at])? == grade["side"]);
    Some(!wins(after)? && wins(after.checked_sub(1)?)?)
}

fn main() {
    let every = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(8);
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/games/human.txt");
    let games = std::fs::read_to_string(file).expect("the recorded games lie beside the project");
    let names = [
        "estimated mistakes and blunders that stand",
        "blunders of the deeper analysis that were marked",
        "turning points that are the same",
        "estimated marks that a long solve decides, and bears out",
    ];
    let mut tallies = [(0, 0); 4];
    let mut count = |nth: usize, holds: bool| {
        tallies[nth] = (tallies[nth].0 + u32::from(holds), tallies[nth].1 + 1);
    };
    for game in games.lines().step_by(every) {
        let start = Instant::now();
        let (usual, time, deep) = (analysed(game, "1"), start.elapsed(), analysed(game, "10"));
        let grades = [&usual, &deep].map(|it| it["grades"].as_array().unwrap());
        println!("{} plies in {time:.1?}", grades[0].len());
        let is_marked = |ply: &Value| ply["grade"] == "mistake" || ply["grade"] == "blunder";
        for (first, second) in grades[0].iter().zip(grades[1]).filter(|it| it.0["proved"] == false)
        {
            if is_marked(first) {
                count(0, is_marked(second));
                throws_the_game(&deep, first).inspect(|&throws| count(3, throws));
            }
            if second["grade"] == "blunder" {
                count(1, is_marked(first));
            }
        }
        count(2, usual["turning_point"]["ply"] == deep["turning_point"]["ply"]);
    }
    for (name, (holding, all)) in names.into_iter().zip(tallies) {
        println!("{name}: {holding} of {all}");
    }
}
