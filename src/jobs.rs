//! Work that runs off the drawing thread, and stops when nobody wants its result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

/// A switch that stops a search from another thread. Its clones are the same switch.
///
/// ```
/// use quoridor_tempo::{Cancel, Limits, Position, Solver};
/// let cancel = Cancel::default();
/// let mut solver = Solver::new(Limits::default().cancel(cancel.clone()));
/// cancel.cancel();
/// assert!(solver.verdict(&Position::start()).is_err());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every search that holds this switch.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Starts jobs. Each result wakes the program, which then polls its jobs.
#[derive(Clone)]
pub(crate) struct Jobs {
    wake: Arc<dyn Fn() + Send + Sync>,
    running: Arc<AtomicUsize>,
}

/// The results of a job. Dropping it cancels the work.
pub(crate) struct Job<T> {
    results: Receiver<T>,
    cancel: Cancel,
    is_over: bool,
}

/// For a front end that waits for its jobs, and so needs no waking.
impl Default for Jobs {
    fn default() -> Jobs {
        Jobs::new(|| {})
    }
}

impl Jobs {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Jobs {
        Jobs { wake: Arc::new(wake), running: Arc::default() }
    }

    /// Work with one result.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Job<T> {
        self.stream(|cancel, emit| emit(work(cancel)))
    }

    /// Work that hands over its results one by one, through its second argument.
    pub fn stream<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel, &dyn Fn(T)) + Send + 'static,
    ) -> Job<T> {
        let (sender, results) = mpsc::channel();
        let job = Job { results, cancel: Cancel::default(), is_over: false };
        let (Jobs { wake, running }, cancel) = (self.clone(), job.cancel.clone());
        running.fetch_add(1, Ordering::SeqCst);
        thread::spawn(move || {
            work(&cancel, &|result| {
                if sender.send(result).is_ok() {
                    wake();
                }
            });
            drop(sender);
            running.fetch_sub(1, Ordering::SeqCst);
            wake();
        });
        job
    }

    #[cfg(test)]
    pub fn are_idle(&self) -> bool {
        self.running.load(Ordering::SeqCst) == 0
    }
}

impl<T> Job<T> {
    /// The next result that has arrived, if any.
    pub fn poll(&mut self) -> Option<T> {
        let result = self.results.try_recv();
        self.is_over = matches!(result, Err(TryRecvError::Disconnected));
        result.ok()
    }

    /// Waits for the next result. `None` if the work is over.
    pub fn wait(&mut self) -> Option<T> {
        self.results.recv().inspect_err(|_| self.is_over = true).ok()
    }

    /// Whether the last look found the work done, and no result left to take.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The result of the job in `slot`, which is emptied once there is one.
    pub fn finish(slot: &mut Option<Job<T>>) -> Option<T> {
        slot.as_mut()?.poll().inspect(|_| *slot = None)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_a_job_stops_its_work() {
        let (woken, wakes) = mpsc::channel();
        let jobs = Jobs::new(move || woken.send(()).unwrap());
        let mut job = jobs.stream(|cancel, emit| {
            emit(7);
            while !cancel.is_cancelled() {
                thread::yield_now();
            }
        });
        wakes.recv().unwrap();
        assert_eq!((job.poll(), job.poll(), jobs.are_idle()), (Some(7), None, false));
        drop(job);
        wakes.recv().unwrap();
        assert!(jobs.are_idle());
    }
}
