//! How fast `qtempo generate` makes the default mix, each motif and each kind of question.

use std::io::{self, Write};
use std::process::Command;
use std::time::Instant;

/// The flags, the number of puzzles, and the target in puzzles a second.
const CASES: [(&str, u32, Option<u32>); 27] = [
    ("", 1000, Some(100)),
    ("--motif count", 200, Some(5)),
    ("--motif detour", 200, Some(5)),
    ("--motif tie", 200, Some(5)),
    ("--motif jump", 200, Some(5)),
    ("--motif blocked-jump", 200, Some(5)),
    ("--motif sidestep", 50, Some(5)),
    ("--motif railroad", 50, Some(5)),
    ("--motif draw", 50, Some(5)),
    ("--motif last-wall", 200, Some(5)),
    ("--motif waiting-wall", 50, Some(1)),
    ("--motif seal", 20, Some(1)),
    ("--motif gate", 20, Some(1)),
    ("--motif strike-now", 30, None),
    ("--motif keep-the-wall", 30, None),
    ("--motif take-the-slot", 30, None),
    ("--motif one-two", 30, None),
    ("--motif two-routes", 30, None),
    ("--ask steps", 200, None),
    ("--ask projected", 200, None),
    ("--ask wall", 200, None),
    ("--ask move", 100, None),
    ("--ask move --walls-in-hand 1", 100, Some(5)),
    ("--ask move --walls-in-hand 4", 100, Some(5)),
    ("--ask play", 100, None),
    ("--ask sequence", 20, None),
    ("--walls-in-hand 2", 50, None),
];

fn main() -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "{:<28} {:>7} {:>8} {:>9} {:>7}",
        "", "puzzles", "seconds", "a second", "target"
    )?;
    for (flags, count, target) in CASES {
        let start = Instant::now();
        let output = Command::new(env!("CARGO_BIN_EXE_qtempo"))
            .args(["generate", "--seed", "1", "--count", &count.to_string()])
            .args(flags.split_whitespace())
            .output()?;
        let seconds = start.elapsed().as_secs_f64();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let name = if flags.is_empty() { "default mix" } else { flags };
        let target = target.map_or(String::new(), |target| target.to_string());
        let rate = f64::from(count) / seconds;
        writeln!(out, "{name:<28} {count:>7} {seconds:>8.2} {rate:>9.1} {target:>7}")?;
    }
    Ok(())
}
