//! A game that the player is playing: against the solver, or against the bot.

use ratatui::text::Line;

use super::board::{Board, Geometry};
use super::{EntryAction, Form, FormAction, MoveEntry, facts, paragraphs};
use crate::game::Move;
use crate::puzzle::Ask;
use crate::training::{Answer, Command, Playout};
use crate::tui::frame::{Input, Key, Keys};
use crate::tui::theme::Theme;

/// The latest rows of the move list that stay in the panel.
const ROWS_OF_MOVES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) enum PlayoutAction {
    Entry(EntryAction),
    /// Opens or closes the form in which the result is named.
    ToggleNaming,
    Name(FormAction),
    Undo,
}

#[derive(Default)]
pub(crate) struct PlayoutView {
    pub entry: MoveEntry,
    naming: Option<Form>,
}

impl PlayoutView {
    fn naming(&self, playout: &Playout) -> Option<&Form> {
        self.naming.as_ref().filter(|_| playout.may_skip_walk())
    }

    pub fn keys(&self, playout: &Playout) -> Keys<PlayoutAction> {
        use PlayoutAction::{Entry, Name, ToggleNaming, Undo};
        if let Some(form) = self.naming(playout) {
            return Keys::new().merge(form.keys(), Name).on(
                Key::Esc,
                ToggleNaming,
                "walk on",
                "go back to making moves",
            );
        }
        Keys::new()
            .when(!playout.is_over(), |keys| keys.merge(self.entry.keys(), Entry))
            .when(playout.may_skip_walk(), |keys| {
                keys.on('=', ToggleNaming, "name result", "name the result, and skip the walk")
            })
            .on('u', Undo, "undo", "take your last move back")
    }

    /// The command that this completes, whether or not it can be obeyed.
    pub fn act(
        &mut self,
        action: PlayoutAction,
        playout: &Playout,
        geometry: &Geometry,
    ) -> Option<Command> {
        match action {
            PlayoutAction::Entry(action) => {
                self.naming = None;
                let origin = playout.game.position().pawn(playout.player);
                return Some(Command::Answer(Answer::Move(
                    self.entry.act(action, origin, geometry)?,
                )));
            }
            PlayoutAction::ToggleNaming => {
                self.naming = self.naming.take().xor(Form::new(Ask::Verdict));
                self.entry.clear();
            }
            PlayoutAction::Name(action) => match self.naming.as_mut()?.act(action)? {
                Ok(answer) => return Some(Command::Answer(answer)),
                Err(objection) => self.entry.refuse(objection),
            },
            PlayoutAction::Undo => {
                self.naming = None;
                self.entry.clear();
                return Some(Command::Undo);
            }
        }
        None
    }

    /// The move that the mouse or a paste has entered, legal or not.
    pub fn input(&mut self, input: &Input, playout: &Playout, geometry: &Geometry) -> Option<Move> {
        let takes_moves = !playout.is_over() && self.naming(playout).is_none();
        takes_moves.then(|| self.entry.input(input, geometry))?
    }

    /// Has the game obey a command from [`PlayoutView::act`], and shows any objection.
    pub fn send(&mut self, command: Command, playout: &mut Playout) {
        match command {
            Command::Answer(answer) => self.entry.settle(playout.answer(answer)),
            Command::Undo => playout.undo(),
            Command::Hint | Command::Reveal | Command::Next => {}
        }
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
        if let Some(form) = self.naming(playout) {
            let [fields, how] = form.lines(false, theme);
            let question =
                paragraphs("If both walk home, who wins, and by how much?", theme.strong());
            return [question, fields, Vec::from_iter(self.entry.refusal(theme)), how].concat();
        }
        let offer = "Only walking is left. Press = to name the result on foot, and skip it.";
        let offer = if playout.may_skip_walk() { offer } else { "" };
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
