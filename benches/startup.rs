//! The time from launch to the first puzzle, and the memory, as the log grows.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const RUNS: usize = 15;
/// The first pack of the course, and as many generated puzzles again.
const SAMPLES: usize = 40;

fn trainer(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qtempo"));
    command.arg("--plain").env("QTEMPO_HOME", home).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// Entries as the program writes them, from answering every puzzle with "White by 1".
fn sample_entries() -> Vec<String> {
    let home = TempDir::new().unwrap();
    let mut child = trainer(home.path()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all("w1\n".repeat(SAMPLES).as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    let log = fs::read_to_string(home.path().join("progress.jsonl")).unwrap();
    log.lines().map(str::to_owned).collect()
}

/// A log of attempts on as many different puzzles, one in four of them missed.
fn write_log(home: &Path, samples: &[String], attempts: usize) {
    let mut log = BufWriter::new(File::create(home.join("progress.jsonl")).unwrap());
    let parsed: Vec<Value> = samples.iter().map(|it| serde_json::from_str(it).unwrap()).collect();
    for number in 0..attempts {
        // The course's puzzles come first and once, so the first puzzle has to be generated.
        let index =
            if number < SAMPLES { number } else { SAMPLES / 2 + number / 4 % (SAMPLES / 2) };
        let mut line = samples[index].clone();
        let mut set = |key: &str, value: Value| {
            let old = format!("\"{key}\":{}", parsed[index][key]);
            line = line.replace(&old, &format!("\"{key}\":{value}"));
        };
        if number >= SAMPLES {
            set(
                "id",
                format!("{:016x}", (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)).into(),
            );
        }
        set(
            "time",
            (parsed[0]["time"].as_u64().unwrap() - 600 * (attempts - number) as u64).into(),
        );
        set("mark", if number % 4 == 0 { "wrong" } else { "right" }.into());
        writeln!(log, "{line}").unwrap();
    }
    log.flush().unwrap();
}

/// The time to the first question, and the peak memory in megabytes where the system tells it.
fn launch(home: &Path) -> (Duration, Option<u64>) {
    let start = Instant::now();
    let mut child = trainer(home).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Position: ")));
    let elapsed = start.elapsed();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kilobytes = peak.and_then(|peak| peak.trim_end_matches("kB").trim().parse::<u64>().ok());
    child.wait().unwrap();
    (elapsed, kilobytes.map(|kilobytes| kilobytes / 1000))
}

fn main() {
    let samples = sample_entries();
    println!("Launch to first puzzle with --plain, {RUNS} runs each");
    println!("{:>9} {:>10} {:>11} {:>8}", "attempts", "median ms", "slowest ms", "peak MB");
    for attempts in [0, 10_000, 100_000, 1_000_000] {
        let home = TempDir::new().unwrap();
        write_log(home.path(), &samples, attempts);
        let mut runs: Vec<_> = (0..RUNS).map(|_| launch(home.path())).collect();
        runs.sort();
        let [median, slowest] = [RUNS / 2, RUNS - 1].map(|run| runs[run].0.as_secs_f64() * 1e3);
        let peak =
            runs.iter().filter_map(|run| run.1).max().map_or("?".into(), |mb| mb.to_string());
        println!("{attempts:>9} {median:>10.1} {slowest:>11.1} {peak:>8}");
    }
}
