//! `qtempo solve`: exact verdicts, for people and as JSON.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use super::failure::notice;

use super::prose::{labelled, reasons};
use super::{Done, Look, json, positions, seconds};
use crate::analysis::Analysis;
use crate::analysis::explain::Explanation;
use crate::analysis::line::numbered;
use crate::game::{Move, Position, Side, diagram, in_words};
use crate::solver::{Count, Knowledge, Limits, Solver, Stop, Unsolved, Verdict, projected};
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
    /// Give up on a position after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds::parse)]
    time_limit: Duration,
}

/// The keys of `solve --brief --json`.
#[derive(Serialize)]
pub(super) struct Report {
    position: String,
    #[serde(flatten)]
    proved: json::Proved,
    count: Count,
    projected: Verdict,
}

impl Report {
    pub fn new(position: &Position, known: Knowledge) -> Report {
        Report {
            position: position.to_string(),
            proved: known.into(),
            count: Count::of(position),
            projected: projected(position),
        }
    }
}

#[derive(Serialize)]
struct FullReport {
    #[serde(flatten)]
    report: Report,
    best_moves: Option<Vec<String>>,
    line: Option<Vec<String>>,
}

pub(super) fn run(args: Args, look: Look) -> Done {
    let mut printer = Printer { out: io::stdout(), args: &args, look, printed: false };
    // One solver keeps its memory from position to position, which spares asking for it again.
    let mut solver = Solver::new(Limits::default());
    positions::answer_each(&args.positions, |position| {
        let solver = solver.within(Limits::default().time(args.time_limit).on_every_core());
        let verdict = solver.verdict(position);
        if args.positions.json {
            printer.json(position, verdict, solver)
        } else {
            printer.page(position, verdict, solver)
        }
    })
}

struct Printer<'a> {
    out: io::Stdout,
    args: &'a Args,
    look: Look,
    printed: bool,
}

impl Printer<'_> {
    fn object(&mut self, object: &impl Serialize) -> io::Result<()> {
        json::write_line(&mut self.out, object)
    }

    fn json(
        &mut self,
        position: &Position,
        verdict: Result<Verdict, Unsolved>,
        solver: &mut Solver,
    ) -> io::Result<()> {
        let report = Report::new(position, verdict.into());
        if let Err(unsolved) = verdict {
            notice(format_args!("{position}: {}", self.advice(unsolved)));
        }
        if self.args.brief {
            return self.object(&report);
        }
        let names =
            |moves: Result<Vec<Move>, _>| Some(moves.ok()?.iter().map(Move::to_string).collect());
        let best_moves = names(verdict.and_then(|_| solver.best_moves(position)));
        let line = names(verdict.and_then(|_| solver.line(position)));
        self.object(&FullReport { report, best_moves, line })
    }

    fn advice(&self, unsolved: Unsolved) -> String {
        match unsolved.stop() {
            Stop::Time => format!(
                "not solved in {} s; allow more with --time-limit SECONDS",
                self.args.time_limit.as_secs_f64()
            ),
            _ => unsolved.to_string(),
        }
    }

    fn page(
        &mut self,
        position: &Position,
        verdict: Result<Verdict, Unsolved>,
        solver: &mut Solver,
    ) -> io::Result<()> {
        let mut blocks = vec![position.to_string(), self.board(position)];
        let explanation = verdict.ok().filter(|_| !self.args.brief).map(|_| {
            let (analysis, best_moves) =
                (Analysis::of(position, solver)?, solver.best_moves(position)?);
            Ok((Explanation::of(analysis, solver), best_moves))
        });
        let solved = explanation.as_ref().and_then(|explanation| explanation.as_ref().ok());
        blocks.push(match verdict {
            Ok(verdict) => format!("{verdict}."),
            Err(unsolved) => {
                let proved = unsolved.winner().zip(unsolved.known.least_margin());
                let proved = proved.map_or_else(String::new, |(side, least)| {
                    format!("\nProved so far: {side} wins, by at least {least}.")
                });
                let (advice, projection) = (self.advice(unsolved), projected(position).short());
                format!(
                    "Verdict: {advice}.{proved}\nA projection, not a verdict: \
                     if nobody places another wall, it is {projection}."
                )
            }
        });
        blocks.push(table(position, solved.map(|(explanation, _)| &explanation.analysis)));
        if let Some((explanation @ Explanation { analysis, .. }, best_moves)) = solved {
            blocks.push(reasons(explanation));
            let best = labelled("Best moves: ", &spaced(best_moves));
            blocks.push(format!(
                "{best}\n{}",
                labelled("Line:       ", &numbered(position, &analysis.line))
            ));
        } else if let Some(Err(unsolved)) = explanation {
            blocks.push(format!("Best moves and line: {}.", self.advice(unsolved)));
        }
        let gap = if std::mem::replace(&mut self.printed, true) { "\n" } else { "" };
        writeln!(self.out, "{gap}{}", blocks.join("\n\n"))
    }

    fn board(&self, position: &Position) -> String {
        if self.look.plain {
            return in_words(position).join("\n");
        }
        let hands = match (position.walls_in_hand(Side::White), position.walls_in_hand(Side::Black))
        {
            (0, 0) => "No walls in hand".into(),
            (white, black) => format!("Walls in hand: White {white}, Black {black}"),
        };
        format!(
            "{}\n\n{} to move. {hands}.",
            diagram(position, None, self.look.charset()),
            position.mover()
        )
    }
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
