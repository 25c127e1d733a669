//! The full-screen trainer: each part below imports only from those above it.

mod theme;

mod frame;

mod widgets;

mod screens;

mod app;

mod terminal;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use crate::game::Charset;
use crate::signals;
use crate::store::{Home, close};
use crate::training::{Now, Session};
use app::App;
pub(crate) use frame::{Context, Route};
pub(crate) use terminal::is_available;
use theme::{Depth, Display};

pub(crate) const NO_TERMINAL: &str =
    "the full screen needs a terminal; add --plain for lines of text";

/// Runs the full-screen program, from where `open` leads.
pub(crate) fn run(
    charset: Charset,
    mouse: bool,
    open: impl FnOnce(&mut Context) -> Route,
) -> Result<(), String> {
    if !is_available() {
        return Err(NO_TERMINAL.to_owned());
    }
    let home = Home::open()?;
    let (trainer, notices) = home.trainer();
    let display = Display { depth: Depth::detect(&termprofile::Env), charset };
    let start = |jobs| {
        let mut cx = Context::new(home, trainer, display, jobs);
        (cx.now, cx.seed) = (Now::read(), Session::fresh_seed());
        cx.settings.mouse &= mouse;
        notices.into_iter().for_each(|notice| cx.notify(notice));
        let route = open(&mut cx);
        App::new(cx, route)
    };
    let (mut app, cause) = terminal::run(start);
    let closed = close(&mut app.cx.trainer, &mut app.cx.shelf);
    signals::listen(|_| false);
    drop(app);
    match cause {
        Ok(None) => closed,
        Ok(Some(signal)) => {
            if let Err(loss) = &closed {
                let _ = writeln!(io::stderr(), "error: {loss}");
            }
            signal.obey();
            closed
        }
        Err(error) => closed.and(Err(format!("cannot use the terminal: {error}"))),
    }
}
