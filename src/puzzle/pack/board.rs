//! One `[[board]]` of a pack file: a page of the lesson, with a position, marks and moves.

use itertools::Itertools;
use toml::de::DeTable;

use super::values::{Read, Reader, Text, Value, items};
use super::{circuit, placement};
use crate::analysis::route;
use crate::analysis::scene::{Highlight, Scene};
use crate::game::{Move, Position, Side, Square};
use crate::puzzle::lesson::Page;
use crate::text::quoted;

const KEYS: [&str; 13] = [
    "text", "white", "black", "to_move", "walls", "in_hand", "size", "position", "moves", "marks",
    "line", "formula", "gates",
];

/// Of marks, and of moves.
const MOST_ITEMS: usize = 200;
const MARKS: &str = "marks = \"e5 c2h e3-c3-c9\"";
const LINE: &str = "line = \"e4 e6 e5\"";

pub(super) fn page(reader: &mut Reader, value: Value) -> Read<Page> {
    let table = value.get_ref().as_table();
    let table = table
        .ok_or_else(|| reader.wrong_type(value, "a board", "[[board]], on a line of its own"))?;
    let keys = reader.table(value, &KEYS, "[[board]]");
    let text = reader.prose(table, "text").unwrap_or_default();
    let start = placement::read(reader, table, keys.is_ok().then(|| value.span()))?;
    let marks = words(reader, table, "marks", MARKS).and_then(|words| {
        let marks: Vec<Read<Highlight>> =
            words.iter().map(|word| mark(reader, &start, word)).collect();
        marks.into_iter().collect()
    });
    let line = line(reader, table, "line", start, LINE);
    let circuit = circuit::read(reader, table, Some(start))?;
    let scene = Scene { start, line: line?, marked_at: 0, marks: marks? };
    Ok(Page { text, scene: Some(scene), circuit })
}

/// The items of a list, or of one string with spaces or commas.
fn words<'a, 'source: 'a>(
    reader: &mut Reader<'source>,
    table: &'a DeTable<'a>,
    key: &str,
    example: &str,
) -> Read<Vec<Text<'a>>> {
    let mut words = Vec::new();
    for item in table.get(key).map_or(&[][..], items) {
        words.extend(reader.text(item, example)?.words());
    }
    match words.get(MOST_ITEMS) {
        None => Ok(words),
        Some(extra) => {
            let cause = format!("`{key}` may have {MOST_ITEMS} words, and this is one more");
            Err(reader.error(extra.span.clone(), cause, "shorten it"))
        }
    }
}

fn mark(reader: &mut Reader, position: &Position, word: &Text) -> Read<Highlight> {
    const FIX: &str =
        "mark a square as e5, a wall as c2h, and a pawn's route by its corners as e3-c3-c9";
    let mut refuse = |cause: String| reader.error(word.span.clone(), cause, FIX);
    let unread = || format!("{} is no square, wall or route", quoted(word.text));
    let parts: Result<Vec<Move>, _> = word.text.split(['-', '–']).map(str::parse).collect();
    let parts = parts.map_err(|_| refuse(unread()))?;
    let is_on_board = |part: &&Move| match **part {
        Move::Pawn(square) => position.size().contains(square),
        Move::Wall(wall) => wall.is_on(position.size()),
    };
    if let Some(off) = parts.iter().find(|part| !is_on_board(part)) {
        return Err(refuse(format!("{off} is not on this board")));
    }
    let square = |part: &Move| if let Move::Pawn(square) = *part { Some(square) } else { None };
    let corners: Vec<Square> = match parts[..] {
        [Move::Pawn(square)] => return Ok(Highlight::Square(square)),
        [Move::Wall(wall)] => return Ok(Highlight::Wall(wall)),
        _ => parts.iter().map(square).collect::<Option<_>>().ok_or_else(|| refuse(unread()))?,
    };
    let side = Side::BOTH.into_iter().find(|&side| position.pawn(side) == corners[0]);
    let side = side.ok_or_else(|| {
        refuse(format!("a route starts at a pawn, and none is on {}", corners[0]))
    })?;
    let route = route::through(position, &corners).map_err(|[from, to]| {
        refuse(format!("there is no straight and open way from {from} to {to}"))
    })?;
    if !route.iter().chain([&corners[0]]).all_unique() {
        return Err(refuse("the route comes to a square twice".to_owned()));
    }
    Ok(Highlight::Route(side, route))
}

/// Legal moves from `start`, of both sides in turn.
pub(super) fn line(
    reader: &mut Reader,
    table: &DeTable,
    key: &str,
    start: Position,
    example: &str,
) -> Read<Vec<Move>> {
    let (mut line, mut position) = (Vec::new(), start);
    for word in words(reader, table, key, example)? {
        // A move may have its number before it, as in "1." or "1...e6".
        let written =
            word.text.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | '…'));
        let written = written.trim_end_matches(['!', '.']);
        if written.is_empty() {
            continue;
        }
        let fix = format!("give both sides' moves in turn, as in {example}");
        let mut refuse = |cause: String| reader.error(word.span.clone(), cause, &fix);
        let mv = written.parse::<Move>().map_err(|cause| refuse(cause.to_string()))?;
        position = position.play(mv).map_err(|cause| refuse(cause.to_string()))?;
        line.push(mv);
    }
    Ok(line)
}
