//! Taking the terminal over, and giving it back.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, panic, process};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};

/// Shared with the panic hook, so that the terminal is given back once.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Holds the terminal until it is dropped.
pub(super) struct Modes {
    mouse: bool,
}

impl Modes {
    pub fn enter(mouse: bool) -> io::Result<Modes> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            give_back();
            report(info);
            // After a worker's panic, the screen would wait for its result for ever.
            process::exit(101);
        }));
        let mut modes = Modes { mouse };
        modes.renew()?;
        Ok(modes)
    }

    /// Sets every mode, since a shell may have changed them while the program was stopped.
    pub fn renew(&mut self) -> io::Result<()> {
        disable_raw_mode()?;
        enable_raw_mode()?;
        if !TAKEN.swap(true, Ordering::SeqCst) {
            execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        }
        // Older Windows consoles have no bracketed paste, and type the text instead.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        if self.mouse { execute!(io::stdout(), EnableMouseCapture) } else { Ok(()) }
    }

    pub fn set_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        give_back();
    }
}

/// Each step is tried whatever became of the one before: the terminal may be gone.
pub(super) fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}
