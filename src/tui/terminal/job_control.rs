//! Sharing the terminal with a shell's other jobs.

use std::fs::File;
use std::iter;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use nix::unistd::{Pid, getpgrp, tcgetpgrp};

use super::events::Event;
use crate::signals::{self, End, Signal};

/// `kill %1` continues a job in the background for it to end. The signal has this long to arrive.
const GRACE: Duration = Duration::from_millis(200);

/// Stays stopped for as long as another job has the terminal. Returns the signal that asked for
/// the end meanwhile, if one did.
pub(super) fn await_foreground(events: &Receiver<Event>) -> Option<End> {
    let is_in_background = || foreground().is_some_and(|job| job != getpgrp());
    while is_in_background() {
        let deadline = Instant::now() + GRACE;
        let next = || events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok();
        for event in iter::from_fn(next) {
            if let Event::Signal(Signal::End(end)) = event {
                return Some(end);
            }
        }
        if is_in_background() {
            signals::stop_for_writing();
        }
    }
    None
}

/// The job that has the terminal, or `None` if the terminal is gone.
pub(super) fn foreground() -> Option<Pid> {
    tcgetpgrp(File::open("/dev/tty").ok()?).ok()
}
