//! A game that the player is playing: against the solver, or against the bot.

use ratatui::text::Line;

use super::board::{Board, Geometry};
use super::{Form, MoveEntry, facts, paragraphs};
use crate::puzzle::Ask;
use crate::training::{Answer, Command, Playout};
use crate::tui::frame::{Key, Keys};
use crate::tui::theme::Theme;

/// The latest rows of the move list that stay in the panel.
const ROWS_OF_MOVES: usize = 4;

#[derive(Default)]
pub(crate) struct PlayoutView {
    pub entry: MoveEntry,
    naming: Option<Form>,
}

impl PlayoutView {
    /// Gives the command that the input completes, whether or not it can be obeyed.
    pub fn keys(
        &mut self,
        keys: &mut Keys,
        playout: &Playout,
        board: Option<Geometry>,
    ) -> Option<Command> {
        let may_skip_walk = playout.may_skip_walk();
        if let Some(form) = self.naming.as_mut().filter(|_| may_skip_walk) {
            let named = form.keys(keys);
            keys.on(Key::Esc, "walk on", "go back to making moves", || self.open(None));
            return named?.map(Command::Answer).map_err(|cause| self.entry.refuse(cause)).ok();
        }
        let origin = playout.game.position().pawn(playout.player);
        if !playout.is_over()
            && let Some(mv) = self.entry.keys(keys, origin, board)
        {
            self.naming = None;
            return Some(Command::Answer(Answer::Move(mv)));
        }
        if may_skip_walk && keys.pressed('=', "name result", "name the result, and skip the walk") {
            self.open(Form::new(Ask::Verdict));
        }
        keys.pressed('u', "undo", "take your last move back").then(|| {
            self.open(None);
            Command::Undo
        })
    }

    /// Starts afresh, on the form in which the result is named, or with none on a move.
    fn open(&mut self, naming: Option<Form>) {
        self.naming = naming;
        self.entry.clear();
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

    /// Where the player's move, or the result, is entered.
    pub fn prompt(&self, playout: &Playout, theme: &Theme) -> Vec<Line<'static>> {
        let may_skip_walk = playout.may_skip_walk();
        if let Some(form) = self.naming.as_ref().filter(|_| may_skip_walk) {
            let [fields, how] = form.lines(false, theme);
            let question =
                paragraphs("If both walk home, who wins, and by how much?", theme.strong());
            return [question, fields, Vec::from_iter(self.entry.refusal(theme)), how].concat();
        }
        let offer = "Only walking is left. Press = to name the result on foot, and skip it.";
        let offer = if may_skip_walk { offer } else { "" };
        [self.entry.lines("Your move", theme), paragraphs(offer, theme.muted())].concat()
    }

    pub fn latest_moves(playout: &Playout, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let (start, played) = (playout.game.start(), playout.game.moves());
        let mut moves = facts::moves(&start, played, played.len(), width, theme);
        moves.drain(..moves.len().saturating_sub(ROWS_OF_MOVES));
        moves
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
            None => self.prompt(playout, theme),
        };
        facts::stacked([
            remark.unwrap_or_default(),
            prompt,
            PlayoutView::latest_moves(playout, width, theme),
        ])
    }
}
