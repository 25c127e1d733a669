//! `qtempo pack check`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;

use crate::cli::failure::notice;
use crate::cli::json::Object;
use crate::cli::{Done, Failure, Look, input, json, seconds, solve, table};
use crate::puzzle::Puzzle;
use crate::puzzle::pack::check::{Checked, Finding, REACH, TimeAllowed, check};
use crate::puzzle::pack::{Entry, Reading};
use crate::solver::Knowledge;
use crate::source::Source;
use crate::text::{counted, fitted};

const EXAMPLES: &str = "\
The exit status is 0 if the pack is sound, with or without warnings.

Examples:
  qtempo pack check club.toml
  qtempo generate --count 5 | qtempo pack check - --json";

/// Find a pack's faults, and give each puzzle's verdict, motifs and difficulty
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// A pack file, the name of a listed pack, or - for standard input
    pack: PathBuf,
    /// Print one JSON object a puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time: TimeLimit,
}

#[derive(clap::Args)]
pub(super) struct TimeLimit {
    /// Stop solving after this long, for the whole pack
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds::parse)]
    time_limit: Duration,
}

impl TimeLimit {
    pub fn check(&self, source: &Source, reading: &Reading, look: Look) -> Checked {
        let bar = input::progress("solving", reading.entries.len(), look);
        check(source, reading, TimeAllowed { in_all: self.time_limit, each: REACH }, || bar.inc(1))
    }
}

pub(super) fn run(args: &Args, look: Look) -> Done {
    let source = super::locate(&args.pack)?.source;
    let reading = Reading::of(&source).with_puzzles();
    let checked = args.time.check(&source, &reading, look);
    let printed = print(&reading, &checked.findings, args.json);
    // The faults come last, where they are seen, and decide the status even if nobody reads on.
    conclude(&source, &checked)?;
    Ok(printed?)
}

/// Shows the faults and sums them up. Fails if there is an error among them.
pub(super) fn conclude(source: &Source, Checked { findings, faults }: &Checked) -> Done {
    if let Some(faults) = faults.located(source) {
        notice(format_args!("\n{faults}\n"));
    }
    let errors = match faults.errors() {
        0 => "no errors".to_owned(),
        errors => counted(errors, "error"),
    };
    let if_any = |count: usize, noun| (count > 0).then(|| counted(count, noun));
    let counts =
        [if_any(findings.len(), "puzzle"), Some(errors), if_any(faults.warnings(), "warning")];
    notice(format_args!("{}: {}", source.name(), counts.iter().flatten().join(", ")));
    if faults.errors() == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn print(reading: &Reading, findings: &[Finding], as_json: bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let rows = reading.entries.iter().zip(findings);
    if as_json {
        for (entry, finding) in rows {
            let results = entry.puzzle.as_ref().map(|puzzle| object(puzzle, finding));
            json::write_line(
                &mut out,
                &results.unwrap_or_default().with_error(finding.error(entry)),
            )?;
        }
    } else if reading.entries.iter().any(|entry| entry.puzzle.is_some()) {
        let headings = ["#", "Title", "Ask", "Verdict", "Difficulty", "Motifs", "Tags"];
        table::write(&mut out, headings, rows.map(cells))?;
    }
    out.flush()
}

fn object(puzzle: &Puzzle, finding: &Finding) -> Object {
    let known = match finding {
        // The projected race of a position with walls in hand is not its verdict.
        Finding::Solved(solved, _) if puzzle.subject() == puzzle.position => solved.analysis.known,
        Finding::PastReach(unsolved) => unsolved.known,
        _ => Knowledge::NOTHING,
    };
    solve::brief_object(&puzzle.position, known)
        .with("ask", puzzle.question.ask())
        .with("motifs", finding.solved().map(|solved| &solved.motifs))
        .with("difficulty", finding.solved().map(|solved| solved.difficulty))
        .with("tags", &puzzle.tags)
}

fn cells((entry, finding): (&Entry, &Finding)) -> [String; 7] {
    let (puzzle, solved) = (entry.puzzle.as_ref(), finding.solved());
    let verdict = match finding {
        Finding::Solved(solved, _) if solved.puzzle.subject() == solved.puzzle.position => {
            solved.analysis.known.short()
        }
        Finding::Solved(solved, _) => format!("{}, projected", solved.analysis.known.short()),
        Finding::PastReach(_) => "not solved".to_owned(),
        Finding::NotReached => "not reached".to_owned(),
        Finding::Unreadable => "has an error".to_owned(),
    };
    [
        (entry.place + 1).to_string(),
        fitted(puzzle.and_then(|puzzle| puzzle.title()).unwrap_or_default(), 26),
        puzzle.map(|puzzle| puzzle.question.ask().to_string()).unwrap_or_default(),
        verdict,
        solved.map(|solved| solved.difficulty.to_string()).unwrap_or_default(),
        solved.iter().flat_map(|solved| &solved.motifs).join(", "),
        fitted(&puzzle.map(|puzzle| puzzle.tags.join(", ")).unwrap_or_default(), 40),
    ]
}
