//! Taking turns with other trainers, without waiting for ever on one that is suspended.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use super::file;

/// Whether the lock was got in time. Some file systems have no locks at all.
pub(super) fn within(patience: Duration, file: &File) -> bool {
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if start.elapsed() < patience => {
                std::thread::sleep(Duration::from_millis(2));
            }
            outcome => return outcome.is_ok(),
        }
    }
}

/// Keeps two programs from changing a file at once, where folders can be locked. The file itself
/// cannot be, since it is replaced.
pub(super) fn folder_of(path: &Path) -> Option<File> {
    let folder = File::open(file::folder_of(&file::behind_links(path))).ok()?;
    within(Duration::from_secs(2), &folder);
    Some(folder)
}
