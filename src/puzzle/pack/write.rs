//! Writing a pack so that it reads back equal, and is safe to print.

use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::{FORMAT, Pack, TooLarge, limits};
use crate::puzzle::formula::Circuit;
use crate::puzzle::lesson::{self, Page};
use crate::puzzle::{Ask, Credits, Puzzle};
use crate::solver::Finish;
use crate::text::{spaced, with_controls_escaped};

impl Pack {
    /// Its text, unless that could not be read again.
    pub(crate) fn to_readable_toml(&self) -> Result<String, TooLarge> {
        let text = self.to_toml();
        limits::check(&text, self).map(|()| text)
    }

    pub(crate) fn to_toml(&self) -> String {
        let mut text = format!("format = {FORMAT}\n");
        text.extend(prose("title", &self.title));
        text += &credits(&self.credits);
        text.extend(prose("lesson", &self.lesson));
        text.extend(self.boards.iter().filter_map(board_to_toml));
        for puzzle in &self.puzzles {
            text += "\n";
            text += &puzzle_to_toml(puzzle);
        }
        text
    }
}

pub(super) fn board_to_toml(Page { text, scene, circuit }: &Page) -> Option<String> {
    let scene = scene.as_ref()?;
    let marks = spaced(scene.marks.iter().map(|mark| lesson::written(mark, scene)));
    let values = [
        ("position", scene.start.to_string()),
        ("marks", marks),
        ("line", spaced(&scene.line)),
        ("text", text.clone()),
    ];
    let lines = values.map(|(key, value)| prose(key, &Some(value).filter(|it| !it.is_empty())));
    let lines = lines.into_iter().flatten().chain(circuit.as_deref().map(circuit_to_toml));
    Some(format!("\n[[board]]\n{}", String::from_iter(lines)))
}

/// A variable's name is always a bare key.
fn circuit_to_toml(circuit: &Circuit) -> String {
    let gates = circuit.gates().map(|(name, gate)| format!("{name} = \"{}\"", gate.shutting));
    let gates = Vec::from_iter(gates).join(", ");
    format!("formula = \"{}\"\ngates = {{ {gates} }}\n", circuit.formula)
}

/// One `[[puzzle]]` table, to its last line end.
pub(super) fn puzzle_to_toml(puzzle: &Puzzle) -> String {
    let ask = puzzle.question.ask();
    let tags: Vec<String> = puzzle.tags.iter().map(|tag| string(tag)).collect();
    let lines = [
        Some("[[puzzle]]\n".to_owned()),
        prose("title", &puzzle.title),
        Some(format!("position = \"{}\"\n", puzzle.position)),
        (ask != Ask::Verdict).then(|| format!("ask = \"{ask}\"\n")),
        puzzle.question.wall().map(|wall| format!("wall = \"{wall}\"\n")),
        puzzle.circuit.as_deref().map(circuit_to_toml),
        puzzle.claim.map(|claim| answer(claim) + "\n"),
        prose("solution", &Some(spaced(&puzzle.solution)).filter(|moves| !moves.is_empty())),
        Some(credits(&puzzle.credits)),
        prose("hint", &puzzle.hint),
        prose("note", &puzzle.note),
        (!tags.is_empty()).then(|| format!("tags = [{}]\n", tags.join(", "))),
    ];
    lines.into_iter().flatten().collect()
}

pub(super) fn answer(verdict: Finish) -> String {
    let margin =
        verdict.winner().map_or(String::new(), |_| format!(", margin = {}", verdict.margin()));
    format!("answer = {{ winner = \"{}\"{margin} }}", verdict.winner_key())
}

pub(super) fn credits(Credits { author, source, description }: &Credits) -> String {
    let texts = [("author", author), ("source", source), ("description", description)];
    texts.into_iter().filter_map(|(key, text)| prose(key, text)).collect()
}

fn prose(key: &str, text: &Option<String>) -> Option<String> {
    text.as_ref().map(|text| format!("{key} = {}\n", string(text)))
}

fn string(text: &str) -> String {
    let builder = TomlStringBuilder::new(text);
    let string = if text.contains('\n') { builder.as_ml_basic() } else { builder.as_basic() };
    with_controls_escaped(&string.to_toml_value())
}
