//! A game against the solver: for a `play` question, and for trying an idea.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::game::{Move, Position};
use crate::training::{Playout, Reply};
use crate::tui::board::{Board, Geometry, Split};
use crate::tui::widgets::{EntryAction, MoveEntry, Scroll, ScrollAction, paragraphs, too_small};
use crate::tui::{Context, Input, Job, Keys, Screen, Theme, facts};

/// The latest rows of the move list that stay in the panel.
const ROWS_OF_MOVES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) enum GameAction {
    Entry(EntryAction),
    Undo,
}

pub(super) struct Game {
    pub playout: Playout,
    entry: MoveEntry,
    reply: Option<Job<Reply>>,
}

impl Game {
    pub fn new(start: Position) -> Game {
        Game { playout: Playout::new(start), entry: MoveEntry::default(), reply: None }
    }

    pub fn is_over(&self) -> bool {
        self.playout.ending().is_some()
    }

    pub fn keys(&self) -> Keys<GameAction> {
        Keys::new()
            .when(!self.is_over(), |keys| keys.merge(MoveEntry::keys(), GameAction::Entry))
            .on('u', GameAction::Undo, "undo", "take your last move back")
    }

    pub fn act(&mut self, action: GameAction, geometry: &Geometry, cx: &Context) {
        match action {
            GameAction::Entry(action) => {
                let origin = self.playout.position().pawn(self.playout.player());
                let mv = self.entry.act(action, origin, geometry);
                self.play(mv, cx);
            }
            GameAction::Undo => {
                self.playout.undo();
                self.entry.clear();
                self.reply = None;
            }
        }
    }

    pub fn input(&mut self, input: &Input, geometry: &Geometry, cx: &Context) {
        if !self.is_over() {
            let mv = self.entry.input(input, geometry);
            self.play(mv, cx);
        }
    }

    fn play(&mut self, mv: Option<Move>, cx: &Context) {
        match mv.map(|mv| self.playout.play(mv)) {
            Some(Ok(Some(job))) => {
                self.entry.clear();
                self.reply = Some(cx.jobs.spawn(|cancel| job.run(cancel)));
            }
            Some(Ok(None)) => self.entry.refuse("wait for the reply to your last move"),
            Some(Err(cause)) => self.entry.refuse(cause),
            None => {}
        }
    }

    pub fn tick(&mut self) {
        if let Some(reply) = Job::finish(&mut self.reply) {
            self.playout.deliver(reply);
        }
    }

    pub fn board(&self) -> Board {
        let position = self.playout.position();
        let mut board = Board::of(&position);
        if let Some((&mv, earlier)) = self.playout.moves().split_last() {
            board.show_move(&self.playout.start().along(earlier)[earlier.len()], mv);
        }
        self.entry.preview(&mut board, Some(&position));
        board
    }

    /// The remark on the last move, the prompt or the result, and the latest moves.
    pub fn lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let playout = &self.playout;
        let remark = playout.remark().map(|remark| match remark.is_mistake {
            true => paragraphs(&format!("✗ {}", remark.text), theme.bad()),
            false => paragraphs(&remark.text, theme.warning()),
        });
        let prompt = match playout.result() {
            Some(result) => paragraphs(&result, theme.strong()),
            None if playout.is_waiting() => paragraphs("The solver is thinking...", theme.muted()),
            None => self.entry.lines("Your move", theme),
        };
        let mut moves =
            facts::moves(&playout.start(), playout.moves(), playout.moves().len(), width, theme);
        moves.drain(..moves.len().saturating_sub(ROWS_OF_MOVES));
        facts::stacked([remark.unwrap_or_default(), prompt, moves])
    }
}

/// The player's own idea, from a point in an explanation. Nothing is marked or saved.
pub(in crate::tui) struct TryIt {
    game: Game,
    flipped: bool,
    scroll: Scroll,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum Action {
    Game(GameAction),
    Flip,
    Scroll(ScrollAction),
}

impl TryIt {
    /// The player has the side to move.
    pub fn new(start: Position, flipped: bool) -> TryIt {
        TryIt { game: Game::new(start), flipped, scroll: Scroll::default() }
    }

    fn split(&self, area: Rect) -> Option<Split> {
        Split::new(area, self.game.playout.start().size(), self.flipped)
    }
}

impl Screen for TryIt {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        format!("Try it · you play {}", self.game.playout.player())
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        Keys::new()
            .merge(self.game.keys(), Action::Game)
            .on('x', Action::Flip, "flip", "turn the board round")
            .merge(self.scroll.page_keys(), Action::Scroll)
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match (action, self.split(cx.body)) {
            (Action::Game(action), Some(split)) => self.game.act(action, &split.board, cx),
            (Action::Game(_), None) => {}
            (Action::Flip, _) => self.flipped = !self.flipped,
            (Action::Scroll(action), _) => self.scroll.act(action),
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) {
        self.scroll.input(&input);
        if let Some(split) = self.split(cx.body) {
            self.game.input(&input, &split.board, cx);
        }
    }

    fn tick(&mut self, _: &mut Context) {
        self.game.tick();
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let Some(Split { board, panel }) = self.split(area) else { return too_small(area, buf) };
        let (theme, playout) = (&cx.theme, &self.game.playout);
        self.game.board().draw(&board, buf, theme);
        let position = playout.position();
        let standing = match playout.verdict() {
            _ if self.game.is_over() => String::new(),
            Some(verdict) => format!("With best play from here: {}.", verdict.short()),
            None => "Play your idea, and the solver answers. Nothing here is marked.".to_owned(),
        };
        let lines = facts::stacked([
            vec![facts::turn(&position, self.flipped, theme), facts::hands(&position, theme)],
            paragraphs(&standing, theme.base()),
            self.game.lines(panel.width, theme),
            if playout.moves().is_empty() { MoveEntry::how(theme) } else { Vec::new() },
        ]);
        self.scroll.draw(&lines, panel, buf, theme);
    }
}
