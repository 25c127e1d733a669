//! One written game, as its tokens arrive.

use super::joining::Join;
use super::lines::RecordLine;
use super::tokens::{Kind, Token, Tokens};
use super::{Notation, Word, Written};
use crate::game::Game;
use crate::source::Diagnostic;
use crate::text::quoted;

#[derive(Default)]
pub(super) struct Open<'a> {
    pub game: Written<'a>,
    pub join: Join,
    is_numbered: bool,
    /// The number that the next move will have.
    number: Option<Word<'a>>,
    /// Each is a sign of the one site that names walls by their upper left square.
    says_wall: bool,
    says_at: bool,
}

impl<'a> Open<'a> {
    pub fn new(game: Written<'a>, join: Join) -> Open<'a> {
        Open { game, join, ..Open::default() }
    }

    pub fn has_result(&self) -> bool {
        self.game.result.is_some()
    }

    /// `text` is all that the token was read from.
    pub fn take(&mut self, token: Token<'a>, text: &str) {
        let plies = self.game.moves.len();
        let Token { kind, word } = token;
        match kind {
            Kind::Move if self.has_result() => {
                let name = Game::new(self.game.header.position()).move_name(plies);
                let cause = format!("{name}, {}, comes after the result", quoted(&word.text));
                let fix = "delete it, or start a new game on a new line";
                self.game.cut_short(|| Diagnostic::error(word.span, cause).fix(fix));
            }
            Kind::Move => {
                if let Some(number) = self.number.take().filter(|_| self.game.fault.is_none()) {
                    self.game.numbering.push(number, plies);
                }
                self.says_at |= text[word.span.clone()].contains('@');
                self.game.push(word);
            }
            Kind::FirstNumber | Kind::LaterNumber => {
                self.is_numbered = true;
                match is_a_time(&word, text) {
                    true => self.game.add_aside(Token { kind: Kind::Comment, word }),
                    false => self.number = Some(word),
                }
            }
            Kind::Result => {
                let result = self.game.result.get_or_insert_default();
                // A comma keeps a phrase from running on into the next.
                result.push_str(if result.is_empty() { "" } else { ", " });
                result.push_str(word.text.trim());
            }
            Kind::Unclosed => self.game.cut_short(|| {
                Diagnostic::error(word.span, "this comment is never closed")
                    .fix("close its bracket; a remark of several lines goes in {braces}")
            }),
            Kind::Tag => self.game.header.take_tag(Token { kind, word }),
            Kind::WallWord => self.says_wall = true,
            Kind::Link | Kind::Glyph | Kind::Comment | Kind::Prose => {
                self.game.add_aside(Token { kind, word });
            }
            Kind::LineEnd => {}
        }
    }

    /// `in_columns`: the whole file has one move or one pair of moves a line.
    pub fn goes_on_with(&self, line: &RecordLine, in_columns: bool) -> bool {
        let plies = self.game.moves.len();
        match (line.first, line.first_number) {
            (Some(Kind::Tag), _) => false,
            (Some(Kind::Result | Kind::LaterNumber), _) => true,
            _ if !line.label.is_empty() => false,
            // Some sites number both moves of the first pair.
            (Some(Kind::FirstNumber), _) => in_columns && plies == 1 && line.words == 1,
            _ if self.has_result() => false,
            _ if in_columns => true,
            // A numbered game that an editor has wrapped in the middle of a pair.
            (_, Some(Kind::LaterNumber)) => line.moves > 0,
            (_, None) if self.number.is_some() => line.words <= 2,
            (_, None) => self.is_numbered && line.words == 1 && plies % 2 == 1,
            _ => false,
        }
    }

    pub fn finish(mut self) -> Written<'a> {
        if self.says_wall && (self.says_at || self.game.numbering.counts_plies()) {
            self.game.form = Some(Notation::UpperLeft);
        }
        self.game
    }
}

/// Whether a number is a clock's reading, as a bare one between two moves is.
fn is_a_time(number: &Word, text: &str) -> bool {
    let (before, after) = (&text[..number.span.start], &text[number.span.end..]);
    let is_bare = number.text.ends_with(|c: char| c.is_ascii_digit());
    let before = before.trim_end_matches([' ', '\t']);
    after.starts_with(|c: char| c.is_ascii_digit())
        || is_bare && !before.is_empty() && !before.ends_with('\n')
}

/// All of a text as one game.
pub(super) fn whole(text: &str) -> Written<'_> {
    let mut open = Open::default();
    Tokens::new(text).with_asides().for_each(|token| open.take(token, text));
    open.finish()
}
