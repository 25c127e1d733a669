//! Where one written game ends and the next begins.

use std::mem::take;

use super::header::Header;
use super::lines::{Content, Line, lines};
use super::position::unwrapped;
use super::tokens::{Kind, Token, Tokens};
use super::{MAX_GAMES, Notation, Word, Written, link, qf};
use crate::game::Game;
use crate::source::Diagnostic;
use crate::text::quoted;

/// Plies. A longer game is not tried with the next line, if that is a game by itself.
const LONGEST_JOINED: usize = 400;

/// A game as its tokens arrive.
#[derive(Default)]
struct Open<'a> {
    game: Written<'a>,
    has_result: bool,
    is_numbered: bool,
    /// The number that the next move will have.
    number: Option<Word<'a>>,
    /// Each is a sign of the one site that names walls by their upper left square.
    says_wall: bool,
    says_at: bool,
}

impl<'a> Open<'a> {
    /// `text` is all that the token was read from.
    fn take(&mut self, token: Token<'a>, text: &str) {
        let plies = self.game.moves.len();
        let Token { kind, word } = token;
        match kind {
            Kind::Move if self.has_result => {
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
                self.has_result = true;
                self.game.header.take_result(&word.text);
            }
            Kind::Unclosed => self.game.cut_short(|| {
                Diagnostic::error(word.span, "this comment is never closed")
                    .fix("close its bracket; only a comment in {braces} may run over several lines")
            }),
            Kind::Tag => self.game.header.take_tag(&word),
            Kind::WallWord => self.says_wall = true,
            Kind::Link | Kind::LineEnd => {}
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
            _ if self.has_result => false,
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
    Tokens::new(text).for_each(|token| open.take(token, text));
    open.finish()
}

/// The games of a file. It stops soon after [`MAX_GAMES`].
pub(super) fn split(text: &str) -> Vec<Written<'_>> {
    let in_columns = lines(text).all(|line| line.content != Content::Record || line.words <= 2);
    let mut file = File { text, in_columns, ..File::default() };
    for line in lines(text) {
        if file.games.len() > MAX_GAMES {
            break;
        }
        file.take(&line);
    }
    file.close();
    file.games
}

/// A file as its lines arrive.
#[derive(Default)]
struct File<'a> {
    text: &'a str,
    in_columns: bool,
    games: Vec<Written<'a>>,
    open: Option<Open<'a>>,
    /// What has been said of the next game.
    header: Header,
    /// What came last: prose, or a line that ends in a comma. Then only the rules can tell whether
    /// the next moves go on with the game.
    after_prose: bool,
    after_wrap: bool,
    may_join: bool,
}

impl<'a> File<'a> {
    fn take(&mut self, line: &Line<'a>) {
        let span = line.start..line.start + line.text.trim_end().len();
        let mut linked = line.tokens().filter(|token| token.kind == Kind::Link);
        let code = || qf::game(unwrapped(line.text), span).filter(|game| !game.moves.is_empty());
        if let Some(mut game) = linked.find_map(|token| link::game(&token.word)).or_else(code) {
            self.close();
            game.header = Header { start: game.header.start, ..take(&mut self.header) };
            return self.games.push(game);
        }
        let goes_on =
            self.open.as_ref().is_some_and(|open| open.goes_on_with(line, self.in_columns));
        match (line.content, line.first) {
            (Content::Record, None | Some(Kind::Link)) if line.words == 0 => {
                self.header.take_title(line.text)
            }
            (Content::Record, _) => self.take_moves(line, goes_on),
            (Content::Scrap, _) if goes_on => self.take_moves(line, goes_on),
            (Content::Scrap | Content::Prose, _) => {
                self.header.take_title(line.text);
                self.after_prose = true;
            }
        }
    }

    fn take_moves(&mut self, line: &Line<'a>, goes_on: bool) {
        let is_bare =
            line.first == Some(Kind::Move) && line.first_number.is_none() && line.label.is_empty();
        let is_in_doubt = is_bare && if goes_on { self.after_prose } else { self.after_wrap };
        if is_in_doubt || !goes_on {
            let has_ended = self.open.as_ref().is_none_or(|open| open.has_result);
            self.close();
            self.may_join = is_in_doubt && !has_ended;
        } else {
            // The title was a remark within the game.
            self.header = Header::default();
        }
        (self.after_prose, self.after_wrap) = (false, line.is_wrapped());
        self.header.take_title(line.label);
        for token in line.tokens() {
            if token.kind == Kind::FirstNumber && self.open.as_ref().is_some_and(|it| it.has_result)
            {
                self.close();
            }
            match (&mut self.open, token.kind) {
                _ if self.games.len() > MAX_GAMES => return,
                (Some(open), _) => open.take(token, self.text),
                (None, Kind::Tag) => self.header.take_tag(&token.word),
                (None, Kind::Result | Kind::Link) => {}
                (None, _) => {
                    let game = Written {
                        header: take(&mut self.header),
                        ..Written::at(token.word.span.start)
                    };
                    self.open.insert(Open { game, ..Open::default() }).take(token, self.text);
                }
            }
        }
    }

    fn close(&mut self) {
        let game = self.open.take().map(Open::finish);
        let Some(game) = game.filter(|game| !game.moves.is_empty() || game.fault.is_some()) else {
            return;
        };
        let continues = |earlier: &Written| {
            let joined = || {
                let mut joined = earlier.clone();
                joined.append(game.clone(), |span| span);
                joined
            };
            !game.is_legal() || earlier.moves.len() <= LONGEST_JOINED && joined().is_legal()
        };
        match self.games.last_mut().filter(|earlier| take(&mut self.may_join) && continues(earlier))
        {
            Some(earlier) => earlier.append(game, |span| span),
            None => self.games.push(game),
        }
    }
}
