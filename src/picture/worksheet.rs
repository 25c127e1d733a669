//! A pack as one HTML file to print: six puzzles to a page, and then the key.

use super::board::{Figure, INK};
use super::escaped;
use super::lettering::Lettering;
use crate::puzzle::lesson::{self, Page};
use crate::puzzle::pack::Pack;
use crate::puzzle::solved::Solved;
use crate::puzzle::{Puzzle, Question};
use crate::text::spaced;
use crate::training::on_paper;

const PUZZLES_A_PAGE: usize = 6;
/// Bytes, with their tags. Longer words would crowd the puzzles, and get a page of their own.
const SHORT_PREFACE: usize = 400;
const SHORT_PREFACE_LINES: usize = 5;

pub(crate) struct Worksheet<'a> {
    pub title: &'a str,
    /// For its credits and its lesson.
    pub pack: &'a Pack,
    pub tasks: Vec<Task<'a>>,
}

pub(crate) struct Task<'a> {
    /// In the pack, counted from one.
    pub number: usize,
    pub puzzle: &'a Puzzle,
    pub solved: Option<&'a Solved>,
    /// For the key: the first, or all.
    pub reasons: Vec<String>,
    /// How to find such an answer, where all the reasons are given and the author has no note.
    pub advice: Option<String>,
}

impl Worksheet<'_> {
    pub fn html(&self) -> String {
        let (mut lettering, title) = (Lettering::default(), escaped(self.title));
        let mut preface = self.preface();
        let is_short =
            preface.len() <= SHORT_PREFACE && preface.lines().count() <= SHORT_PREFACE_LINES;
        let mut sections = Vec::new();
        if !is_short || !self.pack.boards.is_empty() {
            let pages = self.pack.boards.iter().map(|page| lesson_page(page, &mut lettering));
            let (words, pages) = (std::mem::take(&mut preface), String::from_iter(pages));
            sections.push(format!(
                "<section><header><h1>{title}</h1></header>{words}{pages}</section>"
            ));
        }
        for tasks in self.tasks.chunks(PUZZLES_A_PAGE) {
            let notation =
                on_paper::notation(tasks.iter().map(|task| task.puzzle)).unwrap_or_default();
            let puzzles: String = tasks.iter().map(|task| task.card(&mut lettering)).collect();
            sections.push(format!(
                r#"<section class="sheet"><header><h1>{title}</h1>
<span class="blank" style="--width:45mm">Name</span><span class="blank" style="--width:22mm">Date</span></header>
{}<p class="small">Each pawn runs the way that its arrow points. A margin counts plies, which are moves by one
side: a loser who is 1, 2 or 3 steps from home loses by 1, 3 or 5. {notation}</p>
<div class="puzzles">{puzzles}</div></section>"#,
                std::mem::take(&mut preface)
            ));
        }
        let key: String = self.tasks.iter().map(Task::key).collect();
        format!(
            r#"<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=800"><title>{title}</title>
<style>{}</style></head>
<body>
<svg width="0" height="0" style="position:absolute" aria-hidden="true">{}</svg>
{}
<section class="key"><header><h1>{title}: the key</h1></header><ol>{key}</ol></section>
</body>
</html>
"#,
            include_str!("worksheet.css"),
            lettering.definitions(),
            sections.join("\n"),
        )
    }

    fn preface(&self) -> String {
        let lesson = self.pack.lesson.iter().flat_map(|text| text.trim_matches('\n').split("\n\n"));
        let credits = self.pack.credits.lines().map(|line| prose(&line));
        credits.chain(lesson.map(prose)).collect()
    }
}

impl Task<'_> {
    fn card(&self, lettering: &mut Lettering) -> String {
        let Task { number, puzzle, .. } = self;
        let legend = puzzle.legend(&puzzle.position);
        let named = legend.in_words.iter().map(|line| format!("{}.", line.trim_end_matches('.')));
        let remarks =
            [Some(spaced(named)), puzzle.credits.description.clone()].into_iter().flatten();
        let remarks = remarks.filter(|text| !text.is_empty());
        let remarks: String = remarks.map(|text| paragraph("small", &text)).collect();
        // A board with a legend has a string of five lines, and the legend needs that room.
        let position = legend.slots.is_empty().then(|| puzzle.position.to_string());
        let blanks: &[&str] = match puzzle.question {
            Question::Verdict if !puzzle.has_margin() => &["Winner"],
            Question::Verdict | Question::Projected => &[
                "Steps: White &emsp;&emsp;&emsp; Black",
                "Winner &emsp;&emsp;&emsp;&emsp;&emsp;&emsp; by",
            ],
            Question::Steps => &["White", "Black"],
            Question::Wall(_) => &["Turns", "Leads"],
            Question::Move => &["Move", "Because"],
            Question::Play | Question::Sequence => &["Moves", "", ""],
        };
        let blanks: String = blanks.iter().map(|label| format!("<div>{label}</div>")).collect();
        format!(
            r#"<article><h2>{number}. {}</h2>{}<p>{}</p>{remarks}<div class="room">{blanks}</div>{}</article>
"#,
            escaped(puzzle.title().unwrap_or_default()),
            board(&Figure::of_puzzle(puzzle), lettering),
            escaped(&on_paper::question(puzzle)),
            paragraph("position", &position.unwrap_or_default()),
        )
    }

    fn key(&self) -> String {
        let Task { number, puzzle, solved, reasons, advice } = self;
        let title = puzzle
            .title()
            .map(|title| format!("<i>{}</i>&ensp;", escaped(title)))
            .unwrap_or_default();
        let details = (solved.and_then(on_paper::line).into_iter())
            .chain(reasons.iter().chain(advice).cloned())
            .chain(puzzle.hint.iter().map(|hint| format!("Hint: {}", hint.trim())))
            .chain(puzzle.note.iter().map(|note| format!("Note: {}", note.trim())))
            .chain(puzzle.afterword());
        let details: String = details.map(|line| paragraph("small", &line)).collect();
        let answer = escaped(&on_paper::answer(*solved));
        format!("<li value=\"{number}\">{title}<b>{answer}</b>{details}</li>\n")
    }
}

fn lesson_page(page @ Page { text, scene, .. }: &Page, lettering: &mut Lettering) -> String {
    let Some(scene) = scene else { return prose(text) };
    let legend = page.legend(&scene.start);
    let details = legend
        .in_words
        .clone()
        .into_iter()
        .chain(lesson::in_words(scene))
        .map(|line| paragraph("small", &line));
    let words: String = text.trim().split("\n\n").map(prose).chain(details).collect();
    let board = board(&Figure::of_scene(scene, legend), lettering);
    format!("<div class=\"page\">{board}<div>{words}</div></div>\n")
}

fn board(figure: &Figure, lettering: &mut Lettering) -> String {
    let ((width, height), label) = (figure.extent(), escaped(&figure.in_words().join(" ")));
    let drawing = figure.draw(&INK, lettering);
    format!(
        r#"<svg class="board" viewBox="0 0 {width} {height}" role="img" aria-label="{label}">{drawing}</svg>"#
    )
}

/// A paragraph that is spaced out into columns is a diagram or a table, and keeps its shape.
fn prose(text: &str) -> String {
    paragraph(if text.contains("   ") { "words diagram" } else { "words" }, text)
}

fn paragraph(class: &str, text: &str) -> String {
    format!(r#"<p class="{class}" dir="auto">{}</p>"#, escaped(text))
}
