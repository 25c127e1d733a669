//! Putting a merged log in this one's place, whatever is killed or still running.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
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
        let (theirs, damaged): (Vec<_>, Vec<_>) =
            order::lines(other, now).into_iter().partition(|line| line.is_record);
        if theirs.is_empty() && !damaged.is_empty() {
            return Ok(None);
        }
        let merged = self.expect_a_file().and_then(|()| self.take_in(theirs, now));
        let merged =
            merged.map_err(|error| format!("cannot merge into {}: {error}", self.name()))?;
        Ok(Some(Merged { damaged: damaged.len(), ..merged }))
    }

    fn take_in(&self, theirs: Vec<Line>, now: i64) -> io::Result<Merged> {
        append::survive_size_limit();
        let mut old = self.locked()?;
        let mut before = Vec::new();
        old.read_to_end(&mut before)?;
        let ours = order::lines(&before, now);
        let records = |lines: &[Line]| lines.iter().filter(|line| line.is_record).count();
        let (had, offered) = (records(&ours), theirs.len());
        let repeats = order::pieces(&before).filter(|(_, record)| record.is_some()).count() - had;
        let all = order::merged(ours, theirs);
        let added = records(&all) - had;
        let mut merged =
            Merged { added, shared: offered - added, repeats, damaged: 0, backup: None };
        if added + repeats == 0 {
            return Ok(merged);
        }

        file::check_replaceable(&self.path).map_err(io::Error::other)?;
        if !before.is_empty() {
            let backup = self.path.with_extension("before-merge.jsonl");
            file::replace(&backup, &before).map_err(io::Error::other)?;
            merged.backup = Some(backup);
        }
        let mut after = Vec::from_iter(all.iter().flat_map(|line| [line.text, b"\n"])).concat();
        // A trainer does not wait long for the lock, so it may have added to the old file.
        let mut late = before
            [before.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1)..]
            .to_vec();
        old.read_to_end(&mut late)?;
        after.extend(
            missing(&late, &after).flat_map(|line| [line, b"\n"]).collect::<Vec<_>>().concat(),
        );
        file::replace(&self.path, &after).map_err(io::Error::other)?;
        let _ = old.unlock();

        // A trainer of ours sees the swap and writes again. One of the first release does not.
        thread::sleep(STRAGGLERS);
        if old.read_to_end(&mut late)? > 0 {
            for line in missing(&late, &fs::read(&self.path)?) {
                append::line(&self.path, &String::from_utf8_lossy(line), true)?;
            }
        }
        Ok(merged)
    }

    /// The log, with its lock held against other merges.
    fn locked(&self) -> io::Result<File> {
        fs::create_dir_all(file::folder_of(&self.path))?;
        loop {
            let log = OpenOptions::new().read(true).append(true).create(true).open(&self.path)?;
            if lock::attempt(LOCK_PATIENCE, &log) == Lock::Busy {
                return Err(io::Error::other("another qtempo holds it; is one suspended?"));
            }
            if append::is_at(&log, &self.path) {
                return Ok(log);
            }
        }
    }
}

/// The records of `late` that `log` lacks.
fn missing<'a>(late: &'a [u8], log: &[u8]) -> impl Iterator<Item = &'a [u8]> {
    let records = order::pieces(late).filter(|(_, record)| record.is_some()).map(|(text, _)| text);
    records.filter(|text| !log.rsplit(|&byte| byte == b'\n').any(|line| line == *text))
}
