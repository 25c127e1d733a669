//! Every signal that the program takes an interest in. Only Unix has them.

#[cfg(unix)]
mod unix;

use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
pub(crate) enum Signal {
    /// Ctrl-C, a closed terminal, or `kill`.
    End(End),
    Stop,
    Continued,
    Resized,
}

/// A signal that asks the program to end, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct End(i32);

/// Returns false for a signal that it leaves to its usual effect.
type Listener = Arc<dyn Fn(Signal) -> bool + Send + Sync>;

static LISTENER: Mutex<Option<Listener>> = Mutex::new(None);

/// Takes the place of any earlier listener.
pub(crate) fn listen(listener: impl Fn(Signal) -> bool + Send + Sync + 'static) {
    *LISTENER.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(listener));
    #[cfg(unix)]
    unix::watch();
}

/// Has to come before any other thread starts, since a thread inherits what is blocked.
pub(crate) fn prepare(may_take_the_terminal: bool) {
    #[cfg(unix)]
    unix::prepare(may_take_the_terminal);
    let _ = may_take_the_terminal;
}

impl End {
    pub fn is_ctrl_c(self) -> bool {
        const SIGINT: i32 = 2;
        self.0 == SIGINT
    }

    /// Ends the process as the signal would have, so that the parent sees what ended it.
    pub fn obey(self) {
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(self.0);
    }
}

#[cfg(unix)]
pub(crate) use unix::{
    fail_reads_in_background, stop_for_writing, stop_the_job, stop_this_process,
};
