//! The words of one game, and reading them as moves.

use super::header::Header;
use super::notes::{self, Asides};
use super::numbering::Numbering;
use super::tokens::Token;
use super::{Dialect, HAS_HANDS, MAX_MOVES, Notation, Recorded, Scoresheet, Word, dialect};
use crate::game::{Game, Move, PerSide, Position, Side};
use crate::source::{Diagnostic, Span};
use crate::text::quoted;

#[derive(Clone, Debug, Default)]
pub(super) struct Written<'a> {
    /// Where it begins in its file.
    pub start: usize,
    pub header: Header<'a>,
    pub moves: Vec<Word<'a>>,
    pub asides: Asides<'a>,
    /// Such as `1-0`, or `White resigns`.
    pub result: Option<String>,
    pub numbering: Numbering,
    /// Its form, where more than the moves shows that.
    pub form: Option<Notation>,
    /// What cut the record short, after those moves.
    pub fault: Option<Diagnostic>,
    /// How else its lines could have been divided into games.
    pub ambiguity: Option<Diagnostic>,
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
        let plies = self.moves.len();
        let moved =
            |Word { text, span }| Word { text: text.into_owned().into(), span: place(span) };
        self.numbering.append(rest.numbering, plies, &place);
        for (ply, Token { kind, word }) in
            rest.header.asides.into_iter().map(|it| (0, it)).chain(rest.asides)
        {
            self.asides.push((plies + ply, Token { kind, word: moved(word) }));
        }
        rest.moves.into_iter().for_each(|word| self.push(moved(word)));
        if let Some(fault) = rest.fault {
            self.cut_short(|| Diagnostic { span: fault.span.map(&place), ..fault });
        }
        self.result = rest.result.or(self.result.take());
    }

    pub fn add_aside(&mut self, aside: Token<'a>) {
        self.asides.push((self.moves.len(), aside));
    }

    /// How many of `moves` could be played in a row, were they this game's.
    pub fn legal_plies(&self, moves: &[Word], given: Dialect) -> usize {
        let start = self.start_in(given);
        let notation = given.notation.or(self.form).unwrap_or(Notation::detect(moves, &start));
        replay(moves, start, notation, false).0.moves().len()
    }

    pub fn is_legal(&self) -> bool {
        self.legal_plies(&self.moves, Dialect::default()) == self.moves.len()
    }

    fn start_in(&self, given: Dialect) -> Position {
        let dealt = |hands: PerSide<u8>| {
            let start = Position::start().with_hand(Side::White, hands.white);
            start.with_hand(Side::Black, hands.black)
        };
        self.header.start.or(given.hands.map(dealt)).unwrap_or_else(Position::start)
    }

    /// Reads the game in the notation that is `given`, or else in the one that it seems to be in.
    pub fn read(mut self, given: Dialect) -> Recorded {
        let (start, is_binary) = (self.start_in(given), self.form == Some(Notation::Qf));
        let seems = || self.form.unwrap_or_else(|| Notation::detect(&self.moves, &start));
        let notation = given.notation.filter(|_| !is_binary).unwrap_or_else(seems);
        if let Some((plies, fault)) = self.doubt() {
            self.moves.truncate(plies);
            self.fault = Some(fault);
        }
        let (game, illegal) = replay(&self.moves, start, notation, given.notation.is_some());
        let is_legal = |&other: &Notation| replay(&self.moves, start, other, true).1.is_none();
        let could_be_misread = given.notation.or(self.form).is_none()
            && notation != Notation::Prefix
            && game.moves().iter().any(|mv| mv.wall().is_some());
        let legal_as = match illegal {
            Some(_) if !is_binary => Notation::OF_TEXT.into_iter().find(is_legal),
            None if could_be_misread && self.fault.is_none() => {
                Some(Notation::UpperLeft).filter(is_legal)
            }
            _ => None,
        };
        self.asides.splice(..0, self.header.asides.drain(..).map(|aside| (0, aside)));
        let top_starts = dialect::top_starts(&self.moves, &start);
        let tree = notes::tree(game, &self.asides, &|it| notation.read(it, false, top_starts).ok());
        let in_vain = self
            .header
            .start
            .and(given.hands)
            .map(|_| Diagnostic::warning(self.header.start_tag.clone(), HAS_HANDS));
        Recorded {
            start: self.start,
            notation,
            has_assumed_hands: self.header.start.is_none() && given.hands.is_none(),
            sheet: Scoresheet { tags: self.header.into_tags(), tree, result: self.result },
            fault: illegal.or(self.fault),
            warnings: self
                .ambiguity
                .into_iter()
                .chain(notes::move_in_prose(&self.asides))
                .chain(in_vain)
                .collect(),
            legal_as,
        }
    }

    /// After how many plies the moves can no longer be trusted, legal or not, and why.
    fn doubt(&mut self) -> Option<(usize, Diagnostic)> {
        let late_start = self.numbering.late_start().filter(|_| self.header.start.is_none());
        let first = self.header.fault.take().or(late_start).map(|fault| (0, fault));
        first.or_else(|| self.numbering.take_gap(self.header.position().mover()))
    }
}

/// The game as far as it is legal, and the fault that ends it. See [`Notation::read`] for `strict`.
fn replay(
    moves: &[Word],
    start: Position,
    notation: Notation,
    strict: bool,
) -> (Game, Option<Diagnostic>) {
    let (mut game, top_starts) = (Game::new(start), dialect::top_starts(moves, &start));
    for (ply, word) in moves.iter().enumerate() {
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
        let position = game.position();
        let fix = match position.winner() {
            Some(_) => "delete the moves after the end, or start a new game with \"1.\"",
            None if mv.wall().is_some() && position.walls_in_hand(position.mover()) == 0 => {
                "if the game began with other hands, say so with --hands or a [Position] tag"
            }
            None => "correct it, or look for a missing or mistyped move before it",
        };
        (format!(", {shown}, is illegal: {cause}"), fix)
    })
}
