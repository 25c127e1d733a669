//! Changing someone's pack file, and nothing else in it.

use std::fs;
use std::path::{Path, PathBuf};

use super::{EXTENSION, find, name_of};
use crate::puzzle::course;
use crate::puzzle::pack::revise::{Change, Refusal, revise};
use crate::puzzle::pack::{MAX_BYTES, Pack};
use crate::source::{self, Source};
use crate::store::file::{self, SaveError};
use crate::store::{Home, lock};
use crate::text::counted;

/// A change that has been written.
pub(crate) struct Changed {
    /// The number of puzzles before and after.
    pub counts: [usize; 2],
    path: PathBuf,
    is_new: bool,
    old: Source,
    new: String,
}

impl Changed {
    /// What came of adding so many puzzles.
    pub fn in_words(&self, offered: usize) -> String {
        let ([before, after], file) = (self.counts, file::shown(&self.path));
        let added = format!("Added {}", counted(after - before, "puzzle"));
        let has =
            format!("{file} {}now has {after}.", if self.is_new { "is new, and " } else { "" });
        match offered - (after - before) {
            0 => format!("{added}. {has}"),
            known => format!("{added}, and left out {known} that it had already. {has}"),
        }
    }

    /// Puts the old text back, unless the file has been changed again.
    pub fn undo(&self) -> Result<(), SaveError> {
        let _turn = lock::folder_of(&self.path);
        if read(&self.path)?.text() != self.new {
            return Err(SaveError::Refused(self.path.clone(), Refusal::Outdated));
        }
        file::replace(&self.path, self.old.with_its_line_ends(self.old.text()).as_bytes())
    }
}

/// The file that puzzles are to be added to. A bare name is one of the user's own packs, and
/// anything that looks like a file is that file. It need not exist yet.
pub(crate) fn destination(home: &Home, typed: &Path) -> Result<PathBuf, SaveError> {
    let (own, name) = (home.packs(), typed.to_string_lossy());
    let is_file = name.contains(std::path::is_separator) || super::has_extension(typed);
    let path = match find(&own, &name) {
        _ if is_file => typed.to_owned(),
        Ok(Some(pack)) => pack.path,
        _ => own.join(format!("{}.{EXTENSION}", name.trim_start_matches('.'))),
    };
    if path.parent() == Some(&own) && !path.exists() {
        if course::named(&name_of(&path)).is_some() {
            return Err(SaveError::CourseName(name_of(&path)));
        }
        fs::create_dir_all(&own).map_err(|error| SaveError::Unwritable(own.clone(), error))?;
    }
    Ok(path)
}

/// Whether puzzles could be added now, so that this is known before long work.
pub(crate) fn check_changeable(path: &Path) -> Result<(), SaveError> {
    file::check_replaceable(path)?;
    let tried = revise(&read(path)?, &Change::Add(Vec::new()));
    tried.map(drop).map_err(|refusal| SaveError::Refused(path.to_owned(), refusal))
}

/// Changes a pack, which is created if there is none. The file keeps its comments, layout and line
/// ends, and is written as UTF-8.
pub(crate) fn change(path: &Path, change: &Change) -> Result<Changed, SaveError> {
    let _turn = lock::folder_of(path);
    file::check_replaceable(path)?;
    let refused = |refusal| SaveError::Refused(path.to_owned(), refusal);
    let (is_new, old) = (!path.exists(), read(path)?);
    let revision = revise(&old, change).map_err(refused)?;
    let bytes = old.with_its_line_ends(&revision.text).into_bytes();
    if revision.text != old.text() {
        file::replace(path, &bytes)?;
    }
    Ok(Changed { counts: revision.counts, path: path.to_owned(), is_new, old, new: revision.text })
}

/// A file that is not there is a pack with only its title.
fn read(path: &Path) -> Result<Source, SaveError> {
    if !path.exists() {
        let pack = Pack { title: Some(name_of(path)), ..Pack::default() };
        return Ok(Source::new(file::shown(path), &pack.to_toml()));
    }
    let faulty = |faults| SaveError::Refused(path.to_owned(), Refusal::Faulty(faults));
    source::read(path, MAX_BYTES).map_err(faulty)
}
