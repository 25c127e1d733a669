//! Board Game Arena logs: JSON, alone or in a saved page, with each move under one key at any depth.

use serde::Deserialize;

use super::{MAX_GAMES, Notation, Word, Written, foreign, json};
use crate::game::{Side, Square};
use crate::source::{Diagnostic, Span};

const KEY: &str = "\"quoridorstrats_notation\"";
/// In a saved replay page, the log follows this and an equals sign.
const VARIABLE: &str = "g_gamelogs";

pub(super) fn is_log(text: &str) -> bool {
    text.contains(KEY)
}

/// Each JSON document is a game, except that documents of one event each make a game together.
pub(super) fn split(text: &str) -> Result<Vec<Written<'_>>, Diagnostic> {
    let in_page = text.match_indices(VARIABLE).find_map(|(at, _)| {
        let log = text[at + VARIABLE.len()..].trim_start().strip_prefix('=')?.trim_start();
        log.starts_with(['{', '[']).then(|| text.len() - log.len())
    });
    if in_page.is_none() && foreign::is_web_page(text) {
        return Err(foreign::no_game(text));
    }
    let documents = json::documents(text, in_page.unwrap_or(0));
    let (mut games, mut in_events) = (Vec::<Written>::new(), false);
    for document in documents.take(in_page.map_or(usize::MAX, |_| 1)) {
        let mut moves = moves_in(text, document?).peekable();
        let Some(first) = moves.next() else { continue };
        let is_event = moves.peek().is_none();
        let earlier = games.pop_if(|_| is_event && in_events);
        let fresh = || Written { form: Some(Notation::Bga), ..Written::at(first.span.start) };
        let mut game = earlier.unwrap_or_else(fresh);
        [first].into_iter().chain(moves).for_each(|word| game.push(word));
        games.push(game);
        in_events = is_event;
        if games.len() > MAX_GAMES {
            break;
        }
    }
    if games.is_empty() && in_page.is_some() {
        return Err(foreign::no_game(text));
    } else if games.is_empty() {
        let cause = format!("this JSON has no moves under the key {KEY}");
        return Err(Diagnostic::error(None, cause)
            .fix("give a Board Game Arena log, or a list of moves as plain text"));
    }
    games.iter_mut().for_each(|game| find_players(text, game));
    Ok(games)
}

/// Searching the text of valid JSON, rather than its tree, keeps the moves' order and places.
fn moves_in(text: &str, document: Span) -> impl Iterator<Item = Word<'_>> {
    text[document.clone()].match_indices(KEY).filter_map(move |(at, _)| {
        let after_key = &text[document.start + at + KEY.len()..];
        let value = after_key.trim_start().strip_prefix(':')?.trim_start().strip_prefix('"')?;
        let (start, length) = (text.len() - value.len(), value.find('"')?);
        Some(Word { text: value[..length].into(), span: start..start + length })
    })
}

/// Names the players, or refuses a game of four.
fn find_players(text: &str, game: &mut Written) {
    let opening = &game.moves[..game.moves.len().min(4)];
    let names: Vec<Option<String>> = opening.iter().map(|word| player(text, word)).collect();
    // In the first round, only a pawn that starts at a side can stand on a middle row.
    let is_from_a_side = |word: &Word| {
        let square = word.text.parse::<Square>();
        square.is_ok_and(|it| it.row().abs_diff(4) <= 1 && it.column().abs_diff(4) >= 3)
    };
    let is_third = |ply: usize| {
        ply >= 2
            && names[ply].is_some()
            && names[..2].iter().all(|it| it.is_some() && *it != names[ply])
    };
    if let Some(ply) =
        (0..opening.len()).find(|&ply| is_from_a_side(&opening[ply]) || is_third(ply))
    {
        let cause = "this is a game of four, and qtempo is for two players";
        game.header.fault = Some(Diagnostic::error(opening[ply].span.clone(), cause));
    }
    for (side, name) in Side::BOTH.into_iter().zip(names) {
        name.inspect(|name| game.header.tags.set_player(side, name));
    }
}

/// The name that stands in one object with a move.
fn player(text: &str, word: &Word) -> Option<String> {
    /// Braces that may lie between the start of that object and the move.
    const TRIES: usize = 4;
    #[derive(Deserialize)]
    struct Event {
        player_name: String,
        quoridorstrats_notation: String,
    }
    text[..word.span.start].rmatch_indices('{').take(TRIES).find_map(|(at, _)| {
        let event: Event =
            serde_json::Deserializer::from_str(&text[at..]).into_iter().next()?.ok()?;
        (event.quoridorstrats_notation == word.text).then_some(event.player_name)
    })
}
