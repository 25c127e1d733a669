//! Taking turns with other trainers, without waiting for ever on one that is suspended.

use std::fs::{File, TryLockError};
use std::time::{Duration, Instant};

/// Whether the lock was got in time. Some file systems have no locks at all.
pub(super) fn within(patience: Duration, file: &File) -> bool {
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return true,
            Err(TryLockError::WouldBlock) if start.elapsed() < patience => {
                std::thread::sleep(Duration::from_millis(2));
            }
            Err(_) => return false,
        }
    }
}
