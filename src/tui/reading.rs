//! A page to read: the introduction, a lesson, the rules of a sprint, or a pack's faults.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::board::{Board, Split};
use super::menu::Menu;
use super::widgets::{Scroll, ScrollAction, column, paragraphs};
use super::{Context, Input, Key, Keys, Screen, facts};
use crate::game::{Position, Side};
use crate::training::{PRIMER, Plan, Progress, Session};

/// The race that the introduction works through: White has 3 steps to go, and Black 4.
const EXAMPLE: &str = "/ / b2 d5 / 0 0 / 1 / 5x5";

pub(super) struct Reading {
    title: String,
    text: String,
    /// Drawn beside the text with its routes numbered, if there is room.
    example: Option<Position>,
    /// Whether puzzles follow, so that Esc is the way to the menu.
    is_preface: bool,
    scroll: Scroll,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Close,
    Menu,
    Scroll(ScrollAction),
}

impl Reading {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Reading {
        let (title, text) = (title.into(), text.into());
        Reading { title, text, example: None, is_preface: false, scroll: Scroll::default() }
    }

    pub fn introduction() -> Reading {
        Reading {
            example: EXAMPLE.parse().ok(),
            ..Reading::new("Reading a race", PRIMER.join("\n\n"))
        }
    }

    pub fn lesson(session: &Session) -> Option<Reading> {
        let lesson = session.lesson().filter(|lesson| !lesson.trim().is_empty())?;
        Some(Reading::new(format!("{} · lesson", session.title()), lesson))
    }

    /// What to read before the first puzzle of a session.
    pub fn before(session: &Session, progress: &Progress) -> Option<Reading> {
        let reading = match session.plan() {
            Plan::Sprint => Some(Reading::sprint(progress.best_sprint())),
            Plan::Review { .. } | Plan::Retry(_) => None,
            Plan::Pack(_) | Plan::Train(_) => Reading::lesson(session)
                .or_else(|| (progress.attempts() == 0).then(Reading::introduction)),
        };
        Some(Reading { is_preface: true, ..reading? })
    }

    fn sprint(best: Option<u32>) -> Reading {
        let rules = "Three minutes, and the puzzles get harder as you go. Each right answer without \
                     a hint scores one, and brings the next puzzle at once.\n\n\
                     The clock starts with the first puzzle, and does not stop.";
        let best = best.map(|score| format!("\n\nYour best is {score}."));
        Reading::new("Sprint", rules.to_owned() + &best.unwrap_or_default())
    }
}

impl Screen for Reading {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        self.title.clone()
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        let keys = match self.is_preface {
            true => Keys::new()
                .on(Key::Enter, Action::Close, "start", "go to the first puzzle")
                .on(Key::Esc, Action::Menu, "menu", "open the menu"),
            false => Keys::new()
                .on(Key::Esc, Action::Close, "back", "go back")
                .also([(Key::Enter, Action::Close)]),
        };
        keys.merge(self.scroll.keys(), Action::Scroll)
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Close => cx.close(),
            Action::Menu => cx.open(Menu::over_a_session()),
            Action::Scroll(action) => self.scroll.act(action),
        }
    }

    fn input(&mut self, input: Input, _: &mut Context) {
        self.scroll.input(&input);
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let mut text = column(area, 78);
        let illustrated = self.example.filter(|_| area.width >= 70).and_then(|position| {
            let room = Rect {
                height: area.height.min(26),
                ..column(area, 3 * area.width.min(130) / 4 + 20)
            };
            Some((position, Split::new(room.intersection(area), position.size(), false)?))
        });
        if let Some((position, split)) = illustrated {
            let mut board = Board::of(&position);
            board.number_shortest_routes(&position, &Side::BOTH, false);
            board.draw(&split.board, buf, &cx.theme);
            text = split.panel;
        }
        let start =
            self.is_preface.then(|| Line::styled("Press Enter to start.", cx.theme.accent()));
        let lines = facts::stacked([paragraphs(&self.text, Style::new()), Vec::from_iter(start)]);
        self.scroll.draw(&lines, text, buf, &cx.theme);
    }
}
