//! `qtempo pack show`: a pack on paper.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::check::{TimeLimit, conclude};
use crate::analysis::ledger::Ledger;
use crate::analysis::line::numbered;
use crate::cli::input;
use crate::cli::prose::paragraph;
use crate::cli::prose::reasons;
use crate::cli::{Done, Look};
use crate::game::{Position, Wall};
use crate::game::{Side, diagram, in_words};
use crate::puzzle::formula::Circuit;
use crate::puzzle::lesson::{self, Page};
use crate::puzzle::pack::Reading;
use crate::puzzle::pack::check::{Finding, REACH};
use crate::puzzle::solved::Solved;
use crate::puzzle::{Puzzle, Question};
use crate::solver::{Limits, Outcome, Solver};
use crate::text::spaced;
use crate::text::{counted, listed, one_line};

const EXAMPLES: &str = "\
Examples:
  qtempo pack show club.toml > sheet.txt
  qtempo pack show club.toml --answers --ascii";

/// Draw a pack's boards, to print or paste
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A pack file, the name of a listed pack, or - for standard input
    pack: PathBuf,
    /// Give each puzzle's answer, its reasons, its hint and its note
    #[arg(long)]
    answers: bool,
    #[command(flatten)]
    time: TimeLimit,
}

pub(super) fn run(args: &Args, look: Look) -> Done {
    let (name, source) = super::locate(&args.pack)?;
    let reading = Reading::of(&source).with_puzzles();
    let checked = (args.answers && reading.faults.errors() == 0)
        .then(|| args.time.check(&source, &reading, look));
    let pack = reading.into_pack(&source).map_err(input::report)?;

    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", paragraph(pack.title().unwrap_or(&name)))?;
    for Page { text, scene, circuit } in pack.pages() {
        if let Some(scene) = scene {
            writeln!(out, "\n{}", board(&scene.start, None, circuit.as_deref(), look))?;
            let mover = (!look.plain).then(|| format!("{} is to move.", scene.start.mover()));
            writeln!(
                out,
                "{}",
                paragraph(&spaced(mover.into_iter().chain(lesson::in_words(&scene))))
            )?;
        }
        writeln!(out, "\n{}", paragraph(&text))?;
    }
    for (index, puzzle) in pack.puzzles.iter().enumerate() {
        let title = puzzle.title().map(|title| format!(": {}", one_line(title)));
        writeln!(
            out,
            "\n\n{}\n",
            paragraph(&format!("Puzzle {}{}", index + 1, title.unwrap_or_default()))
        )?;
        writeln!(
            out,
            "{}\n\n{}",
            board(&puzzle.position, puzzle.question.wall(), puzzle.circuit.as_deref(), look),
            paragraph(&question(puzzle))
        )?;
        if let Some(checked) = &checked {
            writeln!(out)?;
            write_answer(&mut out, puzzle, &checked.findings[index])?;
        }
    }
    out.flush()?;
    checked
        .filter(|checked| checked.faults.errors() > 0)
        .map_or(Ok(()), |checked| conclude(&source, &checked))
}

fn board(
    position: &Position,
    marked: Option<Wall>,
    circuit: Option<&Circuit>,
    look: Look,
) -> String {
    let formula = circuit.iter().flat_map(|it| it.in_words(position));
    let formula: String = formula.map(|line| format!("\n{line}")).collect();
    if look.plain {
        return in_words(position).join("\n") + &formula;
    }
    let [white, black] = Side::BOTH.map(|side| position.walls_in_hand(side));
    let hands = match position.walls_left() {
        0 => "none".to_owned(),
        _ => format!("White {white}, Black {black}"),
    };
    format!(
        "{}\n\nWhite (W) runs to row {}, Black (B) to row 1. Walls in hand: {hands}.{formula}",
        diagram(position, marked, look.charset()),
        position.height()
    )
}

/// The question, worded without the solver, so that it cannot hint at the answer.
fn question(puzzle: &Puzzle) -> String {
    let mover = puzzle.position.mover();
    let question = match puzzle.question {
        Question::Verdict if puzzle.circuit.is_some() => "Who wins?".to_owned(),
        Question::Verdict => "Who wins, and by how much?".to_owned(),
        Question::Steps => "How many steps is each pawn from home?".to_owned(),
        Question::Projected => {
            "If nobody places another wall, who wins, and by how much?".to_owned()
        }
        Question::Wall(wall) => {
            format!("How many turns does {wall} gain or cost, and does {mover} lead after it?")
        }
        Question::Move => "Find the move.".to_owned(),
        Question::Play => "Play it out.".to_owned(),
        Question::Sequence => "Find each move, until only walking is left.".to_owned(),
    };
    format!("{mover} to move. {question}")
}

fn write_answer(out: &mut impl Write, puzzle: &Puzzle, finding: &Finding) -> io::Result<()> {
    let mut lines: Vec<String> = puzzle.hint.iter().map(|hint| format!("Hint: {hint}")).collect();
    match finding.solved() {
        None => lines.push("Answer: not solved.".to_owned()),
        Some(solved) => {
            lines.push(format!("Answer: {}", answer(solved)));
            let mut solver = Solver::new(Limits::default().time(REACH).on_every_core());
            let explanation = puzzle.explain(solved.analysis.clone(), &mut solver);
            let analysis = &explanation.analysis;
            lines.push(reasons(&explanation));
            if puzzle.question != Question::Steps {
                lines.push(format!("Line: {}", numbered(&analysis.position, &analysis.line)));
            }
        }
    }
    lines.extend(puzzle.note.iter().map(|note| format!("Note: {note}")));
    lines.iter().try_for_each(|line| writeln!(out, "{}", paragraph(line)))
}

fn answer(Solved { puzzle, analysis, holding, .. }: &Solved) -> String {
    let (position, verdict) = (&puzzle.position, analysis.known);
    match puzzle.question {
        Question::Steps => {
            let [white, black] = Side::BOTH.map(|side| position.steps_home(side));
            format!("White {white}, Black {black}.")
        }
        Question::Wall(wall) => match Ledger::of(position, wall).turns() {
            0 => format!("{wall} neither gains nor costs a turn."),
            turns @ 1.. => format!("{wall} gains {}.", counted(turns, "turn")),
            turns => format!("{wall} costs {}.", counted(-turns, "turn")),
        },
        Question::Move if analysis.outcome(position.mover()) >= Outcome::Draw => {
            format!("{}. With best play it is {}.", listed(&holding.moves, "or"), verdict.short())
        }
        _ => format!("{verdict}."),
    }
}
