//! What can happen while the program waits: a key, the mouse, a signal, a result.

use std::io;

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use crate::signals::Signal;
use crate::tui::frame::{Input, Key};

pub(super) enum Event {
    Input(Input),
    /// A job has a result, an alarm is due, or the window has a new size.
    Wake,
    Signal(Signal),
    /// The terminal draws lines and discs two cells wide, as with some East Asian settings.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix is asked"))]
    WideGlyphs,
    Failed(io::Error),
}

impl From<event::Event> for Event {
    fn from(event: event::Event) -> Event {
        input(event).map_or(Event::Wake, Event::Input)
    }
}

fn input(event: event::Event) -> Option<Input> {
    match event {
        event::Event::Key(event) => key(event).map(Input::Key),
        event::Event::Mouse(event) => pointer(event),
        event::Event::Paste(text) => Some(Input::Paste(text)),
        _ => None,
    }
}

fn key(KeyEvent { code, modifiers, kind, .. }: KeyEvent) -> Option<Key> {
    let [control, alt] =
        [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|it| modifiers.contains(it));
    // Windows reports AltGr as Ctrl with Alt.
    let is_alt_gr = cfg!(windows) && control && alt;
    let control = control && !is_alt_gr;
    Some(match code {
        _ if kind == KeyEventKind::Release => return None,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Char('j' | 'm') if control => Key::Enter,
        KeyCode::Char(letter) if control => Key::Ctrl(letter.to_ascii_lowercase()),
        // No screen has a use for Alt, and the key alone might do what was not meant.
        KeyCode::Char(_) | KeyCode::Enter if alt && !is_alt_gr => return None,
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
