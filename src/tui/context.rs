//! What every screen may see and ask for.

use std::time::Duration;

use ratatui::layout::Rect;

use super::screen::Stacked;
use super::{Display, Jobs, Screen, Theme};
use crate::text::printable;

pub(crate) struct Context {
    pub theme: Theme,
    pub display: Display,
    pub jobs: Jobs,
    /// The area that the top screen draws in.
    pub body: Rect,
    pub(super) moves: Vec<Navigation>,
    pub(super) effects: Vec<Effect>,
    pub(super) notices: Vec<String>,
    pub(super) alarm: Option<Duration>,
}

pub(super) enum Navigation {
    Open(Box<dyn Stacked>),
    Close,
    CloseAll,
}

/// What only the loop that owns the terminal can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Copy(String),
    Mouse(bool),
    Repaint,
    Suspend,
    Quit,
}

impl Context {
    pub(super) fn new(display: Display, jobs: Jobs) -> Context {
        Context {
            theme: display.adapt(Theme::default()),
            display,
            jobs,
            body: Rect::ZERO,
            moves: Vec::new(),
            effects: Vec::new(),
            notices: Vec::new(),
            alarm: None,
        }
    }

    /// Puts a screen on top of this one.
    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.moves.push(Navigation::Open(Box::new(screen)));
    }

    /// Goes back to the screen below, or to the menu if there is none.
    pub fn close(&mut self) {
        self.moves.push(Navigation::Close);
    }

    pub fn quit(&mut self) {
        self.effects.push(Effect::Quit);
    }

    /// Offers text to the clipboard. A terminal may ignore that, and does not say.
    pub fn copy(&mut self, text: impl Into<String>) {
        self.effects.push(Effect::Copy(text.into()));
    }

    /// Shows a message above the key bar until the next key or click.
    pub fn notify(&mut self, message: impl ToString) {
        self.notices.push(printable(&message.to_string()));
    }

    /// Asks for a `tick` after a while. It holds until the next one, so ask in `tick`.
    pub fn wake_in(&mut self, wait: Duration) {
        self.alarm = Some(wait);
    }
}
