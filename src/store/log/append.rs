//! Adding a line so that no crash, full disk or other trainer can spoil it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use same_file::Handle;

use crate::store::lock;

/// An append takes far less. A lock that is held this long belongs to a suspended process.
const LOCK_PATIENCE: Duration = Duration::from_millis(200);

/// Returns once `line` is on the disk. With `may_be_there`, it is not written a second time.
pub(super) fn line(path: &Path, line: &str, may_be_there: bool) -> io::Result<()> {
    survive_size_limit();
    let folder = path.parent().unwrap_or(path);
    // If a file is in the folder's place, opening the log gives the clearer reason.
    if !folder.exists() {
        fs::create_dir_all(folder)?;
    }
    // Opened anew each time, so that the file may be moved or restored while a trainer runs.
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    let is_locked = lock::within(LOCK_PATIENCE, &file);
    let end = tail(&mut file, line.len() + 1)?;
    let mut bytes = Vec::new();
    // A torn line is closed off. Without the lock, one could be torn just after this look.
    if !is_locked || end.last().is_some_and(|&last| last != b'\n') {
        bytes.push(b'\n');
    }
    if !(may_be_there && end.trim_ascii_end().ends_with(line.as_bytes())) {
        bytes.extend([line.as_bytes(), b"\n"].concat());
    }
    // One write in append mode lands whole at the end, with the lock or without it.
    file.write_all(&bytes)?;
    let is_replaced = !is_at(&file, path);
    let _ = file.unlock();
    if is_replaced {
        // A merge has put a new file there since this one was opened, perhaps with the line in it.
        return self::line(path, line, true);
    }
    file.sync_data()?;
    if end.is_empty() {
        // A new file's name must reach the disk too. Not every system lets a folder be synced.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

/// Whether `path` still names this file. Where that cannot be told, it is taken to.
pub(super) fn is_at(file: &File, path: &Path) -> bool {
    match (file.try_clone().and_then(Handle::from_file), Handle::from_path(path)) {
        (Ok(open), Ok(named)) => open == named,
        _ => true,
    }
}

fn tail(file: &mut File, length: usize) -> io::Result<Vec<u8>> {
    let start = file.metadata()?.len().saturating_sub(length as u64);
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writing past a limit on file size ends the process, unless its signal is caught.
pub(super) fn survive_size_limit() {
    #[cfg(unix)]
    {
        static CAUGHT: std::sync::Once = std::sync::Once::new();
        CAUGHT.call_once(|| {
            let unwatched = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
            let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, unwatched);
        });
    }
}
