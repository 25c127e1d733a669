//! Keys, the mouse and signals, gathered on one channel.

use std::sync::mpsc::Sender;
use std::{io, thread};

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use crate::tui::frame::{Input, Key};

pub(super) enum Event {
    Input(Input),
    /// A job has a result, an alarm is due, or the window has a new size.
    Wake,
    #[cfg(unix)]
    Signal(i32),
    Failed(io::Error),
}

pub(super) fn forward_input(sender: Sender<Event>) {
    thread::spawn(move || {
        let error = loop {
            let event = match event::read() {
                Ok(event::Event::Key(key)) => inputs(key).map(Event::Input).collect(),
                Ok(event::Event::Mouse(mouse)) => Vec::from_iter(pointer(mouse).map(Event::Input)),
                Ok(event::Event::Paste(text)) => vec![Event::Input(Input::Paste(text))],
                Ok(_) => vec![Event::Wake],
                Err(error) => break error,
            };
            if event.into_iter().any(|event| sender.send(event).is_err()) {
                return;
            }
        };
        let _ = sender.send(Event::Failed(error));
    });
}

#[cfg(unix)]
pub(super) fn forward_signals(sender: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let watched = [SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT];
    let mut signals = signal_hook::iterator::Signals::new(watched)?;
    thread::spawn(move || signals.forever().try_for_each(|it| sender.send(Event::Signal(it))));
    Ok(())
}

/// Esc and a key in quick succession arrive as Alt with that key, and are taken apart again.
fn inputs(event: KeyEvent) -> impl Iterator<Item = Input> {
    let key = key(event);
    let is_escaped = cfg!(unix)
        && event.modifiers.contains(KeyModifiers::ALT)
        && matches!(key, Some(Key::Char(_) | Key::Space | Key::Ctrl(_) | Key::Enter));
    is_escaped.then_some(Key::Esc).into_iter().chain(key).map(Input::Key)
}

fn key(KeyEvent { code, modifiers, kind, .. }: KeyEvent) -> Option<Key> {
    // Windows reports AltGr as Ctrl with Alt.
    let is_alt_gr = cfg!(windows) && modifiers.contains(KeyModifiers::ALT);
    let control = modifiers.contains(KeyModifiers::CONTROL) && !is_alt_gr;
    Some(match code {
        _ if kind == KeyEventKind::Release => return None,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Char('j' | 'm') if control => Key::Enter,
        KeyCode::Char(letter) if control => Key::Ctrl(letter.to_ascii_lowercase()),
        KeyCode::Char(letter) => letter.into(),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Del,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PgUp,
        KeyCode::PageDown => Key::PgDn,
        KeyCode::F(1) => Key::F1,
        _ => return None,
    })
}

fn pointer(MouseEvent { kind, column, row, .. }: MouseEvent) -> Option<Input> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Input::Click((column, row).into()),
        MouseEventKind::Moved => Input::Hover((column, row).into()),
        MouseEventKind::ScrollUp => Input::Key(Key::WheelUp),
        MouseEventKind::ScrollDown => Input::Key(Key::WheelDown),
        _ => return None,
    })
}
