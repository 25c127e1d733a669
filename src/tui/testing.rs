//! Drives the screens with no terminal.

use std::sync::mpsc::{self, Receiver};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::frame::{Context, Effect, Input, Key, Route};
use super::theme::{Depth, Display};
use crate::game::Charset;
use crate::jobs::Jobs;
use crate::store::Home;
use crate::training::testing;

/// With no colours the board is drawn in lines, which a snapshot can show.
pub(crate) const PLAIN: Display = Display { depth: Depth::None, charset: Charset::Unicode };

/// The program at 80×24. After each input it waits for all jobs, unless it is told to hurry.
pub(crate) struct Harness {
    pub(in crate::tui) app: App,
    window: Rect,
    wakes: Receiver<()>,
    patient: bool,
    _home: TempDir,
}

pub(crate) trait Start {
    fn route(self) -> Route;
}

impl Start for () {
    fn route(self) -> Route {
        Route::Back
    }
}

impl Start for Route {
    fn route(self) -> Route {
        self
    }
}

impl Harness {
    /// `open` sets the scene. It returns a route, or nothing for the menu.
    pub fn new<S: Start>(open: impl FnOnce(&mut Context) -> S) -> Harness {
        let mut harness = Harness::hurried(PLAIN, open);
        harness.patient = true;
        harness.settle();
        harness
    }

    /// One that waits for jobs only in [`Harness::settle`].
    pub fn hurried<S: Start>(display: Display, open: impl FnOnce(&mut Context) -> S) -> Harness {
        let (waker, wakes) = mpsc::channel();
        let jobs = Jobs::new(move || waker.send(()).unwrap_or(()));
        let folder = TempDir::new().unwrap();
        let mut cx = Context::new(Home::at(folder.path()), testing::trainer(), display, jobs);
        cx.now = testing::now(0);
        let route = open(&mut cx).route();
        let (app, window) = (App::new(cx, route), Rect::ZERO);
        let mut harness = Harness { app, window, wakes, patient: false, _home: folder };
        harness.resize(80, 24);
        harness
    }

    pub fn cx(&mut self) -> &mut Context {
        &mut self.app.cx
    }

    /// Waits until no job is running and every result has been seen.
    pub fn settle(&mut self) -> &mut Harness {
        loop {
            let was_idle = self.app.cx.jobs.are_idle();
            self.app.tick(self.window);
            if !self.app.cx.jobs.are_idle() {
                self.wakes.recv().unwrap();
            } else if was_idle && self.wakes.try_iter().count() == 0 {
                return self;
            }
        }
    }

    pub fn input(&mut self, input: Input) -> &mut Harness {
        // As in the real loop, a frame is drawn before each input.
        self.buffer();
        self.app.input(input);
        if self.patient { self.settle() } else { self }
    }

    pub fn press(&mut self, key: impl Into<Key>) -> &mut Harness {
        self.input(Input::Key(key.into()))
    }

    /// Presses a key for each character. A newline is Enter.
    pub fn write(&mut self, text: &str) -> &mut Harness {
        text.chars().fold(self, |it, c| it.press(if c == '\n' { Key::Enter } else { c.into() }))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Harness {
        self.window = Rect::new(0, 0, width, height);
        self.app.tick(self.window);
        self
    }

    /// What has been asked of the terminal, such as a copy.
    pub fn effects(&self) -> &[Effect] {
        &self.app.cx.effects
    }

    pub fn buffer(&mut self) -> Buffer {
        let mut buf = Buffer::empty(self.window);
        self.app.view(&mut buf);
        buf
    }

    /// The window as text, for a snapshot.
    pub fn screen(&mut self) -> String {
        text_of(&self.buffer())
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Harness {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }
}

pub(crate) fn text_of(buf: &Buffer) -> String {
    let row = |row: Rect| {
        let mut text = String::new();
        for point in row.positions() {
            // A wide character covers the next cell.
            if text.width() <= usize::from(point.x - row.x) {
                text += buf[point].symbol();
            }
        }
        text.trim_end().to_owned()
    };
    buf.area.rows().map(row).collect::<Vec<_>>().join("\n")
}
