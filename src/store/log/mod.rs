//! `progress.jsonl`: an entry a line. Lines are only ever added.

mod append;
mod merge;
mod read;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use super::file::{self, shown};
use crate::training::{Journal, LogEntry, Unsaved};

pub(crate) struct Log {
    path: PathBuf,
    /// The last append failed, perhaps after its entry had reached the file.
    in_doubt: bool,
}

impl Log {
    pub(super) fn at(path: PathBuf) -> Log {
        Log { path, in_doubt: false }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Every entry in the order in which things happened, and a notice for each kind of line
    /// that was skipped. A log that does not exist is empty.
    pub fn read(&self, now: i64) -> Result<(Vec<LogEntry>, Vec<String>), String> {
        let file = self.expect_a_file().and_then(|()| File::open(&self.path));
        match file.and_then(|file| read::entries(BufReader::with_capacity(1 << 16, file), now)) {
            Ok((entries, skipped)) => Ok((entries, skipped.notices(&self.name()))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Default::default()),
            Err(error) => Err(format!("cannot read {}: {error}", self.name())),
        }
    }

    fn name(&self) -> String {
        shown(&self.path)
    }

    /// A device or a pipe would keep nothing, and could block for ever.
    fn expect_a_file(&self) -> io::Result<()> {
        match self.path.metadata() {
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
            _ => Ok(()),
        }
    }
}

impl Journal for Log {
    fn append(&mut self, entry: &LogEntry) -> Result<(), String> {
        let append = |()| append::lines(&self.path, &entry.to_line(), self.in_doubt);
        let outcome = self.expect_a_file().and_then(append);
        self.in_doubt = outcome.is_err();
        outcome.map_err(|error| format!("{error}, in writing {}", self.name()))
    }
}

/// Puts the entries in a temporary file, and returns what the player must be told.
pub(crate) fn rescue(unsaved: Unsaved) -> String {
    let lines: String = unsaved.entries.iter().map(|entry| entry.to_line() + "\n").collect();
    match file::rescued(&lines, ".jsonl") {
        None => unsaved.to_string(),
        Some(path) => format!(
            "{unsaved}\nhelp: there is a temporary copy; once the log can be written, run: qtempo progress merge {path}"
        ),
    }
}
