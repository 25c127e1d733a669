//! What is said of a puzzle in the mistake book.

use ratatui::style::Style;
use ratatui::text::Line;

use super::paragraphs;
use crate::text::one_line;
use crate::training::Missed;
use crate::tui::frame::Context;
use crate::tui::theme::Theme;

/// The first result, with the answer that was given and its slip.
pub(crate) fn answer(missed: &Missed, theme: &Theme) -> Vec<Line<'static>> {
    let Some(attempt) = missed.attempt() else {
        let origin = missed.title.as_ref().map(|title| format!("{}.", one_line(title)));
        return paragraphs(
            origin.as_deref().unwrap_or("This is from one of your games."),
            Style::new(),
        );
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
