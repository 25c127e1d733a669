//! Where one written game ends and the next begins.

use super::tokens::{Kind, Token, Tokens};
use super::{MAX_GAMES, Written, move_name};
use crate::game::Move;
use crate::source::Diagnostic;
use crate::text::quoted;

/// What a line holds, as far as that decides whether it starts a game.
#[derive(Clone, Copy, Default)]
struct Line {
    first: Option<Kind>,
    first_number: Option<Kind>,
    words: usize,
    /// Whether any of its words looks like a move. A heading has none.
    has_moves: bool,
}

fn lines(mut tokens: Tokens) -> impl Iterator<Item = Line> {
    std::iter::from_fn(move || {
        let mut line = Line::default();
        loop {
            let Some(Token { kind, word }) = tokens.next() else { return line.first.map(|_| line) };
            match kind {
                Kind::LineEnd => return Some(line),
                Kind::FirstNumber | Kind::LaterNumber => _ = line.first_number.get_or_insert(kind),
                Kind::Move => {
                    line.words += 1;
                    line.has_moves = line.has_moves || word.text.parse::<Move>().is_ok();
                }
                _ => {}
            }
            line.first.get_or_insert(kind);
        }
    })
}

/// A game as its tokens arrive.
struct Open<'a> {
    game: Written<'a>,
    has_result: bool,
    is_numbered: bool,
    awaits_move: bool,
}

impl<'a> Open<'a> {
    fn at(start: usize) -> Open<'a> {
        Open { game: Written::at(start), has_result: false, is_numbered: false, awaits_move: false }
    }

    fn take(&mut self, Token { kind, word }: Token<'a>) {
        let plies = self.game.moves.len();
        match kind {
            Kind::Move if self.has_result => self.game.cut_short(|| {
                let (name, text) = (move_name(plies), quoted(word.text));
                Diagnostic::error(word.span, format!("{name}, {text}, comes after the result"))
                    .fix("delete it, or start a new game on a new line")
            }),
            Kind::Move => self.game.push(word),
            Kind::LaterNumber if plies == 0 => self.game.cut_short(|| {
                Diagnostic::error(word.span, "the record does not start at White's move 1")
                    .fix("give the whole game, from its first move")
            }),
            Kind::FirstNumber | Kind::LaterNumber => self.is_numbered = true,
            Kind::Result => self.has_result = true,
            Kind::Unclosed => self.game.cut_short(|| {
                Diagnostic::error(word.span, "this comment is never closed")
                    .fix("close its bracket; only a comment in {braces} may run over several lines")
            }),
            Kind::Tag | Kind::LineEnd => return,
        }
        self.awaits_move = matches!(kind, Kind::FirstNumber | Kind::LaterNumber);
    }

    /// `in_columns`: the whole file has one move or one pair of moves a line.
    fn goes_on_with(&self, line: Line, in_columns: bool) -> bool {
        let plies = self.game.moves.len();
        match (line.first, line.first_number) {
            (Some(Kind::Result), _) => true,
            // Some sites number both moves of the first pair.
            (Some(Kind::FirstNumber), _) => in_columns && plies == 1 && line.words == 1,
            (Some(Kind::LaterNumber), _) => true,
            _ if self.has_result => false,
            _ if in_columns => true,
            // A numbered game that an editor has wrapped in the middle of a pair.
            (_, Some(Kind::LaterNumber)) => line.has_moves,
            (_, None) if self.awaits_move => line.words <= 2,
            (_, None) => self.is_numbered && line.words == 1 && plies % 2 == 1,
            _ => false,
        }
    }
}

pub(super) fn whole(text: &str) -> Written<'_> {
    let mut open = Open::at(0);
    Tokens::new(text).for_each(|token| open.take(token));
    open.game
}

/// The games of a file. It stops at one more than [`MAX_GAMES`].
pub(super) fn split(text: &str) -> Vec<Written<'_>> {
    let mut tokens = Tokens::new(text);
    let in_columns = lines(tokens.clone()).all(|line| !line.has_moves || line.words <= 2);
    let (mut games, mut open) = (Vec::new(), None::<Open>);
    for line in lines(tokens.clone()) {
        let is_tag = line.first == Some(Kind::Tag);
        let goes_on = |open: &Open| !is_tag && open.goes_on_with(line, in_columns);
        if line.first.is_some() && !open.as_ref().is_some_and(goes_on) {
            games.extend(open.take().map(|open| open.game));
        }
        let is_heading = open.is_none() && line.words > 0 && !line.has_moves;
        for token in tokens.by_ref().take_while(|token| token.kind != Kind::LineEnd) {
            if token.kind == Kind::FirstNumber {
                games.extend(open.take_if(|open| open.has_result).map(|open| open.game));
            }
            if open.is_some() || !matches!(token.kind, Kind::Tag | Kind::Result) {
                open.get_or_insert_with(|| Open::at(token.word.span.start)).take(token);
            }
            if games.len() > MAX_GAMES {
                return games;
            }
        }
        // Words that are no moves must not spoil the game below them.
        if is_heading {
            games.extend(open.take().map(|open| open.game));
        }
    }
    games.extend(open.map(|open| open.game));
    games.retain(|game| !game.moves.is_empty() || game.fault.is_some());
    games
}
