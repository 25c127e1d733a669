//! What is said of a puzzle in the mistake book.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{paragraphs, shortened};
use crate::text::one_line;
use crate::training::{Answer, Attempt, Mark, Missed};
use crate::tui::frame::Context;
use crate::tui::theme::Theme;

/// A row of the list, after a margin of two: what went wrong, and under it when and where.
pub(crate) fn row(missed: &Missed, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let sign = match missed.attempt() {
        _ if missed.fixed => Span::styled("✓ ", theme.good()),
        Some(_) => Span::styled("✗ ", theme.bad()),
        None => Span::styled("· ", theme.muted()),
    };
    let room = usize::from(width.saturating_sub(4));
    let what =
        missed.attempt().map_or("An error in a game".to_owned(), |it| what_went_wrong(it, room));
    let place = match (&missed.title, missed.source()) {
        (Some(game), _) => game,
        (None, "generated") => "training",
        (None, source) => source,
    };
    let day = missed.day().date().strftime("%-d %b");
    let place = shortened(&format!("{day} · {place}"), room);
    vec![Line::from(vec![sign, what.into()]), Line::styled(format!("  {place}"), theme.muted())]
}

/// The slip or else the kind of miss, after the puzzle's motif if there is room for both.
fn what_went_wrong(attempt: &Attempt, room: usize) -> String {
    let doubt = if attempt.slip().is_some() { "" } else { "?" };
    let what = match (attempt.likeliest_slip(), &attempt.answer, attempt.mark) {
        (Some(slip), ..) => format!("{}{doubt}", slip.name()),
        (_, _, Mark::Right) => "took a hint".to_owned(),
        (_, None, _) => "gave up".to_owned(),
        (_, Some(Answer::Verdict(_)), Mark::Half) => "wrong margin".to_owned(),
        (_, Some(Answer::Verdict(_) | Answer::Winner(_)), _) => "wrong winner".to_owned(),
        (_, Some(Answer::Steps(_)), _) => "wrong distance".to_owned(),
        (_, Some(Answer::Wall { .. }), _) => "wall misjudged".to_owned(),
        (_, Some(Answer::Move(mv)), _) => format!("played {mv}"),
        (_, Some(Answer::Play { moves, .. }), _) => {
            moves.last().map_or("gave up".to_owned(), |mv| format!("played {mv}"))
        }
    };
    let in_full = attempt.motifs.last().map(|motif| format!("{}: {what}", motif.name()));
    in_full.filter(|text| text.len() <= room).unwrap_or(what)
}

/// The first result, with the answer that was given and its slip.
pub(crate) fn answer(missed: &Missed, theme: &Theme) -> Vec<Line<'static>> {
    let Some(attempt) = missed.attempt() else {
        let origin = missed.title.as_deref().unwrap_or("This is from one of your games");
        return paragraphs(&format!("{}.", one_line(origin)), Style::new());
    };
    let truth = attempt.truth().map(|truth| format!(": {truth}")).unwrap_or_default();
    let headline = Line::styled(format!("{}{truth}", attempt.result()), theme.bad());
    [vec![headline], paragraphs(&attempt.comment(), Style::new())].concat()
}

/// What has become of the mistake since.
pub(crate) fn standing(missed: &Missed, cx: &Context) -> Vec<Line<'static>> {
    let today = cx.now.day();
    let due = format!("review {}", missed.due(today).seen_from(today));
    let state = match missed.misses {
        _ if missed.fixed => Line::styled(format!("Fixed · {due}"), cx.theme.good()),
        0 => format!("Not tried yet · {due}").into(),
        1 => format!("Missed once · {due}").into(),
        misses => format!("Missed {misses} times · {due}").into(),
    };
    let motifs = missed.attempt().into_iter().flat_map(|attempt| &attempt.motifs);
    let game = missed.title.as_deref().filter(|_| missed.attempt().is_some());
    let origin: Vec<&str> =
        motifs.map(|motif| motif.name()).chain([game.unwrap_or(missed.source())]).collect();
    vec![state, Line::styled(one_line(&origin.join(" · ")), cx.theme.muted())]
}
