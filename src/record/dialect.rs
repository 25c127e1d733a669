//! The ways in which a record may name squares and walls.

use std::fmt;

use strum::IntoStaticStr;

use super::Word;
use crate::game::{Move, ParseError, PerSide, Position, Setup, Size, Square, Symmetry, Wall};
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

/// What the user says of a record, where it does not say so itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    /// `None` to have it detected.
    pub notation: Option<Notation>,
    /// The walls that each side starts with, if not ten.
    pub hands: Option<PerSide<u8>>,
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
    pub(super) fn detect(words: &[Word], start: &Position) -> Notation {
        if top_starts(words, start) {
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
        let is_misspelt = matches!(self, Notation::Modern | Notation::Prefix)
            && is_prefixed(text) != (self == Notation::Prefix);
        if strict && is_misspelt && mv.wall().is_some() {
            return Err(format!("{} is not how a wall is written in {self}", quoted(text)));
        }
        self.in_our_terms(mv, top_starts, Size::STANDARD)
    }

    /// A position whose squares and walls are named in this notation.
    pub(super) fn setup(self, mut setup: Setup) -> Result<Setup, String> {
        let size = setup.size;
        for wall in &mut setup.walls {
            *wall = self.in_our_terms(Move::Wall(*wall), false, size)?.wall().unwrap_or(*wall);
        }
        for pawn in [&mut setup.pawns.white, &mut setup.pawns.black] {
            if let Move::Pawn(square) = self.in_our_terms(Move::Pawn(*pawn), false, size)? {
                *pawn = square;
            }
        }
        Ok(setup)
    }

    fn in_our_terms(self, written: Move, top_starts: bool, size: Size) -> Result<Move, String> {
        let off_board = || format!("\"{written}\" is off the board in {self}");
        let mv = match (self, written) {
            (Notation::UpperLeft, Move::Wall(Wall { anchor, orientation })) => {
                let row = anchor.row().checked_sub(1).ok_or_else(off_board)?;
                Move::Wall(Wall::new(Square::new(anchor.column(), row), orientation))
            }
            _ => written,
        };
        // Our first player always starts on row 1.
        let is_turned_over =
            self == Notation::Glendenning || self == Notation::UpperLeft && top_starts;
        match mv {
            _ if !is_turned_over => Ok(mv),
            Move::Pawn(to) if !size.contains(to) => Err(off_board()),
            Move::Wall(wall) if !wall.is_on(size) => Err(off_board()),
            _ => Ok(Symmetry::SWAP.mv(mv, size)),
        }
    }
}

/// Whether it is the standard board before any move, which looks the same upside down.
pub(super) fn is_untouched(start: &Position) -> bool {
    let standard = Position::start();
    start.maze() == standard.maze() && start.pawns() == standard.pawns()
}

/// Whether the first player starts on row 9. A pawn's first move leaves its row by one at most.
pub(super) fn top_starts(words: &[Word], start: &Position) -> bool {
    let movers = [start.mover(), start.mover().other()].into_iter().cycle();
    let first_pawn_move = words.iter().zip(movers).find_map(|(word, mover)| {
        Some(word.text.parse::<Square>().ok()?.row().abs_diff(start.pawn(mover).row()))
    });
    is_untouched(start) && matches!(first_pawn_move, Some(7 | 8))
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
