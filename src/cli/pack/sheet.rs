//! A pack as lines of text, to print or paste.

use std::io::{self, Write};

use crate::analysis::scene::Legend;
use crate::cli::Look;
use crate::cli::prose::{labelled, paragraph};
use crate::game::{Position, Side, Wall, diagram, in_words};
use crate::picture::{Task, Worksheet};
use crate::puzzle::lesson::{self, Page};
use crate::text::{one_line, spaced};
use crate::training::on_paper;

/// How much is given away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Answers {
    None,
    /// A line for each puzzle, at the end.
    Key,
    /// That, and all that is known under each board.
    InFull,
}

pub(super) fn write(
    out: &mut impl Write,
    sheet: &Worksheet,
    answers: Answers,
    look: Look,
) -> io::Result<()> {
    writeln!(out, "{}", paragraph(sheet.title))?;
    sheet.pack.credits.lines().try_for_each(|line| writeln!(out, "{}", paragraph(&line)))?;
    for page @ Page { text, scene, .. } in &sheet.pack.pages() {
        if let Some(scene) = scene {
            writeln!(out, "\n{}", board(&scene.start, None, page.legend(&scene.start), look))?;
            let mover = (!look.plain).then(|| format!("{} is to move.", scene.start.mover()));
            let words = spaced(mover.into_iter().chain(lesson::in_words(scene)));
            writeln!(out, "{}", paragraph(&words))?;
        }
        writeln!(out, "\n{}", paragraph(text))?;
    }
    for task @ Task { number, puzzle, .. } in &sheet.tasks {
        let title = puzzle.title().map(|title| format!(": {}", one_line(title)));
        writeln!(
            out,
            "\n\n{}\n",
            paragraph(&format!("Puzzle {number}{}", title.unwrap_or_default()))
        )?;
        let position = &puzzle.position;
        writeln!(
            out,
            "{}\nPosition: {position}\n",
            board(position, puzzle.question.wall(), puzzle.legend(position), look)
        )?;
        let words =
            puzzle.credits.description.clone().into_iter().chain([on_paper::question(puzzle)]);
        words.into_iter().try_for_each(|line| writeln!(out, "{}", paragraph(&line)))?;
        if answers == Answers::InFull {
            writeln!(out, "\n{}", in_full(task))?;
        }
    }
    if answers >= Answers::Key {
        writeln!(out, "\n\nKey\n")?;
        for Task { number, solved, .. } in &sheet.tasks {
            writeln!(out, "{}", labelled(&format!("{number:>3}. "), &on_paper::answer(*solved)))?;
        }
    }
    Ok(())
}

fn board(position: &Position, marked: Option<Wall>, legend: Legend, look: Look) -> String {
    let named: String = legend.in_words.iter().map(|line| format!("\n{line}")).collect();
    if look.plain {
        return in_words(position).join("\n") + &named;
    }
    let [white, black] = Side::BOTH.map(|side| position.walls_in_hand(side));
    let hands = match position.walls_left() {
        0 => "none".to_owned(),
        _ => format!("White {white}, Black {black}"),
    };
    format!(
        "{}\n\nWhite (W) runs to row {}, Black (B) to row 1. Walls in hand: {hands}.{named}",
        diagram(position, marked, look.charset()),
        position.height()
    )
}

fn in_full(Task { puzzle, solved, reasons, .. }: &Task) -> String {
    let opening = puzzle.hint.iter().map(|hint| format!("Hint: {hint}"));
    let opening = opening.chain([format!("Answer: {}", on_paper::answer(*solved))]);
    let reasons = (1..).zip(reasons).map(|(number, text)| labelled(&format!("{number}) "), text));
    let closing = solved.and_then(on_paper::line).map(|line| format!("Line: {line}")).into_iter();
    let closing = closing.chain(puzzle.note.iter().map(|note| format!("Note: {note}")));
    let wrapped = |line: String| paragraph(&line);
    let lines =
        opening.map(wrapped).chain(reasons).chain(closing.chain(puzzle.afterword()).map(wrapped));
    Vec::from_iter(lines).join("\n")
}
