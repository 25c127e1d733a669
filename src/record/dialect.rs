//! The ways in which a record may name squares and walls.

use std::fmt;

use strum::IntoStaticStr;

use super::Word;
use crate::game::{Move, ParseError, Size, Square, Symmetry, Wall};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Notation {
    /// `e2 e8 e3h`
    Modern,
    /// `e2,e8,he3`
    Prefix,
    /// `e8 e2 e6h`: the board is upside down.
    Glendenning,
    /// `e2 e8 e4h`: a wall's row is one higher.
    UpperLeft,
    /// Modern moves inside a Board Game Arena log.
    Bga,
    /// A QF code, in which a move is a few bits.
    Qf,
}

impl Notation {
    pub(super) const OF_TEXT: [Notation; 4] =
        [Notation::Modern, Notation::Prefix, Notation::Glendenning, Notation::UpperLeft];

    /// The name in `--notation` and in JSON.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub(super) const fn names_squares_as_we_do(self) -> bool {
        !matches!(self, Notation::Glendenning | Notation::UpperLeft)
    }

    /// The moves alone never show upper-left walls, since many games are legal both ways.
    pub(super) fn detect(words: &[Word], from_standard_start: bool) -> Notation {
        if from_standard_start && top_starts(words) {
            Notation::Glendenning
        } else if words
            .iter()
            .any(|word| is_prefixed(&word.text) && word.text.parse::<Wall>().is_ok())
        {
            Notation::Prefix
        } else {
            Notation::Modern
        }
    }

    /// The move in our own coordinates. Unless `strict`, a wall's letter may be at either end.
    pub(super) fn read(self, text: &str, strict: bool, top_starts: bool) -> Result<Move, String> {
        let mv: Move = text.parse().map_err(|fault: ParseError| fault.to_string())?;
        let off_board = || format!("{} is off the board in {self}", quoted(text));
        let mv = match (self, mv) {
            (Notation::Modern | Notation::Prefix, Move::Wall(_))
                if strict && is_prefixed(text) != (self == Notation::Prefix) =>
            {
                return Err(format!("{} is not how a wall is written in {self}", quoted(text)));
            }
            (Notation::UpperLeft, Move::Wall(Wall { anchor, orientation })) => {
                let row = anchor.row().checked_sub(1).ok_or_else(off_board)?;
                Move::Wall(Wall::new(Square::new(anchor.column(), row), orientation))
            }
            _ => mv,
        };
        // Our first player always starts on row 1.
        let is_turned_over =
            self == Notation::Glendenning || self == Notation::UpperLeft && top_starts;
        match mv {
            _ if !is_turned_over => Ok(mv),
            Move::Pawn(to) if !Size::STANDARD.contains(to) => Err(off_board()),
            Move::Wall(wall) if !wall.is_on(Size::STANDARD) => Err(off_board()),
            _ => Ok(Symmetry::SWAP.mv(mv, Size::STANDARD)),
        }
    }
}

/// Whether the first player starts on row 9. A pawn's first move leaves its row by one at most.
pub(super) fn top_starts(words: &[Word]) -> bool {
    let first_pawn_move = words.iter().enumerate().find_map(|(ply, word)| {
        let square: Square = word.text.parse().ok()?;
        let home_row = if ply % 2 == 0 { 0 } else { Size::STANDARD.height() - 1 };
        Some(square.row().abs_diff(home_row))
    });
    matches!(first_pawn_move, Some(7 | 8))
}

fn is_prefixed(wall: &str) -> bool {
    wall.ends_with(|last: char| last.is_ascii_digit())
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Notation::Modern => "modern algebraic",
            Notation::Prefix => "prefix notation",
            Notation::Glendenning => "Glendenning notation",
            Notation::UpperLeft => "upper-left notation",
            Notation::Bga => "a Board Game Arena log",
            Notation::Qf => "a QF code",
        })
    }
}
