//! A game against the solver: for a `play` question, and for trying an idea.

use ratatui::text::Line;

use super::board::{Board, Geometry};
use super::{EntryAction, MoveEntry, facts, paragraphs};
use crate::game::Move;
use crate::training::Playout;
use crate::tui::frame::{Input, Keys};
use crate::tui::theme::Theme;

/// The latest rows of the move list that stay in the panel.
const ROWS_OF_MOVES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) enum PlayoutAction {
    Entry(EntryAction),
    Undo,
}

#[derive(Default)]
pub(crate) struct PlayoutView {
    pub entry: MoveEntry,
}

impl PlayoutView {
    pub fn keys(playout: &Playout) -> Keys<PlayoutAction> {
        Keys::new()
            .when(playout.ending().is_none(), |keys| {
                keys.merge(MoveEntry::keys(), PlayoutAction::Entry)
            })
            .on('u', PlayoutAction::Undo, "undo", "take your last move back")
    }

    /// The move that was entered, legal or not.
    pub fn act(
        &mut self,
        action: EntryAction,
        playout: &Playout,
        geometry: &Geometry,
    ) -> Option<Move> {
        self.entry.act(action, playout.game.position().pawn(playout.player()), geometry)
    }

    /// The same for the mouse and a paste.
    pub fn input(&mut self, input: &Input, playout: &Playout, geometry: &Geometry) -> Option<Move> {
        playout.ending().is_none().then(|| self.entry.input(input, geometry))?
    }

    pub fn board(&self, playout: &Playout) -> Board {
        let position = playout.game.position();
        let mut board = Board::of(&position);
        if let Some((before, mv)) = playout.game.last_move() {
            board.show_move(&before, mv);
        }
        self.entry.preview(&mut board, Some(&position));
        board
    }

    /// The remark on the last move, the prompt or the result, and the latest moves.
    pub fn lines(&self, playout: &Playout, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let remark = playout.remark.as_ref().map(|remark| match remark.is_mistake {
            true => paragraphs(&format!("✗ {}", remark.text), theme.bad()),
            false => paragraphs(&remark.text, theme.warning()),
        });
        let prompt = match playout.result() {
            Some(result) => paragraphs(&result, theme.strong()),
            None if playout.is_waiting() => paragraphs("The solver is thinking...", theme.muted()),
            None => self.entry.lines("Your move", theme),
        };
        let (start, played) = (playout.game.start(), playout.game.moves());
        let mut moves = facts::moves(&start, played, played.len(), width, theme);
        moves.drain(..moves.len().saturating_sub(ROWS_OF_MOVES));
        facts::stacked([remark.unwrap_or_default(), prompt, moves])
    }
}
