//! The keys for setting up, listed at the foot of the panel, where they can also be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Point, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::tui::theme::Theme;

/// One key, or a pair for less and more, with what it is for.
const BUTTONS: [(&str, &str); 8] = [
    ("O", "other pawn"),
    (".", "mover"),
    ("[ ]", "White's walls"),
    ("< >", "width"),
    ("{ }", "Black's walls"),
    ("( )", "height"),
    ("/", "type a string"),
    ("*", "clear"),
];
const COLUMN_WIDTH: u16 = 19;
/// The second column's labels are short.
const TWO_COLUMNS: u16 = COLUMN_WIDTH + 10;
/// The rows that the rest of the panel needs more than it needs buttons.
const LEAST_TEXT: u16 = 8;

pub(super) struct Buttons {
    area: Rect,
    columns: u16,
}

impl Buttons {
    /// The buttons and the panel that is left above them, if both fit.
    pub fn under(panel: Rect) -> Option<(Buttons, Rect)> {
        let columns = if panel.width >= TWO_COLUMNS { 2 } else { 1 };
        let height = BUTTONS.len() as u16 / columns;
        let left = panel.height.checked_sub(height + 1).filter(|&rows| rows >= LEAST_TEXT)?;
        let area = Rect { y: panel.y + left, height, ..panel };
        Some((Buttons { area, columns }, Rect { height: left, ..panel }))
    }

    fn places(&self) -> impl Iterator<Item = (Rect, (&'static str, &'static str))> {
        (0..).zip(BUTTONS).map(|(index, button)| {
            let x = self.area.x + index % self.columns * COLUMN_WIDTH;
            let place = Rect::new(x, self.area.y + index / self.columns, COLUMN_WIDTH, 1);
            (place.intersection(self.area), button)
        })
    }

    /// The key that a click stands for. Of a pair, the key itself must be hit.
    pub fn key_at(&self, point: Point) -> Option<char> {
        let (place, (keys, _)) = self.places().find(|(place, _)| place.contains(point))?;
        let offset = if keys.len() == 1 { 0 } else { point.x - place.x };
        keys.chars().nth(offset.into()).filter(|&key| key != ' ')
    }

    pub fn draw(&self, buf: &mut Buffer, theme: &Theme) {
        for (place, (keys, label)) in self.places() {
            let keys = Span::styled(format!("{keys:4}"), theme.accent());
            Line::from(vec![keys, Span::styled(label, theme.muted())]).render(place, buf);
        }
    }
}
