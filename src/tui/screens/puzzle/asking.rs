//! A question that is open: the board, the prompt, and the ways to answer.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::trace::{Trace, TraceAction};
use crate::game::Position;
use crate::puzzle::Ask;
use crate::training::{Answer, Command, Objection, Round};
use crate::tui::frame::{Input, Keys};
use crate::tui::theme::Theme;
use crate::tui::widgets::board::{Board, Geometry, Split};
use crate::tui::widgets::{
    EntryAction, Form, FormAction, MoveEntry, PlayoutAction, PlayoutView, Scroll, ScrollAction,
    facts, legend, paragraphs, too_small,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum AskingAction {
    Form(FormAction),
    Entry(EntryAction),
    Play(PlayoutAction),
    Trace(TraceAction),
    ToggleTrace,
    Scroll(ScrollAction),
}

/// What the player has typed and traced. What is being asked is the round's to say.
pub(super) struct Asking {
    /// What `form` and `trace` are for.
    ask: Ask,
    position: Position,
    /// `None` for the questions that are answered with a move.
    form: Option<Form>,
    moves: PlayoutView,
    trace: Option<Trace>,
    objection: Option<Objection>,
    scroll: Scroll,
}

impl Asking {
    pub fn new(round: &Round) -> Asking {
        let (ask, position) = (round.asks(), round.position());
        let (moves, trace, objection, scroll) = Default::default();
        Asking { ask, position, form: Form::new(ask), moves, trace, objection, scroll }
    }

    /// Keeps up with the round: guided mode asks its second question, and a game's board changes.
    pub fn follow(&mut self, round: &Round) {
        if self.ask != round.asks() {
            (self.ask, self.form) = (round.asks(), Form::new(round.asks()));
        }
        if self.position != round.position() {
            (self.position, self.trace) = (round.position(), None);
        }
    }

    /// Shows what came of a command that this has given.
    pub fn settle(&mut self, obeyed: Result<(), Objection>) {
        match self.form {
            Some(_) => self.objection = obeyed.err(),
            None => self.moves.entry.settle(obeyed),
        }
    }

    pub fn keys(&self, round: &Round) -> Keys<AskingAction> {
        let is_tracing = self.trace.is_some();
        let keys =
            Keys::new().when(is_tracing, |keys| keys.merge(Trace::keys(), AskingAction::Trace));
        let keys = match (&self.form, &round.playout) {
            (Some(form), _) => keys.merge(form.keys(), AskingAction::Form),
            // Tracing and entering a move both need the arrows.
            _ if is_tracing => keys,
            (None, None) => keys.merge(self.moves.entry.keys(), AskingAction::Entry),
            (None, Some(playout)) => keys.merge(self.moves.keys(playout), AskingAction::Play),
        };
        let label = if is_tracing { "trace off" } else { "trace" };
        keys.on('p', AskingAction::ToggleTrace, label, "start tracing a path, or rub it out")
            .merge(self.scroll.page_keys(), AskingAction::Scroll)
    }

    /// The command, if this completes one.
    pub fn act(
        &mut self,
        action: AskingAction,
        round: &Round,
        geometry: &Geometry,
    ) -> Option<Command> {
        let position = self.position;
        self.objection = None;
        match action {
            AskingAction::Form(action) => match self.form.as_mut()?.act(action)? {
                Ok(answer) => return Some(Command::Answer(answer)),
                Err(objection) => self.objection = Some(objection),
            },
            AskingAction::Entry(action) => {
                let mv = self.moves.entry.act(action, position.pawn(position.mover()), geometry)?;
                return Some(Command::Answer(Answer::Move(mv)));
            }
            AskingAction::Play(action) => {
                return self.moves.act(action, round.playout.as_ref()?, geometry);
            }
            AskingAction::Trace(action) => {
                self.trace.get_or_insert_with(|| Trace::new(position)).act(action, geometry);
            }
            AskingAction::ToggleTrace => {
                self.trace = self.trace.take().xor(Some(Trace::new(position)))
            }
            AskingAction::Scroll(action) => self.scroll.act(action),
        }
        None
    }

    /// The same for the mouse and a paste.
    pub fn input(&mut self, input: &Input, round: &Round, geometry: &Geometry) -> Option<Command> {
        let is_on_board = matches!(input, Input::Click(point) if geometry.hit(*point).is_some());
        if self.form.is_some() && is_on_board {
            self.trace.get_or_insert_with(|| Trace::new(self.position));
        }
        self.trace.iter_mut().for_each(|trace| trace.input(input, geometry));
        let mv = match &round.playout {
            _ if self.trace.is_some() || self.form.is_some() => None,
            None => self.moves.entry.input(input, geometry),
            Some(playout) => self.moves.input(input, playout, geometry),
        };
        Some(Command::Answer(Answer::Move(mv?)))
    }

    pub fn draw(&self, round: &Round, flipped: bool, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let (position, exercise) = (self.position, &round.exercise);
        let Some(Split { board: geometry, panel }) = Split::new(area, position.size(), flipped)
        else {
            return too_small(area, buf);
        };
        let mut board = Board::of(&position).marking(exercise.puzzle().question.wall());
        let [mut fields, how] = match (&self.form, &round.playout) {
            (Some(form), _) => form.lines(exercise.is_winner_only(), theme),
            _ if self.trace.is_some() => {
                [paragraphs("Press p when you are ready to move.", theme.accent()), Vec::new()]
            }
            (None, None) if let Some(tries) = &round.tries => {
                let tried = tries.tried.as_ref();
                tried
                    .map(|it| it.mv)
                    .or(exercise.puzzle().played.map(|it| it.mv))
                    .inspect(|&mv| board.doubt(mv));
                tried.inspect(|tried| board.highlight(&tried.marks, flipped));
                self.moves.entry.preview(&mut board, Some(&position));
                let remark =
                    tried.map(|tried| paragraphs(&format!("✗ {}", tried.text), theme.bad()));
                let prompt = match tried {
                    _ if tries.is_waiting() => paragraphs("Looking at your move...", theme.muted()),
                    Some(_) => self.moves.entry.lines("Try again", theme),
                    None => self.moves.entry.lines("Your move", theme),
                };
                let how = if tried.is_none() { MoveEntry::how(theme) } else { Vec::new() };
                [facts::stacked([remark.unwrap_or_default(), prompt]), how]
            }
            (None, None) => {
                self.moves.entry.preview(&mut board, Some(&position));
                [self.moves.entry.lines("Your move", theme), MoveEntry::how(theme)]
            }
            (None, Some(playout)) => {
                board = self.moves.board(playout);
                let is_new = playout.game.moves().is_empty();
                [
                    self.moves.lines(playout, panel.width, theme),
                    if is_new { MoveEntry::how(theme) } else { Vec::new() },
                ]
            }
        };
        if let Some(objection) = &self.objection {
            fields.extend(paragraphs(&objection.to_string(), theme.warning().bold()));
        }
        self.trace.iter().for_each(|trace| trace.show(&mut board, flipped));
        let named = exercise.puzzle().legend(&position);
        legend::letter(&named, &mut board);
        board.draw(&geometry, buf, theme);

        let hint = round.hint.as_ref().map(|hint| format!("Hint: {hint}"));
        let mut blocks = vec![
            vec![facts::turn(&position, flipped, theme), facts::hands(&position, theme)],
            legend::lines(&named, true, theme),
            self.prompt(round, theme),
            fields,
            paragraphs(&hint.unwrap_or_default(), theme.warning()),
            self.trace.iter().flat_map(|trace| trace.lines(flipped, theme)).collect(),
        ];
        blocks.extend((round.hint.is_none() && self.trace.is_none()).then_some(how));
        let lines = if panel.height >= 14 { facts::stacked(blocks) } else { blocks.concat() };
        self.scroll.draw(&lines, panel, buf, theme);
    }

    fn prompt(&self, round: &Round, theme: &Theme) -> Vec<Line<'static>> {
        let exercise = &round.exercise;
        let name = exercise.title().or(exercise.label().map(str::to_owned));
        let question = match round.is_counting_steps() {
            true => "First: how many steps is each pawn from home?".to_owned(),
            false => exercise.prompt(),
        };
        let counted =
            round.steps.map(|it| format!("You counted White {}, Black {}.", it.white, it.black));
        [
            paragraphs(&name.unwrap_or_default(), theme.accent()),
            paragraphs(&exercise.description().unwrap_or_default(), theme.base()),
            paragraphs(&question, theme.strong()),
            paragraphs(&counted.unwrap_or_default(), theme.muted()),
        ]
        .concat()
    }
}
