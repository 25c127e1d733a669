//! The stack of screens, and the frame around the top one. It knows no terminal.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::context::{Effect, Navigation};
use super::keys::key_bar;
use super::menu::Menu;
use super::screen::Stacked;
use super::widgets::{paragraphs, too_small, wrap};
use super::{Context, Input, Key};
use crate::text::one_line;

const LEAST_WIDTH: u16 = 32;
const LEAST_HEIGHT: u16 = 10;

pub(super) struct App {
    pub cx: Context,
    screens: Vec<Box<dyn Stacked>>,
    window: Rect,
}

impl App {
    /// Starts on whatever has been opened in `cx`.
    pub fn new(cx: Context, window: Rect) -> App {
        let mut app = App { cx, screens: Vec::new(), window };
        app.resize(window);
        app
    }

    pub fn resize(&mut self, window: Rect) {
        self.window = window;

        self.tick();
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
                if let Some(screen) = self.screens.last_mut() {
                    screen.handle(input, &mut self.cx);
                }
                self.tick();
            }
        }
    }

    /// Lets the top screen catch up with its jobs and the clock.
    pub fn tick(&mut self) {
        loop {
            for step in std::mem::take(&mut self.cx.moves) {
                match step {
                    Navigation::Open(screen) => self.screens.push(screen),
                    Navigation::Close => drop(self.screens.pop()),
                    Navigation::CloseAll => self.screens.clear(),
                }
            }
            self.cx.alarm = None;
            self.cx.body = self.inside();
            self.cx.body.height -= self.save_warning().len() as u16;
            match self.screens.last_mut() {
                Some(screen) => screen.refresh(&mut self.cx),
                None => self.cx.open(Menu::alone()),
            }
            if self.cx.moves.is_empty() {
                return;
            }
        }
    }

    /// The window without the top line, the key bar and the side margins.
    fn inside(&self) -> Rect {
        self.window.inner(Margin::new(1, 1))
    }

    /// It has rows of its own under the screen, for as long as saving fails.
    fn save_warning(&self) -> Vec<Line<'static>> {
        let warning = self.cx.trainer.save_warning().unwrap_or_default();
        let mut lines = wrap(&paragraphs(&warning, self.cx.theme.bad()), self.inside().width);
        lines.truncate(self.inside().height.min(2).into());
        lines
    }

    fn fits(&self) -> bool {
        self.window.width >= LEAST_WIDTH && self.window.height >= LEAST_HEIGHT
    }

    /// `buf` covers the window.
    pub fn view(&self, buf: &mut Buffer) {
        let cx = &self.cx;
        buf.set_style(self.window, cx.theme.base());
        match self.screens.last().filter(|_| self.fits()) {
            None => too_small(self.window, buf),
            Some(screen) => {
                screen.draw(buf, cx);
                self.draw_heading(screen.heading(cx), buf);
                self.draw_notices(buf);
                let row = Rect { y: self.inside().bottom(), height: 1, ..cx.body };
                key_bar(&screen.legends(cx), row.width, &cx.theme).render(row, buf);
            }
        }
        cx.display.finish(buf);
    }

    fn draw_heading(&self, (title, status): (String, Line), buf: &mut Buffer) {
        let row = Rect { y: self.window.y, height: 1, ..self.cx.body };
        let room = usize::from(row.width).saturating_sub(status.width() + 2).max(12);
        let title = Span::styled(one_line(&title), self.cx.theme.strong());
        buf.set_span(row.x, row.y, &title, room as u16);
        if title.width() > room {
            let (x, _) = buf.set_span(row.x, row.y, &title, room as u16 - 1);
            buf.set_string(x, row.y, "…", self.cx.theme.strong());
        }
        let rest = Rect { x: row.x + room as u16, width: row.width - room as u16, ..row };
        status.right_aligned().render(rest, buf);
    }

    fn draw_notices(&self, buf: &mut Buffer) {
        let (Context { theme, notices, .. }, body) = (&self.cx, self.inside());
        let lines: Vec<_> = notices.iter().flat_map(|it| paragraphs(it, theme.warning())).collect();
        let mut lines = wrap(&lines, body.width);
        lines.truncate(usize::from(body.height / 2));
        lines.extend(self.save_warning());
        let height = lines.len() as u16;
        let area = Rect { y: body.bottom() - height, height, ..body };
        Clear.render(area, buf);
        buf.set_style(area, theme.base());
        lines.iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buf));
    }

    #[cfg(test)]
    pub fn legends(&self) -> Vec<super::keys::Legend> {
        self.screens.last().map(|screen| screen.legends(&self.cx)).unwrap_or_default()
    }
}
