//! QF codes: a position, a record or both, packed six bits to a character.

use super::{Notation, Word, Written};
use crate::game::{Move, Orientation, PerSide, Position, Setup, Side, Size, Square, Wall};
use crate::source::Span;

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A record has at most 1,023 plies of eight bits.
const LONGEST: usize = 1500;
/// Columns and rows, clockwise from north.
const COMPASS: [(i8, i8); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// The game of a code, or `None` if the text is none. It has no moves if the code is a position.
pub(super) fn game(code: &str, span: Span) -> Option<Written<'static>> {
    let bits = &mut Bits::of(code.trim_end_matches('='))?;
    let (has_position, has_record) = (bits.flag()?, bits.flag()?);
    let start = if has_position { Some(position(bits)?) } else { None };
    let moves =
        if has_record { moves(bits, start.unwrap_or_else(Position::start))? } else { Vec::new() };
    if !(has_position || has_record) || bits.0.any(|bit| bit) {
        return None;
    }
    let mut game = Written { form: Some(Notation::Qf), ..Written::at(span.start) };
    game.header.start = start;
    moves.iter().for_each(|mv| game.push(Word { text: mv.to_string().into(), span: span.clone() }));
    Some(game)
}

/// The game of a code that starts within `word`. Unless it stands `alone`, it has to look unlike
/// any word of a sentence, since some of those decode.
pub(super) fn among_words(text: &str, word: Span, alone: bool) -> Option<Written<'static>> {
    let start = text[word.clone()].rfind(':').map_or(0, |colon| colon + 1) + word.start;
    let letters = text[start..].bytes().take(LONGEST + 1).take_while(|it| ALPHABET.contains(it));
    let span = start..start + letters.count();
    let code = Some(&text[span.clone()]).filter(|_| span.end >= word.end)?;
    let is_no_word = code.len() > 5 && code.bytes().skip(1).any(|it| !it.is_ascii_lowercase());
    game(code, span).filter(|game| is_no_word || alone && !game.moves.is_empty())
}

fn position(bits: &mut Bits) -> Option<Position> {
    let pawns = PerSide::new(bits.square()?, bits.square()?);
    let (mut walls, mut hands) = (Vec::new(), PerSide::new(10_u8, 10));
    for side in Side::BOTH {
        for orientation in Orientation::BOTH {
            for _ in 0..bits.number(4)? {
                walls.push(bits.wall(orientation)?);
                hands[side] = hands[side].checked_sub(1)?;
            }
        }
    }
    let mover = if bits.flag()? { Side::White } else { Side::Black };
    // The last move's wall and the next ply's number are for display only.
    let last_wall_bits = if bits.flag()? { 6 } else { 0 };
    bits.number(last_wall_bits + 10)?;
    Setup { size: Size::STANDARD, walls, pawns, hands, mover }.check().ok()
}

/// The moves need not be legal.
fn moves(bits: &mut Bits, start: Position) -> Option<Vec<Move>> {
    let (mut pawns, mut mover, mut moves) = (start.pawns(), start.mover(), Vec::new());
    for _ in 0..bits.number(10)? {
        moves.push(if bits.flag()? {
            let orientation = Orientation::BOTH[bits.number(1)?];
            Move::Wall(bits.wall(orientation)?)
        } else {
            let (columns, rows) = COMPASS[bits.number(3)?];
            let step = |from: Square| {
                Square::at(
                    from.column().checked_add_signed(columns)?,
                    from.row().checked_add_signed(rows)?,
                )
            };
            let next = step(pawns[mover])?;
            pawns[mover] = if next == pawns[mover.other()] { step(next)? } else { next };
            Move::Pawn(pawns[mover])
        });
        mover = mover.other();
    }
    Some(moves)
}

struct Bits(std::vec::IntoIter<bool>);

impl Bits {
    fn of(code: &str) -> Option<Bits> {
        let mut bits = Vec::new();
        for letter in Some(code).filter(|code| code.len() <= LONGEST)?.bytes() {
            let value = ALPHABET.iter().position(|&it| it == letter)?;
            bits.extend((0..6).rev().map(|place| value >> place & 1 == 1));
        }
        Some(Bits(bits.into_iter()))
    }

    fn flag(&mut self) -> Option<bool> {
        self.0.next()
    }

    fn number(&mut self, length: usize) -> Option<usize> {
        (0..length).try_fold(0, |number, _| Some(2 * number + usize::from(self.flag()?)))
    }

    fn square(&mut self) -> Option<Square> {
        let index = self.number(7)? as u8;
        Square::at(index % 9, index / 9)
    }

    fn wall(&mut self, orientation: Orientation) -> Option<Wall> {
        let index = self.number(6)? as u8;
        Some(Wall::new(Square::new(index % 8, index / 8), orientation))
    }
}
