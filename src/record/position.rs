//! A position as people bring it: a position string, a QF code or a list of moves, as it was
//! copied from a chat.

use itertools::Itertools;

use super::{Dialect, HAS_HANDS, Notation, Recorded, Scoresheet, games_or_positions, qf};
use crate::game::{Position, Setup};

const QUOTES: [char; 10] = ['`', '"', '\'', '“', '”', '‘', '’', '«', '»', '*'];

/// The position with the warnings of its record, or why there is none.
pub(crate) fn read_position(text: &str, given: Dialect) -> Result<(Position, Vec<String>), String> {
    let (setup, warnings) = read_setup(text, given)?;
    let fits = |other: &Notation| other.setup(setup.clone()).is_ok_and(|it| it.check().is_ok());
    let position = setup.check().map_err(|faults| {
        match Some(Notation::UpperLeft).filter(|it| given.notation.is_none() && fits(it)) {
            Some(other) => format!("{}; the position is legal in {other}", faults[0]),
            None => faults[0].to_string(),
        }
    })?;
    Ok((position, warnings))
}

/// The game, where the text is the sound record of one, with moves.
pub(crate) fn read_game(text: &str, given: Dialect) -> Option<Scoresheet> {
    let [game] = <[Recorded; 1]>::try_from(games_or_positions(text, given).ok()?).ok()?;
    Some(game.sheet).filter(|sheet| game.fault.is_none() && !sheet.game().moves().is_empty())
}

/// A position that may be illegal, to be mended.
pub(crate) fn read_setup(text: &str, given: Dialect) -> Result<(Setup, Vec<String>), String> {
    let bare = unwrapped(text);
    let quoted = || text.split(QUOTES).filter_map(|it| it.parse().ok()).exactly_one().ok();
    let as_string = text.parse::<Setup>().or_else(|_| bare.parse());
    let is_record = text.contains("://") || text.contains(['[', '{']);
    let cause = match as_string.or_else(|fault| quoted().filter(|_| !is_record).ok_or(fault)) {
        Ok(setup) => {
            let in_vain = Vec::from_iter(given.hands.map(|_| HAS_HANDS.to_owned()));
            return Ok((given.notation.unwrap_or(Notation::Modern).setup(setup)?, in_vain));
        }
        Err(fault) => fault.to_string(),
    };
    let last = |Recorded { sheet, fault, warnings, .. }: Recorded| match fault {
        Some(fault) => Err(fault.cause),
        None => {
            Ok((sheet.game().position().setup(), warnings.into_iter().map(|it| it.cause).collect()))
        }
    };
    if let Some(code) = qf::game(bare, 0..0) {
        return last(code.read(given));
    }
    let is_string = bare.contains('/') && !text.contains("1/2");
    match games_or_positions(text, given) {
        Ok(mut games) if games.len() == 1 && games[0].notation == Notation::Qf => {
            last(games.remove(0))
        }
        _ if is_string && !is_record => Err(cause),
        Ok(games) if games.len() > 1 => {
            Err(format!("this is {} games, and not one position", games.len()))
        }
        Ok(mut games) => last(games.remove(0)),
        Err(fault) if fault.span.is_some() => Err(fault.cause),
        Err(_) => Err(format!("{cause}. A QF code or a list of moves will do too")),
    }
}

/// The text without a label before it, the quotes around it, a full stop, and a comment after it.
fn unwrapped(text: &str) -> &str {
    let in_code = text.split('`').skip(1).step_by(2).find(|part| !part.trim().is_empty());
    let text = in_code.unwrap_or(text);
    let text =
        text.split_once(" #").filter(|it| !it.1.trim_end().contains('\n')).map_or(text, |it| it.0);
    let after_label = text.rsplit_once(':').map_or(text, |(_, rest)| rest);
    after_label
        .trim_matches(|c: char| c.is_whitespace() || QUOTES.contains(&c) || ".,!?>()".contains(c))
}
