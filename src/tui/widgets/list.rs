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
        self.click_tall(input, area, len, 1)
    }

    fn first_shown(self, shown: u16, len: usize) -> usize {
        let height = usize::from(shown);
        self.0.saturating_sub(height / 2).min(len.saturating_sub(height))
    }

    /// [`Selection::click`], where a row is so many lines tall.
    pub fn click_tall(
        &mut self,
        input: &Input,
        area: Rect,
        len: usize,
        lines: u16,
    ) -> Option<usize> {
        let Input::Click(point) = *input else { return None };
        let (shown, below) = (area.height / lines, point.y.checked_sub(area.y)? / lines);
        let row = self.first_shown(shown, len) + usize::from(below);
        (area.contains(point) && below < shown && row < len)
            .then_some(row)
            .inspect(|&row| self.0 = row)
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
        self.draw_tall(len, |index| [row(index)], area, buf, theme);
    }

    /// The same for rows of several lines.
    pub fn draw_tall<const LINES: usize>(
        self,
        len: usize,
        row: impl Fn(usize) -> [Line<'static>; LINES],
        area: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        let shown = area.height / LINES as u16;
        let (first, mut places) = (self.first_shown(shown, len), area.rows());
        let end = len.min(first + usize::from(shown));
        for index in first..end {
            let mut margin = match index {
                _ if index == self.0 => "› ",
                1.. if index == first => "↑ ",
                _ if index + 1 == end && end < len => "↓ ",
                _ => "  ",
            };
            for (mut line, place) in row(index).into_iter().zip(&mut places) {
                line.spans.insert(0, std::mem::replace(&mut margin, "  ").into());
                line.render(place, buf);
                if index == self.0 {
                    buf.set_style(place, theme.selected());
                }
            }
        }
    }
}
