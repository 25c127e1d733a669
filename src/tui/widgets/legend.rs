//! The named slots of a board: lettered on it, and listed beside it.

use ratatui::text::{Line, Span};

use super::board::{Board, Tone};
use super::paragraphs;
use crate::analysis::scene::{Legend, NamedSlot};
use crate::game::Side;
use crate::tui::theme::Theme;

/// Tints each slot, and letters it on a square that has nothing else to show.
pub(crate) fn letter(legend: &Legend, board: &mut Board) {
    for NamedSlot { name, slot, holder, .. } in &legend.slots {
        let (sign, tone) = match holder {
            None => ('?', Tone::Notice),
            Some(Side::White) => ('✓', Tone::Side(Side::White)),
            Some(Side::Black) => ('✗', Tone::Warning),
        };
        let square = slot.squares().into_iter().find(|&square| board.is_bare(square));
        board.tints.splice(..0, slot.squares().map(|square| (square, tone)));
        if let Some(square) = square {
            board.label(square, String::from_iter(name.chars().chain([sign]).take(3)), tone);
        }
    }
}

/// The heading, and each slot's state: with its choices if `in_full`, and else all in one line.
pub(crate) fn lines(legend: &Legend, in_full: bool, theme: &Theme) -> Vec<Line<'static>> {
    let slots = legend.slots.iter().map(|NamedSlot { name, holder, state, choices, .. }| {
        let style =
            holder.map_or(theme.accent(), |side| [theme.good(), theme.bad()][side as usize]);
        let choices =
            Span::styled(if in_full { choices.clone() } else { String::new() }, theme.muted());
        Line::from(vec![Span::styled(format!("{name}\u{a0}{state}  "), style), choices])
    });
    let slots = match in_full || legend.slots.is_empty() {
        true => slots.collect(),
        false => vec![slots.flat_map(|it| it.spans).collect()],
    };
    [paragraphs(&legend.heading, theme.strong()), slots].concat()
}
