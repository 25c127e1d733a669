//! One `[[puzzle]]` of a pack file: its question, its claimed answer and its words.

use toml::de::DeTable;

use super::values::{Read, Reader, Reported, Value, items, key_span, unknown_keys};
use super::{circuit, placement, solution};
use crate::game::{Move, Position, Side, Wall};
use crate::puzzle::{Ask, Puzzle, Question};
use crate::solver::Finish;
use crate::source::{Span, nearest};
use crate::text::{listed, quoted};

pub(super) const KEYS: [&str; 21] = [
    "title",
    "white",
    "black",
    "to_move",
    "walls",
    "in_hand",
    "size",
    "position",
    "moves",
    "ask",
    "wall",
    "answer",
    "solution",
    "hint",
    "note",
    "tags",
    "author",
    "source",
    "description",
    "formula",
    "gates",
];
/// A fault in one of these leaves the position and the question certain enough to be solved.
const INESSENTIAL: [&str; 9] =
    ["title", "hint", "note", "tags", "author", "source", "description", "answer", "solution"];
/// What people write for `to_move`, `walls`, `in_hand`, `size` and `ask`, and is no misspelling.
const OTHER_NAMES: [&str; 9] =
    ["turn", "mover", "side", "fences", "hands", "board", "question", "type", "kind"];
const ANSWER: &str = "answer = { winner = \"black\", margin = 1 }";

#[derive(Clone)]
pub(crate) struct Entry {
    /// In the file, counted from zero.
    pub place: usize,
    /// `None` if its position or its question is not certain.
    pub puzzle: Option<Puzzle>,
    /// Where a fault of the position or of the question is shown.
    pub(super) span: Span,
    pub(super) answer_span: Option<Span>,
    pub(super) solution_span: Option<Span>,
    /// The cause of its first fault. There is one if there is no puzzle.
    pub flaw: Option<String>,
}

impl Entry {
    /// Reads the puzzle whose text runs up to `end`.
    pub(super) fn read(reader: &mut Reader, place: usize, value: Value, end: usize) -> Entry {
        reader.first_cause = None;
        let table = value.get_ref().as_table();
        let broken = reader.broken_lines(&(value.span().start..end));
        let is_inessential = |line: &Span| {
            let line = reader.source.text()[line.clone()].trim_start();
            INESSENTIAL.iter().any(|key| line.starts_with(key))
        };
        let syntax_fault = broken.iter().find(|(line, _)| !is_inessential(line));
        let syntax_fault =
            syntax_fault.or(broken.first().filter(|_| table.is_none_or(DeTable::is_empty)));
        let syntax_fault = syntax_fault.map(|(_, cause)| cause.clone());
        let puzzle = match table {
            Some(table) => puzzle(reader, table, value.span(), syntax_fault.is_none()),
            None => Err(reader.wrong_type(value, "a puzzle", "[[puzzle]], on a line of its own")),
        };
        let cause = syntax_fault.or(reader.first_cause.take());
        let span_of = |key| table.and_then(|table| table.get(key)).map(|value| value.span());
        Entry {
            place,
            flaw: cause.or_else(|| puzzle.is_err().then(|| "this is not TOML".to_owned())),
            puzzle: puzzle.ok(),
            solution_span: span_of("solution"),
            span: span_of("position").or(span_of("moves")).unwrap_or(value.span()),
            answer_span: span_of("answer"),
        }
    }
}

fn puzzle(reader: &mut Reader, table: &DeTable, header: Span, is_toml: bool) -> Read<Puzzle> {
    let keys_are_known = check_keys(reader, table);
    let is_complete = is_toml && keys_are_known;
    let position = placement::read(reader, table, is_complete.then_some(header));
    let question = question(reader, table, position.ok(), is_complete);
    let claim = table.get("answer").and_then(|answer| claim(reader, answer).ok());
    let solution = solution::read(reader, table, position.ok(), question.ok()).unwrap_or_default();
    let credits = reader.credits(table).into();
    let [title, hint, note] = ["title", "hint", "note"].map(|key| reader.prose(table, key));
    let tags = table.get("tags").map_or(Vec::new(), |value| tags(reader, value));
    let circuit = circuit::read(reader, table, position.ok());
    if !is_complete {
        return Err(Reported);
    }
    let (bare, circuit) = (Puzzle::new(position?, question?), circuit?);
    Ok(Puzzle { title, claim, solution, credits, hint, note, tags, circuit, ..bare })
}

/// Reports unknown keys. False if one of them may have been meant for the position or question.
fn check_keys(reader: &mut Reader, table: &DeTable) -> bool {
    let mut certain = true;
    for (name, mut fault) in unknown_keys(table, &KEYS) {
        if matches!(name, "lesson" | "format") {
            fault = fault.fix("this key belongs to the pack: move it above the first [[puzzle]]");
        }
        let is_missing = |meant: &str| !INESSENTIAL.contains(&meant) && !table.contains_key(meant);
        let is_for_position =
            nearest(name, &KEYS).map_or_else(|| OTHER_NAMES.contains(&name), is_missing);
        certain &= !is_for_position;
        reader.report(fault);
    }
    certain
}

fn ask(reader: &mut Reader, value: Value) -> Read<Ask> {
    let text = reader.text(value, "ask = \"verdict\"")?;
    text.text.trim().parse().map_err(|_| {
        let kinds = <Ask as strum::VariantNames>::VARIANTS;
        let fix = match nearest(text.text, kinds) {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None => format!("ask for {}", listed(kinds.iter().map(|it| quoted(it)), "or")),
        };
        reader.error(text.span, format!("{} is not a kind of question", quoted(text.text)), fix)
    })
}

fn question(
    reader: &mut Reader,
    table: &DeTable,
    position: Option<Position>,
    is_complete: bool,
) -> Read<Question> {
    let ask = table.get("ask").map_or(Ok(Ask::Verdict), |value| ask(reader, value))?;
    if let Some(value) = table.get("wall").filter(|_| ask == Ask::Wall) {
        return marked_wall(reader, value, position).map(Question::Wall);
    }
    match (Question::new(ask, None), key_span(table, "wall")) {
        (Some(question), None) => Ok(question),
        _ if !is_complete => Err(Reported),
        (_, Some(stray)) => Err(reader.error(
            stray,
            "`wall` names the wall of a wall question, and this is not one",
            "write `walls` for the walls on the board, or add ask = \"wall\"",
        )),
        (None, None) => Err(reader.error(
            table.get("ask").map_or(0..0, |value| value.span()),
            "a wall question does not say which wall it is about",
            "add a line such as wall = \"e3h\"",
        )),
    }
}

fn marked_wall(reader: &mut Reader, value: Value, position: Option<Position>) -> Read<Wall> {
    let text = reader.text(value, "wall = \"e3h\"")?;
    let wall = reader.parsed(&text, placement::WALL_FIX)?;
    let position = position.ok_or(Reported)?;
    position.play(Move::Wall(wall)).map(|_| wall).map_err(|cause| {
        let mover = position.mover();
        let fix = match position.walls_in_hand(mover) {
            0 => format!("give {mover} a wall in hand"),
            _ => format!("ask about a wall that {mover} may place"),
        };
        reader.error(text.span, format!("the wall in question cannot be placed: {cause}"), fix)
    })
}

fn claim(reader: &mut Reader, value: Value) -> Read<Finish> {
    if let Some(words) = value.get_ref().as_str() {
        return claim_in_words(words).ok_or_else(|| {
            let fix = "write \"Black by 1\", \"White by 3\" or \"draw\"; a margin is always odd";
            reader.error(value.span(), format!("{} is not an answer", quoted(words)), fix)
        });
    }
    let table = reader.table(value, &["winner", "margin"], ANSWER)?;
    let incomplete = |reader: &mut Reader, what: &str| {
        let fix = format!("write it as in {ANSWER}, or leave the answer out");
        reader.error(value.span(), format!("the answer has no `{what}`"), fix)
    };
    let winner = table.get("winner").ok_or_else(|| incomplete(reader, "winner"));
    let winner = winner.and_then(|value| self::winner(reader, value));
    let Some(margin) = table.get("margin") else {
        return winner?.map_or(Ok(Finish::DRAW), |_| Err(incomplete(reader, "margin")));
    };
    let plies = reader.number(margin, ANSWER)?;
    let winner = winner?;
    u8::try_from(plies).ok().and_then(|plies| Finish::new(winner, plies)).ok_or_else(|| {
        let (cause, fix) = match plies {
            _ if winner.is_none() => ("a draw has no margin".to_owned(), "delete the margin"),
            0..=254 => (
                format!("the margin {plies} is even, and a margin is always odd"),
                "count plies: a loser who is 1, 2 or 3 steps from home loses by 1, 3 or 5",
            ),
            _ => (
                format!("no race has a margin of {plies}"),
                "give the winner's lead in plies: 1, 3, 5 and so on",
            ),
        };
        reader.error(margin.span(), cause, fix)
    })
}

/// "Black by 1", "White wins by 3 plies" or "a draw".
fn claim_in_words(text: &str) -> Option<Finish> {
    let text = text.to_lowercase();
    let is_filler = |word: &str| ["a", "wins", "by", "ply", "plies"].contains(&word);
    let words =
        text.trim_end_matches(['.', ' ']).split_whitespace().filter(|word| !is_filler(word));
    match words.collect::<Vec<_>>()[..] {
        ["draw"] => Some(Finish::DRAW),
        [side @ ("white" | "black" | "w" | "b"), margin] => {
            Finish::new(Side::read(side).ok(), margin.parse().ok()?)
        }
        _ => None,
    }
}

fn winner(reader: &mut Reader, value: Value) -> Read<Option<Side>> {
    let text = reader.text(value, ANSWER)?;
    if text.text.trim().eq_ignore_ascii_case("draw") {
        return Ok(None);
    }
    Side::read(text.text).map(Some).map_err(|_| {
        let cause = format!("{} is not a winner", quoted(text.text));
        reader.error(text.span, cause, "write \"white\", \"black\" or \"draw\"")
    })
}

/// A list of tags, or one string with commas between them.
fn tags(reader: &mut Reader, value: Value) -> Vec<String> {
    let texts =
        items(value).iter().filter_map(|tag| reader.text(tag, "tags = [\"club night\"]").ok());
    if value.get_ref().is_array() {
        return texts.map(|tag| tag.text.to_owned()).collect();
    }
    let tags = texts.flat_map(|list| list.text.split(',')).map(str::trim);
    tags.filter(|tag| !tag.is_empty()).map(str::to_owned).collect()
}
