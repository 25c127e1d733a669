//! The analysis board: set up a position or play moves, with the solver looking on.

mod actions;
mod buttons;
mod editor;
mod live;
mod overlay;
mod panel;

#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::game::{Game, Move, Position, Setup, Side};
use crate::picture::Figure;
use crate::puzzle::{Puzzle, Question};
use crate::record::{Dialect, read_setup};
use crate::solver::Verdict;
use crate::text::counted;
use crate::tui::frame::{Binding, Context, Filed, Input, Keys, Route, SaveTo, Screen};
use crate::tui::widgets::board::Split;
use crate::tui::widgets::{MoveEntry, Scroll, TextField, too_small};
use actions::Action;
use buttons::Buttons;
use editor::{Edit, Editor};
use live::LiveAnalysis;
use overlay::{Overlay, Subject};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Play,
    SetUp,
}

pub(crate) struct Analyse {
    editor: Editor,
    mode: Mode,
    entry: MoveEntry,
    /// The pawn that is moved when setting up.
    held: Side,
    typing: Option<TextField>,
    flipped: bool,
    paths: bool,
    overlaid_pawn: Option<Side>,
    scroll: Scroll,
    live: Option<LiveAnalysis>,
    overlay: Option<Overlay>,
    /// The puzzle that saving replaces.
    reworked: Option<Box<Filed>>,
}

impl Analyse {
    pub fn new(position: Position, flipped: bool) -> Analyse {
        // With nothing on the board yet, the first thing to do is to set something up.
        let is_blank = position.with_empty_hands() == Position::start_on(position.size(), 0);
        Analyse {
            editor: Editor::new(Game::new(position)),
            mode: if is_blank { Mode::SetUp } else { Mode::Play },
            entry: MoveEntry::default(),
            held: Side::White,
            typing: None,
            flipped,
            paths: false,
            overlaid_pawn: None,
            scroll: Scroll::default(),
            live: None,
            overlay: None,
            reworked: None,
        }
    }

    pub fn reworking(filed: Box<Filed>) -> Analyse {
        let board = Analyse::new(filed.listed.puzzle.position, false);
        Analyse { mode: Mode::SetUp, reworked: Some(filed), ..board }
    }

    /// Opens on what the board last held, so that leaving it loses nothing.
    pub fn resumed(cx: &Context) -> Analyse {
        let mut screen = Analyse::new(Position::start().with_empty_hands(), false);
        cx.last_analysed.iter().for_each(|setup| screen.editor.replace(setup.clone()));
        screen
    }

    fn next_mode(&self) -> Mode {
        match self.mode {
            Mode::Play => Mode::SetUp,
            Mode::SetUp => Mode::Play,
        }
    }

    fn split(&self, area: Rect) -> Option<Split> {
        Split::new(area, self.editor.setup().size, self.flipped)
    }

    /// The buttons for setting up, if they show, and the rest of the panel.
    fn buttons(&self, panel: Rect) -> Option<(Buttons, Rect)> {
        Buttons::under(panel).filter(|_| self.mode == Mode::SetUp && self.typing.is_none())
    }

    fn clicked_action(&self, input: &Input, area: Rect) -> Option<Action> {
        let Input::Click(point) = *input else { return None };
        let (buttons, _) = self.buttons(self.split(area)?.panel)?;
        let binding = self.actions().binding(buttons.key_at(point)?.into());
        if let Some(Binding::Act(action)) = binding { Some(action) } else { None }
    }

    /// Plays what was entered or, when setting up, puts it on the board.
    fn submit(&mut self, mv: Move) {
        let Setup { size, pawns, .. } = *self.editor.setup();
        match (self.mode, mv) {
            (Mode::SetUp, Move::Pawn(square)) if size.contains(square) => {
                match Side::BOTH.into_iter().find(|&side| pawns[side] == square) {
                    Some(side) => self.held = side,
                    None => self.editor.edit(Edit::Pawn(self.held, square)),
                }
            }
            (Mode::SetUp, Move::Wall(wall)) if wall.is_on(size) => {
                self.editor.edit(Edit::Wall(wall))
            }
            (Mode::SetUp, _) => self.entry.refuse(format!("{mv} is off the {size} board")),
            _ => self.entry.settle(self.editor.play(mv)),
        }
    }

    /// Whether the text was a position. An illegal position is set up too, to be mended.
    fn load(&mut self, text: &str, cx: &mut Context) -> bool {
        let mut setup = match read_setup(text, Dialect::default()) {
            Ok((setup, warnings)) => {
                warnings.into_iter().for_each(|warning| cx.notify(warning));
                setup
            }
            Err(fault) => {
                cx.notify(format!("That is no position: {fault}"));
                return false;
            }
        };
        // What is off the board could not be seen, nor taken away again.
        let size = setup.size;
        let on_board = setup.walls.iter().all(|wall| wall.is_on(size))
            && Side::BOTH.iter().all(|&side| size.contains(setup.pawns[side]));
        if let (false, Err(faults)) = (on_board, setup.check()) {
            cx.notify(format!("That is no position: {}", faults[0]));
            return false;
        }
        setup.walls.sort();
        setup.walls.dedup();
        self.editor.replace(setup);
        self.entry.clear();
        true
    }

    /// The position, if a game can go on from it. Otherwise the player is told.
    fn playable(&self, cx: &mut Context) -> Option<Position> {
        let refuse =
            |faults: Vec<_>| cx.notify(format!("This is no position to play from: {}.", faults[0]));
        self.editor.setup().check().map_err(refuse).ok()
    }

    fn save(&self, cx: &mut Context) -> Option<Route> {
        let position = self.playable(cx)?;
        if let Some(filed) = self.reworked.clone() {
            let puzzles = vec![Puzzle { position, ..filed.listed.puzzle.clone() }];
            return Some(Route::Instead(
                Route::Save { puzzles, target: SaveTo::InPlaceOf(filed) }.into(),
            ));
        }
        // A trainer could not check the verdict of a position that is not solved here.
        let question = self.verdict().map_or(Question::Projected, |_| Question::Verdict);
        Some(Route::Save { puzzles: vec![Puzzle::new(position, question)], target: SaveTo::Last })
    }

    fn verdict(&self) -> Option<Verdict> {
        self.live.as_ref()?.verdict()
    }
}

impl Screen for Analyse {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        let doing = if self.mode == Mode::SetUp { "setting up" } else { "playing moves" };
        let puzzle = self.reworked.as_ref().map(|it| format!(" puzzle {}", it.listed.place + 1));
        format!("Analyse{} · {doing}", puzzle.unwrap_or_default())
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        let Setup { walls, size, .. } = self.editor.setup();
        Line::styled(format!("{} placed · {size}", counted(walls.len(), "wall")), cx.theme.muted())
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        self.actions()
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Route> {
        match action {
            Action::Entry(action) => {
                let setup = self.editor.setup();
                let origin =
                    setup.pawns[if self.mode == Mode::SetUp { self.held } else { setup.mover }];
                if let Some(mv) = self
                    .split(cx.body)
                    .and_then(|split| self.entry.act(action, origin, &split.board))
                {
                    self.submit(mv);
                }
            }
            Action::Edit(edit) => self.editor.edit(edit),
            Action::Scroll(action) => self.scroll.act(action),
            Action::NextMode => {
                self.mode = self.next_mode();
                self.entry.clear();
            }
            Action::Spar => return Some(Route::SparTerms(Some(self.playable(cx)?))),
            Action::OtherPawn => self.held = self.held.other(),
            Action::PlayBest => match self.live.as_ref().and_then(LiveAnalysis::best_move) {
                Some(mv) => self.submit(mv),
                None => self.entry.refuse("the solver has no move to give"),
            },
            Action::Undo => self.editor.undo(),
            Action::Redo => self.editor.redo(),
            Action::Overlay => {
                self.overlaid_pawn = match self.overlaid_pawn {
                    None => Some(Side::White),
                    Some(Side::White) => Some(Side::Black),
                    Some(Side::Black) => None,
                };
            }
            Action::Paths => (self.paths, self.overlaid_pawn) = (!self.paths, None),
            Action::Flip => self.flipped = !self.flipped,
            Action::Copy => {
                if let Some(position) = self.playable(cx) {
                    cx.copy(position.to_string(), &format!("To copy it yourself:\n{position}"));
                }
            }
            Action::Save => return self.save(cx),
            Action::Picture => {
                let figure = Figure { flipped: self.flipped, ..Figure::new(self.playable(cx)?) };
                return Some(Route::Picture { figure: figure.into(), verdict: self.verdict() });
            }
            Action::StartTyping => {
                let written = self.editor.setup().check().map(|position| position.to_string());
                self.typing = Some(TextField::new(&written.unwrap_or_default()));
            }
            Action::FinishTyping => {
                self.typing = self.typing.take().filter(|field| !self.load(field.text(), cx));
            }
            Action::CancelTyping => self.typing = None,
        }
        None
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Route> {
        if let Some(action) = self.clicked_action(&input, cx.body) {
            return self.act(action, cx);
        }
        match (&input, &mut self.typing) {
            (Input::Paste(text), _)
                if text.contains('/')
                    || text.trim().parse::<Move>().is_err()
                        && read_setup(text, Dialect::default()).is_ok() =>
            {
                if self.load(text, cx) {
                    self.typing = None;
                }
            }
            (_, Some(field)) => field.input(&input),
            _ => {
                if let Some(mv) =
                    self.split(cx.body).and_then(|split| self.entry.input(&input, &split.board))
                {
                    self.submit(mv);
                }
            }
        }
        None
    }

    fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    fn tick(&mut self, cx: &mut Context) -> Option<Route> {
        cx.last_analysed = Some(self.editor.setup().clone());
        let position = self.editor.position().ok();
        if self.live.as_ref().map(|live| live.position) != position {
            self.live = position.map(|position| LiveAnalysis::start(position, &cx.jobs));
        }
        self.live.iter_mut().for_each(LiveAnalysis::collect);

        let solved = self.verdict().is_some();
        let unfinished = position.filter(|position| position.winner().is_none());
        let subject = unfinished.zip(self.overlaid_pawn).map(|(position, pawn)| Subject {
            position,
            pawn,
            projected: !solved && position.walls_left() > 0,
        });
        if self.overlay.as_ref().map(|overlay| overlay.subject) != subject {
            self.overlay = subject.map(|subject| Overlay::start(subject, &cx.jobs));
        }
        self.overlay.iter_mut().for_each(Overlay::collect);

        None
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let Some(Split { board, panel }) = self.split(area) else { return too_small(area, buf) };
        self.board().draw(&board, buf, &cx.theme);
        let panel = match self.buttons(panel) {
            Some((buttons, rest)) => {
                buttons.draw(buf, &cx.theme);
                rest
            }
            None => panel,
        };
        self.scroll.draw(&self.panel(panel.width, &cx.theme), panel, buf, &cx.theme);
    }
}
