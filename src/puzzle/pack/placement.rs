//! A puzzle's position, given piece by piece, as a position string, or as the moves of a game.

use toml::de::DeTable;

use super::values::{Read, Reader, Reported, Text, Value, items, key_span};
use crate::game::{
    MAX_WALLS_IN_HAND, PerSide, Position, Setup, SetupError, Side, Size, Square, Wall,
};
use crate::record::{self, Dialect, Notation};
use crate::source::{Diagnostic, Span};
use crate::text::quoted;

pub(super) const WALL_FIX: &str =
    "name the one of the wall's four squares that is nearest a1, and add h or v";
/// The keys by which a position is given, if not as a string.
pub(super) const PIECES: [&str; 7] =
    ["white", "black", "to_move", "walls", "in_hand", "size", "moves"];
const POSITION: &str = "position = \"d4 / a2 / e3 e7 / 0 0 / 1\"";
const IN_HAND: &str = "in_hand = { white = 1, black = 0 }";
/// More than the largest board has places for.
const MAX_WALLS: usize = 100;

/// `header` is where a missing key is reported. It is `None` if the key may just be mistyped.
pub(super) fn read(reader: &mut Reader, table: &DeTable, header: Option<Span>) -> Read<Position> {
    let alone = |reader: &mut Reader, key: &str, others: &[&str]| {
        let mut verdict = Ok(());
        for (other, span) in
            others.iter().filter_map(|other| Some((other, key_span(table, other)?)))
        {
            let cause = format!("`{other}` cannot be used with `{key}`, which settles it already");
            let fix = "give the position in one way: as `position`, as `moves`, or with `white`, `black` and `to_move`";
            verdict = Err(reader.error(span, cause, fix));
        }
        verdict
    };
    if let Some(value) = table.get("position") {
        alone(reader, "position", &PIECES).and(from_string(reader, value))
    } else if let Some(value) = table.get("moves") {
        let alone = alone(reader, "moves", &["white", "black", "to_move", "walls"]);
        let (position, hands) = (from_moves(reader, value), hands(reader, table));
        if size(reader, table)? != Size::STANDARD {
            let span = key_span(table, "size").unwrap_or_default();
            return Err(reader.error(
                span,
                "`moves` starts from the standard 9x9 game",
                "on another board, give `white`, `black` and `to_move` instead",
            ));
        }
        let (position, hands) = (alone.and(position)?, hands?);
        Ok(Side::BOTH.into_iter().fold(position, |position, side| {
            hands[side].map_or(position, |walls| position.with_hand(side, walls))
        }))
    } else {
        from_pieces(reader, table, header)
    }
}

/// Where each part of a setup stands in the file.
struct Places {
    whole: Span,
    walls: Vec<(Wall, Span)>,
    /// `None` for a pawn that could not be read, whose faults are then not real.
    pawns: PerSide<Option<Span>>,
}

impl Places {
    fn of(&self, fault: SetupError) -> Option<Span> {
        match fault {
            SetupError::WallOffBoard(wall, _)
            | SetupError::WallRepeated(wall)
            | SetupError::WallsOverlap(_, wall)
            | SetupError::WallsCross(_, wall) => {
                let place = self.walls.iter().rfind(|(other, _)| *other == wall);
                Some(place.map_or(&self.whole, |(_, span)| span).clone())
            }
            SetupError::PawnOffBoard(side, ..)
            | SetupError::NoRoute(side, _)
            | SetupError::AlreadyHome(side, _) => self.pawns[side].clone(),
            SetupError::SameSquare(_) => self.pawns.white.clone().and(self.pawns.black.clone()),
            SetupError::HandTooLarge(_) => Some(self.whole.clone()),
        }
    }
}

fn checked(reader: &mut Reader, setup: &Setup, places: &Places) -> Read<Position> {
    if setup.walls.len() > MAX_WALLS {
        let cause = "there are more walls here than fit on any board";
        return Err(reader.error(places.whole.clone(), cause, "list each wall once"));
    }
    setup.check().map_err(|faults| {
        for fault in faults {
            if let Some(span) = places.of(fault) {
                reader.error(span, fault, fix_for(fault));
            }
        }
        Reported
    })
}

fn fix_for(fault: SetupError) -> String {
    let corner = |size: Size, inset: u8| Square::new(size.width() - inset, size.height() - inset);
    match fault {
        SetupError::WallOffBoard(_, size) => {
            format!(
                "a wall is named by its square nearest a1, so names run from a1 to {}",
                corner(size, 2)
            )
        }
        SetupError::WallRepeated(_) => "delete one of the two".to_owned(),
        SetupError::WallsOverlap(..) => {
            "a wall is two squares long: move or delete one of them".to_owned()
        }
        SetupError::WallsCross(..) => {
            "two walls cannot share their middle: move or delete one of them".to_owned()
        }
        SetupError::PawnOffBoard(.., size) => {
            format!("this board's squares run from a1 to {}", corner(size, 1))
        }
        SetupError::SameSquare(_) => "move one of the pawns".to_owned(),
        SetupError::NoRoute(side, _) => {
            format!("move or delete one of the walls that shut {side} in")
        }
        SetupError::AlreadyHome(..) => {
            "White runs to the top row and Black to row 1; move the pawn back, or swap the two"
                .to_owned()
        }
        SetupError::HandTooLarge(_) => format!("a hand holds at most {MAX_WALLS_IN_HAND}"),
    }
}

fn from_string(reader: &mut Reader, value: Value) -> Read<Position> {
    let text = reader.text(value, POSITION)?;
    let fix = "write horizontal walls / vertical walls / both pawns / both hands / 1 or 2 to move, as in \"d4 / a2 / e3 e7 / 0 0 / 1\"";
    let (setup, _) = record::read_setup(text.text, Dialect::default())
        .map_err(|cause| reader.error(text.span.clone(), cause, fix))?;
    if let Ok(position) = setup.check() {
        return Ok(position);
    }
    let fields: Vec<Text> = text.clone().split(|c| c == '/').collect();
    let find = |field: usize, square: Square| {
        // A QF code or a list of moves has no fields.
        let Some(field) = fields.get(field).filter(|_| fields.len() >= 5) else {
            return text.span.clone();
        };
        let name = square.to_string();
        let at = field.text.to_ascii_lowercase().rfind(&name);
        at.map_or(field.span.clone(), |at| field.locate(at..at + name.len()))
    };
    let place = |&wall: &Wall| (wall, find(usize::from(!wall.is_horizontal()), wall.anchor));
    let walls = setup.walls.iter().take(MAX_WALLS).map(place).collect();
    let pawns = PerSide::from_fn(|side| Some(find(2, setup.pawns[side])));
    checked(reader, &setup, &Places { whole: text.span.clone(), walls, pawns })
}

fn from_moves(reader: &mut Reader, value: Value) -> Read<Position> {
    let texts = items(value).iter().map(|item| reader.text(item, "moves = \"1. e2 e8 2. e3 e7\""));
    let texts: Vec<Text> = texts.collect::<Read<_>>()?;
    let recorded =
        record::read_moves(&texts.iter().map(|part| part.text).collect::<Vec<_>>().join(" "));
    let located = |fault: Diagnostic| {
        let span = match (&texts[..], fault.span) {
            ([text], Some(part)) => text.locate(part),
            _ => value.span(),
        };
        Diagnostic { span: Some(span), ..fault }
    };
    // It is only a warning, since packs were stored with such moves and must still open.
    recorded.warnings.into_iter().for_each(|doubt| reader.faults.push(located(doubt)));
    if let Some(mut fault) = recorded.fault.map(located) {
        if recorded.legal_as == Some(Notation::UpperLeft) {
            fault = fault.fix(
                "the game is legal in upper-left notation; here, write each wall one row lower",
            );
        }
        return Err(reader.report(fault));
    }
    let position = recorded.sheet.game().position();
    position.winner().map_or(Ok(position), |winner| {
        let cause = format!("after these moves {winner} is already home, so the game is over");
        Err(reader.error(value.span(), cause, "stop at the position that you want to ask about"))
    })
}

fn from_pieces(reader: &mut Reader, table: &DeTable, header: Option<Span>) -> Read<Position> {
    if let Some(header) = &header {
        report_missing(reader, table, header);
    }
    let pawns: PerSide<Read<(Square, Span)>> = PerSide::from_fn(|side| {
        let text = reader.text(table.get(side.key()).ok_or(Reported)?, "white = \"e3\"")?;
        let square =
            reader.parsed(&text, "give a column and a row; a1 is White's near left corner")?;
        Ok((square, text.span))
    });
    let mover = table.get("to_move").ok_or(Reported).and_then(|value| mover(reader, value));
    let (size, hands) = (size(reader, table), hands(reader, table));
    let mut walls = Vec::new();
    let all_walls =
        table.get("walls").map_or(Ok(()), |value| read_walls(reader, value, &mut walls));

    // What could not be read gets a stand-in, so that the rest is still checked.
    let size = size?;
    let pawn = |side: Side| pawns[side].as_ref().ok();
    let setup = Setup {
        size,
        walls: walls.iter().map(|&(wall, _)| wall).collect(),
        pawns: PerSide::from_fn(|side| pawn(side).map_or(size.start(side), |&(square, _)| square)),
        hands: PerSide::from_fn(|side| hands.ok().and_then(|hands| hands[side]).unwrap_or(0)),
        mover: mover.unwrap_or(Side::White),
    };
    let whole = table.get("walls").map_or(0..0, |value| value.span());
    let pawn_places = PerSide::from_fn(|side| pawn(side).map(|(_, span)| span.clone()));
    let position = checked(reader, &setup, &Places { whole, walls, pawns: pawn_places });
    pawns.white.and(pawns.black).and(mover).and(hands).and(all_walls).and(position)
}

fn report_missing(reader: &mut Reader, table: &DeTable, header: &Span) {
    let needed = [("white", "e3"), ("black", "e7"), ("to_move", "white")];
    let missing: Vec<_> = needed.iter().filter(|(key, _)| !table.contains_key(*key)).collect();
    if missing.len() == needed.len() {
        let fix =
            "give `white`, `black` and `to_move`, or a `position` string, or the `moves` of a game";
        reader.error(header.clone(), "the puzzle has no position", fix);
        return;
    }
    for (key, example) in missing {
        let fix = format!("add a line such as {key} = \"{example}\"");
        reader.error(header.clone(), format!("the puzzle has no `{key}`"), fix);
    }
}

fn mover(reader: &mut Reader, value: Value) -> Read<Side> {
    let text = reader.text(value, "to_move = \"white\"")?;
    Side::read(text.text).map_err(|_| {
        let cause = format!("{} is not a player", quoted(text.text));
        reader.error(text.span, cause, "write \"white\" or \"black\"")
    })
}

fn size(reader: &mut Reader, table: &DeTable) -> Read<Size> {
    let Some(value) = table.get("size") else { return Ok(Size::STANDARD) };
    let text = reader.text(value, "size = \"9x9\"")?;
    reader.parsed(&text, "give the width and the height, as in size = \"9x9\"")
}

/// The hands that `in_hand` names.
fn hands(reader: &mut Reader, table: &DeTable) -> Read<PerSide<Option<u8>>> {
    let Some(value) = table.get("in_hand") else { return Ok(PerSide::default()) };
    let hands = reader.table(value, &Side::BOTH.map(Side::key), IN_HAND)?;
    let PerSide { white, black } = PerSide::from_fn(|side| {
        let Some(value) = hands.get(side.key()) else { return Ok(None) };
        let number = reader.number(value, IN_HAND)?;
        let walls = u8::try_from(number).ok().filter(|&walls| walls <= MAX_WALLS_IN_HAND);
        walls.map(Some).ok_or_else(|| {
            let fix = format!("give a number from 0 to {MAX_WALLS_IN_HAND}");
            reader.error(value.span(), format!("{side} cannot have {number} walls in hand"), fix)
        })
    });
    Ok(PerSide::new(white?, black?))
}

/// Adds the walls that can be read, and stops once there are too many. Fails if any cannot.
fn read_walls(reader: &mut Reader, value: Value, walls: &mut Vec<(Wall, Span)>) -> Read<()> {
    let mut all_read = Ok(());
    let mut budget = MAX_WALLS + 1;
    for item in items(value) {
        let Ok(text) = reader.text(item, "walls = [\"a2h\", \"h6v\"]") else {
            all_read = Err(Reported);
            continue;
        };
        for word in text.words().take(budget) {
            budget -= 1;
            match reader.parsed(&word, WALL_FIX) {
                Ok(wall) => walls.push((wall, word.span)),
                Err(reported) => all_read = Err(reported),
            }
        }
    }
    all_read
}
