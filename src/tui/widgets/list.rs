//! A list with one row chosen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Text;
use ratatui::widgets::Widget;

use crate::tui::frame::{Key, Keys};
use crate::tui::theme::Theme;

/// The chosen row. The rows themselves stay with the screen, which passes their number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Selection(pub usize);

impl Selection {
    /// Follows the keys and the mouse, on a list drawn in `area`. Returns whether a row was clicked.
    pub fn keys(&mut self, keys: &mut Keys, len: usize, area: Rect) -> bool {
        self.keys_of_tall_rows(keys, len, area, 1)
    }

    /// The same, where a row is so many lines tall.
    pub fn keys_of_tall_rows(
        &mut self,
        keys: &mut Keys,
        len: usize,
        area: Rect,
        lines: u16,
    ) -> bool {
        let rows = keys
            .group([(Key::Up, -1), (Key::Down, 1)], "choose", "choose a row")
            .or(keys.also([('k', -1), ('j', 1)]))
            .or(keys.also([(Key::PgUp, -10), (Key::PgDn, 10)]))
            .or(keys.also([(Key::Home, isize::MIN), (Key::End, isize::MAX)]))
            .or(keys.wheel(1));
        if let Some(rows) = rows {
            self.0 = self.0.saturating_add_signed(rows).min(len.saturating_sub(1));
        }
        let Some(point) = keys.click().filter(|&point| area.contains(point)) else { return false };
        let (shown, below) = (area.height / lines, (point.y - area.y) / lines);
        let row = self.first_shown(shown, len) + usize::from(below);
        (below < shown && row < len).then(|| self.0 = row).is_some()
    }

    /// Gives the step through the values of the chosen row.
    pub fn change_keys(keys: &mut Keys) -> Option<isize> {
        keys.group([(Key::Left, -1), (Key::Right, 1)], "change", "change the chosen row")
            .or(keys.also([(' ', 1)]))
    }

    /// The row at the top, when the chosen one is as near the middle as it can be.
    fn first_shown(self, shown: u16, len: usize) -> usize {
        let height = usize::from(shown);
        self.0.saturating_sub(height / 2).min(len.saturating_sub(height))
    }

    /// Draws the rows that are in sight, after a margin of two columns. All are of one height.
    pub fn draw<Row: Into<Text<'static>>>(
        self,
        len: usize,
        row: impl Fn(usize) -> Row,
        area: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        let lines = if len == 0 { 1 } else { row(0).into().height().max(1) };
        let shown = area.height / lines as u16;
        let (first, mut places) = (self.first_shown(shown, len), area.rows());
        let end = len.min(first + usize::from(shown));
        for index in first..end {
            let mut margin = match index {
                _ if index == self.0 => "› ",
                1.. if index == first => "↑ ",
                _ if index + 1 == end && end < len => "↓ ",
                _ => "  ",
            };
            for (mut line, place) in row(index).into().into_iter().zip(&mut places) {
                line.spans.insert(0, std::mem::replace(&mut margin, "  ").into());
                line.render(place, buf);
                if index == self.0 {
                    buf.set_style(place, theme.selected());
                }
            }
        }
    }
}

/// The place of a list of so many `lines`, or of the `most` that it may take, and under it the place
/// for what is said of the chosen row.
pub(crate) fn list_and_details(area: Rect, lines: usize, most: u16) -> [Rect; 2] {
    let list = Constraint::Length(lines.min(most.into()) as u16);
    Layout::vertical([list, Constraint::Fill(1)]).spacing(1).areas(area)
}

/// The place that is `step` on from `place`, where the last of `len` leads back to the first.
pub(crate) fn cycled(place: usize, step: isize, len: usize) -> usize {
    (place + len).saturating_add_signed(step) % len
}
