//! Adding a line so that no crash, full disk or other trainer can spoil it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use crate::store::{file, lock};

/// An append takes far less. A lock that is held this long belongs to a suspended process.
const LOCK_PATIENCE: Duration = Duration::from_millis(200);

/// Returns once `text` is on the disk. With `may_be_there`, it is not written a second time.
pub(super) fn lines(path: &Path, text: &str, may_be_there: bool) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // If a file is in the folder's place, opening the log gives the clearer reason.
    if !folder.exists() {
        fs::create_dir_all(folder)?;
    }
    // Opened anew each time, so that the file may be moved or restored while a trainer runs.
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    let is_locked = lock::within(LOCK_PATIENCE, &file);
    let end = tail(&mut file, text.len() + 1)?;
    let mut bytes = Vec::new();
    // A torn line is closed off. Without the lock, one could be torn just after this look.
    if !is_locked || end.last().is_some_and(|&last| last != b'\n') {
        bytes.push(b'\n');
    }
    if !(may_be_there && end.trim_ascii_end().ends_with(text.as_bytes())) {
        bytes.extend([text.as_bytes(), b"\n"].concat());
    }
    // One write in append mode lands whole at the end, with the lock or without it.
    file.write_all(&bytes)?;
    let _ = file.unlock();
    file::sync(&file)?;
    if end.is_empty() {
        file::sync_folder_of(path);
    }
    Ok(())
}

fn tail(file: &mut File, length: usize) -> io::Result<Vec<u8>> {
    let start = file.metadata()?.len().saturating_sub(length as u64);
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
