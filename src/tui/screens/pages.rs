//! Pages to read: the introduction, a lesson, the rules of a sprint, or a pack's faults.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::analysis::route;
use crate::analysis::scene::{Highlight, Scene};
use crate::game::{Position, Side};
use crate::puzzle::lesson::{self, Page};
use crate::training::{PRIMER, Plan, Progress, Session};
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::widgets::board::Split;
use crate::tui::widgets::{SceneView, Scroll, column, facts, legend, paragraphs};

/// The race that the introduction works through: White has 3 steps to go, and Black 4.
const EXAMPLE: &str = "/ / b2 d5 / 0 0 / 1 / 5x5";

pub(crate) struct Pages {
    title: String,
    /// At least one.
    pages: Vec<Page>,
    /// The page that shows, and its scene.
    page: usize,
    scene: Option<SceneView>,
    /// Where puzzles follow, the menu that Esc leads to.
    menu: Option<Route>,
    scroll: Scroll,
}

impl Pages {
    pub fn new(title: impl Into<String>, pages: Vec<Page>) -> Pages {
        let (title, scene) = (title.into(), pages[0].scene.clone().map(SceneView::new));
        Pages { title, pages, page: 0, scene, menu: None, scroll: Scroll::default() }
    }

    /// Puzzles follow, which may be those of the day's session.
    pub fn before_puzzles(self, over_today: bool) -> Pages {
        Pages { menu: Some(Route::Menu { over_today }), ..self }
    }

    fn introduction() -> Pages {
        let scene = EXAMPLE.parse().ok().map(|start: Position| {
            let routes =
                Side::BOTH.map(|side| Highlight::Route(side, route::along(&start, side, &[])));
            Scene { start, line: Vec::new(), marked_at: 0, marks: routes.into() }
        });
        Pages::new("Reading a race", vec![Page { scene, ..Page::of_text(PRIMER.join("\n\n")) }])
    }

    /// What to read before the first puzzle of a session.
    pub fn before(session: &Session, progress: &Progress) -> Option<Pages> {
        let reader = match (session.plan(), session.lesson()) {
            (Plan::Sprint, _) => Pages::sprint(progress.best_sprint()),
            (_, pages) if !pages.is_empty() => {
                Pages::new(format!("{} · lesson", session.title()), pages)
            }
            (Plan::Pack(_) | Plan::Train(_) | Plan::Today { .. }, _)
                if progress.attempts() == 0 =>
            {
                Pages::introduction()
            }
            _ => return None,
        };
        Some(reader.before_puzzles(matches!(session.plan(), Plan::Today { .. })))
    }

    fn sprint(best: Option<u32>) -> Pages {
        let rules = "Three minutes, and the puzzles get harder as you go. Each right answer without \
                     a hint scores one, and brings the next puzzle at once.\n\n\
                     The clock starts with the first puzzle, and does not stop.";
        let best = best.map(|score| format!("\n\nYour best is {score}."));
        Pages::new("Sprint", vec![Page::of_text(rules.to_owned() + &best.unwrap_or_default())])
    }

    fn turn_to(&mut self, page: usize) {
        self.scene = self.pages[page].scene.clone().map(SceneView::new);
        (self.page, self.scroll) = (page, Scroll::default());
    }

    fn has_more(&self) -> bool {
        self.page + 1 < self.pages.len()
    }
}

impl Screen for Pages {
    fn title(&self, _: &Context) -> String {
        self.title.clone()
    }

    fn status(&self, _: &Context) -> Line<'static> {
        match self.pages.len() {
            1 => Line::default(),
            pages => format!("page {} of {pages}", self.page + 1).into(),
        }
    }

    fn keys(&mut self, keys: &mut Keys, _: &mut Context) {
        if self.has_more() && keys.any_of(&[Key::Space, Key::Enter], "next page", "turn the page") {
            self.turn_to(self.page + 1);
        }
        let (ways_out, label, help): (&[Key], _, _) = match self.menu {
            Some(_) if self.has_more() => (&['s'.into()], "skip", "go to the puzzle"),
            Some(_) => (&[Key::Enter, Key::Space, 's'.into()], "start", "go to the puzzle"),
            None => (&[Key::Esc, Key::Enter], "back", "go back"),
        };
        keys.route = keys.any_of(ways_out, label, help).then_some(Route::Back);
        if let Some(menu) = &self.menu {
            keys.go(Key::Esc, "menu", "open the menu", || menu.clone());
        }
        self.scene.iter_mut().for_each(|scene| scene.keys(keys));
        if self.page > 0 && keys.pressed(Key::Backspace, "page before", "turn back a page") {
            self.turn_to(self.page - 1);
        }
        self.scroll.keys(keys);
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (theme, mut text) = (&cx.theme, column(area, 78));
        let [mut above, mut below] = [Vec::new(), Vec::new()];
        if let Some(view @ SceneView { scene, .. }) = &self.scene {
            // A small board would otherwise grow until it dwarfed the words.
            let tallest = (5 * u16::from(scene.start.height()) + 2).min(area.height);
            let room = Rect { height: tallest.max(22), ..area }.intersection(area);
            match Split::new(room, scene.start.size(), false) {
                Some(Split { board, panel }) => {
                    let (named, mut shown) =
                        (self.pages[self.page].legend(&view.position()), view.board(false));
                    legend::letter(&named, &mut shown);
                    shown.draw(&board, buf, theme);
                    text = Rect { height: area.bottom() - panel.y, ..panel };
                    above = vec![view.caption(false, theme)];
                    above.extend(legend::lines(&named, false, theme));
                    below = view.moves(panel.width, usize::MAX, theme);
                }
                None => {
                    let words = [vec![scene.start.to_string()], lesson::in_words(scene)].concat();
                    above = paragraphs(&words.join("\n"), theme.muted());
                }
            }
        }
        let onward = match self.has_more() {
            true => "Press Space to read on.",
            false if self.menu.is_some() => "Press Enter to start.",
            false => "",
        };
        let words = paragraphs(&self.pages[self.page].text, Style::new());
        let lines = facts::stacked([above, words, below, paragraphs(onward, theme.accent())]);
        self.scroll.draw(&lines, text, buf, theme);
    }
}
