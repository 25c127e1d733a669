//! A scene on the board, with its line to step through.

use ratatui::text::{Line, Span};

use super::board::Board;
use super::facts;
use crate::analysis::line::Ply;
use crate::analysis::scene::Scene;
use crate::game::{Move, Position};
use crate::tui::frame::{Key, Keys};
use crate::tui::theme::Theme;

pub(crate) struct SceneView {
    pub scene: Scene,
    /// The plies of the line that the board has played.
    pub played: usize,
}

impl SceneView {
    /// It opens on the position that has the marks.
    pub fn new(scene: Scene) -> SceneView {
        SceneView { played: scene.marked_at, scene }
    }

    pub fn keys(&mut self, keys: &mut Keys) {
        if !self.scene.line.is_empty()
            && let Some(plies) = keys
                .group([(Key::Left, -1), (Key::Right, 1)], "step", "step through the line")
                .or(keys.also([(Key::Home, isize::MIN), (Key::End, isize::MAX)]))
        {
            self.played = self.played.saturating_add_signed(plies).min(self.scene.line.len());
        }
    }

    /// The position on the board.
    pub fn position(&self) -> Position {
        self.scene.after(self.played)
    }

    /// The moves that are still to come.
    pub fn rest(&self) -> &[Move] {
        &self.scene.line[self.played..]
    }

    pub fn last_ply(&self) -> Option<Ply> {
        let last = self.played.checked_sub(1)?;
        Some(Ply::new(&self.scene.after(last), self.scene.line[last]))
    }

    /// With the marks where they belong, and elsewhere with the last move.
    pub fn board(&self, flipped: bool) -> Board {
        let mut board = Board::of(&self.position());
        if self.played != self.scene.marked_at || self.scene.marks.is_empty() {
            self.last_ply().inspect(|ply| board.show_move(&ply.before, ply.mv));
            return board;
        }
        board.highlight(&self.scene.marks, flipped);
        board
    }

    /// What the board shows.
    pub fn caption(&self, flipped: bool, theme: &Theme) -> Line<'static> {
        let Some(ply) = self.last_ply() else {
            return facts::turn(&self.position(), flipped, theme);
        };
        let event = match ply.is_jump() {
            _ if ply.after().winner().is_some() => ", home",
            true => ", a jump",
            false => "",
        };
        Line::from(vec![
            Span::styled(
                format!("Ply {}/{}: ", self.played, self.scene.line.len()),
                theme.accent(),
            ),
            Span::styled(format!("{} {}{event}", ply.mover(), ply.mv), theme.strong()),
        ])
    }

    /// The line in at most so many rows, which have the move on the board among them.
    pub fn moves(&self, width: u16, most: usize, theme: &Theme) -> Vec<Line<'static>> {
        let Scene { start, line, .. } = &self.scene;
        let rows = |plies, width| facts::moves(start, &line[..plies], self.played, width, theme);
        let whole = rows(line.len(), width);
        if whole.len() <= most {
            return whole;
        }
        // Narrower, for the sign that there is more.
        let (all, width) = (rows(line.len(), width.saturating_sub(2)), width.saturating_sub(2));
        let first =
            rows(self.played, width).len().saturating_sub(most.div_ceil(2)).min(all.len() - most);
        let mut shown = all[first..first + most].to_vec();
        if let Some(last) = shown.last_mut().filter(|_| first + most < all.len()) {
            last.push_span(Span::styled(" …", theme.muted()));
        }
        shown
    }
}
