//! What a record says besides its moves: in tags, in a title, and in its result.

use super::Word;
use super::foreign;
use crate::game::{PerSide, Position, Side};
use crate::source::{Diagnostic, Span};

/// Characters. More than this is no name and no date.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    pub players: PerSide<Option<String>>,
    pub date: Option<String>,
    pub you: Option<Side>,
    pub level: Option<u8>,
    pub resigned: Option<Side>,
    /// If it is not the standard one.
    pub start: Option<Position>,
    /// The tag that gives the start, whether or not it could be read.
    pub start_tag: Option<Span>,
    /// Why the moves cannot be read from any start that we know.
    pub fault: Option<Diagnostic>,
}

/// The length, name and value of the `[Name "value"]` that a text starts with.
pub(super) fn leading_tag(text: &str) -> Option<(usize, &str, String)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(' ');
    let (name, rest) =
        inside.split_at(inside.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let rest = Some(rest.trim_start_matches(' ')).filter(|it| it.starts_with('"'))?;
    let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
    let value = strings.next()?.ok().filter(|_| !name.is_empty())?;
    let after = rest[strings.byte_offset()..].trim_start_matches(' ').strip_prefix(']')?;
    Some((text.len() - after.len(), name, value))
}

/// A player's name, unless it is blank or stands for an unknown one.
pub(super) fn name(text: &str) -> Option<String> {
    let name: String = text.trim().chars().take(LONGEST_NAME).collect();
    name.contains(|c| !matches!(c, '?' | '.' | '-')).then_some(name)
}

impl Header {
    pub fn position(&self) -> Position {
        self.start.unwrap_or_else(Position::start)
    }

    pub fn take_tag(&mut self, tag: &Word) {
        let Some((_, key, value)) = leading_tag(&tag.text) else { return };
        match key.to_ascii_lowercase().as_str() {
            "white" | "player1" => self.players.white = name(&value),
            "black" | "player2" => self.players.black = name(&value),
            "date" => self.date = name(&value),
            "you" => self.you = Side::read(&value).ok(),
            "level" => self.level = value.trim().parse().ok(),
            "size" | "boardsize" => self.take_size(&value, tag.span.clone()),
            "setup" if value.trim().len() <= 1 => {}
            "position" | "start" | "setup" | "fen" | "qfen" => {
                self.start_tag = Some(tag.span.clone());
                match value.parse::<Position>() {
                    Ok(start) => (self.start, self.fault) = (Some(start), None),
                    Err(cause) if value.contains('/') => {
                        let cause = format!("the start position cannot be read: {cause}");
                        self.fault = Some(Diagnostic::error(tag.span.clone(), cause));
                    }
                    Err(_) => self.fault = Some(foreign::start_tag(key, tag.span.clone())),
                }
            }
            _ => {}
        }
    }

    /// Refuses another board than the standard one, unless a start position is given on it.
    pub fn take_size(&mut self, size: &str, span: Span) {
        if self.start.is_none() && !matches!(size.trim().trim_matches('"'), "9" | "9x9" | "null") {
            let fix = "for another board, give the start in a tag: [Position \"/ / c1 c5 / 3 3 / 1 / 5x5\"]";
            self.fault = Some(Diagnostic::error(span, "this game is not on a 9x9 board").fix(fix));
        }
    }

    /// Takes the players from a title such as "Club night: Home v Away".
    pub fn take_title(&mut self, title: &str) {
        let parts = [" v ", " v. ", " vs ", " vs. ", " VS ", " versus "];
        let Some((left, right)) = parts.iter().find_map(|it| title.split_once(it)) else { return };
        let ends = [':', ',', '(', ')'];
        let right = right.split(ends).next().unwrap_or_default().trim_end();
        let right = ["1-0", "0-1"].iter().fold(right, |it, result| it.trim_end_matches(result));
        let names = [left.rsplit(ends).next().unwrap_or_default(), right];
        for (side, text) in Side::BOTH.into_iter().zip(names) {
            let named = name(text.trim_matches(|c: char| !c.is_alphanumeric()));
            self.players[side] = self.players[side].take().or(named);
        }
    }

    /// Notes a result such as "White resigns".
    pub fn take_result(&mut self, result: &str) {
        let result = result.to_ascii_lowercase();
        let resigning = result.split_once(" resign").and_then(|(side, _)| Side::read(side).ok());
        self.resigned = resigning.or(self.resigned);
    }
}
