//! Taking turns with other trainers, without waiting for ever on one that is suspended.

use std::fs::{File, TryLockError};
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lock {
    Held,
    Busy,
    /// Some file systems have no locks at all.
    Unsupported,
}

/// Whether the lock was got in time.
pub(super) fn within(patience: Duration, file: &File) -> bool {
    attempt(patience, file) == Lock::Held
}

pub(super) fn attempt(patience: Duration, file: &File) -> Lock {
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Lock::Held,
            Err(TryLockError::WouldBlock) if start.elapsed() < patience => {
                std::thread::sleep(Duration::from_millis(2));
            }
            Err(TryLockError::WouldBlock) => return Lock::Busy,
            Err(_) => return Lock::Unsupported,
        }
    }
}
