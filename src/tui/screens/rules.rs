//! The lesson on the rules.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::game::Move;
use crate::training::Rules;
use crate::tui::frame::{Context, Input, Key, Keys, Route, Screen};
use crate::tui::widgets::board::{Board, Split, WallKind};
use crate::tui::widgets::{
    EntryAction, MoveEntry, Scroll, ScrollAction, facts, paragraphs, too_small,
};

pub(crate) struct RulesScreen {
    rules: Rules,
    entry: MoveEntry,
    /// Where it leads, once it is done or left.
    then: Route,
    scroll: Scroll,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Entry(EntryAction),
    Turn(isize),
    Scroll(ScrollAction),
}

impl RulesScreen {
    pub fn new(then: Route) -> RulesScreen {
        let (rules, entry, scroll) = Default::default();
        RulesScreen { rules, entry, then, scroll }
    }

    fn split(&self, area: Rect) -> Option<Split> {
        Split::new(area, self.rules.start().size(), false)
    }
}

impl Screen for RulesScreen {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        self.rules.title()
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        let keys = match self.rules.made {
            Some(_) => {
                Keys::new().on(Key::Enter, Action::Turn(1), "go on", "go on to the next rule")
            }
            None => Keys::new().merge(self.entry.keys(), Action::Entry),
        };
        keys.on('s', Action::Turn(1), "skip", "skip this rule")
            .when(self.rules.turned(-1).is_some(), |keys| {
                keys.on('u', Action::Turn(-1), "undo", "go back to the rule before")
            })
            .merge(self.scroll.page_keys(), Action::Scroll)
            .go(&[Key::Esc], self.then.clone(), "leave", "leave the lesson")
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Route> {
        match action {
            Action::Entry(action) => {
                let start = self.rules.start();
                let mv = self.entry.act(
                    action,
                    start.pawn(start.mover()),
                    &self.split(cx.body)?.board,
                )?;
                self.entry.settle(self.rules.play(mv));
            }
            Action::Turn(by) => {
                let Some(rules) = self.rules.turned(by) else { return Some(self.then.clone()) };
                (self.rules, self.scroll) = (rules, Scroll::default());
                self.entry.clear();
            }
            Action::Scroll(action) => self.scroll.act(action),
        }
        None
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Route> {
        let board = self.split(cx.body).filter(|_| self.rules.made.is_none())?.board;
        let mv = self.entry.input(&input, &board)?;
        self.entry.settle(self.rules.play(mv));
        None
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let Some(Split { board: geometry, panel }) = self.split(area) else {
            return too_small(area, buf);
        };
        let (theme, start) = (&cx.theme, self.rules.start());
        let mut board = Board::of(&self.rules.position());
        match self.rules.made {
            Some(mv @ Move::Wall(wall)) if start.play(mv).is_err() => {
                board.walls.push((wall, WallKind::Refused))
            }
            Some(mv) => board.show_move(&start, mv),
            None => self.entry.preview(&mut board, Some(&start)),
        }
        board.draw(&geometry, buf, theme);
        let (prompt, how) = match self.rules.upshot() {
            Some(upshot) => (
                paragraphs(&format!("✓ {upshot}"), theme.good()),
                paragraphs("Press Enter to go on.", theme.accent()),
            ),
            None => (
                self.entry.lines("Your move", theme),
                paragraphs("Or click on the board.", theme.muted()),
            ),
        };
        let lines = facts::stacked([paragraphs(self.rules.text(), Style::new()), prompt, how]);
        self.scroll.draw(&lines, panel, buf, theme);
    }
}
