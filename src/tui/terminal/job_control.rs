//! Being stopped and continued as POSIX has it.
//!
//! Only SIGTSTP with its default action stops a job properly: the system drops it where no shell
//! could continue the job. So it gets no handler. It is blocked instead, one thread waits for it,
//! and it is let through once the terminal has been given back.

use std::fs::File;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Mutex, Once, PoisonError};
use std::time::{Duration, Instant};
use std::{iter, thread};

use nix::sys::signal::{SigSet, Signal, killpg, raise};
use nix::unistd::{Pid, getpgrp, tcgetpgrp};

use super::events::{Event, Signal as Number};

/// `kill %1` continues a job in the background for it to end. The signal has this long to arrive.
const GRACE: Duration = Duration::from_millis(200);

/// The loop that has to give the terminal back before a stop, if one is running.
static LISTENER: Mutex<Option<Sender<Event>>> = Mutex::new(None);

/// Has to come before any other thread starts, since a thread inherits what is blocked.
pub(crate) fn watch_for_stops() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        let stop = SigSet::from(Signal::SIGTSTP);
        if stop.thread_block().is_err() {
            return;
        }
        thread::spawn(move || {
            while stop.wait().is_ok() {
                let listener = LISTENER.lock().unwrap_or_else(PoisonError::into_inner).clone();
                if listener.is_none_or(|listener| listener.send(Event::Stop).is_err()) {
                    stop_this_process();
                }
            }
        });
    });
}

pub(super) fn forward_stops(sender: Sender<Event>) {
    watch_for_stops();
    *LISTENER.lock().unwrap_or_else(PoisonError::into_inner) = Some(sender);
}

/// Does what Ctrl-Z does outside raw mode. One signal stops every process of the job: were this one
/// to stop later, it could miss the signal that continues the others.
pub(super) fn stop_the_job() {
    stop_by(|signal| killpg(Pid::from_raw(0), signal));
}

pub(super) fn stop_this_process() {
    stop_by(raise);
}

/// Returns when the process is continued, or at once if nobody could continue it.
fn stop_by(send: fn(Signal) -> nix::Result<()>) {
    let stop = SigSet::from(Signal::SIGTSTP);
    let _ = stop.thread_unblock().and_then(|()| send(Signal::SIGTSTP));
    let _ = stop.thread_block();
}

/// Stays stopped for as long as another job has the terminal. Returns the signal that asked for
/// the end meanwhile, if one did.
pub(super) fn await_foreground(events: &Receiver<Event>) -> Option<Number> {
    let is_in_background = || foreground().is_some_and(|job| job != getpgrp());
    while is_in_background() {
        let deadline = Instant::now() + GRACE;
        let next = || events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok();
        if let Some(Event::End(signal)) = iter::from_fn(next).find(|it| matches!(it, Event::End(_)))
        {
            return Some(signal);
        }
        if is_in_background() {
            // The whole job, as the system would, or a shell would not know to continue it.
            let _ = killpg(Pid::from_raw(0), Signal::SIGTTOU);
        }
    }
    None
}

/// The job that has the terminal, or `None` if the terminal is gone.
pub(super) fn foreground() -> Option<Pid> {
    tcgetpgrp(File::open("/dev/tty").ok()?).ok()
}
