//! The board in colour: square tiles and solid walls, painted in half blocks.

use ratatui::layout::{Position as Point, Rect};
use ratatui::style::{Color, Style};

use super::{Board, Geometry, Pen, Tone, WallKind, pawn_text};
use crate::game::{Side, Square, Wall};
use crate::tui::theme::{Role, Theme, ink_on, mix};

/// The colour of each dot of the board's area. `None` is the screen behind it.
struct Dots {
    area: Rect,
    colours: Vec<Option<Color>>,
}

impl Dots {
    fn new(area: Rect) -> Dots {
        Dots { area, colours: vec![None; 2 * area.area() as usize] }
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y - 2 * self.area.y) * usize::from(self.area.width)
            + usize::from(x - self.area.x)
    }

    /// `dots` has two rows to each row of the screen.
    fn fill(&mut self, dots: Rect, colour: Color) {
        for y in dots.top()..dots.bottom() {
            let start = self.index(dots.x, y);
            self.colours[start..start + usize::from(dots.width)].fill(Some(colour));
        }
    }

    fn halves(&self, Point { x, y }: Point) -> [Option<Color>; 2] {
        [self.colours[self.index(x, 2 * y)], self.colours[self.index(x, 2 * y + 1)]]
    }

    fn show(&self, pen: &mut Pen) {
        for point in self.area.positions() {
            let (symbol, style) = match self.halves(point) {
                [None, None] => continue,
                [Some(top), Some(bottom)] if top == bottom => (' ', Style::new().bg(top)),
                [Some(top), Some(bottom)] => ('▄', Style::new().fg(bottom).bg(top)),
                [Some(top), None] => ('▀', Style::new().fg(top)),
                [None, Some(bottom)] => ('▄', Style::new().fg(bottom)),
            };
            pen.put(point.x, point.y, symbol, style);
        }
    }
}

pub(super) fn draw(board: &Board, geometry: &Geometry, pen: &mut Pen, theme: &Theme) {
    let size = geometry.size();
    let mut dots = Dots::new(geometry.area());
    dots.fill(slab(geometry), theme[Role::Board]);
    for square in size.squares() {
        let tile = tile(square, geometry).intersection(slab(geometry));
        dots.fill(tile, tile_colour(board, square, theme));
        if let Some(side) = board.pawn_on(square) {
            paint_pawn(&mut dots, tile, geometry, theme.pawn_colour(side));
        }
    }
    for (wall, kind) in board.walls() {
        let colour = wall_colour(wall, kind, theme);
        dots.fill(groove(wall, geometry).intersection(slab(geometry)), colour);
    }
    dots.show(pen);
    for (wall, kind) in board.walls().filter(|(_, kind)| *kind != WallKind::Placed) {
        // A sign at its middle, so that colour is not all that sets it apart.
        let corner = geometry.wall_cell(wall);
        let (x, y) = (corner.x + geometry.side(), corner.y + geometry.rows_each() - 1);
        let colour = wall_colour(wall, kind, theme);
        let sign = match kind {
            WallKind::Refused => '✗',
            WallKind::Doubted => '?',
            _ => '◆',
        };
        pen.put(x, y, sign, Style::new().fg(ink_on(colour)).bg(colour));
    }
    for square in size.squares() {
        write_on(square, board, geometry, &dots, pen, theme);
    }
}

/// The dots of the whole board. Without a rim, the letters take the last square's last half row.
fn slab(geometry: &Geometry) -> Rect {
    let (origin, size) = (geometry.origin(), geometry.size());
    let width = u16::from(size.width()) * geometry.pitch + 1;
    let height = u16::from(size.height()) * geometry.pitch;
    if geometry.rimmed {
        Rect::new(origin.x - 1, 2 * origin.y - 1, width, height + 1)
    } else {
        Rect::new(origin.x - 1, 2 * origin.y, width, height - 2)
    }
}

fn tile(square: Square, geometry: &Geometry) -> Rect {
    let cell = geometry.cell(square);
    Rect::new(cell.x, 2 * cell.y, geometry.side(), geometry.side())
}

/// A wall stops short of the crossings at its ends, so that two in a line stay two.
fn groove(wall: Wall, geometry: &Geometry) -> Rect {
    let (cell, side) = (geometry.wall_cell(wall), geometry.side());
    if wall.is_horizontal() {
        Rect::new(cell.x, 2 * cell.y + side, 2 * side + 1, 1)
    } else {
        Rect::new(cell.x + side, 2 * cell.y, 1, 2 * side + 1)
    }
}

fn tile_colour(board: &Board, square: Square, theme: &Theme) -> Color {
    let tint = board.tints.iter().find(|(tinted, _)| *tinted == square);
    let role = match (tint, board.goal_of(square)) {
        _ if board.cursor == Some(square) => return theme[Role::Cursor],
        (Some(&(_, tone)), _) => return theme.tint(tone),
        (None, Some(Side::White)) => Role::WhiteGoal,
        (None, Some(Side::Black)) => Role::BlackGoal,
        (None, None) => Role::Square,
    };
    if square.is_dark() { theme.shaded(role) } else { theme[role] }
}

/// Upright walls are a shade darker, which shows who passes between whom at a crossing.
fn wall_colour(wall: Wall, kind: WallKind, theme: &Theme) -> Color {
    match kind {
        WallKind::Placed if wall.is_horizontal() => theme[Role::Wall],
        WallKind::Placed => mix(theme[Role::Wall], Color::Rgb(0, 0, 0), 16),
        WallKind::Marked => theme[Role::MarkedWall],
        WallKind::Advised => theme[Role::Good],
        WallKind::Preview => theme[Role::Cursor],
        WallKind::Doubted => mix(theme[Role::Bad], Color::Rgb(255, 255, 255), 45),
        WallKind::Refused => theme[Role::Bad],
    }
}

/// A small pawn fills its tile, and a larger one is rounded.
fn paint_pawn(dots: &mut Dots, tile: Rect, geometry: &Geometry, colour: Color) {
    let radius = geometry.side() / 2;
    for Point { x, y } in tile.positions() {
        let (across, down) = (x.abs_diff(tile.x + radius), y.abs_diff(tile.y + radius));
        if across * across + down * down <= radius * radius + radius + 1 {
            dots.fill(Rect::new(x, y, 1, 1), colour);
        }
    }
}

fn write_on(
    square: Square,
    board: &Board,
    geometry: &Geometry,
    dots: &Dots,
    pen: &mut Pen,
    theme: &Theme,
) {
    let Point { x, y } = geometry.centre(square);
    let has_cursor = board.cursor == Some(square);
    let on = |colour| Style::new().fg(ink_on(colour)).bg(colour).bold();
    let mut rows = geometry.text_rows(square);
    if let Some(side) = board.pawn_on(square) {
        let text = pawn_text(side, has_cursor, geometry);
        pen.write(x - 1, y, &text, on(theme.pawn_colour(side)));
        rows.next();
    } else if has_cursor {
        pen.write(x - 1, y, "[ ]", on(theme[Role::Cursor]));
    }
    for (label, row) in board.labels_on(square).zip(rows) {
        let [top, bottom] = dots.halves(Point::new(x, row));
        let colour = match (top, bottom) {
            _ if row == y && has_cursor => theme[Role::Cursor],
            // On a small board the second label lies in the groove, and must not hide a wall.
            (_, Some(wall))
                if row != y && geometry.rows_each() == 2 && wall != theme[Role::Board] =>
            {
                wall
            }
            (None, _) => continue,
            _ => theme.tint(label.tone),
        };
        let style = if has_cursor && row == y { on(colour).underlined() } else { on(colour) };
        pen.write(x - 1, row, &format!("{:^3.3}", label.text), style);
    }
}

impl Theme {
    fn pawn_colour(&self, side: Side) -> Color {
        self[if side == Side::White { Role::White } else { Role::Black }]
    }

    fn tint(&self, tone: Tone) -> Color {
        match tone {
            Tone::Side(Side::White) => self[Role::WhiteRoute],
            Tone::Side(Side::Black) => self[Role::BlackRoute],
            Tone::Notice => self[Role::Cursor],
            Tone::Good => self[Role::Good],
            Tone::Warning => self[Role::Bad],
            Tone::Neutral => mix(self[Role::Square], self[Role::Board], 70),
        }
    }
}
