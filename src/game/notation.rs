//! Reading and writing squares, walls, moves and position strings.

use std::fmt;
use std::str::FromStr;

use super::{
    MAX_WALLS_IN_HAND, Move, Orientation, PerSide, Position, Setup, Side, Size, Square, Wall,
};
use crate::text::quoted;

/// Why a text is not a square, wall, move or legal position. Its message names the cause.
///
/// ```
/// let fault = "e4 / e4 / e1 e9 / 0 0 / 1".parse::<quoridor_tempo::Position>().unwrap_err();
/// assert_eq!(fault.to_string(), "walls e4h and e4v cross");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ','
}

/// The text in lower case, without spaces.
fn squeezed(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase()).collect()
}

/// Splits a letter and its number off the front of lower-case text.
fn leading_square(text: &str) -> Option<(Result<Square, ParseError>, &str)> {
    let column = text.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
    let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
    if digits == 0 {
        return None;
    }
    let (name, rest) = text.split_at(1 + digits);
    let square = match name[1..].parse::<u8>() {
        Ok(row @ 1..=Size::MAX) if column < Size::MAX => Ok(Square::new(column, row - 1)),
        _ => Err(ParseError(format!("{} is off the board", quoted(name)))),
    };
    Some((square, rest))
}

fn orientation(letter: &str) -> Option<Orientation> {
    match letter {
        "h" => Some(Orientation::Horizontal),
        "v" => Some(Orientation::Vertical),
        _ => None,
    }
}

/// Reads `e3`, `e3h` or `he3`; `None` if the text has none of those shapes.
fn read_move(text: &str) -> Option<Result<Move, ParseError>> {
    let text = squeezed(text);
    let (square, letter) = match leading_square(&text) {
        Some((square, "")) => return Some(square.map(Move::Pawn)),
        Some(suffixed) => suffixed,
        None => {
            let (letter, name) = text.split_at_checked(1)?;
            (leading_square(name).filter(|(_, rest)| rest.is_empty())?.0, letter)
        }
    };
    let orientation = orientation(letter)?;
    Some(square.map(|anchor| Move::Wall(Wall::new(anchor, orientation))))
}

fn expected(what: &str, text: &str) -> ParseError {
    ParseError(format!("{} is not {what}", quoted(text.trim())))
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Move, ParseError> {
        read_move(text).unwrap_or_else(|| Err(expected("a move such as e4 or e3h", text)))
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Square, ParseError> {
        match read_move(text).transpose()? {
            Some(Move::Pawn(square)) => Ok(square),
            _ => Err(expected("a square such as e3", text)),
        }
    }
}

impl FromStr for Wall {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Wall, ParseError> {
        let wall = read_move(text).transpose()?.and_then(Move::wall);
        wall.ok_or_else(|| expected("a wall such as e3h or e3v", text))
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Size, ParseError> {
        let size = squeezed(text)
            .split_once(['x', '×'])
            .and_then(|(width, height)| Size::new(width.parse().ok()?, height.parse().ok()?));
        size.ok_or_else(|| expected("a board size from 3x3 to 11x11", text))
    }
}

impl Side {
    /// Reads `white`, `w` or `1`, and the same for Black.
    pub(crate) fn read(text: &str) -> Result<Side, ParseError> {
        match squeezed(text).as_str() {
            "1" | "w" | "white" => Ok(Side::White),
            "2" | "b" | "black" => Ok(Side::Black),
            _ => Err(expected("a player: 1 is White and 2 is Black", text)),
        }
    }
}

/// Reads a run of squares. In a field of walls each may carry the field's own letter.
fn read_squares(field: &str, walls: Option<Orientation>) -> Result<Vec<Square>, ParseError> {
    let field = field.to_ascii_lowercase();
    let mut squares = Vec::new();
    let mut rest = field.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (square, tail) =
            leading_square(rest).ok_or_else(|| expected("a square such as e3", rest))?;
        squares.push(square?);
        let unsuffixed = walls
            .and_then(|orientation| tail.strip_prefix(orientation.letter()))
            .filter(|tail| !tail.starts_with(|c: char| c.is_ascii_digit()));
        rest = unsuffixed.unwrap_or(tail).trim_start_matches(is_separator);
    }
    Ok(squares)
}

fn read_walls(field: &str, orientation: Orientation) -> Result<Vec<Wall>, ParseError> {
    if field.trim() == "-" {
        return Ok(Vec::new());
    }
    let anchors = read_squares(field, Some(orientation))?;
    Ok(anchors.into_iter().map(|anchor| Wall::new(anchor, orientation)).collect())
}

fn read_pawns(field: &str) -> Result<PerSide<Square>, ParseError> {
    match read_squares(field, None)?[..] {
        [white, black] => Ok(PerSide::new(white, black)),
        _ => Err(expected("two squares, White's and then Black's", field)),
    }
}

fn read_hands(field: &str) -> Result<PerSide<u8>, ParseError> {
    let words = field.split(is_separator).filter(|word| !word.is_empty());
    let counts: Vec<_> =
        words.map(|word| word.parse().ok().filter(|&walls| walls <= MAX_WALLS_IN_HAND)).collect();
    match counts[..] {
        [Some(white), Some(black)] => Ok(PerSide::new(white, black)),
        _ => Err(expected(&format!("two numbers from 0 to {MAX_WALLS_IN_HAND}"), field)),
    }
}

impl FromStr for Setup {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Setup, ParseError> {
        let fields: Vec<&str> = text.trim_start_matches('\u{feff}').split('/').collect();
        if !(5..=6).contains(&fields.len()) {
            return Err(ParseError(format!(
                "a position has five fields separated by \"/\", as in \"d4 / a2 / e3 e7 / 0 0 / 1\", \
                 and may add a size; this has {}",
                fields.len()
            )));
        }
        let within = |name| move |fault| ParseError(format!("{name}: {fault}"));
        let mut walls =
            read_walls(fields[0], Orientation::Horizontal).map_err(within("horizontal walls"))?;
        walls.extend(
            read_walls(fields[1], Orientation::Vertical).map_err(within("vertical walls"))?,
        );
        Ok(Setup {
            walls,
            pawns: read_pawns(fields[2]).map_err(within("pawns"))?,
            hands: read_hands(fields[3]).map_err(within("walls in hand"))?,
            mover: Side::read(fields[4]).map_err(within("player to move"))?,
            size: match fields.get(5).filter(|field| !field.trim().is_empty()) {
                Some(field) => field.parse().map_err(within("size"))?,
                None => Size::STANDARD,
            },
        })
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Position, ParseError> {
        text.parse::<Setup>()?.build().map_err(|fault| ParseError(fault.to_string()))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let walls = self.walls();
        for orientation in Orientation::BOTH {
            let mut gap = "";
            for wall in walls.iter().filter(|wall| wall.orientation == orientation) {
                write!(f, "{}", wall.anchor)?;
                gap = " ";
            }
            write!(f, "{gap}/ ")?;
        }
        let (pawns, hands) = (self.pawns(), self.hands());
        let player = if self.mover() == Side::White { 1 } else { 2 };
        write!(f, "{} {} / {} {} / {player}", pawns.white, pawns.black, hands.white, hands.black)?;
        if self.size() != Size::STANDARD {
            write!(f, " / {}", self.size())?;
        }
        Ok(())
    }
}
