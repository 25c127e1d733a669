//! A list with one row chosen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::tui::frame::{Input, Key, Keys};
use crate::tui::theme::Theme;

/// Rows to move by: positive is down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ListAction(isize);

impl ListAction {
    pub const LAST: ListAction = ListAction(isize::MAX);
}

/// The chosen row. The rows themselves stay with the screen, which passes their number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Selection(pub usize);

impl Selection {
    pub fn keys() -> Keys<ListAction> {
        let far =
            [(Key::PgUp, -10), (Key::PgDn, 10), (Key::Home, isize::MIN), (Key::End, isize::MAX)];
        Keys::new()
            .wheel(ListAction(-1), ListAction(1))
            .group(
                [(Key::Up, ListAction(-1)), (Key::Down, ListAction(1))],
                "choose",
                "choose a row",
            )
            .also([('k', ListAction(-1)), ('j', ListAction(1))])
            .also(far.map(|(key, rows)| (key, ListAction(rows))))
    }

    pub fn act(&mut self, ListAction(rows): ListAction, len: usize) {
        self.0 = self.0.saturating_add_signed(rows).min(len.saturating_sub(1));
    }

    /// Follows a click on a list drawn in `area`. `None` unless a row was clicked.
    pub fn click(&mut self, input: &Input, area: Rect, len: usize) -> Option<usize> {
        let Input::Click(point) = *input else { return None };
        let row = self.first_shown(area, len) + usize::from(point.y.checked_sub(area.y)?);
        (area.contains(point) && row < len).then_some(row).inspect(|&row| self.0 = row)
    }

    fn first_shown(self, area: Rect, len: usize) -> usize {
        let height = usize::from(area.height);
        self.0.saturating_sub(height / 2).min(len.saturating_sub(height))
    }

    /// Draws the rows that are in sight, after a margin of two columns.
    pub fn draw(
        self,
        len: usize,
        row: impl Fn(usize) -> Line<'static>,
        area: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        for (index, place) in (self.first_shown(area, len)..len).zip(area.rows()) {
            let margin = match index {
                _ if index == self.0 => "› ",
                1.. if place.y == area.y => "↑ ",
                _ if place.bottom() == area.bottom() && index + 1 < len => "↓ ",
                _ => "  ",
            };
            let mut line = row(index);
            line.spans.insert(0, margin.into());
            line.render(place, buf);
            if index == self.0 {
                buf.set_style(place, theme.selected());
            }
        }
    }
}
