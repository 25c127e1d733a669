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
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};

use crossterm::clipboard::CopyToClipboard;
use crossterm::execute;
use crossterm::style::Print;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

#[cfg(unix)]
use crate::game::Charset;
use crate::jobs::Jobs;
use crate::signals::{self, End, Signal};
use crate::training::Now;
use crate::tui::app::App;
use crate::tui::frame::Effect;
use events::Event;
use modes::Modes;

/// Whether there is a terminal to draw on and to read keys from.
pub(crate) fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    // A pack or a game may have come through a pipe. Keys are then read from the terminal itself.
    let has_keys = io::stdin().is_terminal() || (cfg!(unix) && File::open("/dev/tty").is_ok());
    has_keys && io::stdout().is_terminal() && !is_dumb
}

/// Runs until the player leaves, and gives the terminal back whatever happens. Returns the app,
/// and the signal that ended it, if one did.
pub(super) fn run(start: impl FnOnce(Jobs) -> App) -> (App, io::Result<Option<End>>) {
    let (sender, events) = mpsc::channel();
    let waker = sender.clone();
    let mut app = start(Jobs::new(move || drop(waker.send(Event::Wake))));
    let attempt = || {
        let listener = sender.clone();
        // Once the loop is over, what is unsaved is still being written, and a closed terminal sends
        // a second signal.
        signals::listen(move |signal| {
            listener.send(Event::Signal(signal)).is_ok() || matches!(signal, Signal::End(_))
        });
        #[cfg(unix)]
        if let Some(signal) = job_control::await_foreground(&events) {
            return Ok(Some(signal));
        }
        let mut modes = Modes::enter(app.cx.settings.mouse)?;
        forward_input(sender);
        #[cfg(unix)]
        if app.cx.display.charset == Charset::Unicode {
            execute!(io::stdout(), Print(keyboard::WIDTH_QUESTION))?;
        }
        drive(&mut app, &events, &mut modes)
    };
    let cause = attempt();
    (app, cause)
}

fn forward_input(sender: Sender<Event>) {
    std::thread::spawn(move || {
        #[cfg(unix)]
        let mut events = keyboard::events();
        #[cfg(not(unix))]
        let mut events = std::iter::repeat_with(|| {
            crossterm::event::read().map_or_else(Event::Failed, Event::from)
        });
        events.try_for_each(|event| sender.send(event))
    });
}

/// Returns the signal that ended it, if one did.
fn drive(app: &mut App, events: &Receiver<Event>, modes: &mut Modes) -> io::Result<Option<End>> {
    let (mut shown, mut frame) = <(Buffer, Buffer)>::default();
    loop {
        let (width, height) = crossterm::terminal::size()?;
        frame.resize(Rect::new(0, 0, width, height));
        modes.set_mouse(app.cx.settings.mouse)?;
        app.tick(frame.area);
        app.view(&mut frame);
        // In one piece, so that no half of a frame is seen.
        execute!(io::stdout(), Print(output::changes(&shown, &frame)))?;
        // The next one is made ready now, while no key waits for it.
        std::mem::swap(&mut shown, &mut frame);
        frame.reset();
        let first = match app.cx.alarm.map(|wait| events.recv_timeout(wait)) {
            Some(Err(RecvTimeoutError::Timeout)) => Event::Wake,
            Some(received) => received.map_err(io::Error::other)?,
            None => events.recv().map_err(io::Error::other)?,
        };
        for event in std::iter::once(first).chain(events.try_iter()) {
            app.cx.now = Now::read();
            match event {
                Event::Input(input) => app.input(input),
                Event::Wake | Event::Signal(Signal::Resized) => {}
                Event::Signal(Signal::Stop) => {
                    modes::give_back();
                    #[cfg(unix)]
                    signals::stop_this_process();
                    app.cx.effects.push(Effect::Repaint);
                }
                Event::Signal(Signal::Continued) => app.cx.effects.push(Effect::Repaint),
                Event::Signal(Signal::End(end)) => return Ok(Some(end)),
                Event::WideGlyphs => {
                    app.cx.draw_in_ascii();
                    app.cx.effects.push(Effect::Repaint);
                }
                Event::Failed(error) => return Err(error),
            }
            for effect in std::mem::take(&mut app.cx.effects) {
                match effect {
                    Effect::Quit => return Ok(None),
                    Effect::Copy(text) => {
                        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?;
                    }
                    Effect::Suspend | Effect::Repaint => {
                        #[cfg(unix)]
                        if let Some(signal) = step_aside(&effect, events) {
                            return Ok(Some(signal));
                        }
                        modes.renew()?;
                        shown = Buffer::default();
                    }
                }
            }
        }
    }
}

/// Stops the job if `effect` asks for it, and returns when the terminal is ours, or with a signal.
#[cfg(unix)]
fn step_aside(effect: &Effect, events: &Receiver<Event>) -> Option<End> {
    if *effect == Effect::Suspend {
        modes::give_back();
        signals::stop_the_job();
    }
    job_control::await_foreground(events)
}

#[cfg(all(test, unix))]
mod tests;
