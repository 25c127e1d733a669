//! The user's packs: those installed in a folder, and pack files anywhere.

mod editing;

#[cfg(test)]
mod tests;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

pub(crate) use editing::{Changed, change, check_changeable, destination};

use super::Home;
use super::file::{self, SaveError};

use crate::puzzle::pack::{MAX_BYTES, Pack, PackError, TooLarge};
use crate::source::{self, Diagnostic, Faults, Source};

const EXTENSION: &str = "toml";

/// A pack file in the user's folder. Its name is the file's, without `.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Installed {
    pub name: String,
    pub path: PathBuf,
}

impl Installed {
    pub fn read(&self) -> Result<Pack, PackError> {
        // A pipe or a device would hold up every other pack.
        if self.path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            let fault = Diagnostic::error(None, "this is not an ordinary file");
            return Err(PackError(Faults::of_file(&self.path.display().to_string(), &fault)));
        }
        Pack::read(&self.path)
    }
}

/// The packs in a folder, by name, none of them read yet. A missing folder has none.
pub(crate) fn installed(dir: &Path) -> io::Result<Vec<Installed>> {
    let entries = match fs::read_dir(dir) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut packs = Vec::new();
    for entry in entries {
        let path = entry?.path();
        let name = name_of(&path);
        // Editors and file managers leave hidden files beside the real ones.
        if has_extension(&path) && !name.starts_with('.') {
            packs.push(Installed { name, path });
        }
    }
    packs.sort_by_cached_key(|pack| (pack.name.to_lowercase(), pack.path.clone()));
    Ok(packs)
}

/// The installed pack of a name, with or without `.toml`. Letter case only breaks a tie.
pub(crate) fn find(dir: &Path, name: &str) -> io::Result<Option<Installed>> {
    let packs = installed(dir)?;
    let is_named = |pack: &&Installed, fold: fn(&str) -> String| {
        let file = pack.path.file_name().unwrap_or_default().to_string_lossy();
        [fold(&pack.name), fold(&file)].contains(&fold(name))
    };
    let exact = packs.iter().find(|pack| is_named(pack, str::to_owned));
    Ok(exact.or_else(|| packs.iter().find(|pack| is_named(pack, str::to_lowercase))).cloned())
}

/// The name of the pack in a file.
pub(crate) fn name_of(path: &Path) -> String {
    let name = if has_extension(path) { path.file_stem() } else { path.file_name() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// Writes a pack to a file that must not exist yet, unless it would be too large to read again.
pub(crate) fn create(path: &Path, pack: &Pack) -> Result<(), SaveError> {
    let text =
        pack.to_readable_toml().map_err(|it| SaveError::Refused(path.to_owned(), it.into()))?;
    file::create(path, text.as_bytes())
}

/// Installs a pack under `name`, as UTF-8. Installing the same text again is no fault. With it comes
/// the place where a different pack that it has replaced is kept.
pub(crate) fn add(
    home: &Home,
    name: &str,
    source: &Source,
    may_replace: bool,
) -> Result<(Installed, Option<PathBuf>), SaveError> {
    let is_named = |pack: &Installed| pack.name.to_lowercase() == name.to_lowercase();
    let known = installed(&home.packs()).unwrap_or_default().into_iter().find(is_named);
    let new = home.packs().join(format!("{}.{EXTENSION}", name.trim_start_matches('.')));
    let path = destination(home, &known.map_or(new, |pack| pack.path))?;
    let pack = Installed { name: name_of(&path), path };
    let bytes = source.with_its_line_ends(source.text()).into_bytes();
    if bytes.len() as u64 > MAX_BYTES {
        return Err(SaveError::Refused(pack.path, TooLarge.into()));
    }
    let mut kept = None;
    if !may_replace && !is_same(&pack.path, source) {
        file::create(&pack.path, &bytes)?;
    } else if !is_same(&pack.path, source) {
        file::check_replaceable(&pack.path)?;
        kept = pack.path.exists().then(|| keep_a_copy(home, &pack.path)).transpose()?;
        file::replace(&pack.path, &bytes)?;
    }
    Ok((pack, kept))
}

fn is_same(path: &Path, source: &Source) -> bool {
    path.is_file() && source::read(path, MAX_BYTES).is_ok_and(|old| old.text() == source.text())
}

/// Takes a pack out of the folder, and returns where its text still is. A link may lead nowhere.
pub(crate) fn remove(home: &Home, pack: &Installed) -> Result<Option<PathBuf>, SaveError> {
    let kept = match pack.path.is_symlink() {
        true => fs::canonicalize(&pack.path).ok(),
        false => Some(keep_a_copy(home, &pack.path)?),
    };
    fs::remove_file(&pack.path).map_err(|error| SaveError::Unwritable(pack.path.clone(), error))?;
    Ok(kept)
}

/// Each copy has a numbered folder, so that it keeps its name and replaces no other.
fn keep_a_copy(home: &Home, path: &Path) -> Result<PathBuf, SaveError> {
    let name = path.file_name().unwrap_or_default();
    let mut places = (1..).map(|number: u32| home.removed().join(number.to_string()).join(name));
    let place = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
    let bytes = || {
        if !path.is_file() {
            return Err(io::Error::other("the pack is not an ordinary file"));
        }
        fs::create_dir_all(file::folder_of(&place))?;
        fs::read(path)
    };
    file::create(&place, &bytes().map_err(|error| SaveError::Unwritable(place.clone(), error))?)?;
    Ok(place)
}
