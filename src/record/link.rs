//! Links to a site's board, which hold the moves in their query or a QF code at their end.

use super::tokens::{Kind, Tokens};
use super::{Word, Written, open, qf};
use crate::source::Diagnostic;

pub(super) fn game(link: &Word) -> Option<Written<'static>> {
    let mut parts = link.text.split(['?', '#']).skip(1);
    let mut pairs = parts.clone().flat_map(|part| form_urlencoded::parse(part.as_bytes()));
    let Some((_, moves)) = pairs.find(|(key, moves)| key == "moves" && !moves.is_empty()) else {
        return parts.find_map(|part| {
            qf::game(part.rsplit('=').find(|it| !it.is_empty())?, link.span.clone())
        });
    };
    let mut game = Written::at(link.span.start);
    game.append(open::whole(&moves), |_| link.span.clone());
    Some(game)
}

/// The fault of a text that has a link and no game.
pub(super) fn without_moves(text: &str) -> Option<Diagnostic> {
    let link = Tokens::new(text).find(|token| token.kind == Kind::Link)?.word;
    let fix = match link.text.contains("barricade.gg") {
        true => {
            "a barricade.gg link only names the game: copy its moves from the page, or save \
                 its JSON record, which has them under historyCsv"
        }
        false => "open it, and copy the moves from the page",
    };
    let cause = "this link holds no moves, and qtempo fetches nothing";
    Some(Diagnostic::error(link.span, cause).fix(fix))
}
