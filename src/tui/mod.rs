//! The full-screen trainer: screens, the board widget, keys and themes.

mod app;
mod context;
mod display;
mod jobs;
mod keys;
mod screen;
mod terminal;
mod theme;

mod board;
mod explanation;
mod facts;
mod widgets;

pub(crate) mod analyse;
mod help;
mod menu;
mod mistakes;
mod packs;
mod practice;
mod puzzle;
mod reading;
mod recap;
mod stats;
mod themes;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

use crate::game::Charset;
use crate::store::Home;
use crate::training::{Now, Session};
pub(crate) use context::Context;
use display::Display;
use jobs::{Job, Jobs};
use keys::{Key, Keys};
use screen::{Input, Screen};
pub(crate) use terminal::is_available;
use theme::{Depth, Theme};

pub(crate) const NO_TERMINAL: &str =
    "the full screen needs a terminal; add --plain for lines of text";

/// Runs the full-screen program, on the screen that `open` opens: `|cx| cx.open(screen)`.
pub(crate) fn run(
    charset: Charset,
    mouse: bool,
    open: impl FnOnce(&mut Context),
) -> Result<(), String> {
    if !is_available() {
        return Err(NO_TERMINAL.to_owned());
    }
    let home = Home::locate()?;
    let (trainer, notices) = home.trainer();
    let display = Display { depth: Depth::detect(|name| std::env::var(name).ok()), charset };
    let context = |jobs| {
        let mut cx = Context::new(home, trainer, display, jobs);
        (cx.now, cx.seed) = (Now::read(), Session::fresh_seed());
        cx.settings.mouse &= mouse;
        notices.into_iter().for_each(|notice| cx.notify(notice));
        open(&mut cx);
        cx
    };
    terminal::run(context).map_err(|error| format!("cannot use the terminal: {error}"))
}
