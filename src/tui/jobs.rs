//! Work that runs off the drawing thread, and stops when nobody wants its result.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::solver::Cancel;

/// Starts jobs. Each result wakes the program, which then calls the top screen's `tick`.
#[derive(Clone)]
pub(crate) struct Jobs {
    wake: Arc<dyn Fn() + Send + Sync>,
    running: Arc<AtomicUsize>,
}

/// The results of a job. Dropping it cancels the work.
pub(crate) struct Job<T> {
    results: Receiver<T>,
    cancel: Cancel,
}

impl Jobs {
    pub(super) fn new(wake: impl Fn() + Send + Sync + 'static) -> Jobs {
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
        let job = Job { results, cancel: Cancel::default() };
        let (Jobs { wake, running }, cancel) = (self.clone(), job.cancel.clone());
        running.fetch_add(1, Ordering::SeqCst);
        thread::spawn(move || {
            work(&cancel, &|result| {
                if sender.send(result).is_ok() {
                    wake();
                }
            });
            running.fetch_sub(1, Ordering::SeqCst);
            wake();
        });
        job
    }

    #[cfg(test)]
    pub(super) fn are_idle(&self) -> bool {
        self.running.load(Ordering::SeqCst) == 0
    }
}

impl<T> Job<T> {
    /// The next result that has arrived, if any.
    pub fn poll(&self) -> Option<T> {
        self.results.try_recv().ok()
    }

    /// The result of the job in `slot`, which is emptied once there is one.
    pub fn finish(slot: &mut Option<Job<T>>) -> Option<T> {
        slot.as_ref()?.poll().inspect(|_| *slot = None)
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
        let job = jobs.stream(|cancel, emit| {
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
