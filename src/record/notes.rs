//! What stands between a record's moves, read as comments, glyphs and variations.

use std::collections::BTreeMap;

use super::tokens::{Kind, Token, Tokens};
use super::tree::{DEEPEST, Note, Tree};
use crate::game::{Game, Move, Side};
use crate::source::Diagnostic;
use crate::text::{quoted, with_controls_escaped};

/// Each with the number of plies that come before it.
pub(super) type Asides<'a> = Vec<(usize, Token<'a>)>;

/// Reads a word as a move, in the notation of the game.
type ReadMove<'a> = &'a dyn Fn(&str) -> Option<Move>;

pub(super) fn tree(game: Game, asides: &Asides, read: ReadMove) -> Tree {
    let first_turn = game.start().mover() as usize;
    Branch { first_turn, depth: 0, read }.annotated(game, asides)
}

/// Points to the first word of prose that is a move, since it may have been meant as one.
pub(super) fn move_in_prose(asides: &Asides) -> Option<Diagnostic> {
    let prose = asides.iter().map(|(_, token)| token).filter(|token| token.kind == Kind::Prose);
    prose.map(|token| &token.word).find_map(|prose| {
        let words = Tokens::new(&prose.text).filter(|token| token.kind == Kind::Move);
        let word = words.map(|token| token.word).find(|word| holds_a_move(&word.text))?;
        let span = prose.span.start + word.span.start..prose.span.start + word.span.end;
        let cause = format!("{} is taken as part of a remark, not as a move", quoted(&word.text));
        let fix = "if it was played, part it from the remark, which goes in {braces}";
        Some(Diagnostic::warning(span, cause).fix(fix))
    })
}

/// Also where moves are run together, or a letter is of another alphabet.
fn holds_a_move(word: &str) -> bool {
    let is_like_moves = |part: &str| {
        let mut pieces = part.split(|c: char| c.is_ascii_digit()).map(|it| it.chars().count());
        part.contains(|c: char| c.is_ascii_digit())
            && pieces.next() == Some(1)
            && pieces.all(|letters| letters <= 2)
            && !part.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit))
    };
    word.split(|c: char| !c.is_alphanumeric())
        .any(|it| it.parse::<Move>().is_ok() || is_like_moves(it))
}

#[derive(Clone, Copy)]
struct Branch<'a> {
    /// Counted in plies from White's move 1.
    first_turn: usize,
    depth: usize,
    read: ReadMove<'a>,
}

impl Branch<'_> {
    fn annotated(self, game: Game, asides: &Asides) -> Tree {
        let (mut notes, positions) = (BTreeMap::<usize, Vec<Note>>::new(), game.positions());
        for (ply, Token { kind, word }) in asides.iter().filter(|it| it.0 < positions.len()) {
            let text = with_controls_escaped(&word.text.replace('\t', " "));
            let (text, notes) = (text.trim(), notes.entry(*ply).or_default());
            let variation = || {
                let inside = text.strip_prefix('(')?.strip_suffix(')')?;
                let from = if self.goes_on(inside, *ply) { *ply } else { ply.checked_sub(1)? };
                let (first_turn, depth) = (self.first_turn + from, self.depth + 1);
                Branch { first_turn, depth, ..self }.variation(inside, Game::new(positions[from]))
            };
            match kind {
                Kind::Glyph => notes.push(Note::Glyph(text.to_owned())),
                Kind::Comment if text.starts_with(['{', '(', '#', '/']) => {
                    notes.push(variation().map_or(Note::Comment(text.to_owned()), Note::Variation));
                }
                // A clock's reading, or square brackets. At the start of a line, those could be
                // taken for a tag or for moves.
                Kind::Comment if !text.contains(['{', '}']) => {
                    notes.push(Note::Comment(format!("{{{text}}}")));
                }
                _ => notes
                    .extend(text.lines().map(|it| Note::Comment(format!("# {it}").trim().into()))),
            }
        }
        notes.retain(|_, notes| !notes.is_empty());
        Tree { game, notes }
    }

    /// Whether a variation opens with the number of the move that comes after so many plies.
    fn goes_on(self, variation: &str, plies: usize) -> bool {
        let turn = self.first_turn + plies;
        let first = Tokens::new(variation).next().filter(Token::is_number);
        first.is_some_and(|Token { word, .. }| {
            word.text.trim_end_matches(['.', ')', ':']).parse() == Ok(turn / 2 + 1)
                && word.text.contains("..") == (Side::BOTH[turn % 2] == Side::Black)
        })
    }

    /// `None` unless the text is legal moves, with their numbers and notes.
    fn variation(self, text: &str, mut game: Game) -> Option<Tree> {
        let mut asides = Asides::new();
        for token in Tokens::new(Some(text).filter(|_| self.depth <= DEEPEST)?).with_asides() {
            match token.kind {
                Kind::Move => game.play((self.read)(&token.word.text)?).ok()?,
                Kind::Glyph | Kind::Comment => asides.push((game.moves().len(), token)),
                Kind::FirstNumber | Kind::LaterNumber | Kind::WallWord | Kind::LineEnd => {}
                _ => return None,
            }
        }
        let tree = self.annotated(Some(game).filter(|it| !it.moves().is_empty())?, &asides);
        Some(tree).filter(|tree| !tree.notes.values().flatten().any(Note::ends_its_line))
    }
}
