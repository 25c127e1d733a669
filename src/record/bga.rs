//! Board Game Arena logs: JSON, with each move under one key, at any depth.

use serde::de::IgnoredAny;

use super::{MAX_GAMES, Word, Written};
use crate::source::{Diagnostic, Span};

const KEY: &str = "\"quoridorstrats_notation\"";

/// Tells JSON from a record that opens with a `[Tag "x"]` or a `{comment}`.
pub(super) fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    text.contains(KEY)
        || match (marks.next(), marks.next()) {
            (Some('['), Some('{' | '[')) => true,
            (Some('{'), Some('"')) => serde_json::from_str::<IgnoredAny>(text).is_ok(),
            _ => false,
        }
}

/// Each JSON document is a game, except that documents of one event each make a game together.
pub(super) fn split(text: &str) -> Result<Vec<Written<'_>>, Diagnostic> {
    let mut documents = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let (mut games, mut start, mut in_events) = (Vec::<Written>::new(), 0, false);
    while games.len() <= MAX_GAMES
        && let Some(document) = documents.next()
    {
        document.map_err(|error| damaged(text, &error))?;
        let span = start..documents.byte_offset();
        start = span.end;
        let mut moves = moves_in(text, span).peekable();
        let Some(first) = moves.next() else { continue };
        let is_event = moves.peek().is_none();
        let earlier = games.pop_if(|_| is_event && in_events);
        let mut game = earlier.unwrap_or_else(|| Written::at(first.span.start));
        [first].into_iter().chain(moves).for_each(|word| game.push(word));
        games.push(game);
        in_events = is_event;
    }
    if games.is_empty() {
        let cause = format!("this JSON has no moves under the key {KEY}");
        return Err(Diagnostic::error(None, cause)
            .fix("give a Board Game Arena log, or a list of moves as plain text"));
    }
    Ok(games)
}

/// Searching the text of valid JSON, rather than its tree, keeps the moves' order and places.
fn moves_in(text: &str, document: Span) -> impl Iterator<Item = Word<'_>> {
    text[document.clone()].match_indices(KEY).filter_map(move |(at, _)| {
        let after_key = &text[document.start + at + KEY.len()..];
        let value = after_key.trim_start().strip_prefix(':')?.trim_start().strip_prefix('"')?;
        let (start, length) = (text.len() - value.len(), value.find('"')?);
        Some(Word { text: &value[..length], span: start..start + length })
    })
}

fn damaged(text: &str, error: &serde_json::Error) -> Diagnostic {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    Diagnostic::error(
        at..at + 1,
        format!("this is not the JSON of a Board Game Arena log: {cause}"),
    )
    .fix("save or copy the whole log again, with nothing around it")
}
