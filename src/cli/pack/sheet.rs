//! A pack as lines of text, to print or paste.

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

pub(super) fn text(sheet: &Worksheet, answers: Answers, look: Look) -> String {
    let mut lines = vec![paragraph(sheet.title)];
    lines.extend(sheet.pack.credits.lines().map(|line| paragraph(&line)));
    for page @ Page { text, scene, .. } in &sheet.pack.pages() {
        if let Some(scene) = scene {
            lines.push(format!("\n{}", board(&scene.start, None, page.legend(&scene.start), look)));
            let mover = (!look.plain).then(|| format!("{} is to move.", scene.start.mover()));
            lines.push(paragraph(&spaced(mover.into_iter().chain(lesson::in_words(scene)))));
        }
        lines.push(format!("\n{}", paragraph(text)));
    }
    let notation = on_paper::notation(sheet.tasks.iter().map(|task| task.puzzle));
    lines.extend(notation.map(|text| format!("\n{}", paragraph(text))));
    for task @ Task { number, puzzle, .. } in &sheet.tasks {
        let title = puzzle.title().map(|title| format!(": {}", one_line(title)));
        let heading = paragraph(&format!("Puzzle {number}{}", title.unwrap_or_default()));
        let position = &puzzle.position;
        let board = board(position, puzzle.question.wall(), puzzle.legend(position), look);
        lines.push(format!("\n\n{heading}\n\n{board}\nPosition: {position}\n"));
        lines.extend(puzzle.credits.description.as_deref().map(paragraph));
        lines.push(paragraph(&on_paper::question(puzzle)));
        if answers == Answers::InFull {
            lines.push(format!("\n{}", in_full(task)));
        }
    }
    if answers >= Answers::Key {
        lines.push("\n\nKey\n".to_owned());
        for Task { number, solved, reasons, .. } in &sheet.tasks {
            let why = reasons.first().filter(|_| answers == Answers::Key).cloned();
            lines.push(labelled(
                &format!("{number:>3}. "),
                &spaced([on_paper::answer(*solved)].into_iter().chain(why)),
            ));
        }
    }
    lines.join("\n") + "\n"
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

fn in_full(Task { puzzle, solved, reasons, advice, .. }: &Task) -> String {
    let opening = puzzle.hint.iter().map(|hint| format!("Hint: {hint}"));
    let opening = opening.chain([format!("Answer: {}", on_paper::answer(*solved))]);
    let reasons = (1..).zip(reasons).map(|(number, text)| labelled(&format!("{number}) "), text));
    let closing = solved.and_then(on_paper::line).map(|line| format!("Line: {line}")).into_iter();
    let closing =
        closing.chain(puzzle.note.iter().map(|note| format!("Note: {note}"))).chain(advice.clone());
    let wrapped = |line: String| paragraph(&line);
    let lines =
        opening.map(wrapped).chain(reasons).chain(closing.chain(puzzle.afterword()).map(wrapped));
    Vec::from_iter(lines).join("\n")
}
