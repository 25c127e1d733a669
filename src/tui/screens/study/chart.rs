//! A game as White's chance over time. The row under it tells estimates from proofs.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Point, Rect};
use ratatui::text::Span;

use crate::analysis::judged_game::{Grade, JudgedGame};
use crate::game::Side;
use crate::tui::theme::Theme;

/// The columns left of the plot, for the sides' initials.
const MARGIN: u16 = 2;
const LEVELS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

pub(super) struct Chart<'a> {
    pub judged: &'a JudgedGame,

    pub area: Rect,
}

impl Chart<'_> {
    fn columns(&self) -> u16 {
        self.area.width.saturating_sub(MARGIN)
    }

    /// The positions that a column stands for. A short game is stretched, and a long one squeezed.
    fn plies(&self, column: u16) -> Range<usize> {
        let at = |column: u16| {
            usize::from(column) * self.judged.positions.len() / usize::from(self.columns())
        };
        at(column)..at(column + 1).max(at(column) + 1)
    }

    pub fn ply_at(&self, point: Point) -> Option<usize> {
        let column =
            point.x.checked_sub(self.area.x + MARGIN).filter(|_| self.area.contains(point))?;
        let plies = self.plies(column);
        plies.clone().find(|&ply| self.judged.graded(ply).is_some()).or(Some(plies.start))
    }

    /// A `?` stands under the last column before a mistake or a blunder.
    pub fn draw(&self, shown: usize, buf: &mut Buffer, theme: &Theme) {
        let Rect { x, y, height, .. } = self.area;
        let Some(rows) = height.checked_sub(1).filter(|&rows| rows > 1) else { return };
        buf.set_string(x, y, "W", theme.side(Side::White));
        buf.set_string(x, y + rows - 1, "B", theme.side(Side::Black));
        for column in 0..self.columns() {
            let (plies, x) = (self.plies(column), x + MARGIN + column);
            let Some(chance) = self.judged.chance(plies.start, Side::White) else { continue };
            let is_last =
                column + 1 == self.columns() || self.plies(column + 1).start != plies.start;
            let is_shown = is_last && plies.contains(&shown);
            let eighths = (chance * f64::from(8 * rows)).round() as u16;
            for row in 0..rows {
                let span = match eighths.saturating_sub(8 * (rows - 1 - row)).min(8) {
                    0 if is_shown => Span::styled("│", theme.accent()),
                    0 if row == rows / 2 => Span::styled("·", theme.muted()),
                    filled if is_shown => Span::styled(LEVELS[usize::from(filled)], theme.accent()),
                    filled => Span::styled(LEVELS[usize::from(filled)], theme.side(Side::White)),
                };
                buf.set_span(x, y + row, &span, 1);
            }
            let grade = plies.clone().filter_map(|ply| Some(self.judged.graded(ply)?.grade)).max();
            let span = match grade.filter(|&grade| is_last && grade >= Grade::Mistake) {
                _ if is_shown => Span::styled("▲", theme.accent()),
                Some(_) => Span::styled("?", theme.bad()),
                None if self.judged.is_proved(plies.start) => Span::styled("━", theme.muted()),
                None => Span::styled("≈", theme.muted()),
            };
            buf.set_span(x, y + rows, &span, 1);
        }
    }
}
