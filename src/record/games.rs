//! Where one written game ends and the next begins.

use std::mem::take;

use super::header::Header;
use super::joining::{Games, Join};
use super::lines::{Content, Line, lines};
use super::tokens::{Kind, Token, Tokens};
use super::{Dialect, MAX_GAMES, Notation, Word, Written, link, qf};
use crate::game::Game;
use crate::source::Diagnostic;
use crate::text::quoted;

/// A game as its tokens arrive.
#[derive(Default)]
struct Open<'a> {
    game: Written<'a>,
    join: Join,
    is_numbered: bool,
    /// The number that the next move will have.
    number: Option<Word<'a>>,
    /// Each is a sign of the one site that names walls by their upper left square.
    says_wall: bool,
    says_at: bool,
}

impl<'a> Open<'a> {
    fn has_result(&self) -> bool {
        self.game.result.is_some()
    }

    /// `text` is all that the token was read from.
    fn take(&mut self, token: Token<'a>, text: &str) {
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
                self.number = if is_a_time(&word, text) { self.number.take() } else { Some(word) };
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
    fn goes_on_with(&self, line: &Line, in_columns: bool) -> bool {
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

    fn finish(mut self) -> Written<'a> {
        if self.says_wall && (self.says_at || self.game.numbering.counts_plies()) {
            self.game.form = Some(Notation::UpperLeft);
        }
        self.game
    }
}

/// Whether a number is a clock's reading, such as `0:12`, `1.5` or a bare one between two moves.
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

/// The games of a file. It stops soon after [`MAX_GAMES`].
pub(super) fn split(text: &str, given: Dialect) -> Vec<Written<'_>> {
    let in_columns = lines(text).all(|line| line.content != Content::Record || line.words <= 2);
    let mut file = File { text, in_columns, games: Games::in_dialect(given), ..File::default() };
    for line in lines(text) {
        if file.games.all.len() > MAX_GAMES {
            break;
        }
        file.take(&line);
    }
    file.close();
    file.close_without_moves(text.len());
    if let Some(last) = file.games.all.last_mut() {
        file.header.asides.into_iter().for_each(|aside| last.add_aside(aside));
    }
    file.games.all
}

/// A file as its lines arrive.
#[derive(Default)]
struct File<'a> {
    text: &'a str,
    in_columns: bool,
    games: Games<'a>,
    open: Option<Open<'a>>,
    /// What has been said of the next game.
    header: Header<'a>,
    /// What has come since the last moves: prose, a blank line, or a comma at their end.
    after_prose: bool,
    after_blank: bool,
    after_wrap: bool,
}

impl<'a> File<'a> {
    fn take(&mut self, line: &Line<'a>) {
        let goes_on =
            self.open.as_ref().is_some_and(|open| open.goes_on_with(line, self.in_columns));
        if self.take_packed_games(line) {
            return;
        }
        match (line.content, line.first) {
            _ if line.text.trim().is_empty() => {
                // What stands right under a game is about that game.
                if let Some(open) = self.open.as_mut().filter(|_| !self.after_blank) {
                    self.header.asides.drain(..).for_each(|aside| open.game.add_aside(aside));
                }
                self.after_blank = true;
            }
            (Content::Record, None | Some(Kind::Link)) if line.words == 0 => {
                self.header.take_title(line.text);
                self.header.asides.extend(line.tokens());
            }
            (Content::Record, _) => self.take_moves(line, goes_on),
            (Content::Scrap, _) if goes_on => self.take_moves(line, goes_on),
            (Content::Scrap | Content::Prose, _) => {
                self.take_prose(line.text, line.start);
                self.after_prose = true;
            }
        }
    }

    fn take_prose(&mut self, text: &'a str, start: usize) {
        self.header.take_title(text);
        let word = Word { text: text.into(), span: start..start + text.len() };
        self.header.asides.extend((!text.is_empty()).then_some(Token { kind: Kind::Prose, word }));
    }

    /// Takes the games that a line holds in links and QF codes. False if it has none.
    fn take_packed_games(&mut self, line: &Line<'a>) -> bool {
        let may_be_code = line.moves == 0 || line.content == Content::Prose;
        let packed = line.tokens().filter_map(|Token { kind, word }| match kind {
            Kind::Link => link::game(&word),
            Kind::Move if may_be_code => qf::among_words(self.text, word.span, line.words == 1),
            _ => None,
        });
        let packed: Vec<Written> = packed.take(MAX_GAMES + 1).collect();
        let has_any = !packed.is_empty();
        if has_any {
            self.close();
        }
        if has_any && line.words > packed.len().min(line.words - line.moves) {
            self.take_prose(line.text, line.start);
        }
        for mut game in packed {
            let (start, asides) = (game.header.start, take(&mut game.header.asides));
            game.header = take(&mut self.header);
            game.header.start = start.or(game.header.start);
            game.header.asides.extend(asides);
            self.games.push(game, Join::Never);
        }
        has_any
    }

    fn take_moves(&mut self, line: &Line<'a>, goes_on: bool) {
        let is_bare =
            line.first == Some(Kind::Move) && line.first_number.is_none() && line.label.is_empty();
        let mut join = Join::Never;
        if !goes_on || is_bare && self.after_prose {
            if is_bare && self.open.as_ref().is_some_and(|open| !open.has_result()) {
                join = match (goes_on, self.after_wrap) {
                    (_, true) => Join::Wrapped,
                    (true, _) => Join::Likely,
                    _ if self.after_blank || self.after_prose => Join::Unlikely,
                    _ => Join::NextLine,
                };
            }
            self.close();
        }
        (self.after_prose, self.after_blank, self.after_wrap) = (false, false, line.is_wrapped());
        self.take_prose(line.label, line.start);
        if let Some(open) = &mut self.open {
            // The title was a remark within the game.
            take(&mut self.header).asides.into_iter().for_each(|it| open.game.add_aside(it));
        }
        for token in line.tokens() {
            if token.kind == Kind::FirstNumber && self.open.as_ref().is_some_and(Open::has_result) {
                self.close();
            }
            match (&mut self.open, token.kind) {
                _ if self.games.all.len() > MAX_GAMES => return,
                (Some(open), _) => open.take(token, self.text),
                (None, Kind::Tag) => self.take_tag(token),
                (None, Kind::Link | Kind::Glyph | Kind::Comment | Kind::Prose) => {
                    self.header.asides.push(token);
                }
                (None, Kind::Result) if !self.header.has_tags() => {}
                (None, _) => {
                    let (header, start) = (take(&mut self.header), token.word.span.start);
                    let game = Written { header, ..Written::at(start) };
                    let open = Open { game, join: take(&mut join), ..Open::default() };
                    self.open.insert(open).take(token, self.text);
                }
            }
        }
    }

    fn take_tag(&mut self, tag: Token<'a>) {
        if tag.word.text.starts_with("[White ") && self.header.tags.get("White").is_some() {
            self.close_without_moves(tag.word.span.start);
        }
        self.header.take_tag(tag);
    }

    /// Tags alone are a game too: one that was stored before its first move.
    fn close_without_moves(&mut self, end: usize) {
        if self.header.has_tags() {
            let game =
                Written { header: take(&mut self.header), ..Written::at(end.saturating_sub(1)) };
            self.games.push(game, Join::Never);
        }
    }

    fn close(&mut self) {
        let Some((join, game)) = self.open.take().map(|it| (it.join, it.finish())) else { return };
        if !game.moves.is_empty() || game.fault.is_some() || game.header.has_tags() {
            self.games.push(game, join);
        }
    }
}
