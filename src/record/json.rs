//! JSON that holds moves: one object, an array of them, or one a line.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::tokens::{Kind, Token};
use super::{MAX_GAMES, Word, Written, open};
use crate::game::{Move, Side};
use crate::source::{Diagnostic, Span};
use crate::text::{listed, quoted};

const MOVE_KEYS: [&str; 4] = ["historyCsv", "moves", "history", "record"];
/// Where each move is an object of its own.
const KEYS_OF_A_MOVE: [&str; 5] = ["move", "notation", "algebraic", "san", "action"];
/// A message names at most so many of the keys that a file has.
const MOST_KEYS: usize = 12;
const NAME_KEYS: [[&str; 3]; 2] =
    [["player1Username", "player1", "white"], ["player2Username", "player2", "black"]];
/// How many arrays and objects may lie around a game.
const DEEPEST: usize = 4;

/// The text with the edges of a pasted block and its comment lines blanked, so that every place in
/// it stays the same.
pub(super) fn unwrapped(text: &str) -> String {
    let is_wrapping =
        |line: &str| ["```", "//", "#"].iter().any(|it| line.trim_start().starts_with(it));
    let blank =
        |line: &str| line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.split_inclusive('\n')
        .map(|line| if is_wrapping(line) { blank(line) } else { line.to_owned() })
        .collect()
}

/// Tells JSON from a record that opens with a `[Tag "x"]` or a `{comment}`.
pub(super) fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    match (text.get(..1), text.get(1..).unwrap_or_default().trim_start()) {
        (Some("["), rest) => rest.starts_with(['{', '[']),
        (Some("{"), rest) => {
            let after_key = rest.strip_prefix('"').and_then(|it| it.split_once('"'));
            after_key.is_some_and(|(_, after)| after.trim_start().starts_with(':'))
        }
        _ => false,
    }
}

/// The place of each document, from `start` on.
pub(super) fn documents(
    text: &str,
    start: usize,
) -> impl Iterator<Item = Result<Span, Diagnostic>> {
    let mut documents =
        serde_json::Deserializer::from_str(&text[start..]).into_iter::<IgnoredAny>();
    std::iter::from_fn(move || {
        let from = start + documents.byte_offset();
        let read = documents.next()?.map_err(|error| damaged(text, start, &error));
        Some(read.map(|_| from..start + documents.byte_offset()))
    })
}

fn damaged(text: &str, start: usize, error: &serde_json::Error) -> Diagnostic {
    let lines_before = text[start..].split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = start + lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    Diagnostic::error(at..at + 1, format!("this JSON is damaged: {cause}"))
        .fix("save or copy the whole of it again, with nothing around it")
}

pub(super) fn split(text: &str) -> Result<Vec<Written<'_>>, Diagnostic> {
    let mut found = Search { text, games: Vec::new(), keys: BTreeSet::new() };
    for document in documents(text, 0) {
        match document {
            Ok(span) => found.look_in(text[span].trim_start(), DEEPEST, false),
            Err(fault) if found.games.is_empty() => return Err(fault),
            // A download that was cut short still has its earlier games.
            Err(fault) => {
                let start = fault.span.as_ref().map_or(0, |span| span.start);
                found.games.push(Written { fault: Some(fault), ..Written::at(start) });
                break;
            }
        }
    }
    if found.games.is_empty() {
        let mut cause = format!("this JSON has no moves under the key {}", listed(MOVE_KEYS, "or"));
        if !found.keys.is_empty() {
            cause += &format!("; it has {}", listed(found.keys.iter().map(|it| quoted(it)), "and"));
        }
        let fix =
            "give the moves as a string, or as an array of strings or of objects with a \"move\"";
        return Err(Diagnostic::error(None, cause).fix(fix));
    }
    Ok(found.games)
}

struct Search<'a> {
    text: &'a str,
    games: Vec<Written<'a>>,
    /// Some of those that held no moves.
    keys: BTreeSet<String>,
}

impl Search<'_> {
    /// Of a part of the text.
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// An object with moves is a game, whatever lies deeper in it.
    /// A list under another key may be a position's pawns, and so has to be legal to count.
    fn look_in(&mut self, value: &str, depth: usize, has_key: bool) {
        if self.games.len() > MAX_GAMES {
            return;
        }
        let object: BTreeMap<String, &RawValue> = serde_json::from_str(value).unwrap_or_default();
        let under_key = |key| self.moves(object.get(key)?.get(), true);
        let is_game = |game: &Written| {
            if has_key { game.is_legal() } else { game.moves[0].text.parse::<Move>().is_ok() }
        };
        let bare_list =
            || value.starts_with('[').then(|| self.moves(value, false))?.filter(is_game);
        if let Some(mut game) = MOVE_KEYS.into_iter().find_map(under_key).or_else(bare_list) {
            game.start = self.span(value).start;
            let text = |key| serde_json::from_str::<String>(object.get(key)?.get()).ok();
            for (side, keys) in Side::BOTH.into_iter().zip(NAME_KEYS) {
                keys.into_iter().find_map(text).inspect(|it| game.header.tags.set_player(side, it));
            }
            for (key, tag) in [("date", "Date"), ("result", "Result")] {
                text(key).inspect(|value| game.header.tags.set(tag, value));
            }
            if let Some(size) = object.get("boardSize") {
                game.header.take_size(size.get(), self.span(size.get()));
            }
            self.games.push(game);
        } else if depth > 0 {
            let room = MOST_KEYS.saturating_sub(self.keys.len());
            self.keys.extend(object.keys().take(room).cloned());
            let mut inner: Vec<&RawValue> = serde_json::from_str(value).unwrap_or_default();
            inner.extend(object.values());
            inner.retain(|it| it.get().starts_with(['{', '[']));
            inner.sort_by_key(|it| it.get().as_ptr());
            let has_key = has_key || !object.is_empty();
            inner.into_iter().for_each(|it| self.look_in(it.get(), depth - 1, has_key));
        }
    }

    /// The moves in a string, or in an array of strings or of objects that hold one. Only under a
    /// key may those be `in_pairs`: a bare array of arrays is one of games.
    fn moves(&self, value: &str, in_pairs: bool) -> Option<Written<'static>> {
        let strings: Vec<&str> = match serde_json::from_str::<Vec<&RawValue>>(value) {
            Ok(items) if in_pairs => {
                items.into_iter().flat_map(|item| items_of(item.get())).collect()
            }
            Ok(items) => items.into_iter().map(RawValue::get).collect(),
            Err(_) => vec![value],
        };
        let mut game = Written::default();
        for item in strings {
            let (string, comment) = move_in(item);
            let (moves, whole) = (serde_json::from_str::<String>(string).ok()?, self.span(string));
            let place = |part: Span| match string.contains('\\') {
                true => whole.clone(),
                false => whole.start + 1 + part.start..whole.start + 1 + part.end,
            };
            game.append(open::whole(&moves), place);
            if let Some(comment) = comment {
                let word = Word { text: comment.into(), span: whole };
                game.add_aside(Token { kind: Kind::Comment, word });
            }
        }
        Some(game).filter(|game| !game.moves.is_empty())
    }
}

fn items_of(value: &str) -> Vec<&str> {
    let items = serde_json::from_str::<Vec<&RawValue>>(value);
    items.map_or(vec![value], |items| items.into_iter().map(RawValue::get).collect())
}

/// The value that names the move and the comment on it, if this is an object. Otherwise the item.
fn move_in(item: &str) -> (&str, Option<String>) {
    let object: BTreeMap<String, &RawValue> = serde_json::from_str(item).unwrap_or_default();
    let values = KEYS_OF_A_MOVE.into_iter().filter_map(|key| Some(object.get(key).copied()?.get()));
    let is_move = |value: &&str| value.trim_matches('"').parse::<Move>().is_ok();
    // Its braces must be the only ones.
    let comment =
        object.get("comment").and_then(|it| serde_json::from_str::<String>(it.get()).ok());
    (
        values.min_by_key(|value| !is_move(value)).unwrap_or(item),
        comment.map(|it| format!("{{{}}}", it.replace('{', "(").replace('}', ")"))),
    )
}
