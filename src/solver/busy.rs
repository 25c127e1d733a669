//! The positions that some thread is searching, so that another can put them off.

use std::sync::atomic::{AtomicU32, Ordering};

use super::key::PositionKey;

const SLOTS: usize = 4096;

/// A collision only changes the order of two moves.
pub(super) struct Busy(Box<[AtomicU32]>);

/// Marks a position as being searched, until it is dropped.
pub(super) struct Occupied<'a>(&'a AtomicU32);

impl Busy {
    pub fn new() -> Busy {
        Busy((0..SLOTS).map(|_| AtomicU32::new(0)).collect())
    }

    /// `None` if another thread is there already.
    pub fn mark(&self, key: PositionKey) -> Option<Occupied<'_>> {
        let slot = &self.0[key.bucket(SLOTS)];
        (slot.swap(key.digest(), Ordering::Relaxed) != key.digest()).then(|| Occupied(slot))
    }
}

impl Drop for Occupied<'_> {
    fn drop(&mut self) {
        self.0.store(0, Ordering::Relaxed);
    }
}
