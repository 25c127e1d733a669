//! Writing a pack so that it reads back equal, and is safe to print.

use super::{FORMAT, Pack};
use crate::puzzle::{Ask, Puzzle};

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
    let answer = puzzle.claim.map(|claim| match claim.winner() {
        Some(side) => {
            format!("answer = {{ winner = \"{}\", margin = {} }}\n", side.key(), claim.margin())
        }
        None => "answer = { winner = \"draw\" }\n".to_owned(),
    });
    let tags: Vec<String> = puzzle.tags.iter().map(|tag| string(tag)).collect();
    let lines = [
        Some("[[puzzle]]\n".to_owned()),
        prose("title", &puzzle.title),
        Some(format!("position = \"{}\"\n", puzzle.position)),
        (ask != Ask::default()).then(|| format!("ask = \"{ask}\"\n")),
        puzzle.question.wall().map(|wall| format!("wall = \"{wall}\"\n")),
        answer,
        prose("hint", &puzzle.hint),
        prose("note", &puzzle.note),
        (!tags.is_empty()).then(|| format!("tags = [{}]\n", tags.join(", "))),
    ];
    lines.into_iter().flatten().collect()
}

fn prose(key: &str, text: &Option<String>) -> Option<String> {
    text.as_ref().map(|text| format!("{key} = {}\n", string(text)))
}

/// A TOML string. TOML would let C1 controls and the marks that reorder a line stand as they
/// are, and its writers leave them so; here they are escaped, since packs go to terminals.
pub(super) fn string(text: &str) -> String {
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
            _ if character.is_control()
                || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') =>
            {
                written += &format!("\\u{:04X}", u32::from(character));
            }
            _ => written.push(character),
        }
    }
    written + if is_long { "\"\"\"" } else { "\"" }
}
