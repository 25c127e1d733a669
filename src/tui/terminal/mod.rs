//! The loop that joins the screens to a real terminal. It sleeps until something happens.

mod events;
mod modes;

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use crossterm::clipboard::CopyToClipboard;
use crossterm::execute;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::solver::Jobs;
use crate::training::Now;
use crate::tui::frame::{Context, Effect, Input};
use events::Event;
use modes::Modes;

/// Room for a whole frame, so that it reaches the terminal in one piece.
const FRAME_BYTES: usize = 1 << 18;

/// What runs on the terminal.
pub(super) trait Program {
    fn context(&mut self) -> &mut Context;
    /// Called before each drawing, so it is also the time to catch up with jobs and the clock.
    fn resize(&mut self, window: Rect);
    fn input(&mut self, input: Input);
    /// `buf` covers the window.
    fn view(&self, buf: &mut Buffer);
}

/// Whether there is a terminal to draw on and to read keys from.
pub(crate) fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    // A pack or a game may have come through a pipe. Keys are then read from the terminal itself.
    let has_keys = io::stdin().is_terminal() || (cfg!(unix) && File::open("/dev/tty").is_ok());
    has_keys && io::stdout().is_terminal() && !is_dumb
}

/// Runs until the player leaves, and gives the terminal back whatever happens.
pub(super) fn run<P: Program>(start: impl FnOnce(Jobs) -> P) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let waker = sender.clone();
    let mut app = start(Jobs::new(move || drop(waker.send(Event::Wake))));
    #[cfg(unix)]
    events::forward_signals(sender.clone())?;
    let mut modes = Modes::enter(app.context().settings.mouse)?;
    events::forward_input(sender);
    let signal = drive(app, &events, &mut modes);
    drop(modes);
    #[cfg(unix)]
    if let Ok(Some(signal)) = signal {
        // The parent should see what ended the program.
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    signal.map(drop)
}

/// Returns the signal that ended it, if one did.
fn drive(
    mut app: impl Program,
    events: &Receiver<Event>,
    modes: &mut Modes,
) -> io::Result<Option<i32>> {
    let output = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
    // Its destructor would write to a terminal that may be gone, and panic. `Modes` does the work.
    let mut terminal = std::mem::ManuallyDrop::new(Terminal::new(CrosstermBackend::new(output))?);

    loop {
        terminal.draw(|frame| {
            app.resize(frame.area());
            app.view(frame.buffer_mut());
        })?;
        let first = match app.context().alarm.map(|wait| events.recv_timeout(wait)) {
            Some(Err(RecvTimeoutError::Timeout)) => Event::Wake,
            Some(received) => received.map_err(io::Error::other)?,
            None => events.recv().map_err(io::Error::other)?,
        };
        for event in std::iter::once(first).chain(events.try_iter()) {
            app.context().now = Now::read();
            match event {
                Event::Input(input) => app.input(input),
                Event::Wake => {}
                Event::Failed(error) => return Err(error),
                #[cfg(unix)]
                Event::Signal(signal) => match signal {
                    signal_hook::consts::SIGTSTP => app.context().effects.push(Effect::Suspend),
                    signal_hook::consts::SIGCONT => app.context().effects.push(Effect::Repaint),
                    _ => return Ok(Some(signal)),
                },
            }
            for effect in std::mem::take(&mut app.context().effects) {
                match effect {
                    Effect::Quit => return Ok(None),
                    Effect::Copy(text) => {
                        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?
                    }
                    Effect::Mouse(wanted) => modes.set_mouse(wanted)?,
                    Effect::Suspend => modes.suspend()?,
                    Effect::Repaint => {
                        modes.renew()?;
                        let area = terminal.get_frame().area();
                        terminal.resize(area)?;
                    }
                }
            }
        }
    }
}

#[cfg(all(test, unix))]
mod tests;
