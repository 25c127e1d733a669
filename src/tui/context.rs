//! What every screen may see and ask for.

use std::time::Duration;

use ratatui::layout::Rect;

use super::puzzle::Puzzles;
use super::reading::Reading;
use super::screen::Stacked;
use super::{Display, Jobs, Screen, Theme, theme};
use crate::game::Setup;
use crate::store::{Home, Settings};
use crate::text::printable;
use crate::training::{Now, Plan, Session, Trainer};

pub(crate) struct Context {
    pub home: Home,
    pub trainer: Trainer,
    pub settings: Settings,
    /// The time of the event at hand.
    pub now: Now,
    pub theme: Theme,
    pub display: Display,
    pub jobs: Jobs,
    /// The area that the top screen draws in.
    pub body: Rect,
    /// What the analysis board last held.
    pub(super) last_analysed: Option<Setup>,
    /// Where the puzzles of each session come from.
    pub(super) seed: u64,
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
    /// Reads the settings and the theme. A faulty one gives a notice and the defaults.
    pub(super) fn new(home: Home, trainer: Trainer, display: Display, jobs: Jobs) -> Context {
        let (settings, fault) = Settings::load(&home);
        let theme =
            theme::load(settings.theme.as_deref().unwrap_or(theme::DEFAULT), &home.themes());
        let theme_fault = theme
            .as_ref()
            .err()
            .map(|it| format!("{}. The default theme is in use.", it.summary()));
        Context {
            notices: fault.into_iter().chain(theme_fault).collect(),
            theme: display.adapt(theme.unwrap_or_default()),
            home,
            trainer,
            settings,
            display,
            jobs,
            now: Now::default(),
            seed: 0,
            body: Rect::ZERO,
            last_analysed: None,
            moves: Vec::new(),
            effects: Vec::new(),
            alarm: None,
        }
    }

    /// Leaves every screen, and starts a session.
    pub fn train(&mut self, plan: Plan) {
        self.seed = self.seed.wrapping_add(1);
        self.moves.push(Navigation::CloseAll);
        let session =
            Session::new(plan, self.settings.guided, self.trainer.progress(), self.now, self.seed);
        let preface = Reading::before(&session, self.trainer.progress());
        self.open(Puzzles::new(session));
        if let Some(preface) = preface {
            self.open(preface);
        }
    }

    /// Changes a setting, here and in the file. The file takes nothing that a flag has set.
    pub(super) fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        let (mut saved, _) = Settings::load(&self.home);
        change(&mut saved);
        if let Err(cause) = saved.save(&self.home) {
            self.notify(format!("The choice holds for now, but is not saved: {cause}"));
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
