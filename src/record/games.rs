//! Where one written game ends and the next begins.

use std::mem::take;

use super::header::Header;
use super::joining::{Games, Join};
use super::lines::{Content, RecordLine, lines};
use super::open::Open;
use super::tokens::{Kind, Token};
use super::{Dialect, MAX_GAMES, Word, Written, link, qf};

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
    let names_a_game = file.header.tags.get("White").is_some() || file.header.start_tag.is_some();
    if names_a_game || file.games.all.is_empty() {
        file.close_without_moves(text.len());
    } else if let Some(last) = file.games.all.last_mut() {
        file.header.tags.iter().for_each(|(name, value)| last.header.tags.push(name, value.into()));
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
    fn take(&mut self, line: &RecordLine<'a>) {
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
    fn take_packed_games(&mut self, line: &RecordLine<'a>) -> bool {
        let may_be_code = line.moves == 0 || line.content == Content::Prose;
        let packed = line.tokens().filter_map(|Token { kind, word }| match kind {
            Kind::Link => link::game(&word),
            Kind::Move if may_be_code => qf::among_words(self.text, word.span, line.words == 1),
            _ => None,
        });
        let packed: Vec<Written> = packed.take(MAX_GAMES + 1).collect();
        if packed.is_empty() {
            return false;
        }
        self.close();
        if line.words > packed.len().min(line.words - line.moves) {
            self.take_prose(line.text, line.start);
        }
        for mut game in packed {
            let start = game.header.start.or(self.header.start);
            game.header = take(&mut self.header);
            game.header.start = start;
            self.games.push(game, Join::Never);
        }
        true
    }

    fn take_moves(&mut self, line: &RecordLine<'a>, goes_on: bool) {
        let is_bare = line.first == Some(Kind::Move) && line.first_number.is_none();
        let mut join = Join::Never;
        if !goes_on || is_bare && self.after_prose {
            if is_bare && self.open.as_ref().is_some_and(|open| !open.has_result()) {
                join = match (goes_on, self.after_wrap) {
                    _ if !line.label.is_empty() => Join::Unlikely,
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
                    self.open.insert(Open::new(game, take(&mut join))).take(token, self.text);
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
