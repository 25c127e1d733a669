//! The board in characters alone, for few colours, ASCII and small windows.

use ratatui::layout::Position as Point;
use ratatui::style::Style;

use super::{Board, Geometry, Pen, Tone, WallKind, pawn_text};
use crate::game::{Square, Wall};
use crate::tui::theme::{Role, Theme};

pub(super) fn draw(board: &Board, geometry: &Geometry, pen: &mut Pen, theme: &Theme) {
    for (wall, kind) in board.walls() {
        draw_wall(wall, kind, geometry, pen, theme);
    }
    for square in geometry.size().squares() {
        draw_square(square, board, geometry, pen, theme);
    }
}

fn draw_wall(wall: Wall, kind: WallKind, geometry: &Geometry, pen: &mut Pen, theme: &Theme) {
    let ([across, upright, floor], style) = match kind {
        WallKind::Placed => (['━', '┃', '_'], Style::new().fg(theme.on_screen(Role::Wall)).bold()),
        WallKind::Marked => (['═', '║', '='], theme.accent()),
        WallKind::Advised => (['╍', '╏', '~'], theme.good()),
        WallKind::Preview => (['╍', '╏', '~'], theme.accent()),
        WallKind::Doubted => (['?'; 3], theme.warning()),
        WallKind::Refused => (['✗', '✗', 'x'], theme.bad()),
    };
    let (Point { x, y }, side, rows) =
        (geometry.wall_cell(wall), geometry.side(), geometry.rows_each());
    match (wall.is_horizontal(), geometry.is_compact()) {
        (true, false) => (x..=x + 2 * side).for_each(|x| pen.put(x, y + rows - 1, across, style)),
        (false, false) => (y..y + 2 * rows - 1).for_each(|y| pen.put(x + side, y, upright, style)),
        // With no rows for grooves, a wall underlines the squares above it.
        (true, true) => (x..=x + 2 * side).for_each(|x| pen.put(x, y, floor, style.underlined())),
        (false, true) => (y..y + 2).for_each(|y| pen.put(x + side, y, upright, style)),
    }
}

fn draw_square(square: Square, board: &Board, geometry: &Geometry, pen: &mut Pen, theme: &Theme) {
    let x = geometry.centre(square).x;
    let (compact, has_cursor) = (geometry.is_compact(), board.cursor == Some(square));
    let left = if compact { x } else { x - 1 };
    let mut texts = Vec::new();
    if let Some(side) = board.pawn_on(square) {
        let text = pawn_text(side, has_cursor, geometry);
        texts.push((text, theme.side(side).reversed()));
    }
    texts.extend(
        board.labels_on(square).map(|label| (label.text.clone(), style(label.tone, theme))),
    );
    if texts.is_empty() {
        let by_colour = |dark: &str, light| if square.is_dark() { dark } else { light }.to_owned();
        texts.push(match board.goal_of(square) {
            _ if has_cursor => (if compact { "[]" } else { "[ ]" }.to_owned(), theme.accent()),
            Some(side) => (by_colour("●", "○"), theme.side(side).not_bold()),
            None => (by_colour("▪", "·"), Style::new().fg(theme[Role::Text]).not_bold()),
        });
    }

    for ((text, style), y) in texts.into_iter().zip(geometry.text_rows(square)) {
        let style = if has_cursor { style.reversed() } else { style };
        let text = if compact { text.replace(' ', "") } else { text };
        let length = text.chars().count();
        match length {
            1 => pen.write(x, y, &text, style),
            // Of a verdict, the winner matters most.
            3.. if compact && text.starts_with(['W', 'B']) => {
                pen.write(x, y, &format!("{text:.1}+"), style)
            }
            // The end of any other label is its number.
            3.. if compact => {
                pen.write(x, y, &String::from_iter(text.chars().skip(length - 2)), style)
            }
            _ => pen.write(left, y, &format!("{text:.3}"), style),
        }
    }
}

fn style(tone: Tone, theme: &Theme) -> Style {
    match tone {
        Tone::Side(side) => theme.side(side),
        Tone::Neutral => theme.muted(),
        Tone::Notice => theme.accent(),
        Tone::Good => theme.good(),
        Tone::Warning => theme.bad(),
    }
}
