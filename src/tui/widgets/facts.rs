//! What the panel beside a board says of any position, and of a line of moves.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::board::arrow;
use crate::analysis::line::{self, Ply};
use crate::game::{Move, Position, Side};
use crate::tui::theme::Theme;

/// "White ▲".
pub(crate) fn side_name(side: Side, flipped: bool, theme: &Theme) -> Span<'static> {
    Span::styled(format!("{side} {}", arrow(side, flipped)), theme.strong())
}

/// Who is to move and where to, or who is home.
pub(crate) fn turn(position: &Position, flipped: bool, theme: &Theme) -> Line<'static> {
    let (side, state) =
        position.winner().map_or((position.mover(), "to move"), |it| (it, "is home"));
    let goal = position.size().goal_row(side) + 1;
    Line::from(vec![
        side_name(side, flipped, theme),
        Span::styled(format!(" {state}"), theme.strong()),
        Span::styled(format!(" · goal row {goal}"), theme.muted()),
    ])
}

/// Walls in hand stand out, since overlooking one changes the answer.
pub(crate) fn hands(position: &Position, theme: &Theme) -> Line<'static> {
    if position.walls_left() == 0 {
        return Line::styled("Walls in hand: none", theme.muted());
    }
    let [white, black] = Side::BOTH.map(|side| position.walls_in_hand(side));
    Line::styled(format!("Walls in hand: White {white}, Black {black}"), theme.warning().bold())
}

/// The moves, numbered and with jumps marked, in rows of whole turns. `shown` counts from one.
pub(crate) fn moves(
    start: &Position,
    moves: &[Move],
    shown: usize,
    width: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let mut turns: Vec<Vec<Span>> = Vec::new();
    for (index, ply) in line::plies(start, moves).iter().enumerate() {
        if index == 0 || ply.mover() == Side::White {
            let numbered = line::numbered_from(start, index, &[ply.mv]);
            let number = numbered.split(' ').next().unwrap_or_default().to_owned();
            turns.push(vec![Span::styled(number, theme.muted())]);
        }
        let style = if index + 1 == shown { theme.selected() } else { Style::new() };
        if let Some(turn) = turns.last_mut() {
            turn.extend([" ".into(), Span::styled(written(ply), style)]);
        }
    }
    let mut rows: Vec<Line> = Vec::new();
    for turn in turns {
        let length: usize = turn.iter().map(|span| span.content.width()).sum();
        match rows.last_mut().filter(|row| row.width() + 2 + length <= usize::from(width)) {
            Some(row) => row.spans.extend([Span::raw("  ")].into_iter().chain(turn)),
            None => rows.push(Line::from(turn)),
        }
    }
    rows
}

fn written(ply: &Ply) -> String {
    format!("{}{}", ply.mv, if ply.is_jump() { "↷" } else { "" })
}

/// The blocks that have anything in them, with a blank line between each two.
pub(crate) fn stacked(blocks: impl IntoIterator<Item = Vec<Line<'static>>>) -> Vec<Line<'static>> {
    blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join(&Line::default())
}
