//! Going to another position: by setting it up, or from text.

use super::editor::Editor;
use super::{Focus, Study};
use crate::game::{Game, Move, Position, Setup, Side};
use crate::record::{Dialect, Place, Scoresheet, read_game, read_setup};
use crate::store::Shelved;
use crate::tui::frame::{Context, Route};

/// Whether a paste is meant as a position, and not as a move.
pub(super) fn is_a_position(text: &str) -> bool {
    text.contains('/')
        || text.trim().parse::<Move>().is_err() && read_setup(text, Dialect::default()).is_ok()
}

impl Study {
    pub(super) fn setup(&self) -> Setup {
        self.editor
            .as_ref()
            .map_or_else(|| self.tree().position(&self.place).setup(), |it| it.setup().clone())
    }

    pub(super) fn toggle_setting_up(&mut self, cx: &mut Context) -> Option<Route> {
        self.entry.clear();
        if self
            .editor
            .as_ref()
            .is_none_or(|it| *it.setup() == self.tree().position(&self.place).setup())
        {
            self.editor = self.editor.is_none().then(|| Editor::new(self.setup()));
            return None;
        }
        let position = self.playable(cx)?;
        self.editor = None;
        self.start_from(position)
    }

    /// A game stays as it is, under a board of its own for the new position.
    fn start_from(&mut self, position: Position) -> Option<Route> {
        if self.verdicts.is_some() || self.game.is_kept() {
            return Some(Route::Position { position, flipped: self.flipped });
        }
        self.undone.push((self.tree().clone(), self.place.clone()));
        self.game = Shelved::new(Scoresheet::of(Game::new(position)));
        self.go_to(Place::default());
        None
    }

    /// Moves open as a game, and an illegal position is set up, to be mended. The player is told
    /// of a text that is neither, which stays in its field.
    pub(super) fn load(&mut self, text: &str, cx: &mut Context) -> Option<Route> {
        let read = read_setup(text, Dialect::default());
        let (mut setup, warnings) =
            read.map_err(|fault| cx.notify(format!("That is no position: {fault}"))).ok()?;
        warnings.into_iter().for_each(|warning| cx.notify(warning));
        if let Some(sheet) = read_game(text, Dialect::default()).filter(|_| self.reworked.is_none())
        {
            self.focus = Focus::Board;
            return Some(Route::Game(Shelved::new(sheet).into()));
        }
        // What is off the board could not be seen, nor taken away again.
        let size = setup.size;
        let is_on_board = setup.walls.iter().all(|wall| wall.is_on(size))
            && Side::BOTH.iter().all(|&side| size.contains(setup.pawns[side]));
        self.entry.clear();
        let checked = setup.check();
        if let Err(faults) = &checked
            && !is_on_board
        {
            cx.notify(format!("That is no position: {}", faults[0]));
            return None;
        }
        self.focus = Focus::Board;
        if let (Ok(position), None) = (checked, &self.editor) {
            return self.start_from(position);
        }
        setup.walls.sort();
        setup.walls.dedup();
        let before = self.setup();
        self.editor.get_or_insert_with(|| Editor::new(before)).replace(setup);
        None
    }
}
