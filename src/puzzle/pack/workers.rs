//! Puzzles or games solved side by side, and reported in order.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use crate::jobs::Cancel;
use crate::solver::Limits;

/// Each has a solver's memory. Further cores go to the solvers' own threads.
const MOST_WORKERS: usize = 4;
/// The results that may wait for a slow taker before the work pauses.
const BACKLOG: usize = 64;

/// Starts `work` on the items in their order, and gives the results to `take` in that order.
/// The work's limits hold `cancel`, which is also thrown if `take` fails.
pub(crate) fn in_order<T: Sync, R: Send, E>(
    items: &[T],
    cancel: &Cancel,
    work: impl Fn(&T, &Limits) -> R + Sync,
    mut take: impl FnMut(&T, R) -> Result<(), E>,
) -> Result<(), E> {
    let workers = rayon::current_num_threads().min(MOST_WORKERS).min(items.len());
    let limits = Limits::default()
        .cancel(cancel.clone())
        .threads(rayon::current_num_threads() / workers.max(1));
    let (next, work, limits) = (&AtomicUsize::new(0), &work, &limits);
    rayon::in_place_scope(|scope| {
        let (sender, results) = mpsc::sync_channel(BACKLOG);
        for sender in vec![sender; workers] {
            scope.spawn(move |_| {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { return };
                    let Ok(()) = sender.send((index, work(item, limits))) else { return };
                }
            });
        }
        let (mut early, mut due) = (HashMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(&items[due], result).inspect_err(|_| cancel.cancel())?;
                due += 1;
            }
        }
        Ok(())
    })
}
