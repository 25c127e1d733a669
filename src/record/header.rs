//! What a record says before its moves: in tags, and in a title.

use super::tags::{leading_start, leading_tag};
use super::tokens::{Kind, Token};
use super::{Notation, Tags, foreign};
use crate::game::{Position, Setup, Side};
use crate::source::{Diagnostic, Span};

#[derive(Clone, Debug, Default)]
pub(super) struct Header<'a> {
    /// All but the one that gives the start.
    pub tags: Tags,
    /// What a title calls the players.
    titled: Option<[&'a str; 2]>,
    /// Comments and prose.
    pub asides: Vec<Token<'a>>,
    pub start: Option<Position>,
    /// The tag that gives the start, whether or not it could be read.
    pub start_tag: Option<Span>,
    /// Why the moves cannot be read from any start that we know.
    pub fault: Option<Diagnostic>,
}

impl<'a> Header<'a> {
    pub fn position(&self) -> Position {
        self.start.unwrap_or_else(Position::start)
    }

    pub fn has_tags(&self) -> bool {
        !self.tags.is_empty() || self.start_tag.is_some()
    }

    pub fn take_tag(&mut self, tag: Token<'a>) {
        if leading_start(&tag.word.text).is_some() {
            let value = tag.word.text.trim_start_matches('[')["position".len()..]
                .trim_matches(|c: char| c != '/' && !c.is_alphanumeric());
            return self.take_start("Position", value, tag.word.span.clone());
        }
        let Some((_, key, value)) = leading_tag(&tag.word.text) else {
            return self.asides.push(Token { kind: Kind::Comment, ..tag });
        };
        let span = tag.word.span.clone();
        match key.to_ascii_lowercase().as_str() {
            "size" | "boardsize" => self.take_size(&value, span),
            "setup" if value.trim().len() <= 1 => {}
            "position" | "start" | "setup" | "fen" | "qfen" => {
                return self.take_start(key, &value, span);
            }
            _ => {}
        }
        self.tags.push(key, value);
    }

    fn take_start(&mut self, key: &str, value: &str, span: Span) {
        self.start_tag = Some(span.clone());
        // Where the first player starts on e9, the tag is as upside down as the moves.
        let turned_over = || {
            let setup = Notation::Glendenning.setup(value.parse::<Setup>().ok()?).ok()?;
            setup.check().ok().filter(super::dialect::is_untouched)
        };
        match value.parse::<Position>().or_else(|cause| turned_over().ok_or(cause)) {
            Ok(start) => (self.start, self.fault) = (Some(start), None),
            Err(cause) if value.contains('/') => {
                let cause = format!("the start position cannot be read: {cause}");
                self.fault = Some(Diagnostic::error(span, cause));
            }
            Err(_) => self.fault = Some(foreign::start_tag(key, span)),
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
    pub fn take_title(&mut self, title: &'a str) {
        let parts = [" v ", " v. ", " vs ", " vs. ", " VS ", " versus "];
        let Some((left, right)) = parts.iter().find_map(|it| title.split_once(it)) else { return };
        let ends = [':', ',', '(', ')'];
        let right = right.split(ends).next().unwrap_or_default().trim_end();
        let right = ["1-0", "0-1"].iter().fold(right, |it, result| it.trim_end_matches(result));
        let names = [left.rsplit(ends).next().unwrap_or_default(), right];
        self.titled.get_or_insert(names.map(|it| it.trim_matches(|c: char| !c.is_alphanumeric())));
    }

    /// The tags, with the players of the title where no tag names them.
    pub fn into_tags(mut self) -> Tags {
        let named = self.tags.players();
        for (side, name) in Side::BOTH.into_iter().zip(self.titled.into_iter().flatten()) {
            if named[side].is_none() && !name.is_empty() {
                self.tags.set_player(side, name);
            }
        }
        self.tags
    }
}
