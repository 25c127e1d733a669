//! Games are judged side by side, and reported in order.

use std::collections::HashMap;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use crate::solver::{Cancel, Limits};

/// Does `work` on each item, on every core, and gives the results to `take` in the items' order.
/// If `take` fails, the work stops.
pub(super) fn in_order<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T, &Limits) -> R + Sync,
    mut take: impl FnMut(&T, R) -> io::Result<()>,
) -> io::Result<()> {
    let workers = rayon::current_num_threads().min(items.len());
    let cancel = Cancel::default();
    let limits = Limits::default().cancel(cancel.clone()).shared_by(workers);
    let (next, work, limits) = (&AtomicUsize::new(0), &work, &limits);
    rayon::in_place_scope(|scope| {
        let (sender, results) = mpsc::sync_channel(workers);
        for sender in vec![sender; workers] {
            scope.spawn(move |_| {
                let claim = || {
                    Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < items.len())
                };
                while let Some(index) = claim()
                    && sender.send((index, work(&items[index], limits))).is_ok()
                {}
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
