//! A position as people bring it: a position string, a QF code or a list of moves, as it was
//! copied from a chat.

use super::{Recorded, qf, read_games};
use crate::game::{Position, Setup};

/// Why there is none, if there is none.
pub(crate) fn read_position(text: &str) -> Result<Position, String> {
    read_setup(text)?.check().map_err(|faults| faults[0].to_string())
}

/// The same where a position may be illegal, to be mended.
pub(crate) fn read_setup(text: &str) -> Result<Setup, String> {
    let bare = unwrapped(text);
    let as_string = text.parse::<Setup>().or_else(|_| bare.parse());
    let as_string = as_string.map_err(|fault| fault.to_string());
    if as_string.is_ok() {
        return as_string;
    }
    let last = |Recorded { sheet, fault, .. }: Recorded| match fault {
        Some(fault) => Err(fault.cause),
        None => Ok(sheet.game.position().setup()),
    };
    if let Some(code) = qf::game(bare, 0..0) {
        return last(code.read(None));
    }
    let is_string = bare.contains('/')
        && !text.contains("://")
        && !text.contains(['[', '{'])
        && !text.contains("1/2");
    match read_games(text, None) {
        _ if is_string => as_string,
        Ok(games) if games.len() > 1 => {
            Err(format!("this is {} games, and not one position", games.len()))
        }
        Ok(mut games) => last(games.remove(0)),
        Err(fault) if fault.span.is_some() => Err(fault.cause),
        Err(_) => {
            as_string.map_err(|cause| format!("{cause}. A QF code or a list of moves will do too"))
        }
    }
}

/// The text without a label before it, the quotes around it, and a full stop.
pub(super) fn unwrapped(text: &str) -> &str {
    let is_quote = |c| matches!(c, '`' | '"' | '\'' | '“' | '”' | '‘' | '’' | '«' | '»' | '*');
    let in_code = text.split('`').skip(1).step_by(2).find(|part| !part.trim().is_empty());
    let text = in_code.unwrap_or(text);
    let after_label = text.rsplit_once(':').map_or(text, |(_, rest)| rest);
    after_label.trim_matches(|c: char| c.is_whitespace() || is_quote(c) || ".,!?>()".contains(c))
}
