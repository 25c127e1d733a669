//! `qtempo pack show`: a pack as text, as a worksheet or as a picture.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::check::{TimeLimit, conclude};
use super::sheet::{self, Answers};
use super::{Located, tagged};
use crate::cli::failure::{notice, warn};
use crate::cli::{Done, Failure, Look, dialect, input};
use crate::picture::{Figure, Format, Picture, Task, Worksheet};
use crate::puzzle::Puzzle;
use crate::puzzle::pack::Reading;
use crate::puzzle::pack::check::REACH;
use crate::puzzle::solved::Solved;
use crate::solver::{Limits, Solver};
use crate::store::file;
use crate::text::{counted, fitted};
use crate::training::on_paper;

const EXAMPLES: &str = "\
Examples:
  qtempo pack show club.toml --output club.html         a worksheet, with its key
  qtempo pack show club.toml --puzzle 3 --output a.png  one board, for a chat
  qtempo pack show club.toml --key                      text, with a short key";

/// Draw a pack's boards as text, as a worksheet or as a picture
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// A pack file, the name of a listed pack, a position, or - for standard input
    pack: PathBuf,
    /// Write a worksheet (.html) or one puzzle's picture (.svg or .png), in place of any such file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Only this puzzle, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    puzzle: Option<u32>,
    /// Only the puzzles with this tag
    #[arg(long, conflicts_with = "puzzle")]
    tag: Option<String>,
    /// End the text with the answers in short; a worksheet always does
    #[arg(long)]
    key: bool,
    /// Give each puzzle's answer, its reasons, its hint and its note
    #[arg(long)]
    answers: bool,
    #[command(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    dialect: dialect::Args,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Text,
    Worksheet,
    Picture(Format),
}

impl Form {
    fn of(path: &Path) -> Result<Form, Failure> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        match (Format::of(path), ending.to_str()) {
            (Some(format), _) => Ok(Form::Picture(format)),
            (_, Some("html")) => Ok(Form::Worksheet),
            _ => Err(Failure::Usage(format!(
                "{} must end in .html, .svg or .png; for a PDF, print the .html from a browser",
                file::shown(path)
            ))),
        }
    }
}

pub(super) fn run(args: &Args, look: Look) -> Done {
    let form = args.output.as_deref().map_or(Ok(Form::Text), Form::of)?;
    let Located { name, source, path, .. } = super::locate_in(&args.pack, args.dialect)?;
    if let Some(output) = &args.output {
        if path.is_some_and(|pack| pack.canonicalize().ok() == output.canonicalize().ok()) {
            return Err(Failure::Usage(format!("{} is the pack itself", file::shown(output))));
        }
        file::check_replaceable(output)?;
    }
    let mut reading = Reading::of(&source).with_puzzles();
    let mut pack = reading.clone().into_pack(&source).map_err(input::report)?;
    let places = chosen(&pack.puzzles, args, form)?;
    if args.puzzle.is_some() {
        (pack.lesson, pack.boards) = Default::default();
    }
    let answers = match args {
        Args { answers: true, .. } => Answers::InFull,
        _ if args.key && form == Form::Text || form == Form::Worksheet => Answers::Key,
        _ => Answers::None,
    };
    reading.keep_only(&places);
    let checked = (answers >= Answers::Key).then(|| args.time.check(&source, &reading, look));
    let task = |(index, &place): (usize, &usize)| {
        let solved = checked.as_ref().and_then(|checked| checked.findings[index].solved());
        let wants_reasons = !matches!(form, Form::Picture(_));
        let (reasons, advice) =
            solved.filter(|_| wants_reasons).map(|it| reasons(it, answers)).unwrap_or_default();
        Task { number: place + 1, puzzle: &pack.puzzles[place], solved, reasons, advice }
    };
    let tasks = places.iter().enumerate().map(task).collect();
    let sheet = Worksheet { title: pack.title().unwrap_or(&name), pack: &pack, tasks };
    let bytes = match form {
        Form::Text => sheet::text(&sheet, answers, look).into_bytes(),
        Form::Worksheet => sheet.html().into_bytes(),
        Form::Picture(format) => {
            let picture = picture(&sheet, answers);
            warn(picture.unwritable().map(|text| {
                format!(
                    "the picture's font cannot write \"{}\", so it is not drawn; a worksheet (.html) shows it",
                    fitted(text, 60)
                )
            }));
            picture.bytes(format)
        }
    };
    if let Some(output) = &args.output {
        file::replace(output, &bytes)?;
        let puzzles = counted(places.len(), "puzzle");
        notice(format_args!("Wrote {puzzles} to {}.", file::shown(output)));
    } else {
        io::stdout().write_all(&bytes)?;
    }
    let faulty = checked.as_ref().filter(|checked| checked.faults.errors() > 0);
    faulty.map_or(Ok(()), |checked| conclude(&source, checked))
}

/// The places of the puzzles to show.
fn chosen(puzzles: &[Puzzle], args: &Args, form: Form) -> Result<Vec<usize>, Failure> {
    let places = match args.puzzle.map(|number| number as usize) {
        Some(number) if number > puzzles.len() => {
            let count = counted(puzzles.len(), "puzzle");
            return Err(Failure::Fault(format!(
                "there is no puzzle {number}: the pack has {count}"
            )));
        }
        Some(number) => vec![number - 1],
        None => tagged(puzzles, args.tag.as_deref())?,
    };
    match (form, places.len()) {
        (Form::Picture(_), count @ 2..) => Err(Failure::Usage(format!(
            "a picture shows one puzzle, and there are {count}; choose one with --puzzle N"
        ))),
        _ => Ok(places),
    }
}

/// With the advice, if they are in full.
fn reasons(
    Solved { puzzle, analysis, .. }: &Solved,
    answers: Answers,
) -> (Vec<String>, Option<String>) {
    let mut solver = Solver::new(Limits::default().time(REACH).on_every_core());
    let explanation = puzzle.explain(analysis.clone(), &mut solver);
    let advice = explanation.habit.filter(|_| puzzle.note.is_none()).map(|it| it.advice());
    match answers {
        Answers::InFull => (explanation.as_list().map(|(_, text)| text).collect(), advice),
        _ => (vec![explanation.reasons[0].text.clone()], None),
    }
}

fn picture(sheet: &Worksheet, answers: Answers) -> Picture {
    let Task { puzzle, solved, .. } = sheet.tasks[0];
    let description = puzzle.credits.description.iter().map(|text| fitted(text, 300));
    let mut caption = Vec::from_iter(description.chain([on_paper::question(puzzle)]));
    let mut remarks = Vec::new();
    if answers >= Answers::Key {
        caption.push(format!("Answer: {}", on_paper::answer(solved)));
        remarks.extend(puzzle.note.iter().cloned().chain(puzzle.afterword()));
    }
    let figure = Figure::of_puzzle(puzzle).showing(solved.and_then(on_paper::first_move));
    Picture { figure, title: puzzle.title.clone(), caption, remarks }
}
