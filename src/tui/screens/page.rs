//! A page to read: the introduction, a lesson, the rules of a sprint, or a pack's faults.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::game::{Position, Side};
use crate::training::{PRIMER, Plan, Progress, Session};
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::widgets::board::{Board, Split};
use crate::tui::widgets::{Scroll, ScrollAction, column, facts, paragraphs};

/// The race that the introduction works through: White has 3 steps to go, and Black 4.
const EXAMPLE: &str = "/ / b2 d5 / 0 0 / 1 / 5x5";

pub(crate) struct Page {
    title: String,
    text: String,
    /// Drawn beside the text with its routes numbered, if there is room.
    example: Option<Position>,
    /// Whether puzzles follow, so that Esc is the way to the menu.
    is_preface: bool,
    scroll: Scroll,
}

impl Page {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Page {
        let (title, text) = (title.into(), text.into());
        Page { title, text, example: None, is_preface: false, scroll: Scroll::default() }
    }

    pub fn introduction() -> Page {
        Page { example: EXAMPLE.parse().ok(), ..Page::new("Reading a race", PRIMER.join("\n\n")) }
    }

    fn lesson(session: &Session) -> Option<Page> {
        let lesson = session.lesson().filter(|lesson| !lesson.trim().is_empty())?;
        Some(Page::new(format!("{} · lesson", session.title()), lesson))
    }

    /// What to read before the first puzzle of a session.
    pub fn before(session: &Session, progress: &Progress) -> Option<Page> {
        let page = match session.plan() {
            Plan::Sprint => Some(Page::sprint(progress.best_sprint())),
            Plan::Review { .. } | Plan::Retry(_) | Plan::Check(_) => None,
            Plan::Pack(_) | Plan::Train(_) => Page::lesson(session)
                .or_else(|| (progress.attempts() == 0).then(Page::introduction)),
        };
        Some(Page { is_preface: true, ..page? })
    }

    fn sprint(best: Option<u32>) -> Page {
        let rules = "Three minutes, and the puzzles get harder as you go. Each right answer without \
                     a hint scores one, and brings the next puzzle at once.\n\n\
                     The clock starts with the first puzzle, and does not stop.";
        let best = best.map(|score| format!("\n\nYour best is {score}."));
        Page::new("Sprint", rules.to_owned() + &best.unwrap_or_default())
    }
}

impl Screen for Page {
    type Action = ScrollAction;

    fn title(&self, _: &Context) -> String {
        self.title.clone()
    }

    fn keys(&self, _: &Context) -> Keys<ScrollAction> {
        let keys = match self.is_preface {
            true => Keys::new()
                .go(&[Key::Enter], Route::Back, "start", "go to the first puzzle")
                .go(&[Key::Esc], Route::Menu, "menu", "open the menu"),
            false => Keys::new().go(&[Key::Esc, Key::Enter], Route::Back, "back", "go back"),
        };
        keys.merge(self.scroll.keys(), |it| it)
    }

    fn act(&mut self, action: ScrollAction, _: &mut Context) -> Option<Route> {
        self.scroll.act(action);
        None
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
