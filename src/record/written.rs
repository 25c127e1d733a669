//! The words of one game, and reading them as moves.

use std::borrow::Cow;

use super::header::Header;
use super::numbering::Numbering;
use super::{Notation, Recorded, Scoresheet, dialect};
use crate::game::{Game, Move};
use crate::source::{Diagnostic, Span};
use crate::text::quoted;

/// The most moves of one game. No rule ends a game, but a real one is far shorter.
pub(super) const MAX_MOVES: usize = 10_000;

#[derive(Clone, Debug)]
pub(super) struct Word<'a> {
    pub text: Cow<'a, str>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Written<'a> {
    /// Where it begins in its file.
    pub start: usize,
    pub header: Header,
    pub moves: Vec<Word<'a>>,
    pub numbering: Numbering,
    /// Its form, where more than the moves shows that.
    pub form: Option<Notation>,
    /// What cut the record short, after those moves.
    pub fault: Option<Diagnostic>,
}

impl<'a> Written<'a> {
    pub fn at(start: usize) -> Written<'a> {
        Written { start, ..Written::default() }
    }

    pub fn push(&mut self, word: Word<'a>) {
        if self.moves.len() == MAX_MOVES {
            self.cut_short(|| {
                Diagnostic::error(word.span, format!("the game has more than {MAX_MOVES} moves"))
                    .fix("put each game on a line of its own")
            });
        } else if self.fault.is_none() {
            self.moves.push(word);
        }
    }

    pub fn cut_short(&mut self, fault: impl FnOnce() -> Diagnostic) {
        self.fault.get_or_insert_with(fault);
    }

    /// Adds moves that were read from another text. `place` finds their spans in the file.
    pub fn append(&mut self, rest: Written, place: impl Fn(Span) -> Span) {
        self.numbering.append(rest.numbering, self.moves.len(), &place);
        for Word { text, span } in rest.moves {
            self.push(Word { text: text.into_owned().into(), span: place(span) });
        }
        if let Some(fault) = rest.fault {
            self.cut_short(|| Diagnostic { span: fault.span.map(place), ..fault });
        }
        self.header.resigned = rest.header.resigned.or(self.header.resigned);
    }

    pub fn is_legal(&self) -> bool {
        self.replay(self.seems(), false).1.is_none()
    }

    fn seems(&self) -> Notation {
        let by_moves = || Notation::detect(&self.moves, self.header.start.is_none());
        self.form.unwrap_or_else(by_moves)
    }

    /// Reads the game in the form that is `given`, or else in the one that it seems to be in.
    pub fn read(mut self, given: Option<Notation>) -> Recorded {
        let is_binary = self.form == Some(Notation::Qf);
        let notation = given.filter(|_| !is_binary).unwrap_or(self.seems());
        if let Some((plies, fault)) = self.doubt() {
            self.moves.truncate(plies);
            self.fault = Some(fault);
        }
        let (game, illegal) = self.replay(notation, given.is_some());
        let is_legal = |&other: &Notation| self.replay(other, true).1.is_none();
        let could_be_misread = given.or(self.form).is_none()
            && notation != Notation::Prefix
            && game.moves().iter().any(|mv| mv.wall().is_some());
        let legal_as = match illegal {
            Some(_) if !is_binary => Notation::OF_TEXT.into_iter().find(is_legal),
            None if could_be_misread && self.fault.is_none() => {
                Some(Notation::UpperLeft).filter(is_legal)
            }
            _ => None,
        };
        let Header { players, date, you, level, resigned, .. } = self.header;
        let sheet = Scoresheet { game, players, date, you, level, resigned };
        Recorded { start: self.start, notation, sheet, fault: illegal.or(self.fault), legal_as }
    }

    /// After how many plies the moves can no longer be trusted, legal or not, and why.
    fn doubt(&mut self) -> Option<(usize, Diagnostic)> {
        let late_start = self.numbering.late_start().filter(|_| self.header.start.is_none());
        let first = self.header.fault.take().or(late_start).map(|fault| (0, fault));
        first.or_else(|| self.numbering.take_gap(self.header.position().mover()))
    }

    fn replay(&self, notation: Notation, strict: bool) -> (Game, Option<Diagnostic>) {
        let mut game = Game::new(self.header.position());
        let top_starts = self.header.start.is_none() && dialect::top_starts(&self.moves);
        for (ply, word) in self.moves.iter().enumerate() {
            let refusal = match notation.read(&word.text, strict, top_starts) {
                Ok(mv) => play(&mut game, mv, word, notation),
                Err(cause) => Err((
                    format!(" cannot be read: {cause}"),
                    "correct the move; a comment goes in {braces} or after #",
                )),
            };
            if let Err((cause, fix)) = refusal {
                let cause = format!("{}{cause}", game.move_name(ply));
                return (game, Some(Diagnostic::error(word.span.clone(), cause).fix(fix)));
            }
        }
        (game, None)
    }
}

/// Plays the move, or gives the rest of a sentence about it, and a fix.
fn play(
    game: &mut Game,
    mv: Move,
    word: &Word,
    notation: Notation,
) -> Result<(), (String, &'static str)> {
    game.play(mv).map_err(|cause| {
        let shown = match notation.names_squares_as_we_do() {
            true => word.text.to_ascii_lowercase(),
            false => format!("{} ({mv} in modern algebraic)", quoted(&word.text)),
        };
        let fix = match game.position().winner() {
            Some(_) => "delete the moves after the end, or start a new game with \"1.\"",
            None => "correct it, or look for a missing or mistyped move before it",
        };
        (format!(", {shown}, is illegal: {cause}"), fix)
    })
}
