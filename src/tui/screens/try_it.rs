//! The player's own idea, played out from a point in an explanation. Nothing is marked or saved.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::game::Position;
use crate::training::Playout;
use crate::tui::frame::{Context, Input, Keys, Route, Screen};
use crate::tui::widgets::board::Split;
use crate::tui::widgets::{
    MoveEntry, PlayoutAction, PlayoutView, Scroll, ScrollAction, facts, paragraphs, too_small,
};

pub(crate) struct TryIt {
    playout: Playout,
    view: PlayoutView,
    flipped: bool,
    scroll: Scroll,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Play(PlayoutAction),
    Flip,
    Scroll(ScrollAction),
}

impl TryIt {
    /// The player has the side to move.
    pub fn new(start: Position, flipped: bool, cx: &Context) -> TryIt {
        TryIt {
            playout: Playout::new(start, &cx.jobs),
            view: PlayoutView::default(),
            flipped,
            scroll: Scroll::default(),
        }
    }

    fn split(&self, area: Rect) -> Option<Split> {
        Split::new(area, self.playout.game.start().size(), self.flipped)
    }
}

impl Screen for TryIt {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        format!("Try it · you play {}", self.playout.player)
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        Keys::new()
            .merge(self.view.keys(&self.playout), Action::Play)
            .on('x', Action::Flip, "flip", "turn the board round")
            .merge(self.scroll.page_keys(), Action::Scroll)
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Route> {
        match (action, self.split(cx.body)) {
            (Action::Play(action), split) => {
                let command = self.view.act(action, &self.playout, &split?.board)?;
                self.view.send(command, &mut self.playout);
            }
            (Action::Flip, _) => self.flipped = !self.flipped,
            (Action::Scroll(action), _) => self.scroll.act(action),
        }
        None
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Route> {
        let mv = self.view.input(&input, &self.playout, &self.split(cx.body)?.board)?;
        self.view.entry.settle(self.playout.play(mv));
        None
    }

    fn tick(&mut self, _: &mut Context) -> Option<Route> {
        self.playout.update();
        None
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let Some(Split { board, panel }) = self.split(area) else { return too_small(area, buf) };
        let (theme, playout) = (&cx.theme, &self.playout);
        self.view.board(playout).draw(&board, buf, theme);
        let position = playout.game.position();
        let standing = match playout.knowledge.verdict() {
            _ if playout.is_over() => String::new(),
            Some(verdict) => format!("With best play from here: {}.", verdict.short()),
            None => "Play your idea, and the solver answers. Nothing here is marked.".to_owned(),
        };
        let lines = facts::stacked([
            vec![facts::turn(&position, self.flipped, theme), facts::hands(&position, theme)],
            paragraphs(&standing, theme.base()),
            self.view.lines(playout, panel.width, theme),
            if playout.game.moves().is_empty() { MoveEntry::how(theme) } else { Vec::new() },
        ]);
        self.scroll.draw(&lines, panel, buf, theme);
    }
}
