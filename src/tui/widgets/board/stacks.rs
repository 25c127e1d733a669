//! The walls in hand, stacked beside the board from each side's own end. A stack that is too tall
//! has its number on top.

use ratatui::style::Style;

use super::geometry::STACK;
use super::{Board, Geometry, Pen};
use crate::game::Side;
use crate::tui::theme::{Role, Theme};

pub(super) fn draw(board: &Board, geometry: &Geometry, pen: &mut Pen, theme: &Theme) {
    let (x, top) = (geometry.area().right() - STACK, geometry.origin().y);
    let rows = (u16::from(geometry.size().height()) - 1) * geometry.rows_each()
        + geometry.rows_each().div_ceil(2);
    let wall = Style::new().fg(theme.on_screen(Role::Wall)).bold();
    let slab = if theme.has_tiles() { "▗▄" } else { "╺━" };
    for side in Side::BOTH {
        let is_below = (side == Side::White) != geometry.flipped;
        let row = |from_end: u16| if is_below { top + rows - 1 - from_end } else { top + from_end };
        let (held, room) = (u16::from(board.setup.hands[side]), rows / 2);
        (0..held.min(room)).for_each(|nth| pen.write(x, row(nth), slab, wall));
        if held > room {
            pen.write(x, row(room - 1), &format!("{held:>2}"), wall.reversed());
        }
    }
}
