//! What every screen may see and ask for.

use std::time::Duration;

use ratatui::layout::Rect;

use crate::game::{Charset, Setup};
use crate::jobs::Jobs;
use crate::store::packs::Changed;
use crate::store::{Home, Settings, Shelf};
use crate::text::printable;
use crate::training::{Now, Terms, Trainer};
use crate::tui::theme::{self, Display, Theme};

pub(crate) struct Context {
    pub home: Home,
    pub trainer: Trainer,
    pub shelf: Shelf,
    pub settings: Settings,
    /// The time of the event at hand.
    pub now: Now,
    pub theme: Theme,
    pub display: Display,
    pub jobs: Jobs,
    /// The area that the top screen draws in.
    pub body: Rect,
    /// What the study board last held.
    pub last_studied: Option<Setup>,
    /// An edit that a form has written, for the list of puzzles under it to be able to undo.
    pub pack_edit: Option<Changed>,
    /// The choices for the last sparring game.
    pub terms: Option<Terms>,
    /// Where the puzzles of each session come from.
    pub seed: u64,

    pub effects: Vec<Effect>,
    pub notices: Vec<String>,
    pub alarm: Option<Duration>,
}

/// What only the loop that owns the terminal can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Copy(String),
    Repaint,
    Suspend,
    Quit,
}

impl Context {
    /// Reads the settings and the theme. A faulty one gives a notice and the defaults.
    pub fn new(home: Home, trainer: Trainer, display: Display, jobs: Jobs) -> Context {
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
            shelf: home.games(),
            home,
            trainer,
            settings,
            display,
            jobs,
            now: Now::default(),
            seed: 0,
            body: Rect::ZERO,
            last_studied: None,
            pack_edit: None,
            terms: None,
            effects: Vec::new(),
            alarm: None,
        }
    }

    /// Changes a setting, here and in the file. The file takes nothing that a flag has set.
    pub fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        let (mut saved, _) = Settings::load(&self.home);
        change(&mut saved);
        if let Err(cause) = saved.save(&self.home) {
            self.notify(format!("The choice holds for now, but is not saved: {cause}"));
        }
    }

    /// Turns a setting on if it is off here, and otherwise off.
    pub fn toggle(&mut self, switch: fn(&mut Settings) -> &mut bool) {
        let wanted = !*switch(&mut self.settings);
        self.change_settings(|settings| *switch(settings) = wanted);
    }

    pub fn draw_in_ascii(&mut self) {
        self.display.charset = Charset::Ascii;
        self.theme = self.display.adapt(std::mem::take(&mut self.theme));
    }

    pub fn next_seed(&mut self) -> u64 {
        self.seed = self.seed.wrapping_add(1);
        self.seed
    }

    pub fn quit(&mut self) {
        self.effects.push(Effect::Quit);
    }

    /// Offers text to the clipboard. A terminal may ignore that and does not say, so the player is
    /// given another way to it: `fallback` is what to select, or where to find it.
    pub fn copy(&mut self, text: String, fallback: &str) {
        self.effects.push(Effect::Copy(text));
        self.notify(format!("Offered to the clipboard, which some terminals ignore. {fallback}"));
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
