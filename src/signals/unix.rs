//! Signals as POSIX has them.
//!
//! Only SIGTSTP with its default action stops a job properly: the system drops it where no shell
//! could continue the job. So it gets no handler. It is blocked instead, one thread waits for it,
//! and it is let through once the terminal has been given back.

use std::sync::{Arc, Once, PoisonError};
use std::thread;

use nix::sys::signal::{SigSet, Signal as Name, killpg, raise};
use nix::unistd::Pid;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ};

use super::{End, LISTENER, Signal};

fn deliver(signal: Signal) {
    let listener = LISTENER.lock().unwrap_or_else(PoisonError::into_inner).clone();
    match signal {
        _ if listener.is_some_and(|listener| listener(signal)) => {}
        Signal::End(end) => end.obey(),
        Signal::Stop => stop_this_process(),
        Signal::Continued | Signal::Resized => {}
    }
}

/// If this fails, signals just keep their usual effects.
pub(super) fn watch() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        let watched = [SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGCONT, SIGWINCH];
        let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) else { return };
        let named = |number| match number {
            SIGCONT => Signal::Continued,
            SIGWINCH => Signal::Resized,
            _ => Signal::End(End(number)),
        };
        thread::spawn(move || signals.forever().map(named).for_each(deliver));
    });
}

pub(super) fn prepare(may_take_the_terminal: bool) {
    // Writing past a limit on file size then fails, where it would end the process.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    let stop = SigSet::from(Name::SIGTSTP);
    if may_take_the_terminal && stop.thread_block().is_ok() {
        thread::spawn(move || {
            while stop.wait().is_ok() {
                deliver(Signal::Stop);
            }
        });
    }
}

/// Does what Ctrl-Z does outside raw mode. One signal stops every process of the job: were this
/// one to stop later, it could miss the signal that continues the others.
pub(crate) fn stop_the_job() {
    stop_by(|signal| killpg(Pid::from_raw(0), signal));
}

pub(crate) fn stop_this_process() {
    stop_by(raise);
}

/// Returns when the process is continued, or at once if nobody could continue it.
fn stop_by(send: fn(Name) -> nix::Result<()>) {
    let stop = SigSet::from(Name::SIGTSTP);
    let _ = stop.thread_unblock().and_then(|()| send(Name::SIGTSTP));
    let _ = stop.thread_block();
}

/// Stops the whole job as the system does one that writes from the background. Otherwise a
/// shell would not know to continue it.
pub(crate) fn stop_for_writing() {
    let _ = killpg(Pid::from_raw(0), Name::SIGTTOU);
}

/// For this thread. Such a read would otherwise stop a job that is being killed.
pub(crate) fn fail_reads_in_background() -> nix::Result<()> {
    SigSet::from(Name::SIGTTIN).thread_block()
}
