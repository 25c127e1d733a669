//! The loop that joins the screens to a real terminal. It sleeps until something happens.

mod events;
#[cfg(unix)]
mod job_control;
#[cfg(unix)]
mod keyboard;
mod modes;
mod output;

use std::fs::File;
use std::io::{self, IsTerminal};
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
use events::{Event, Signal};
#[cfg(unix)]
pub(crate) use job_control::watch_for_stops;
use modes::Modes;
use output::Frames;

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

/// How a run ended.
pub(super) struct Ending<P> {
    pub program: P,
    /// The signal that ended it, if one did.
    pub cause: io::Result<Option<Signal>>,
}

/// Runs until the player leaves, and gives the terminal back whatever happens.
pub(super) fn run<P: Program>(start: impl FnOnce(Jobs) -> P) -> Ending<P> {
    let (sender, events) = mpsc::channel();
    let waker = sender.clone();
    let mut program = start(Jobs::new(move || drop(waker.send(Event::Wake))));
    let attempt = || {
        #[cfg(unix)]
        {
            events::forward_signals(sender.clone())?;
            if let Some(signal) = job_control::await_foreground(&events) {
                return Ok(Some(signal));
            }
        }
        let mut modes = Modes::enter(program.context().settings.mouse)?;
        events::forward_input(sender);
        drive(&mut program, &events, &mut modes)
    };
    let cause = attempt();
    Ending { program, cause }
}

/// Ends the process as `signal` would have, so that the parent sees what ended it.
pub(super) fn end_by(signal: Signal) {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    let _ = signal;
}

/// Returns the signal that ended it, if one did.
fn drive(
    app: &mut impl Program,
    events: &Receiver<Event>,
    modes: &mut Modes,
) -> io::Result<Option<Signal>> {
    let backend = CrosstermBackend::new(Frames::default());
    // Its destructor would write to a terminal that may be gone, and panic. `Modes` does the work.
    let mut terminal = std::mem::ManuallyDrop::new(Terminal::new(backend)?);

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
                Event::Stop => {
                    modes::give_back();
                    #[cfg(unix)]
                    job_control::stop_this_process();
                    app.context().effects.push(Effect::Repaint);
                }
                Event::Continued => app.context().effects.push(Effect::Repaint),
                Event::End(signal) => return Ok(Some(signal)),
                Event::Failed(error) => return Err(error),
            }
            for effect in std::mem::take(&mut app.context().effects) {
                match effect {
                    Effect::Quit => return Ok(None),
                    Effect::Copy(text) => {
                        let sent = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
                        if let Err(error) = sent {
                            app.context().notices = vec![format!("Nothing was copied: {error}")];
                        }
                    }
                    Effect::Mouse(wanted) => modes.set_mouse(wanted)?,
                    Effect::Suspend | Effect::Repaint => {
                        #[cfg(unix)]
                        if let Some(signal) = step_aside(&effect, events) {
                            return Ok(Some(signal));
                        }
                        modes.renew()?;
                        let area = terminal.get_frame().area();
                        terminal.resize(area)?;
                    }
                }
            }
        }
    }
}

/// Stops the job if `effect` asks for it, and returns when the terminal is ours, or with a signal.
#[cfg(unix)]
fn step_aside(effect: &Effect, events: &Receiver<Event>) -> Option<Signal> {
    if *effect == Effect::Suspend {
        modes::give_back();
        job_control::stop_the_job();
    }
    job_control::await_foreground(events)
}

#[cfg(all(test, unix))]
mod tests;
