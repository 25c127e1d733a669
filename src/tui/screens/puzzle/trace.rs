//! Tracing a route with a cursor that tallies the steps, as a finger does on a real board.

use ratatui::text::{Line, Span};

use crate::game::{Direction, PerSide, Position, Side, Square};
use crate::text::counted;
use crate::tui::frame::Keys;
use crate::tui::theme::Theme;
use crate::tui::widgets::board::{Board, Geometry, arrow_keys};
use crate::tui::widgets::facts;

pub(super) struct Trace {
    position: Position,
    side: Side,
    /// Each without the square that it starts from.
    routes: PerSide<Vec<Square>>,
}

impl Trace {
    pub fn new(position: Position) -> Trace {
        Trace { position, side: position.mover(), routes: PerSide::default() }
    }

    pub fn keys(&mut self, keys: &mut Keys, board: Option<Geometry>) {
        let arrow = arrow_keys(keys, "step", "trace a route, square by square");
        if let Some((direction, board)) = arrow.zip(board) {
            let next = self.position.maze().step(self.tip(self.side), board.on_board(direction));
            next.into_iter().for_each(|square| self.go_to(square));
        }
        keys.on('O', "other pawn", "trace the other pawn's route", || {
            self.side = self.side.other()
        });
        keys.on('u', "", "take a traced step back", || _ = self.routes[self.side].pop());
    }

    fn tip(&self, side: Side) -> Square {
        self.routes[side].last().copied().unwrap_or(self.position.pawn(side))
    }

    fn is_home(&self, side: Side) -> bool {
        self.tip(side).row() == self.position.size().goal_row(side)
    }

    /// A click takes a step, goes back to a traced square, or picks up the other pawn.
    pub fn click(&mut self, square: Square) {
        let (maze, tip) = (self.position.maze(), self.tip(self.side));
        let is_next = Direction::ALL.into_iter().any(|it| maze.step(tip, it) == Some(square));
        if square == self.position.pawn(self.side.other()) && (!is_next || self.is_home(self.side))
        {
            self.side = self.side.other();
        } else if is_next
            || self.routes[self.side].contains(&square)
            || square == self.position.pawn(self.side)
        {
            self.go_to(square);
        }
    }

    /// Coming back to a square rubs out the loop. A route ends on its goal row.
    fn go_to(&mut self, square: Square) {
        let is_home = self.is_home(self.side);
        let route = &mut self.routes[self.side];
        match route.iter().position(|&traced| traced == square) {
            Some(place) => route.truncate(place + 1),
            None if square == self.position.pawn(self.side) => route.clear(),
            None if is_home => {}
            None => route.push(square),
        }
    }

    pub fn show(&self, board: &mut Board, flipped: bool) {
        for side in [self.side, self.side.other()] {
            board.number_route(side, &self.routes[side], flipped);
        }
        board.cursor = Some(self.tip(self.side));
    }

    pub fn lines(&self, flipped: bool, theme: &Theme) -> Vec<Line<'static>> {
        let tally = Side::BOTH.map(|side| {
            let margin = Span::styled(if side == self.side { "› " } else { "  " }, theme.accent());
            let home = if self.is_home(side) { ", home" } else { "" };
            let steps = format!(" {}{home}", counted(self.routes[side].len(), "step"));
            Line::from(vec![margin, facts::side_name(side, flipped, theme), steps.into()])
        });
        [Line::styled("Traced with the arrows", theme.muted())].into_iter().chain(tally).collect()
    }
}
