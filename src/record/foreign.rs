//! Forms that we know by sight and do not read.

use crate::source::{Diagnostic, Span};

const FORMS: &str = "qtempo reads a list of moves such as 1. e2 e8 2. e3h g6v, JSON or a link \
                     that holds one, a Board Game Arena log or page, and QF codes";
const QTP_COMMANDS: [&str; 4] = ["playmove", "playwall", "boardsize", "clear_board"];

/// Fails if the whole text is in such a form.
pub(super) fn refuse(text: &str) -> Result<(), Diagnostic> {
    let mut commands = text.lines().filter_map(|line| line.split_whitespace().next());
    let is_sgf =
        text.trim_start().strip_prefix('(').is_some_and(|it| it.trim_start().starts_with(';'));
    let form = if is_sgf {
        "an SGF record"
    } else if commands.any(|command| QTP_COMMANDS.contains(&command)) {
        "a list of QTP commands"
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(None, format!("this is {form}, which is not read")).fix(FORMS))
}

pub(super) fn start_tag(name: &str, span: Span) -> Diagnostic {
    let fix = format!("give the start as [Position \"d4 / a2 / e3 e7 / 0 0 / 1\"]. {FORMS}");
    Diagnostic::error(span, format!("the game starts from a {name} tag, whose form is not read"))
        .fix(fix)
}

pub(super) fn is_web_page(text: &str) -> bool {
    let start = text.trim_start().as_bytes();
    let opens_with = |tag: &str| {
        start.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag.as_bytes()))
    };
    ["<!", "<html", "<head", "<meta", "<body", "<script", "<div"].into_iter().any(opens_with)
}

pub(super) fn no_game(text: &str) -> Diagnostic {
    match is_web_page(text) {
        true => Diagnostic::error(None, "this web page holds no game's log").fix(
            "on Board Game Arena, open the game's replay, and save that page once it has loaded",
        ),
        false => Diagnostic::error(None, "there is no game here").fix(FORMS),
    }
}
