//! Charts as lines of text, so that they scroll with the rest.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Sparkline, Widget};

fn as_lines(widget: impl Widget, width: u16, height: u16) -> Vec<Line<'static>> {
    let mut buf = Buffer::empty(Rect::new(0, 0, width, height));
    widget.render(buf.area, &mut buf);
    let span = |point| {
        // A cell with no colour of its own must not reset the theme's.
        let cell: &Cell = &buf[point];
        let ink = Some(cell.fg).filter(|&ink| ink != Color::Reset);
        Span::styled(cell.symbol().to_owned(), Style { fg: ink, ..Style::new() })
    };
    buf.area.rows().map(|row| row.positions().map(span).collect()).collect()
}

/// A curve through `values`, with its lowest and highest hundreds on the axis.
pub(super) fn curve(values: &[i32], size: [u16; 2], ink: Style, axis: Style) -> Vec<Line<'static>> {
    let low = values.iter().min().map_or(0, |low| low.div_euclid(100) * 100);
    let high = values.iter().max().map_or(0, |high| high.div_euclid(100) * 100) + 100;
    // Two dots fit a column. Beyond that, each dot is the last value of its share.
    let dots = values.len().min(2 * usize::from(size[0]));
    let point = |dot: usize| (dot as f64, f64::from(values[(dot + 1) * values.len() / dots - 1]));
    let points: Vec<(f64, f64)> = (0..dots).map(point).collect();
    let data = Dataset::default().marker(Marker::Braille).graph_type(GraphType::Line).style(ink);
    let across = Axis::default().bounds([0.0, (dots.max(2) - 1) as f64]);
    let labels = [low, high].map(|points| Span::styled(points.to_string(), axis));
    let up = Axis::default().bounds([low, high].map(f64::from)).labels(labels).style(axis);
    as_lines(Chart::new(vec![data.data(&points)]).x_axis(across).y_axis(up), size[0], size[1])
}

/// A bar for each value, `pitch` columns apart. Anything above zero shows, and zero is a dot.
pub(super) fn columns(
    values: &[u64],
    pitch: u16,
    height: u16,
    ink: Style,
    axis: Style,
) -> Vec<Line<'static>> {
    let (top, eighths) = (values.iter().copied().max().unwrap_or(0).max(1), 8 * u64::from(height));
    let has_gap = |column| pitch > 1 && column == pitch - 1;
    let bar = |&value: &u64| {
        (0..pitch)
            .map(move |column| if has_gap(column) { 0 } else { (value * eighths).div_ceil(top) })
    };
    let heights: Vec<u64> = values.iter().flat_map(bar).collect();
    let bars = Sparkline::default().data(&heights).max(eighths).style(ink);
    let mut lines = as_lines(bars, heights.len() as u16, height);
    if let Some(base) = lines.last_mut() {
        for (place, _) in values.iter().enumerate().filter(|(_, value)| **value == 0) {
            base.spans[place * usize::from(pitch)] = Span::styled("·", axis);
        }
    }
    lines
}

/// A bar that fills `share` of `width`, on a dotted track.
pub(super) fn bar(share: f64, width: usize, ink: Style, track: Style) -> [Span<'static>; 2] {
    let filled =
        ((share * width as f64).round() as usize).clamp(usize::from(share > 0.0).min(width), width);
    [Span::styled("■".repeat(filled), ink), Span::styled("·".repeat(width - filled), track)]
}
