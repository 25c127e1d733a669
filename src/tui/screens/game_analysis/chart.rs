//! A game as White's chance over time: dotted where that is estimated, and solid where it is proved.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Point, Rect};
use ratatui::text::Span;

use super::mark;
use crate::analysis::judged_game::JudgedGame;
use crate::game::Side;
use crate::tui::theme::Theme;

/// The columns left of the plot, for the sides' initials.
const MARGIN: u16 = 2;
/// The Braille dots of each of a cell's four rows, from the top.
const DOT_ROWS: [u32; 4] = [0x09, 0x12, 0x24, 0xc0];

pub(super) struct Chart<'a> {
    pub judged: &'a JudgedGame,
    /// An even number of rows, and one more for the marks.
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
        plies.clone().find(|&ply| self.judged.flaw(ply).is_some()).or(Some(plies.start))
    }

    pub fn draw(&self, shown: usize, buf: &mut Buffer, theme: &Theme) {
        let Rect { x, y, height, .. } = self.area;
        let half = height / 2;
        if half == 0 {
            return;
        }
        buf.set_string(x, y, "W", theme.side(Side::White));
        buf.set_string(x, y + 2 * half - 1, "B", theme.side(Side::Black));
        let turn = self.judged.turning_point().map(|turn| turn.ply);
        for column in 0..self.columns() {
            let (plies, x) = (self.plies(column), x + MARGIN + column);
            for row in 0..2 * half {
                buf.set_span(x, y + row, &self.cell(plies.start, row, half, theme), 1);
            }
            // A mark stands in the last column before its move.
            let is_last =
                column + 1 == self.columns() || self.plies(column + 1).start != plies.start;
            let marked = plies.clone().filter(|_| is_last).filter_map(|ply| {
                Some((
                    self.judged.mistakes.contains_key(&ply),
                    mark(self.judged, ply, turn, theme)?,
                ))
            });
            let marked = marked.max_by_key(|(is_proved, _)| *is_proved).map(|(_, mark)| mark);
            let span = match (marked, is_last && plies.contains(&shown)) {
                (Some(mark), true) => Span::styled(mark.content, mark.style.reversed()),
                (Some(mark), false) => mark,
                (None, true) => Span::styled("▲", theme.strong()),
                (None, false) => Span::styled("─", theme.muted()),
            };
            buf.set_span(x, y + 2 * half, &span, 1);
        }
    }

    /// Each bar grows from the middle toward the side that is favoured.
    fn cell(&self, ply: usize, row: u16, half: u16, theme: &Theme) -> Span<'static> {
        let Some(chance) = self.judged.chance(ply, Side::White) else { return Span::raw(" ") };
        let side = if chance >= 0.5 { Side::White } else { Side::Black };
        if self.judged.is_proved(ply) {
            return match self.judged.knowledge[ply].winner() {
                None if row + 1 == half => Span::styled("▁", theme.strong()),
                Some(_) if (row < half) == (side == Side::White) => {
                    Span::styled("█", theme.side(side))
                }
                _ => Span::raw(" "),
            };
        }
        let middle = 4 * half;
        let length = (((chance - 0.5).abs() * f64::from(2 * middle)).round() as u16).max(1);
        let filled =
            if side == Side::White { middle - length..middle } else { middle..middle + length };
        let dots: u32 = (4 * row..)
            .zip(DOT_ROWS)
            .filter(|(at, _)| filled.contains(at))
            .map(|(_, dots)| dots)
            .sum();
        let symbol = char::from_u32(0x2800 + dots).filter(|_| dots > 0).unwrap_or(' ');
        Span::styled(symbol.to_string(), theme.side(side).not_bold())
    }
}
