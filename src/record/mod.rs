//! Game records: the forms in which sites and people write down a game.

mod bga;
mod dialect;
mod games;
mod tokens;

#[cfg(test)]
mod tests;

pub(crate) use dialect::Notation;

use crate::game::{Game, Position, Side};
use crate::source::{Diagnostic, Span};
use crate::text::quoted;

/// The most moves of one game. No rule ends a game, but a real one is far shorter.
const MAX_MOVES: usize = 10_000;
/// The most games of one file.
const MAX_GAMES: usize = 100_000;

/// A game from the standard start.
#[derive(Clone, Debug)]
pub(crate) struct Recorded {
    /// Where its record begins.
    pub start: usize,
    pub notation: Notation,
    /// Legal moves: all of the game, or those before its fault.
    pub game: Game,
    pub fault: Option<Diagnostic>,
    /// Another form in which a faulty game is legal.
    pub legal_as: Option<Notation>,
}

/// The words of one game, not yet read as moves.
#[derive(Debug, Default)]
struct Written<'a> {
    start: usize,
    moves: Vec<Word<'a>>,
    /// What cut the record short, after those moves.
    fault: Option<Diagnostic>,
}

#[derive(Clone, Debug)]
struct Word<'a> {
    text: &'a str,
    span: Span,
}

impl<'a> Written<'a> {
    fn at(start: usize) -> Written<'a> {
        Written { start, ..Written::default() }
    }

    fn push(&mut self, word: Word<'a>) {
        if self.moves.len() == MAX_MOVES {
            self.cut_short(|| {
                Diagnostic::error(word.span, format!("the game has more than {MAX_MOVES} moves"))
                    .fix("put each game on a line of its own")
            });
        } else if self.fault.is_none() {
            self.moves.push(word);
        }
    }

    fn cut_short(&mut self, fault: impl FnOnce() -> Diagnostic) {
        self.fault.get_or_insert_with(fault);
    }

    /// Reads the game in the form that is `given`, or else in the one that it seems to be in.
    fn read(self, given: Option<Notation>, seems: Notation) -> Recorded {
        let notation = given.unwrap_or(seems);
        let (game, fault) = self.replay(notation, given.is_some());
        let is_legal = |&other: &Notation| self.replay(other, true).1.is_none();
        let legal_as = fault.as_ref().and_then(|_| Notation::OF_TEXT.into_iter().find(is_legal));
        Recorded { start: self.start, notation, game, fault: fault.or(self.fault), legal_as }
    }

    fn replay(&self, notation: Notation, strict: bool) -> (Game, Option<Diagnostic>) {
        let mut game = Game::new(Position::start());
        for (ply, word) in self.moves.iter().enumerate() {
            let fault = |cause: String, fix: &str| {
                let cause = format!("{}{cause}", move_name(ply));
                Some(Diagnostic::error(word.span.clone(), cause).fix(fix))
            };
            let mv = match notation.read(word.text, strict) {
                Ok(mv) => mv,
                Err(cause) => {
                    let fix = "correct the move; a comment goes in {braces} or after #";
                    let fault = fault(format!(" cannot be read: {cause}"), fix);
                    return (game, fault);
                }
            };
            if let Err(cause) = game.play(mv) {
                let mut shown = word.text.to_ascii_lowercase();
                if !notation.names_squares_as_we_do() {
                    shown = format!("{} ({mv} in modern algebraic)", quoted(word.text));
                }
                let fix = match game.position().winner() {
                    Some(_) => "delete the moves after the end, or start a new game with \"1.\"",
                    None => "correct it, or look for a missing or mistyped move before it",
                };
                let fault = fault(format!(", {shown}, is illegal: {cause}"), fix);
                return (game, fault);
            }
        }
        (game, None)
    }
}

/// The number of the pair of moves that holds a ply, which is counted from zero.
pub(crate) const fn move_number(ply: usize) -> usize {
    ply / 2 + 1
}

/// "White's move 3".
pub(crate) fn move_name(ply: usize) -> String {
    format!("{}'s move {}", Side::BOTH[ply % 2], move_number(ply))
}

/// Every game of a file, each with its own fault if it has one.
///
/// # Errors
/// If the file as a whole cannot be read as games.
pub(crate) fn read_games(text: &str, given: Option<Notation>) -> Result<Vec<Recorded>, Diagnostic> {
    let is_log = given == Some(Notation::Bga) || bga::is_json(text);
    let written = if is_log { bga::split(text)? } else { games::split(text) };
    if written.is_empty() {
        let fix = "write each game on a line, as in: 1. e2 e8 2. e3 e7 3. e3h g6v";
        return Err(Diagnostic::error(None, "there is no game here").fix(fix));
    }
    if written.len() > MAX_GAMES {
        let cause = format!("the file has more than {MAX_GAMES} games");
        return Err(Diagnostic::error(None, cause).fix("split it into smaller files"));
    }
    let read = |game: Written| {
        let seems = if is_log { Notation::Bga } else { Notation::detect(&game.moves) };
        game.read(given, seems)
    };
    Ok(written.into_iter().map(read).collect())
}

/// All of the text as one game, however it is broken into lines.
pub(crate) fn read_game(text: &str) -> Recorded {
    let game = games::whole(text);
    let seems = Notation::detect(&game.moves);
    game.read(None, seems)
}
