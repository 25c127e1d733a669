//! The board widget: what is on it, where it goes, and the two ways to draw it.

mod geometry;
mod lines;
mod stacks;
#[cfg(test)]
mod tests;
mod tiles;

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::analysis::route;
use crate::analysis::scene::Highlight;
use crate::game::{Direction, Move, Position, Setup, Side, Square, Wall};
use crate::tui::frame::{Key, Keys};
use crate::tui::theme::Theme;
pub(crate) use geometry::{Geometry, Split};

/// What the colour of a label or a tint means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Side(Side),
    Neutral,
    /// A square to notice.
    Notice,
    /// The square to go to.
    Good,
    /// A square to keep off.
    Warning,
}

/// Up to three characters on a square. A square shows two labels at most, and a pawn counts as one.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub square: Square,
    pub text: String,
    pub tone: Tone,
}

/// All that one drawing shows. The setup may be illegal; what is off the board is left out.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub setup: Setup,
    pub cursor: Option<Square>,
    /// Walls to show, whether or not they are in the setup.
    pub walls: Vec<(Wall, WallKind)>,
    pub labels: Vec<Label>,
    /// Tints need colour, so they only back up a label or the text beside the board.
    pub tints: Vec<(Square, Tone)>,
}

/// In the order of drawing, so that those to notice come out on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WallKind {
    Placed,
    /// Feared, ruled out or illegal.
    Refused,
    /// Played or tried, and found wanting.
    Doubted,
    Marked,
    /// The engine would place it.
    Advised,
    /// About to be placed.
    Preview,
}

impl Board {
    pub fn new(setup: Setup) -> Board {
        let (walls, labels, tints) = Default::default();
        Board { setup, cursor: None, walls, labels, tints }
    }

    pub fn of(position: &Position) -> Board {
        Board::new(position.setup())
    }

    /// With the wall that a question is about, if there is one.
    pub fn marking(mut self, wall: Option<Wall>) -> Board {
        self.walls.extend(wall.map(|it| (it, WallKind::Marked)));
        self
    }

    /// Labels a square and tints it to match.
    pub fn label(&mut self, square: Square, text: impl ToString, tone: Tone) {
        self.labels.push(Label { square, text: text.to_string(), tone });
        self.tints.push((square, tone));
    }

    /// The same, unless the square has a label already.
    pub fn sign(&mut self, square: Square, sign: &str, tone: Tone) {
        if self.labels_on(square).next().is_none() {
            self.label(square, sign, tone);
        }
    }

    /// Whether a square has neither a pawn nor a label.
    pub fn is_bare(&self, square: Square) -> bool {
        self.pawn_on(square).is_none() && self.labels_on(square).next().is_none()
    }

    /// Numbers the steps of a route, each with its owner's arrow.
    pub fn number_route(&mut self, side: Side, route: &[Square], flipped: bool) {
        for (step, &square) in (1..).zip(route) {
            let arrow = if step < 100 { arrow(side, flipped) } else { "" };
            // With no tint, the square keeps its colour and the numbers stay apart from the pawn.
            let (text, tone) = (format!("{arrow}{step:>2}"), Tone::Side(side));
            self.labels.push(Label { square, text, tone });
        }
    }

    /// Numbers a shortest route of each of `sides`, which keeps to `line` as far as it can.
    pub fn number_routes(
        &mut self,
        position: &Position,
        sides: &[Side],
        line: &[Move],
        flipped: bool,
    ) {
        for &side in sides {
            self.number_route(side, &route::along(position, side, line), flipped);
        }
    }

    pub fn highlight(&mut self, marks: &[Highlight], flipped: bool) {
        for mark in marks {
            match mark {
                Highlight::Route(side, route) => self.number_route(*side, route, flipped),
                Highlight::Lane(side, lane) => {
                    // Under a pawn, a letter would be written over the groove.
                    for square in Vec::from_iter(lane.iter().filter(|&&it| self.is_bare(it))) {
                        self.sign(*square, &side.key()[..1], Tone::Side(*side));
                    }
                }
                Highlight::Landing(side, square) => self.sign(*square, "↷", Tone::Side(*side)),
                Highlight::Square(square) => self.sign(*square, "◆", Tone::Notice),
                Highlight::Trap(square) => self.sign(*square, "✗", Tone::Warning),
                Highlight::Wall(wall) => self.walls.push((*wall, WallKind::Marked)),
                Highlight::Feared(wall) => self.walls.push((*wall, WallKind::Refused)),
            }
        }
    }

    /// Shows a good move, before it is made.
    pub fn advise(&mut self, mv: Move) {
        match mv {
            Move::Wall(wall) => self.walls.push((wall, WallKind::Advised)),
            Move::Pawn(to) => self.sign(to, "◆", Tone::Good),
        }
    }

    /// Shows a move that is found wanting, before it is made.
    pub fn doubt(&mut self, mv: Move) {
        match mv {
            Move::Wall(wall) => self.walls.push((wall, WallKind::Doubted)),
            Move::Pawn(to) => self.label(to, "?", Tone::Warning),
        }
    }

    /// Shows the move that led here from `before`: the wall, or the square that the pawn left.
    pub fn show_move(&mut self, before: &Position, mv: Move) {
        match mv {
            Move::Wall(wall) => self.walls.push((wall, WallKind::Marked)),
            Move::Pawn(_) => {
                self.label(before.pawn(before.mover()), "•", Tone::Side(before.mover()))
            }
        }
    }

    /// The geometry must be that of this setup's size.
    pub fn draw(&self, geometry: &Geometry, buf: &mut Buffer, theme: &Theme) {
        let mut pen = Pen { clip: geometry.area().intersection(buf.area), buf };
        if theme.has_tiles() && !geometry.is_compact() {
            tiles::draw(self, geometry, &mut pen, theme);
        } else {
            lines::draw(self, geometry, &mut pen, theme);
        }
        stacks::draw(self, geometry, &mut pen, theme);
        let size = geometry.size();
        for row in 0..size.height() {
            let (x, y) = (geometry.area().x, geometry.centre(Square::new(0, row)).y);
            let digits = usize::from(geometry.margin() - 1);
            pen.write(x, y, &format!("{:>digits$}", row + 1), theme.muted());
        }
        for square in (0..size.width()).map(|column| Square::new(column, 0)) {
            let (x, y) = (geometry.centre(square).x, geometry.area().bottom() - 1);
            pen.write(x, y, &square.column_letter().to_string(), theme.muted());
        }
    }

    fn walls(&self) -> impl Iterator<Item = (Wall, WallKind)> {
        let placed = self.setup.walls.iter().map(|&wall| (wall, WallKind::Placed));
        let all = placed.chain(self.walls.iter().copied()).sorted_by_key(|it| it.1);
        all.filter(|(wall, _)| wall.is_on(self.setup.size))
    }

    fn pawn_on(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.setup.pawns[side] == square)
    }

    fn goal_of(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.setup.size.goal_row(side) == square.row())
    }

    fn labels_on(&self, square: Square) -> impl Iterator<Item = &Label> {
        self.labels.iter().filter(move |label| label.square == square)
    }
}

/// The way that a side runs on the screen.
pub(crate) fn arrow(side: Side, flipped: bool) -> &'static str {
    if (side == Side::White) != flipped { "▲" } else { "▼" }
}

fn pawn_text(side: Side, has_cursor: bool, geometry: &Geometry) -> String {
    let (initial, arrow) =
        (if side == Side::White { 'W' } else { 'B' }, arrow(side, geometry.flipped));
    match geometry.is_compact() {
        true => initial.to_string(),
        false if has_cursor => format!("[{initial}]"),
        false => format!("{arrow}{initial}{arrow}"),
    }
}

/// The arrows, as directions on the screen: north is up.
pub(crate) fn arrow_keys(
    keys: &mut Keys,
    label: &'static str,
    help: &'static str,
) -> Option<Direction> {
    use Direction::{East, North, South, West};
    let arrows = [(Key::Left, West), (Key::Down, South), (Key::Up, North), (Key::Right, East)];
    let direction = keys.group(arrows, label, help);
    keys.shown_as("arrows");
    direction
}

/// Writes single-width characters, and nothing outside the board's area.
struct Pen<'a> {
    buf: &'a mut Buffer,
    clip: Rect,
}

impl Pen<'_> {
    fn put(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        if self.clip.contains((x, y).into()) {
            self.buf[(x, y)].set_char(symbol).set_style(style);
        }
    }

    fn write(&mut self, x: u16, y: u16, text: &str, style: Style) {
        (x..).zip(text.chars()).for_each(|(x, symbol)| self.put(x, y, symbol, style));
    }
}
