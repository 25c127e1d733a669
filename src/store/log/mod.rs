//! `progress.jsonl`: a record a line. Training only ever adds lines, and only a merge moves any.

mod append;
mod merge;
mod order;
mod read;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file::shown;
use crate::training::{Journal, Record, Unsaved};

pub(crate) struct Log {
    path: PathBuf,
    /// The last append failed, perhaps after its record had reached the file.
    in_doubt: bool,
}

impl Log {
    pub(super) fn at(path: PathBuf) -> Log {
        Log { path, in_doubt: false }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Hands over every record in order, and returns a notice for each kind of line skipped.
    /// A log that does not exist is empty.
    pub fn read(&self, accept: impl FnMut(Record)) -> Result<Vec<String>, String> {
        self.finish_a_killed_merge();
        match self.expect_a_file().and_then(|()| read::all(&self.path, accept)) {
            Ok(skipped) => Ok(skipped.notices(&self.name())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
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
    fn append(&mut self, record: &Record) -> Result<(), String> {
        let append = |()| append::line(&self.path, &record.to_line(), self.in_doubt);
        let outcome = self.expect_a_file().and_then(append);
        self.in_doubt = outcome.is_err();
        outcome.map_err(|error| format!("{error}, in writing {}", self.name()))
    }
}

/// Puts the records in the folder for temporary files, which is often on another disk, and returns
/// what the player must be told.
pub(crate) fn rescue(unsaved: Unsaved) -> String {
    let copy = || {
        let lines: String = unsaved.records.iter().map(|record| record.to_line() + "\n").collect();
        let mut file =
            tempfile::Builder::new().prefix("qtempo-unsaved-").suffix(".jsonl").tempfile().ok()?;
        file.write_all(lines.as_bytes()).ok()?;
        file.keep().ok().map(|(_, path)| shown(&path))
    };
    match copy() {
        None => unsaved.to_string(),
        Some(path) => format!(
            "{unsaved}\nhelp: there is a temporary copy; once the log can be written, run: qtempo progress merge {path}"
        ),
    }
}
