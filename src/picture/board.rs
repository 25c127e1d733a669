//! The one drawing of a board: squares, walls, pawns, coordinates, hands and the side to move.

use super::lettering::{self, Align, Lettering};
use crate::analysis::scene::{Highlight, Legend, NamedSlot, Scene};
use crate::game::{Move, Position, Side, Square, Wall, in_words};
use crate::puzzle::Puzzle;

use crate::text::counted;

const SQUARE: f32 = 40.0;
const GROOVE: f32 = 10.0;
const PITCH: f32 = SQUARE + GROOVE;
/// The room for the coordinates, and for the row that shows a side's hand.
const EDGE: f32 = 30.0;
const HAND: f32 = 40.0;
/// A hand's row needs this much, however narrow the board.
const LEAST_WIDTH: f32 = 420.0;
const LETTERS: f32 = 21.0;

/// Nothing is told by colour alone: what is marked has a dashed outline.
pub(super) struct Palette {
    light: &'static str,
    dark: &'static str,
    edge: &'static str,
    wall: &'static str,
    mark: &'static str,
}

pub(super) const WOOD: Palette = Palette {
    light: "#f6ead3",
    dark: "#e3cda4",
    edge: "#c9b38a",
    wall: "#5a3214",
    mark: "#0b62c4",
};
pub(super) const INK: Palette =
    Palette { light: "#fff", dark: "#e4e4e4", edge: "#999", wall: "#000", mark: "#000" };

#[derive(Clone)]
pub(crate) struct Figure {
    pub position: Position,
    pub marks: Vec<Highlight>,
    pub legend: Legend,
    /// Black's side is at the bottom.
    pub flipped: bool,
}

impl Figure {
    pub fn new(position: Position) -> Figure {
        Figure { position, marks: Vec::new(), legend: Legend::default(), flipped: false }
    }

    pub fn of_puzzle(puzzle: &Puzzle) -> Figure {
        let figure =
            Figure { legend: puzzle.legend(&puzzle.position), ..Figure::new(puzzle.position) };
        figure.showing(puzzle.question.wall().map(Move::Wall))
    }

    pub(super) fn of_scene(scene: &Scene, legend: Legend) -> Figure {
        Figure { marks: scene.marks.clone(), legend, ..Figure::new(scene.start) }
    }

    /// With a move marked.
    pub fn showing(mut self, mv: Option<Move>) -> Figure {
        self.marks.extend(mv.map(Highlight::of));
        self
    }

    pub(super) fn in_words(&self) -> Vec<String> {
        [in_words(&self.position), vec![self.position.to_string()]].concat()
    }

    pub(super) fn extent(&self) -> (f32, f32) {
        let (width, height) = self.board_extent();
        ((width + EDGE).max(LEAST_WIDTH), height + EDGE + 2.0 * HAND)
    }

    fn board_extent(&self) -> (f32, f32) {
        let length = |squares: u8| f32::from(squares) * PITCH + GROOVE;
        (length(self.position.width()), length(self.position.height()))
    }

    fn corner(&self) -> (f32, f32) {
        ((self.extent().0 - self.board_extent().0 + EDGE) / 2.0, HAND)
    }

    fn centre(&self, square: Square) -> (f32, f32) {
        let (size, (left, top)) = (self.position.size(), self.corner());
        let (across, down) = match self.flipped {
            false => (square.column(), size.height() - 1 - square.row()),
            true => (size.width() - 1 - square.column(), square.row()),
        };
        let along = |squares: u8| f32::from(squares) * PITCH + GROOVE + SQUARE / 2.0;
        (left + along(across), top + along(down))
    }

    /// Where the four squares of a wall meet.
    fn crossing(&self, wall: Wall) -> (f32, f32) {
        let ((x, y), half) = (self.centre(wall.square()), PITCH / 2.0);
        if self.flipped { (x - half, y + half) } else { (x + half, y - half) }
    }

    /// The elements, from the origin to [`Figure::extent`].
    pub(super) fn draw(&self, palette: &Palette, lettering: &mut Lettering) -> String {
        let (position, wall_fill) = (&self.position, format!(r#"fill="{}""#, palette.wall));
        let mut parts = vec![self.squares(palette), self.coordinates(lettering)];
        parts.extend(position.walls().into_iter().map(|wall| self.wall(wall, &wall_fill)));
        for NamedSlot { name, slot, .. } in &self.legend.slots {
            let is_bare =
                |square: &Square| Side::BOTH.iter().all(|&it| position.pawn(it) != *square);
            let (x, y) = self.crossing(*slot);
            parts.push(rectangle(
                (x, y),
                (2.0 * PITCH - 22.0, 2.0 * PITCH - 22.0),
                &dashed(palette, "none"),
            ));
            let place = slot.squares().into_iter().find(is_bare).map(|it| self.centre(it));
            let initials = String::from_iter(name.chars().take(2));
            parts.extend(
                place.map(|(x, y)| lettering.write(&initials, (x, y + 6.0), 20.0, Align::Middle)),
            );
        }
        parts.extend(self.marks.iter().map(|mark| self.mark(mark, palette)));
        for side in Side::BOTH {
            parts.push(self.pawn(side, self.centre(position.pawn(side)), 1.0));
            parts.push(self.hand(side, &wall_fill, lettering));
        }
        parts.join("\n")
    }

    fn squares(&self, Palette { light, dark, edge, .. }: &Palette) -> String {
        let of_colour = |is_dark: bool, fill| {
            let squares = self.position.size().squares().into_iter();
            let outlines = squares.filter(|it| it.is_dark() == is_dark).map(|square| {
                let (x, y) = self.centre(square);
                format!("M{} {}h{SQUARE}v{SQUARE}h-{SQUARE}z", x - SQUARE / 2.0, y - SQUARE / 2.0)
            });
            format!(r#"<path fill="{fill}" stroke="{edge}" d="{}"/>"#, String::from_iter(outlines))
        };
        of_colour(false, light) + &of_colour(true, dark)
    }

    fn coordinates(&self, lettering: &mut Lettering) -> String {
        let ((left, top), mut written) = (self.corner(), String::new());
        for square in (0..self.position.width()).map(|column| Square::new(column, 0)) {
            let at = (self.centre(square).0, top + self.board_extent().1 + 14.0);
            written +=
                &lettering.write(&square.column_letter().to_string(), at, LETTERS, Align::Middle);
        }
        for row in 0..self.position.height() {
            let at = (left, self.centre(Square::new(0, row)).1 + 7.0);
            written += &lettering.write(&(row + 1).to_string(), at, LETTERS, Align::End);
        }
        written
    }

    fn wall(&self, wall: Wall, style: &str) -> String {
        let long = 2.0 * SQUARE + GROOVE;
        let size = if wall.is_horizontal() { (long, GROOVE) } else { (GROOVE, long) };
        rectangle(self.crossing(wall), size, style)
    }

    fn mark(&self, mark: &Highlight, palette: &Palette) -> String {
        match mark {
            Highlight::Wall(wall) | Highlight::Feared(wall) => {
                let fill = if self.position.maze().has(*wall) { "#888" } else { "#fff" };
                self.wall(*wall, &dashed(palette, fill))
            }
            Highlight::Square(square) | Highlight::Trap(square) | Highlight::Landing(_, square) => {
                let (x, y) = self.centre(*square);
                format!(r#"<circle cx="{x}" cy="{y}" r="15" {}/>"#, dashed(palette, "none"))
            }
            Highlight::Route(side, route) | Highlight::Lane(side, route) => {
                let squares = [self.position.pawn(*side)].into_iter().chain(route.iter().copied());
                let points = squares.map(|it| self.centre(it)).map(|(x, y)| format!("{x},{y} "));
                let style = dashed(palette, "none");
                format!(r#"<polyline points="{}" {style}/>"#, String::from_iter(points))
            }
        }
    }

    fn runs_up(&self, side: Side) -> bool {
        (side == Side::White) != self.flipped
    }

    /// Its arrow points to its goal.
    fn pawn(&self, side: Side, (x, y): (f32, f32), scale: f32) -> String {
        let [fill, ink] = if side == Side::White { ["#fff", "#000"] } else { ["#000", "#fff"] };
        let upright = if self.runs_up(side) { scale } else { -scale };
        format!(
            r##"<g transform="matrix({scale} 0 0 {upright} {x} {y})"><circle r="16" fill="{fill}" stroke="#000" stroke-width="3"/><path d="M0-9l8 14h-16z" fill="{ink}"/></g>"##
        )
    }

    /// A side's row, at the end that it starts from.
    fn hand(&self, side: Side, wall_fill: &str, lettering: &mut Lettering) -> String {
        let (width, height) = self.extent();
        let y = if self.runs_up(side) { height - HAND / 2.0 } else { HAND / 2.0 };
        let state = match self.position.winner() {
            Some(winner) if winner == side => " is home",
            None if self.position.mover() == side => " to move",
            _ => "",
        };
        let walls = self.position.walls_in_hand(side);
        let held = if walls == 0 { "no walls".to_owned() } else { counted(walls, "wall") };
        let right = width - GROOVE;
        let first = right - lettering::width(&held, LETTERS) - 10.0;
        let pitch = (100.0 / f32::from(walls.max(1))).min(10.0);
        let stack = (0..walls).map(|wall| {
            rectangle((first - f32::from(wall) * pitch, y), (0.6 * pitch, 26.0), wall_fill)
        });
        [
            self.pawn(side, (EDGE + GROOVE + 12.0, y), 0.7),
            lettering.write(
                &format!("{side}{state}"),
                (EDGE + 42.0, y + 7.0),
                LETTERS,
                Align::Start,
            ),
            lettering.write(&held, (right, y + 7.0), LETTERS, Align::End),
            stack.collect(),
        ]
        .concat()
    }
}

fn dashed(palette: &Palette, fill: &str) -> String {
    format!(r#"fill="{fill}" stroke="{}" stroke-width="3" stroke-dasharray="6 4""#, palette.mark)
}

fn rectangle((x, y): (f32, f32), (width, height): (f32, f32), style: &str) -> String {
    let (x, y) = (x - width / 2.0, y - height / 2.0);
    format!(
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="2" {style}/>"#
    )
}
