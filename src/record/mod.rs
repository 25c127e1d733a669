//! Game records: the forms in which sites and people write down a game.

mod bga;
mod dialect;
mod foreign;
mod games;
mod header;
mod joining;
mod json;
mod lines;
mod link;
mod notes;
mod numbering;
mod open;
mod place;
mod position;
mod qf;
mod scoresheet;
mod tags;
mod tokens;
mod tree;
mod written;

#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;

pub(crate) use dialect::{Dialect, Notation};
pub(crate) use place::Place;
pub(crate) use position::{read_game, read_position, read_setup};
pub(crate) use scoresheet::Scoresheet;
pub(crate) use tags::Tags;
pub(crate) use tree::Tree;

use crate::game::Side;
use crate::source::{Diagnostic, Severity};
use tokens::Word;
use written::Written;

/// The largest file of games.
pub(crate) const MAX_BYTES: u64 = 16 << 20;
/// The warning for hands that the user gives in vain.
const HAS_HANDS: &str = "--hands is not used, since the position says what is in hand";
/// The most games of one file.
const MAX_GAMES: usize = 100_000;
/// The most moves of one game. No rule ends a game, but a real one is far shorter.
const MAX_MOVES: usize = 10_000;

/// One game of a file.
#[derive(Clone, Debug)]
pub(crate) struct Recorded {
    /// Where its record begins.
    pub start: usize,
    pub notation: Notation,
    /// Its moves are legal: all of the game, or those before its fault.
    pub sheet: Scoresheet,
    pub fault: Option<Diagnostic>,
    /// Where the text could have been meant another way.
    pub warnings: Vec<Diagnostic>,
    /// Neither the record nor the user has said what the hands were at the start.
    pub has_assumed_hands: bool,
    /// Another form in which it is legal: for a faulty game, or where that gives other walls.
    pub legal_as: Option<Notation>,
}

impl Recorded {
    /// Its fault, with the game's number in its file and the form that it was read in.
    pub fn numbered_fault(&self, number: usize) -> Option<Diagnostic> {
        let mut fault = self.fault.clone()?;
        // A form is named only if a move was read in it.
        let has_moves = !self.sheet.game().moves().is_empty();
        let form = if has_moves { format!(", read as {}", self.notation) } else { String::new() };
        fault.cause = format!("game {number}{form}: {}", fault.cause);
        if let Some(other) = self.legal_as {
            fault.cause += &format!("; the game is legal in {other}");
        }
        Some(fault)
    }

    /// What to tell the player of a sound game that could be meant another way.
    pub fn other_reading(&self) -> Option<String> {
        let other = self.legal_as.filter(|_| self.fault.is_none())?;
        Some(format!("The moves are also legal in {other}, which playquoridor.online writes."))
    }
}

impl Scoresheet {
    /// Reads a text that holds one game, as [`Scoresheet::to_text`] writes it.
    pub fn read(text: &str) -> Result<Scoresheet, Diagnostic> {
        if json::is_json(&json::unwrapped(text)) {
            return Err(Diagnostic::error(
                None,
                "this is JSON: move it elsewhere, and add it from there",
            ));
        }
        // It is one game however its lines are broken, but only a file of games may have prose.
        let whole = open::whole(text).read(Dialect::default());
        let with_prose =
            || <[Recorded; 1]>::try_from(read_games(text, Dialect::default()).ok()?).ok();
        let recorded = whole.fault.as_ref().and_then(|_| with_prose()).map_or(whole, |[game]| game);
        recorded.fault.map_or(Ok(recorded.sheet), Err)
    }
}

/// Every game of a file, each with its own fault if it has one.
///
/// # Errors
/// If the file as a whole cannot be read as games.
pub(crate) fn read_games(text: &str, given: Dialect) -> Result<Vec<Recorded>, Diagnostic> {
    let mut games = games_or_positions(text, given)?;
    for game in &mut games {
        if game.notation == Notation::Qf && game.sheet.game().moves().is_empty() {
            let cause = "this QF code holds only a position, and no moves";
            let fault = Diagnostic::error(game.start..game.start + 1, cause);
            game.fault = Some(fault.fix("give it to qtempo solve, or to qtempo analyse"));
        }
    }
    Ok(games)
}

fn games_or_positions(text: &str, given: Dialect) -> Result<Vec<Recorded>, Diagnostic> {
    foreign::refuse(text)?;
    let bare = json::unwrapped(text);
    let written = if given.notation == Some(Notation::Bga) || bga::is_log(text) {
        bga::split(text)?
    } else if foreign::is_web_page(text) {
        return Err(foreign::no_game(text));
    } else if json::is_json(&bare) {
        json::split(&bare)?
    } else {
        games::split(text, given)
    };
    if written.len() > MAX_GAMES {
        let cause = format!("the file has more than {MAX_GAMES} games");
        return Err(Diagnostic::error(None, cause).fix("split it into smaller files"));
    }
    let games: Vec<Recorded> = written.into_iter().map(|game| game.read(given)).collect();
    // Where nothing can be read, a message for each line would bury the one cause.
    let is_unread = |game: &Recorded| {
        game.fault.is_some() && game.sheet.game().moves().is_empty() && game.legal_as.is_none()
    };
    match &games[..] {
        [] => Err(link::without_moves(text).unwrap_or_else(|| foreign::no_game(text))),
        [Recorded { fault: Some(fault), .. }, _, ..] if games.iter().all(is_unread) => {
            Err(Diagnostic {
                cause: format!("no game can be read: {}", fault.cause),
                ..fault.clone()
            })
        }
        _ => Ok(games),
    }
}

/// All of the text as one game from the standard start, however it is broken into lines. What
/// only casts doubt on the moves, such as their numbers, is a warning.
pub(crate) fn read_moves(text: &str) -> Recorded {
    let mut game = open::whole(text);
    let ignored = std::mem::take(&mut game.header).start_tag.map(|span| {
        Diagnostic::error(span, "this tag is ignored: the moves start from the standard position")
    });
    let misnumbered = game.numbering.take_gap(Side::White).map(|(_, fault)| fault);
    let doubt = ignored.or(misnumbered).map(|it| Diagnostic { severity: Severity::Warning, ..it });
    let mut recorded = game.read(Dialect::default());
    recorded.warnings.extend(doubt);
    recorded
}
