//! The ways in which a record may name squares and walls.

use std::fmt;

use strum::{IntoStaticStr, VariantArray};

use super::Word;
use crate::game::{Move, ParseError, Size, Square, Symmetry, Wall};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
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

    /// Upper-left walls are never detected, since many games are legal both ways.
    pub(super) fn detect(words: &[Word]) -> Notation {
        let first_pawn_move = words.iter().enumerate().find_map(|(ply, word)| {
            let square: Square = word.text.parse().ok()?;
            let home_row = if ply % 2 == 0 { 0 } else { Size::STANDARD.height() - 1 };
            Some(square.row().abs_diff(home_row))
        });
        // The first pawn to move leaves its home row by one row at most.
        if matches!(first_pawn_move, Some(7 | 8)) {
            Notation::Glendenning
        } else if words
            .iter()
            .any(|word| is_prefixed(word.text) && word.text.parse::<Wall>().is_ok())
        {
            Notation::Prefix
        } else {
            Notation::Modern
        }
    }

    /// The move in our own coordinates. Unless `strict`, a wall's letter may be at either end.
    pub(super) fn read(self, text: &str, strict: bool) -> Result<Move, String> {
        let mv: Move = text.parse().map_err(|fault: ParseError| fault.to_string())?;
        let off_board = || Err(format!("{} is off the board in {self}", quoted(text)));
        match (self, mv) {
            (Notation::Modern | Notation::Prefix, Move::Wall(_))
                if strict && is_prefixed(text) != (self == Notation::Prefix) =>
            {
                Err(format!("{} is not how a wall is written in {self}", quoted(text)))
            }
            (Notation::Glendenning, Move::Pawn(to)) if !Size::STANDARD.contains(to) => off_board(),
            (Notation::Glendenning, Move::Wall(wall)) if !wall.is_on(Size::STANDARD) => off_board(),
            (Notation::Glendenning, _) => Ok(Symmetry::SWAP.mv(mv, Size::STANDARD)),
            (Notation::UpperLeft, Move::Wall(Wall { anchor, orientation })) => {
                let Some(row) = anchor.row().checked_sub(1) else { return off_board() };
                Ok(Move::Wall(Wall::new(Square::new(anchor.column(), row), orientation)))
            }
            _ => Ok(mv),
        }
    }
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
        })
    }
}
