//! Putting the games of a paste, or of a file, on the shelf.

use std::path::Path;

use crate::game::Side;
use crate::record::{Dialect, MAX_BYTES, Recorded, Scoresheet, read_games};
use crate::source::{self, Source};
use crate::store::{Shelved, file};
use crate::text::counted;
use crate::tui::frame::Context;

/// Each is synced to the disk while the player waits.
const MOST_AT_ONCE: usize = 200;
/// What messages call a text that is no file.
const PASTED: &str = "the record";

/// The games that were given, as they are now kept. The player is told of any that are faulty.
pub(super) fn add(
    typed: &str,
    dialect: Dialect,
    kept: &[Shelved],
    cx: &mut Context,
) -> Result<Vec<Shelved>, String> {
    let source = source_of(typed)?;
    let described = |fault: source::Diagnostic| {
        let fix = fault.fix.as_ref().map(|fix| format!("\nHelp: {fix}.")).unwrap_or_default();
        format!("{}.{fix}", source.summary(&fault))
    };
    let games = read_games(source.text(), dialect).map_err(described)?;
    if games.len() > MOST_AT_ONCE {
        let count = games.len();
        return Err(format!(
            "That is {count} games, and {MOST_AT_ONCE} can be added at once. qtempo import takes any number."
        ));
    }
    let faults: Vec<_> =
        (1..).zip(&games).filter_map(|(number, game)| game.numbered_fault(number)).collect();
    match faults.first().cloned().map(described) {
        Some(first) if faults.len() == games.len() => return Err(first),
        Some(first) => {
            cx.notify(format!("Left out {}. {first}", counted(faults.len(), "faulty game")))
        }
        None => {}
    }
    if let Some(other) = games.iter().find_map(Recorded::other_reading) {
        cx.notify(format!(
            "{other} If the walls are a row off, add the game again, and choose that with Tab."
        ));
    }
    if let Some(warning) = games.iter().flat_map(|game| &game.warnings).next() {
        cx.notify(described(warning.clone()));
    }
    let (mut known, mut added) = (kept.to_vec(), Vec::new());
    for Recorded { mut sheet, .. } in games.into_iter().filter(|game| game.fault.is_none()) {
        if !known.iter().any(|it| it.sheet.covers(&sheet)) {
            fill_in(&mut sheet, &source, kept, cx);
        }
        let mut game = Shelved::new(sheet);
        cx.shelf.add(&mut game, &known).inspect(|it| cx.notify(it));
        known.push(game.clone());
        added.push(game);
    }
    Ok(added)
}

/// Adds what the record does not say: the player's side, a name and a date.
fn fill_in(sheet: &mut Scoresheet, source: &Source, kept: &[Shelved], cx: &Context) {
    let players = sheet.tags.players();
    let is_yours = |side: &Side| players[*side].as_ref().is_some_and(|it| is_own_name(it, kept));
    let by_name = Side::BOTH.into_iter().find(is_yours).filter(|side| !is_yours(&side.other()));
    if let Some(side) = by_name.filter(|_| sheet.tags.get("You").is_none()) {
        sheet.tags.set("You", side);
    }
    if source.name() != PASTED {
        sheet.note_file(Path::new(source.name()));
    }
    if sheet.tags.get("Date").is_none() {
        sheet.tags.set("Date", cx.now.day());
    }
}

/// The file that is named, if there is one or the text can be nothing else. Otherwise the text.
fn source_of(typed: &str) -> Result<Source, String> {
    // A file manager puts quotes around a path that is dropped on the terminal.
    let path = file::typed_path(typed.trim().trim_matches(['"', '\'']));
    let has_extension = path
        .extension()
        .is_some_and(|it| it.to_string_lossy().chars().all(char::is_alphabetic) && it.len() > 1);
    let is_name = has_extension && !typed.trim().contains([' ', '\n', '\r', ',', ':']);
    if !is_name && !path.exists() {
        return Ok(Source::new(PASTED, typed));
    }
    let bytes = source::read_bytes(&path, MAX_BYTES).map_err(|fault| fault.summary().to_owned())?;
    Ok(source::decode_lossy(&path.display().to_string(), &bytes))
}

/// Whether the player has said of an earlier game that they played under this name.
fn is_own_name(name: &str, kept: &[Shelved]) -> bool {
    kept.iter().any(|game| {
        game.sheet.tags.you().is_some() && game.sheet.side_of(name) == game.sheet.tags.you()
    })
}
