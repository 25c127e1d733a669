//! Entering a move: typed, with a cursor and a preview, or by mouse.

use ratatui::text::Line;

use super::board::{Board, Geometry, WallKind, arrow_keys};
use super::field::prompted;
use crate::game::{Direction, Move, Orientation, Position, Size, Square, Wall};
use crate::text::one_line;
use crate::tui::frame::{Input, Key, Keys};
use crate::tui::theme::Theme;

/// As long as `k10h`.
const LONGEST_MOVE: usize = 4;

enum EntryAction {
    Type(char),
    Erase,
    /// A direction on the screen.
    Nudge(Direction),
    /// From a square to a horizontal wall, to a vertical one, and back.
    Cycle,
    /// Gives the arrows and Space to the cursor, or takes them back.
    Steer,
    Submit,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MoveEntry {
    typed: String,
    cursor: Option<Move>,
    is_steered: bool,
    refusal: Option<String>,
}

impl MoveEntry {
    /// Gives the move that was submitted, legal or not. The cursor first appears at `origin`, and
    /// nothing is entered without a `board` in sight.
    ///
    /// It takes the letters a to k and v, the digits, Tab, Backspace and Enter. The arrows and Space are
    /// the screen's, until Tab puts a cursor on the board.
    pub fn keys(
        &mut self,
        keys: &mut Keys,
        origin: Square,
        board: Option<Geometry>,
    ) -> Option<Move> {
        let typed = typing(keys, "play", "play the move that is typed or shown");
        let steered = self.is_steered.then(|| steering(keys)).flatten();
        let (label, help) = match self.is_steered {
            true => ("no cursor", "take the cursor off the board"),
            false => ("cursor", "put a cursor on the board, for the arrows to move"),
        };
        let toggled = keys.pressed(Key::Tab, label, help).then_some(EntryAction::Steer);
        self.act(typed.or(steered).or(toggled), keys, origin, &board?)
    }

    /// The same for setting up, where the cursor is always on the board.
    pub fn putting_keys(
        &mut self,
        keys: &mut Keys,
        origin: Square,
        board: Option<Geometry>,
    ) -> Option<Move> {
        let typed = typing(keys, "put", "put the pawn there, or put down or lift the wall");
        self.act(typed.or(steering(keys)), keys, origin, &board?)
    }

    pub fn is_steered(&self) -> bool {
        self.is_steered
    }

    fn act(
        &mut self,
        action: Option<EntryAction>,
        keys: &Keys,
        origin: Square,
        geometry: &Geometry,
    ) -> Option<Move> {
        let Some(action) = action else { return self.input(keys.input.as_ref()?, geometry) };
        let size = geometry.size();
        let shown = self.pending(size).unwrap_or(Move::Pawn(origin));
        self.refusal = None;
        match action {
            EntryAction::Type(letter) => {
                self.cursor = None;
                if self.typed.len() < LONGEST_MOVE {
                    self.typed.push(letter.to_ascii_lowercase());
                }
            }
            EntryAction::Erase => self.cursor = self.typed.pop().and(None),
            EntryAction::Nudge(direction) => {
                let (square, orientation) = parts(shown);
                let next = size.beside(square, geometry.on_board(direction)).unwrap_or(square);
                self.point_at(next, orientation, size);
            }
            EntryAction::Cycle => {
                let (square, orientation) = parts(shown);
                let next = match orientation {
                    None => Some(Orientation::Horizontal),
                    Some(Orientation::Horizontal) => Some(Orientation::Vertical),
                    Some(Orientation::Vertical) => None,
                };
                self.point_at(square, next, size);
            }
            EntryAction::Steer => {
                self.is_steered = !self.is_steered;
                self.cursor = self.is_steered.then_some(shown);
                self.typed.clear();
            }
            EntryAction::Submit if self.typed.is_empty() => return self.pending(size),
            EntryAction::Submit => match std::mem::take(&mut self.typed).parse::<Move>() {
                Ok(mv) => return Some(mv),
                Err(error) => self.refuse(error),
            },
        }
        None
    }

    fn point_at(&mut self, square: Square, orientation: Option<Orientation>, size: Size) {
        let anchor =
            Square::new(square.column().min(size.width() - 2), square.row().min(size.height() - 2));
        self.typed.clear();
        self.cursor =
            Some(orientation.map_or(Move::Pawn(square), |o| Move::Wall(Wall::new(anchor, o))));
    }

    /// Follows the mouse and takes a pasted move. A click submits.
    fn input(&mut self, input: &Input, geometry: &Geometry) -> Option<Move> {
        match input {
            Input::Hover(point) if self.typed.is_empty() => self.cursor = geometry.hit(*point),
            Input::Click(point) => return geometry.hit(*point).inspect(|_| self.clear()),
            Input::Paste(text) => match text.trim().parse::<Move>() {
                Ok(mv) => (self.typed, self.cursor, self.refusal) = (mv.to_string(), None, None),
                Err(error) => self.refuse(error),
            },
            _ => {}
        }
        None
    }

    /// Clears the entry if the submitted move was taken, and otherwise says why it was not.
    pub fn settle(&mut self, taken: Result<(), impl ToString>) {
        match taken {
            Ok(()) => self.clear(),
            Err(cause) => self.refuse(cause),
        }
    }

    pub fn refuse(&mut self, cause: impl ToString) {
        self.refusal = Some(one_line(&cause.to_string()));
    }

    pub fn is_empty(&self) -> bool {
        self.typed.is_empty()
    }

    pub fn clear(&mut self) {
        *self = MoveEntry { is_steered: self.is_steered, ..MoveEntry::default() };
    }

    /// What is typed so far or lies under the cursor, if that is on the board.
    pub fn pending(&self, size: Size) -> Option<Move> {
        self.cursor.or_else(|| self.typed.parse().ok()).filter(|mv| match *mv {
            Move::Pawn(square) => size.contains(square),
            Move::Wall(wall) => wall.is_on(size),
        })
    }

    /// Shows the pending move on a board. With a `position`, an illegal wall looks it.
    pub fn preview(&self, board: &mut Board, position: Option<&Position>) {
        match self.pending(board.setup.size) {
            Some(Move::Pawn(square)) => board.cursor = Some(square),
            Some(mv @ Move::Wall(wall)) => {
                let is_legal = position.is_none_or(|it| it.play(mv).is_ok());
                board
                    .walls
                    .push((wall, if is_legal { WallKind::Preview } else { WallKind::Refused }));
            }
            None => {}
        }
    }

    /// A reminder of the three ways to enter a move.
    pub fn how(theme: &Theme) -> Vec<Line<'static>> {
        let text =
            "Type it, as in e4, e3h or e3v, and press Enter. Or click, or press Tab for a cursor.";
        vec![Line::styled(text, theme.muted())]
    }

    /// The prompt with the move so far, and under it why the last one was refused.
    pub fn lines(&self, prompt: &str, theme: &Theme) -> Vec<Line<'static>> {
        let text = self.cursor.map_or_else(|| self.typed.clone(), |mv| mv.to_string());
        [prompted(prompt, &text, true, theme)].into_iter().chain(self.refusal(theme)).collect()
    }

    pub fn refusal(&self, theme: &Theme) -> Option<Line<'static>> {
        self.refusal.as_ref().map(|why| Line::styled(format!("✗ {why}"), theme.bad()))
    }
}

fn typing(keys: &mut Keys, label: &'static str, help: &'static str) -> Option<EntryAction> {
    let submitted = keys.pressed(Key::Enter, label, help).then_some(EntryAction::Submit);
    let letters = ('a'..='k').chain('A'..='K').chain('0'..='9').chain(['v', 'V']);
    let typed = keys.group(letters.map(|c| (c, c)), "", "type a move: e4, e3h or e3v");
    keys.shown_as("a-k 0-9 v");
    let erased = keys.pressed(Key::Backspace, "", "rub out").then_some(EntryAction::Erase);
    keys.note("click", "", "play on a square, or in the groove between squares");
    submitted.or(typed.map(EntryAction::Type)).or(erased)
}

fn steering(keys: &mut Keys) -> Option<EntryAction> {
    let nudged = arrow_keys(keys, "move", "move the cursor").map(EntryAction::Nudge);
    let is_turned = keys.pressed(' ', "wall", "turn the cursor into a wall, turn it, and back");
    nudged.or(is_turned.then_some(EntryAction::Cycle))
}

fn parts(mv: Move) -> (Square, Option<Orientation>) {
    match mv {
        Move::Pawn(square) => (square, None),
        Move::Wall(wall) => (wall.anchor, Some(wall.orientation)),
    }
}
