//! A question that is open: the board, the prompt, and the ways to answer.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::form::{Form, FormAction};
use super::game::{Game, GameAction};
use super::trace::{Trace, TraceAction};
use crate::game::Position;
use crate::puzzle::Ask;
use crate::training::{Answer, Round};
use crate::tui::board::{Board, Geometry, Split};
use crate::tui::widgets::{EntryAction, MoveEntry, Scroll, ScrollAction, paragraphs, too_small};
use crate::tui::{Context, Input, Keys, Theme, facts};

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) enum AskingAction {
    Form(FormAction),
    Entry(EntryAction),
    Game(GameAction),
    Trace(TraceAction),
    ToggleTrace,
    Scroll(ScrollAction),
}

enum Means {
    Form(Form),
    Entry(MoveEntry),
    Game(Box<Game>),
}

pub(super) struct Asking {
    start: Position,
    /// What is being asked just now: `steps` comes first in guided mode.
    ask: Ask,
    means: Means,
    trace: Option<Trace>,
    objection: Option<String>,
    scroll: Scroll,
}

impl Asking {
    pub fn new(start: Position, ask: Ask) -> Asking {
        let means = match Form::new(ask) {
            Some(form) => Means::Form(form),
            None if ask == Ask::Play => Means::Game(Box::new(Game::new(start))),
            None => Means::Entry(MoveEntry::default()),
        };
        Asking { start, ask, means, trace: None, objection: None, scroll: Scroll::default() }
    }

    /// Goes on to another question about the same board, and keeps what was traced.
    pub fn go_on_to(&mut self, ask: Ask) {
        *self = Asking { trace: self.trace.take(), ..Asking::new(self.start, ask) };
    }

    pub fn game(&self) -> Option<&Game> {
        match &self.means {
            Means::Game(game) => Some(game),
            _ => None,
        }
    }

    fn position(&self) -> Position {
        self.game().map_or(self.start, |game| game.playout.position())
    }

    pub fn object(&mut self, cause: impl ToString) {
        self.objection = Some(cause.to_string());
    }

    pub fn keys(&self) -> Keys<AskingAction> {
        let is_tracing = self.trace.is_some();
        let keys =
            Keys::new().when(is_tracing, |keys| keys.merge(Trace::keys(), AskingAction::Trace));
        let keys = match &self.means {
            Means::Form(form) => keys
                .merge(form.keys(), AskingAction::Form)
                .when(!is_tracing, |keys| keys.merge(Trace::step_keys(), AskingAction::Trace)),
            // Tracing and entering a move both need the arrows.
            _ if is_tracing => keys,
            Means::Entry(_) => keys.merge(MoveEntry::keys(), AskingAction::Entry),
            Means::Game(game) => keys.merge(game.keys(), AskingAction::Game),
        };
        let label = if is_tracing { "done" } else { "trace" };
        keys.on('p', AskingAction::ToggleTrace, label, "start tracing a path, or rub it out")
            .merge(self.scroll.page_keys(), AskingAction::Scroll)
    }

    /// The answer, if this completes one. That of a game comes from [`Asking::tick`].
    pub fn act(
        &mut self,
        action: AskingAction,
        geometry: &Geometry,
        cx: &Context,
    ) -> Option<Answer> {
        let position = self.position();
        self.objection = None;
        match (action, &mut self.means) {
            (AskingAction::Form(action), Means::Form(form)) => {
                return form.act(action)?.map_err(|cause| self.object(cause)).ok();
            }
            (AskingAction::Entry(action), Means::Entry(entry)) => {
                let mv = entry.act(action, position.pawn(position.mover()), geometry)?;
                return entry.accepts(mv, &position).then_some(Answer::Move(mv));
            }
            (AskingAction::Game(action), Means::Game(game)) => game.act(action, geometry, cx),
            (AskingAction::Trace(action), _) => {
                self.trace.get_or_insert_with(|| Trace::new(position)).act(action, geometry);
            }
            (AskingAction::ToggleTrace, _) => {
                self.trace = self.trace.take().xor(Some(Trace::new(position)))
            }
            (AskingAction::Scroll(action), _) => self.scroll.act(action),
            _ => {}
        }
        None
    }

    /// The same for the mouse and a paste.
    pub fn input(&mut self, input: &Input, geometry: &Geometry, cx: &Context) -> Option<Answer> {
        let position = self.position();
        self.scroll.input(input);
        match (&mut self.trace, &mut self.means) {
            (Some(trace), _) => trace.input(input, geometry),
            (None, Means::Form(_)) => {
                if matches!(input, Input::Click(point) if geometry.hit(*point).is_some()) {
                    self.trace.insert(Trace::new(position)).input(input, geometry);
                }
            }
            (None, Means::Entry(entry)) => {
                let mv = entry.input(input, geometry)?;
                return entry.accepts(mv, &position).then_some(Answer::Move(mv));
            }
            (None, Means::Game(game)) => game.input(input, geometry, cx),
        }
        None
    }

    /// The answer that a game has come to, if it has.
    pub fn tick(&mut self) -> Option<Answer> {
        let Means::Game(game) = &mut self.means else { return None };
        let was_waiting = game.playout.is_waiting();
        game.tick();
        if was_waiting && !game.playout.is_waiting() {
            // The reply has changed the board under it.
            self.trace = None;
        }
        game.playout.answer()
    }

    pub fn draw(&self, round: &Round, flipped: bool, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let (position, exercise) = (self.position(), &round.exercise);
        let Some(Split { board: geometry, panel }) = Split::new(area, position.size(), flipped)
        else {
            return too_small(area, buf);
        };
        let mut board = Board { marked: exercise.puzzle().question.wall(), ..Board::of(&position) };
        let [mut fields, how] = match &self.means {
            Means::Form(form) => form.lines(exercise.is_winner_only(), theme),
            _ if self.trace.is_some() => {
                [paragraphs("Press p when you are ready to move.", theme.accent()), Vec::new()]
            }
            Means::Entry(entry) => {
                entry.preview(&mut board, Some(&position));
                [entry.lines("Your move", theme), MoveEntry::how(theme)]
            }
            Means::Game(game) => {
                board = game.board();
                let is_new = game.playout.moves().is_empty();
                [
                    game.lines(panel.width, theme),
                    if is_new { MoveEntry::how(theme) } else { Vec::new() },
                ]
            }
        };
        fields.extend(self.objection.iter().flat_map(|it| paragraphs(it, theme.warning().bold())));
        self.trace.iter().for_each(|trace| trace.show(&mut board, flipped));
        board.draw(&geometry, buf, theme);

        let mut blocks = vec![
            vec![facts::turn(&position, flipped, theme), facts::hands(&position, theme)],
            self.prompt(round, theme),
            fields,
            round
                .hint
                .iter()
                .flat_map(|it| paragraphs(&format!("Hint: {it}"), theme.warning()))
                .collect(),
            self.trace.iter().flat_map(|trace| trace.lines(flipped, theme)).collect(),
        ];
        blocks.extend((round.hint.is_none() && self.trace.is_none()).then_some(how));
        let lines = if panel.height >= 14 { facts::stacked(blocks) } else { blocks.concat() };
        self.scroll.draw(&lines, panel, buf, theme);
    }

    fn prompt(&self, round: &Round, theme: &Theme) -> Vec<Line<'static>> {
        let exercise = &round.exercise;
        let name = exercise.title().or(exercise.label().map(str::to_owned));
        let question = match self.ask == exercise.ask() {
            true => exercise.prompt(),
            false => "First: how many steps is each pawn from home?".to_owned(),
        };
        let counted =
            round.steps.map(|it| format!("You counted White {}, Black {}.", it.white, it.black));
        let parts =
            [(name, theme.accent()), (Some(question), theme.strong()), (counted, theme.muted())];
        parts
            .into_iter()
            .flat_map(|(text, style)| paragraphs(&text.unwrap_or_default(), style))
            .collect()
    }
}
