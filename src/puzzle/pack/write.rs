//! Writing a pack so that it reads back equal, and is safe to print.

use super::{FORMAT, Pack};
use crate::puzzle::{Ask, Puzzle};
use crate::solver::Verdict;
use crate::text::is_terminal_control;

impl Pack {
    pub(crate) fn to_toml(&self) -> String {
        let mut text = format!("format = {FORMAT}\n");
        text.extend(prose("title", &self.title));
        text.extend(prose("lesson", &self.lesson));
        for puzzle in &self.puzzles {
            text += "\n";
            text += &puzzle_to_toml(puzzle);
        }
        text
    }
}

/// One `[[puzzle]]` table, to its last line end.
pub(crate) fn puzzle_to_toml(puzzle: &Puzzle) -> String {
    let ask = puzzle.question.ask();
    let tags: Vec<String> = puzzle.tags.iter().map(|tag| string(tag)).collect();
    let lines = [
        Some("[[puzzle]]\n".to_owned()),
        prose("title", &puzzle.title),
        Some(format!("position = \"{}\"\n", puzzle.position)),
        (ask != Ask::default()).then(|| format!("ask = \"{ask}\"\n")),
        puzzle.question.wall().map(|wall| format!("wall = \"{wall}\"\n")),
        puzzle.claim.map(|claim| answer(claim) + "\n"),
        prose("hint", &puzzle.hint),
        prose("note", &puzzle.note),
        (!tags.is_empty()).then(|| format!("tags = [{}]\n", tags.join(", "))),
    ];
    lines.into_iter().flatten().collect()
}

pub(super) fn answer(verdict: Verdict) -> String {
    let margin =
        verdict.winner().map_or(String::new(), |_| format!(", margin = {}", verdict.margin()));
    format!("answer = {{ winner = \"{}\"{margin} }}", verdict.winner_key())
}

fn prose(key: &str, text: &Option<String>) -> Option<String> {
    text.as_ref().map(|text| format!("{key} = {}\n", string(text)))
}

/// A TOML string. TOML would let C1 controls and the marks that reorder a line stand as they
/// are, and its writers leave them so; here they are escaped, since packs go to terminals.
fn string(text: &str) -> String {
    let is_long = text.contains('\n');
    let mut written = String::from(if is_long { "\"\"\"\n" } else { "\"" });
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '"' if !is_long || characters.peek().is_none_or(|&next| next == '"') => {
                written += "\\\""
            }
            '\\' => written += "\\\\",
            '\t' => written += "\\t",
            '\n' => written.push('\n'),
            _ if is_terminal_control(character) => {
                written += &format!("\\u{:04X}", u32::from(character));
            }
            _ => written.push(character),
        }
    }
    written + if is_long { "\"\"\"" } else { "\"" }
}
