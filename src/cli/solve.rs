//! `qtempo solve`: exact verdicts, for people and as JSON.

use std::io::{self, Write};
use std::num::NonZeroU8;
use std::time::Duration;

use super::failure::notice;
use super::json::Object;
use super::prose::{labelled, reasons};
use super::{Done, Look, json, positions, seconds};
use crate::analysis::Analysis;
use crate::analysis::explain::Explanation;
use crate::analysis::line::numbered;
use crate::game::{Position, Side, diagram, in_words};
use crate::solver::{Count, Knowledge, Limits, Solver, Stop, Unsolved, budget, projected};
use crate::text::{counted, spaced};

const EXAMPLES: &str = "\
A position is: horizontal walls / vertical walls / White's and Black's squares /
their walls in hand / player to move (1 is White), and a size if it is not 9x9.

Examples:
  qtempo solve '/ / e3 e7 / 0 0 / 1'
  qtempo solve --json '/ / c1 c5 / 1 1 / 1 / 5x5'
  qtempo solve --json --brief --time-limit 60 < positions.txt";

/// Give the exact verdict of a position, and explain it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    positions: positions::Args,
    /// Skip the work for the best moves and the line
    #[arg(long)]
    brief: bool,
    /// Stop once the winner is proved, and leave the margin open
    #[arg(long)]
    winner: bool,
    /// The threads to search on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU8>,
    /// Give up on a position after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds::parse)]
    time_limit: Duration,
}

/// The keys of `solve --brief --json`.
pub(super) fn brief_object(position: &Position, known: Knowledge) -> Object {
    Object::default()
        .with("position", position.to_string())
        .with_proof(known)
        .with("count", Count::of(position))
        .with("projected", projected(position))
}

pub(super) fn run(args: Args, look: Look) -> Done {
    // One solver keeps its memory from position to position, which spares asking for it again.
    let mut solver = Solver::new(Limits::default());
    let mut gap = "";
    positions::answer_each(&args.positions, |position| {
        let limits = Limits::default().time(args.time_limit).on_every_core();
        let solver = solver
            .within(args.threads.map_or(limits.clone(), |it| limits.threads(it.get().into())));
        if args.positions.json {
            return write_json(position, solver, &args);
        }
        let gap = std::mem::replace(&mut gap, "\n");
        writeln!(io::stdout(), "{gap}{position}\n\n{}\n", board(position, look))?;
        let known = match solver.winner(position) {
            Ok(known) if !args.winner => margin(position, known, solver)?,
            known => known,
        };
        writeln!(io::stdout(), "{}", told(position, known, solver, &args))
    })
}

/// The winner is shown at once where the margin takes a while.
fn margin(
    position: &Position,
    known: Knowledge,
    solver: &mut Solver,
) -> io::Result<Result<Knowledge, Unsolved>> {
    let soon = solver.spending(budget::FINER_WORDS, |solver| solver.verdict(position));
    if soon == Ok(None) {
        writeln!(io::stdout(), "{known}. The margin takes longer.")?;
    }
    let verdict = soon.and_then(|soon| soon.map_or_else(|| solver.verdict(position), Ok));
    Ok(verdict.map(Knowledge::Exact).map_err(|unsolved| unsolved.knowing(known)))
}

fn write_json(position: &Position, solver: &mut Solver, args: &Args) -> io::Result<()> {
    let known = match args.winner {
        true => solver.winner(position),
        false => solver.verdict(position).map(Knowledge::Exact),
    };
    let mut object = brief_object(position, known.unwrap_or_else(|unsolved| unsolved.known));
    if let Err(unsolved) = known {
        notice(format_args!("{position}: {}", advice(unsolved, args)));
    }
    if !args.brief && !args.winner {
        let best_moves = known.and_then(|_| solver.best_moves(position)).ok();
        let line = known.and_then(|_| solver.line(position)).ok();
        object = object
            .with("best_moves", best_moves.as_deref().map(json::names))
            .with("line", line.as_deref().map(json::names));
    }
    json::write_line(&mut io::stdout(), &object)
}

fn advice(unsolved: Unsolved, args: &Args) -> String {
    let seconds = args.time_limit.as_secs_f64();
    match unsolved.stop() {
        Stop::Time => format!("not solved in {seconds} s; allow more with --time-limit SECONDS"),
        _ => unsolved.to_string(),
    }
}

fn told(
    position: &Position,
    known: Result<Knowledge, Unsolved>,
    solver: &mut Solver,
    args: &Args,
) -> String {
    match known {
        Ok(verdict) if args.brief || args.winner => {
            format!("{verdict}.\n\n{}", table(position, None))
        }
        Ok(verdict) => {
            let explained = explained(position, solver).unwrap_or_else(|unsolved| {
                let advice = advice(unsolved, args);
                format!("{}\n\nBest moves and line: {advice}.", table(position, None))
            });
            format!("{verdict}.\n\n{explained}")
        }
        Err(unsolved) => {
            let proved = unsolved.winner().zip(unsolved.known.least_margin());
            let proved = proved.map_or_else(String::new, |(side, least)| {
                format!("\nProved so far: {side} wins, by at least {least}.")
            });
            let (advice, projection) = (advice(unsolved, args), projected(position).short());
            format!(
                "Verdict: {advice}.{proved}\nA projection, not a verdict: \
                 if nobody places another wall, it is {projection}.\n\n{}",
                table(position, None)
            )
        }
    }
}

/// The table, the reasons, the best moves and the line.
fn explained(position: &Position, solver: &mut Solver) -> Result<String, Unsolved> {
    let analysis = Analysis::of(position, solver)?;
    let best = labelled("Best moves: ", &spaced(solver.best_moves(position)?));
    let line = labelled("Line:       ", &numbered(position, &analysis.line));
    let table = table(position, Some(&analysis));
    Ok(format!("{table}\n\n{}\n\n{best}\n{line}", reasons(&Explanation::of(analysis, solver))))
}

fn board(position: &Position, look: Look) -> String {
    if look.plain {
        return in_words(position).join("\n");
    }
    let hands = match Side::BOTH.map(|side| position.walls_in_hand(side)) {
        [0, 0] => "No walls in hand".into(),
        [white, black] => format!("Walls in hand: White {white}, Black {black}"),
    };
    let diagram = diagram(position, None, look.charset());
    format!("{diagram}\n\n{} to move. {hands}.", position.mover())
}

/// Both distances, and the arrivals by the count and by best play.
fn table(position: &Position, analysis: Option<&Analysis>) -> String {
    let count = Count::of(position);
    let row = |side: Side| {
        let arrival = analysis.and_then(Analysis::arrivals);
        let best = arrival.map(|plies| format!(", on ply {} by best play", plies[side]));
        let (steps, ply) = (counted(count.steps(side), "step"), count.arrival_ply(side));
        format!("{side}: {steps}, home on ply {ply} by the count{}", best.unwrap_or_default())
    };
    format!("{}\n{}\nThe count: {}", row(Side::White), row(Side::Black), count.finish().short())
}
