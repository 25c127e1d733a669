//! A question that is open: the board, the prompt, and the ways to answer.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::trace::Trace;
use crate::game::{Move, Position};
use crate::puzzle::Ask;
use crate::training::{Answer, Command, Objection, Round};
use crate::tui::frame::Keys;
use crate::tui::theme::Theme;
use crate::tui::widgets::board::{Board, Geometry, Split};
use crate::tui::widgets::{
    Form, MoveEntry, PlayoutView, Scroll, facts, legend, paragraphs, too_small,
};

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

    /// Gives the command, if the input completes one.
    pub fn keys(
        &mut self,
        keys: &mut Keys,
        round: &Round,
        board: Option<Geometry>,
    ) -> Option<Command> {
        let (position, is_heard) = (self.position, keys.input.is_some() && board.is_some());
        let clicked = keys.click().and_then(|point| board?.hit(point));
        if self.form.is_some() && clicked.is_some() {
            self.trace.get_or_insert_with(|| Trace::new(position));
        }
        if let Some(trace) = &mut self.trace {
            trace.keys(keys, board);
            if let Some(Move::Pawn(square)) = clicked {
                trace.click(square);
            }
        }
        let command = match (&mut self.form, &round.playout) {
            (Some(form), _) => form.keys(keys).map(|answer| answer.map(Command::Answer)),
            // Tracing and entering a move both need the arrows.
            _ if self.trace.is_some() => None,
            (None, None) => {
                let mv = self.moves.entry.keys(keys, position.pawn(position.mover()), board);
                mv.map(|mv| Ok(Command::Answer(Answer::Move(mv))))
            }
            (None, Some(playout)) => self.moves.keys(keys, playout, board).map(Ok),
        };
        let label = if self.trace.is_some() { "trace off" } else { "trace" };
        keys.on('p', label, "start tracing a path, or rub it out", || {
            self.trace = self.trace.take().xor(Some(Trace::new(position)));
        });
        self.scroll.page_keys(keys);
        // An objection stays until one of these rows acts on a key.
        self.objection.take_if(|_| is_heard && keys.input.is_none());
        command?.map_err(|objection| self.objection = Some(objection)).ok()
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
            (None, None) => {
                let tries = round.tries.as_ref();
                let tried = tries.and_then(|tries| tries.tried.as_ref());
                let played = tries.and(exercise.puzzle().played).map(|it| it.mv);
                tried.map(|it| it.mv).or(played).inspect(|&mv| board.doubt(mv));
                tried.inspect(|tried| board.highlight(&tried.marks, flipped));
                self.moves.entry.preview(&mut board, Some(&position));
                let remark =
                    tried.map(|tried| paragraphs(&format!("✗ {}", tried.text), theme.bad()));
                let prompt = match tried {
                    _ if tries.is_some_and(|it| it.is_waiting()) => {
                        paragraphs("Looking at your move...", theme.muted())
                    }
                    Some(_) => self.moves.entry.lines("Try again", theme),
                    None => self.moves.entry.lines("Your move", theme),
                };
                let how = if tried.is_none() { MoveEntry::how(theme) } else { Vec::new() };
                [facts::stacked([remark.unwrap_or_default(), prompt]), how]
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
