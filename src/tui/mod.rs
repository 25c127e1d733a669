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
mod widgets;

pub(crate) mod analyse;
mod help;
mod menu;
mod mistakes;
mod stats;

#[cfg(test)]
mod testing;

use crate::game::Charset;
pub(crate) use context::Context;
use display::Display;
use jobs::{Job, Jobs};
use keys::{Key, Keys};
use screen::{Input, Screen};
use theme::{Depth, Theme};

/// Runs the full-screen program, on the screen that `open` opens: `|cx| cx.open(screen)`.
pub(crate) fn run(
    charset: Charset,
    mouse: bool,
    open: impl FnOnce(&mut Context),
) -> Result<(), String> {
    if !terminal::is_available() {
        return Err("the full screen needs a terminal; add --plain for lines of text".to_owned());
    }
    let display = Display { depth: Depth::detect(|name| std::env::var(name).ok()), charset };
    let context = |jobs| {
        let mut cx = Context::new(display, jobs);
        open(&mut cx);
        (cx, mouse)
    };
    terminal::run(context).map_err(|error| format!("cannot use the terminal: {error}"))
}
