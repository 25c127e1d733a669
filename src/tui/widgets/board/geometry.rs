//! Where a board's squares and grooves lie on the screen.
//!
//! A dot is one column wide and half a row high, which is about square. From one square to the
//! next there are `pitch` dots each way, of which the last is the groove.

use ratatui::layout::{Position as Point, Rect};

use crate::game::{Direction, Move, Orientation, Size, Square, Wall};

/// The columns right of the board, for the walls in hand.
pub(super) const STACK: u16 = 2;
/// Three columns and one row to a square, with no rows for grooves.
const COMPACT: u16 = 3;
/// Each pitch, the largest first, and whether it has a rim.
const SHAPES: [(u16, bool); 7] =
    [(12, true), (10, true), (8, true), (6, true), (4, true), (4, false), (COMPACT, false)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    size: Size,
    pub(super) flipped: bool,
    pub(super) pitch: u16,
    corner: Point,
    /// Whether there is a row above the squares for the rim, and the letters have their own row.
    pub(super) rimmed: bool,
}

/// A board with a panel of text beside it, or under it in a narrow window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    pub board: Geometry,
    pub panel: Rect,
}

impl Split {
    /// The largest board that leaves the panel room. `None` if even the compact one does not.
    pub fn new(area: Rect, size: Size, flipped: bool) -> Option<Split> {
        SHAPES.into_iter().find_map(|(pitch, rimmed)| {
            let board = Geometry { size, flipped, pitch, corner: Point::ORIGIN, rimmed };
            let Rect { width, height, .. } = board.area();
            let (least_width, least_height) = if pitch > 4 { (44, 16) } else { (24, 6) };
            let beside = area.width.saturating_sub(width + 1);
            if height <= area.height && beside >= least_width {
                let gap = if beside >= 52 { 3 } else { 1 };
                let panel_width = (beside + 1 - gap).min(64);
                let x = area.x + (area.width - width - gap - panel_width) / 2;
                let y = area.y + (area.height - height) / 2;
                let top = y.min(area.y + area.height.saturating_sub(22).div_ceil(2));
                let top = top.max(area.y + u16::from(area.height > height + 1));
                let panel = Rect::new(x + width + gap, top, panel_width, area.bottom() - top);
                return Some(Split { board: board.at(x, y), panel });
            }
            (width <= area.width && height + least_height <= area.height).then(|| Split {
                board: board.at(area.x + (area.width - width) / 2, area.y),
                panel: Rect { y: area.y + height, height: area.height - height, ..area },
            })
        })
    }
}

impl Geometry {
    fn at(self, x: u16, y: u16) -> Geometry {
        Geometry { corner: Point { x, y }, ..self }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// All that the board covers, with its coordinates and the walls in hand.
    pub fn area(&self) -> Rect {
        let rows = u16::from(self.size.height()) * self.rows_each();
        let height = rows + if self.rimmed { 2 } else { u16::from(self.is_compact()) };
        let width = self.margin() + u16::from(self.size.width()) * self.pitch + STACK;
        Rect::new(self.corner.x, self.corner.y, width, height)
    }

    /// The direction on the board of a direction on the screen.
    pub fn on_board(&self, direction: Direction) -> Direction {
        if self.flipped { direction.opposite() } else { direction }
    }

    /// The square at a point, or the wall whose middle is nearest if the point is in a groove.
    pub fn hit(&self, point: Point) -> Option<Move> {
        let origin = self.origin();
        let (x, y) = (point.x.checked_sub(origin.x)?, point.y.checked_sub(origin.y)?);
        let (columns, rows) = (u16::from(self.size.width()), u16::from(self.size.height()));
        let (column, row) = (x / self.pitch, y / self.rows_each());
        if column >= columns || row >= rows {
            return None;
        }
        let (x, y) = (x % self.pitch, y % self.rows_each());
        let under = !self.is_compact() && y + 1 == self.rows_each() && row + 1 < rows;
        let (left, top, orientation) = if under {
            let left = column.saturating_sub((x < self.side() / 2).into()).min(columns - 2);
            (left, row, Orientation::Horizontal)
        } else if x == self.side() && column + 1 < columns {
            let top = row.saturating_sub((y < (self.rows_each() - 1) / 2).into()).min(rows - 2);
            (column, top, Orientation::Vertical)
        } else {
            return Some(Move::Pawn(self.square_at((column, row))));
        };
        let anchor = if self.flipped { (left + 1, top) } else { (left, top + 1) };
        Some(Move::Wall(Wall::new(self.square_at(anchor), orientation)))
    }

    /// The columns left of the board: the row's number and the rim.
    pub(super) fn margin(&self) -> u16 {
        2 + u16::from(self.size.height() > 9)
    }

    pub(super) fn is_compact(&self) -> bool {
        self.pitch == COMPACT
    }

    /// A square's width in dots.
    pub(super) fn side(&self) -> u16 {
        self.pitch - 1
    }

    pub(super) fn rows_each(&self) -> u16 {
        self.pitch / 2
    }

    /// The top left cell of the top left square.
    pub(super) fn origin(&self) -> Point {
        Point::new(self.corner.x + self.margin(), self.corner.y + u16::from(self.rimmed))
    }

    /// The top left cell of a square.
    pub(super) fn cell(&self, square: Square) -> Point {
        let (column, row) = self.turned((square.column().into(), square.row().into()));
        Point::new(self.origin().x + column * self.pitch, self.origin().y + row * self.rows_each())
    }

    /// The cell for the middle of a square's text.
    pub(super) fn centre(&self, square: Square) -> Point {
        let Point { x, y } = self.cell(square);
        Point::new(x + (self.side() - 1) / 2, y + (self.side() - 1) / 4)
    }

    /// The rows for a square's first and second text. Only the smallest tile has no room for the
    /// second, which then lies in the groove below.
    pub(super) fn text_rows(&self, square: Square) -> impl Iterator<Item = u16> + use<> {
        let first = self.centre(square).y;
        let second = match self.rows_each() {
            1 => None,
            3 => Some(first - 1),
            _ => Some(first + 1),
        };
        std::iter::once(first).chain(second)
    }

    /// The top left cell of the four squares around a wall.
    pub(super) fn wall_cell(&self, wall: Wall) -> Point {
        self.cell(wall.anchor.toward(if self.flipped { Direction::East } else { Direction::North }))
    }

    fn square_at(&self, place: (u16, u16)) -> Square {
        let (column, row) = self.turned(place);
        Square::new(column as u8, row as u8)
    }

    /// From a column and row of the board to those of the screen, and also back.
    fn turned(&self, (column, row): (u16, u16)) -> (u16, u16) {
        let (columns, rows) = (u16::from(self.size.width()), u16::from(self.size.height()));
        if self.flipped { (columns - 1 - column, row) } else { (column, rows - 1 - row) }
    }
}
