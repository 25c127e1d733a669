//! The stack of screens, and the frame around the top one. It knows no terminal.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::frame::{Context, Effect, Input, Key, KeyRow, Keys, Route, Screen, key_bar};
use super::screens::contents::Contents;
use super::screens::course::Course;
use super::screens::games::Games;
use super::screens::help::Help;
use super::screens::menu::{Kind, Menu};
use super::screens::missed::MissedScreen;
use super::screens::mistakes::Mistakes;
use super::screens::pages::Pages;
use super::screens::picture::PictureForm;
use super::screens::practice::Practice;
use super::screens::puzzle::Puzzles;
use super::screens::recap::RecapScreen;
use super::screens::rules::RulesScreen;
use super::screens::saving::Saving;
use super::screens::spar::{Preparing, Spar};
use super::screens::spar_terms::SparTerms;
use super::screens::stats::Stats;
use super::screens::study::Study;
use super::screens::themes::Themes;
use super::widgets::{excerpt, first_rows, paragraphs, shortened, too_small};
use crate::training::{Plan, Session};

const LEAST_WIDTH: u16 = 32;
const LEAST_HEIGHT: u16 = 10;

pub(super) struct App {
    pub cx: Context,
    screens: Vec<Box<dyn Screen>>,
    window: Rect,
}

impl App {
    pub fn new(cx: Context, route: Route) -> App {
        let mut app = App { cx, screens: Vec::new(), window: Rect::ZERO };
        app.go(route);
        app
    }

    /// The one place that knows every screen.
    pub fn go(&mut self, route: Route) {
        let cx = &mut self.cx;
        let screen: Box<dyn Screen> = match route {
            Route::Back => return drop(self.screens.pop()),
            Route::Instead(route) => {
                self.screens.pop();
                return self.go(*route);
            }
            Route::Aside { plan, flipped } => Box::new(Puzzles::aside(session(plan, cx), flipped)),
            Route::Train(plan) => return self.train(plan),
            Route::Recap { plan, recap, failure } => {
                self.screens.pop();
                Box::new(RecapScreen::new(&plan, *recap, failure, cx))
            }
            Route::Menu { over_today } => Box::new(Menu::new(Kind::Over { today: over_today })),
            Route::Settings => Box::new(Menu::new(Kind::Settings)),
            Route::Welcome => Box::new(Menu::new(Kind::Welcome)),
            Route::StrongStart => Box::new(Menu::new(Kind::StrongStart)),
            Route::Rules(then) => Box::new(RulesScreen::new(*then)),
            Route::Help => Box::new(Help::new(self.key_rows())),
            Route::Read { title, pages } => Box::new(Pages::new(title, pages)),
            Route::Introduce { title, pages } => {
                Box::new(Pages::new(title, pages).before_puzzles(false))
            }
            Route::Course => Box::new(Course::new(cx)),
            Route::Practice => Box::new(Practice::default()),
            Route::Mistakes => Box::new(Mistakes::new(cx)),
            Route::Missed(missed) => Box::new(MissedScreen::new(*missed, cx)),
            Route::Statistics => Box::new(Stats::new(cx)),
            Route::Themes => Box::new(Themes::new(cx)),
            Route::Position { position, flipped } => {
                Box::new(Study::of_position(position, flipped))
            }
            Route::LastPosition => Box::new(Study::resumed(cx)),
            Route::SparTerms(from) => Box::new(SparTerms::new(from, cx)),
            Route::Spar(terms) => Box::new(Preparing::new(terms, cx)),
            Route::Resume(game) => Box::new(Spar::new(*game, cx)),
            Route::Games => Box::new(Games::default()),
            Route::NewGame => Box::new(Games::adding()),
            Route::Game(game) => Box::new(Study::of_game(*game, None, cx)),
            Route::Learn(game) => Box::new(Study::for_learning(*game, cx)),
            Route::ImportedGame { game, judging } => {
                Box::new(Study::of_game(*game, Some(judging), cx))
            }
            Route::Save { puzzles, target } => Box::new(Saving::new(puzzles, target, cx)),
            Route::Picture { figure, verdict } => Box::new(PictureForm::new(*figure, verdict)),
            Route::Contents { series, file } => Box::new(Contents::new(series, file)),
            Route::Rework(filed) => Box::new(Study::reworking(filed)),
        };
        self.screens.push(screen);
    }

    /// Catches up with jobs, the clock and the window's size. It comes before each drawing.
    pub fn tick(&mut self, window: Rect) {
        self.window = window;
        self.catch_up();
    }

    pub fn input(&mut self, input: Input) {
        match input {
            Input::Key(Key::Ctrl('c')) => self.cx.quit(),
            Input::Key(Key::Ctrl('z')) => self.cx.effects.push(Effect::Suspend),
            Input::Key(Key::Ctrl('l')) => self.cx.effects.push(Effect::Repaint),
            // Nothing is answered unseen.
            _ if !self.fits() => {}
            _ => {
                if matches!(input, Input::Key(_) | Input::Click(_)) {
                    self.cx.notices.clear();
                }
                let keys = self.keys(Some(input));
                if let Some(Input::Key(Key::Char(letter))) = keys.input
                    && is_of_another_alphabet(letter)
                    && !keys.is_typing
                {
                    self.cx.notify(format!(
                        "Keys and moves are Latin letters, and that was {letter}. Switch the keyboard's layout."
                    ));
                }
                keys.route.into_iter().for_each(|route| self.go(route));
                self.catch_up();
            }
        }
    }

    /// `buf` covers the window.
    pub fn view(&mut self, buf: &mut Buffer) {
        buf.set_style(self.window, self.cx.theme.base());
        match self.screens.last().filter(|_| self.fits()) {
            None => too_small(self.window, buf),
            Some(screen) => {
                let cx = &self.cx;
                screen.view(cx.body, buf, cx);
                self.draw_heading(&screen.title(cx), screen.status(cx), buf);
                self.draw_notices(buf);
                let row = Rect { y: self.inside().bottom(), height: 1, ..cx.body };
                key_bar(&self.key_rows(), row.width, &self.cx.theme).render(row, buf);
            }
        }
        self.cx.display.finish(buf);
    }

    fn train(&mut self, plan: Plan) {
        let session = session(plan, &mut self.cx);
        let preface = Pages::before(&session, self.cx.trainer.progress());
        self.screens = vec![Box::new(Puzzles::new(session))];
        self.screens.extend(preface.map(|page| Box::new(page) as Box<dyn Screen>));
    }

    /// Lets the top screen catch up with its jobs and the clock.
    fn catch_up(&mut self) {
        loop {
            self.cx.alarm = None;
            self.cx.body = self.inside();
            self.cx.body.height -= self.save_warning().len() as u16;
            match self.screens.last_mut().map(|top| top.tick(&mut self.cx)) {
                None => self.screens.push(Box::new(Menu::new(Kind::Main))),
                Some(Some(route)) => self.go(route),
                Some(None) => return,
            }
        }
    }

    /// The window without the top line, the key bar and the side margins.
    fn inside(&self) -> Rect {
        self.window.inner(Margin::new(1, 1))
    }

    /// It has rows of its own under the screen, for as long as saving fails.
    fn save_warning(&self) -> Vec<Line<'static>> {
        let warning =
            self.cx.trainer.save_warning().or(self.cx.shelf.save_warning()).unwrap_or_default();
        let Rect { width, height, .. } = self.inside();
        first_rows(&paragraphs(&warning, self.cx.theme.bad()), width, height.min(2).into())
    }

    fn fits(&self) -> bool {
        self.window.width >= LEAST_WIDTH && self.window.height >= LEAST_HEIGHT
    }

    fn draw_heading(&self, title: &str, status: Line, buf: &mut Buffer) {
        let row = Rect { y: self.window.y, height: 1, ..self.cx.body };
        let room = usize::from(row.width).saturating_sub(status.width() + 2).max(12);
        let title = Span::styled(shortened(title, room), self.cx.theme.strong());
        buf.set_span(row.x, row.y, &title, room as u16);
        let rest = Rect { x: row.x + room as u16, width: row.width - room as u16, ..row };
        status.right_aligned().render(rest, buf);
    }

    fn draw_notices(&self, buf: &mut Buffer) {
        let (Context { theme, notices, .. }, body) = (&self.cx, self.inside());
        let lines: Vec<_> = notices.iter().flat_map(|it| paragraphs(it, theme.warning())).collect();
        let mut lines = first_rows(&lines, body.width, usize::from(body.height / 2));
        lines.extend(self.save_warning());
        let height = lines.len() as u16;
        let area = Rect { y: body.bottom() - height, height, ..body };
        Clear.render(area, buf);
        buf.set_style(area, theme.base());
        excerpt(&lines, area, buf);
    }

    /// Gives the input to the top screen's keys, and then to those that every screen has.
    fn keys(&mut self, input: Option<Input>) -> Keys {
        let mut keys = Keys::new(input);
        if let Some(top) = self.screens.last_mut() {
            top.keys(&mut keys, &mut self.cx);
        }
        let help = &[Key::Char('?'), Key::F1][usize::from(keys.is_typing)..];
        if !keys.has_row_for(Key::F1) && keys.any_of(help, "help", "show this help") {
            keys.route = Some(Route::Help);
        }
        if !keys.has_row_for(Key::Esc) {
            keys.go(Key::Esc, "back", "go back", || Route::Back);
        }
        keys
    }

    pub fn key_rows(&mut self) -> Vec<KeyRow> {
        self.keys(None).rows
    }
}

/// The Latin blocks of Unicode end where the Greek one starts.
fn is_of_another_alphabet(letter: char) -> bool {
    letter.is_alphabetic() && letter >= '\u{370}'
}

fn session(plan: Plan, cx: &mut Context) -> Session {
    let seed = cx.next_seed();
    Session::new(plan, cx.trainer.progress(), cx.now, seed, &cx.jobs)
}
