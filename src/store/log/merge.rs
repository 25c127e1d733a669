//! Putting a merged log in this one's place, whatever is killed or still running.
//!
//! A trainer does not wait long for the lock, so it may add to the old file just before the swap.
//! That file therefore keeps a second name until its last records have been copied, and whoever
//! finds that name after a kill copies them.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use super::order::{self, Line};
use super::{Log, append};
use crate::store::file;
use crate::store::lock::{self, Lock};

/// Another merge may hold the lock for this long.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
/// Longer than a trainer waits for the lock.
const STRAGGLERS: Duration = Duration::from_millis(300);

/// What a merge did, in records.
#[derive(Debug)]
pub(crate) struct Merged {
    pub added: usize,
    /// Those of the other log that were here already.
    pub shared: usize,
    /// Those that this log held more than once.
    pub repeats: usize,
    /// The other log's lines that are no records, and were left out.
    pub damaged: usize,
    /// Where this log is kept as it was, if it had anything in it and has changed.
    pub backup: Option<PathBuf>,
}

impl Log {
    /// Adds the records of another log. `None` if it has lines, and none is a record.
    pub fn merge(&self, other: &[u8], now: i64) -> Result<Option<Merged>, String> {
        let mut damaged = 0;
        let pieces = order::pieces(other).inspect(|(_, it)| damaged += usize::from(it.is_none()));
        let theirs = order::lines(pieces.filter(|(_, record)| record.is_some()), now);
        if theirs.is_empty() && damaged > 0 {
            return Ok(None);
        }
        let merged = self.expect_a_file().and_then(|()| self.take_in(theirs, now));
        let merged =
            merged.map_err(|error| format!("cannot merge into {}: {error}", self.name()))?;
        Ok(Some(Merged { damaged, ..merged }))
    }

    fn take_in(&self, theirs: Vec<Line>, now: i64) -> io::Result<Merged> {
        append::survive_size_limit();
        let mut old = self.locked(LOCK_PATIENCE)?;
        self.drain_the_old_log(&mut old)?;
        let before = whole(&mut old)?;
        let mut written = 0;
        let pieces = order::pieces(&before).inspect(|(_, it)| written += usize::from(it.is_some()));
        let ours = order::lines(pieces, now);
        let records = |lines: &[Line]| lines.iter().filter(|line| line.is_record).count();
        let (had, offered) = (records(&ours), theirs.len());
        let repeats = written - had;
        let all = order::merged(ours, theirs);
        let added = records(&all) - had;
        let mut merged =
            Merged { added, shared: offered - added, repeats, damaged: 0, backup: None };
        let mut after = Vec::from_iter(all.iter().flat_map(|line| [line.text, b"\n"])).concat();
        if after == before {
            return Ok(merged);
        }

        file::check_replaceable(&self.path).map_err(io::Error::other)?;
        if !before.is_empty() {
            let backup = self.path.with_extension("before-merge.jsonl");
            file::replace(&backup, &before).map_err(io::Error::other)?;
            merged.backup = Some(backup);
        }
        // What came in meanwhile goes in now, so that a kill seldom leaves any for the next start.
        let mut late = Vec::new();
        old.read_to_end(&mut late)?;
        for (text, _) in order::pieces(&late).filter(|(_, record)| record.is_some()) {
            after.extend([text, b"\n"].concat());
        }
        // Without hard links, only the look below finds late records.
        let _ = fs::hard_link(file::behind_links(&self.path), self.old_log());
        let swapped = file::replace(&self.path, &after).map_err(io::Error::other);
        let _ = old.unlock();
        self.drain_the_old_log(&mut self.locked(LOCK_PATIENCE)?)?;
        swapped?;

        // A trainer of ours sees the swap and writes again. One of the first release does not.
        thread::sleep(STRAGGLERS);
        if old.metadata()?.len() > before.len() as u64 {
            add_missing(&whole(&mut old)?, &mut self.locked(LOCK_PATIENCE)?)?;
        }
        Ok(merged)
    }

    /// If this fails, the old log stays for the next try.
    pub(super) fn finish_a_killed_merge(&self) {
        if self.old_log().is_file() && self.expect_a_file().is_ok() {
            let _ = self.locked(STRAGGLERS).and_then(|mut log| self.drain_the_old_log(&mut log));
        }
    }

    fn old_log(&self) -> PathBuf {
        file::behind_links(&self.path).with_extension("merging")
    }

    /// `log` has to be locked.
    fn drain_the_old_log(&self, log: &mut File) -> io::Result<()> {
        match fs::read(self.old_log()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            old => add_missing(&old?, log).and_then(|()| fs::remove_file(self.old_log())),
        }
    }

    /// The log, with its lock held against other merges.
    fn locked(&self, patience: Duration) -> io::Result<File> {
        fs::create_dir_all(file::folder_of(&self.path))?;
        loop {
            let log = OpenOptions::new().read(true).append(true).create(true).open(&self.path)?;
            if lock::attempt(patience, &log) == Lock::Busy {
                return Err(io::Error::other("another qtempo holds it; is one suspended?"));
            }
            if append::is_at(&log, &self.path) {
                return Ok(log);
            }
        }
    }
}

fn whole(file: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
    Ok(bytes)
}

fn add_missing(old: &[u8], log: &mut File) -> io::Result<()> {
    let missing = order::missing(old, &whole(log)?).join(&b'\n');
    if missing.is_empty() {
        return Ok(());
    }
    // The log may end in a torn line.
    log.write_all(&[b"\n", &missing[..], b"\n"].concat())?;
    log.sync_data()
}
