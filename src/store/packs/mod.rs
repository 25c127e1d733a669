//! The user's packs: those installed in a folder, and pack files anywhere.

mod append;

#[cfg(test)]
mod tests;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) use append::append_puzzle;

use crate::puzzle::pack::{MAX_BYTES, Pack, PackError};
use crate::source::{self, Diagnostic, Faults, Source};
use crate::text::one_line;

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

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("{} is there already", shown(.0))]
    Exists(PathBuf),
    #[error("cannot write {}: {}", shown(.0), .1)]
    Unwritable(PathBuf, io::Error),
    #[error("the pack is left as it is, because it has a fault: {}", .0.summary())]
    Faulty(Faults),
    #[error("{} is full: a pack holds up to 50,000 puzzles and 16 MB", shown(.0))]
    Full(PathBuf),
}

fn shown(path: &Path) -> String {
    one_line(&path.display().to_string())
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

/// A path typed where no shell reads it, with `~/` for the home folder all the same.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let in_home = text.strip_prefix("~/").zip(std::env::home_dir());
    in_home.map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}

fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// Installs a pack under `name`, as UTF-8. Installing the same text again is no fault.
pub(crate) fn add(
    dir: &Path,
    name: &str,
    source: &Source,
    replace: bool,
) -> Result<Installed, SaveError> {
    let name = name.trim_start_matches('.');
    let unwritable = |error| SaveError::Unwritable(dir.to_owned(), error);
    fs::create_dir_all(dir).map_err(unwritable)?;
    let same_name = |pack: &Installed| pack.name.to_lowercase() == name.to_lowercase();
    let pack =
        installed(dir).map_err(unwritable)?.into_iter().find(same_name).unwrap_or_else(|| {
            Installed { name: name.to_owned(), path: dir.join(format!("{name}.{EXTENSION}")) }
        });
    let bytes = source.with_its_line_ends(source.text()).into_bytes();
    if bytes.len() as u64 > MAX_BYTES {
        return Err(SaveError::Full(pack.path));
    }
    if !source::read(&pack.path, MAX_BYTES).is_ok_and(|old| old.text() == source.text()) {
        write(&pack.path, &bytes, replace)?;
    }
    Ok(pack)
}

/// Writes a pack to a file that must not exist yet.
pub(crate) fn create(path: &Path, pack: &Pack) -> Result<(), SaveError> {
    write(path, pack.to_toml().as_bytes(), false)
}

/// Writes all of `bytes` or nothing. A file that is there already stays, unless `replace`.
pub(crate) fn write(path: &Path, bytes: &[u8], replace: bool) -> Result<(), SaveError> {
    let attempt = || {
        let builder = &mut tempfile::Builder::new();
        // A temporary file is private, and a pack is for sharing.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(folder_of(path))?;
        file.write_all(bytes)?;
        if replace && let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        let saved = if replace { file.persist(path) } else { file.persist_noclobber(path) };
        saved.map(drop).map_err(io::Error::from)
    };
    attempt().map_err(|error| write_failure(path, &error))
}

/// Whether [`create`] would succeed now.
pub(crate) fn check_creatable(path: &Path) -> Result<(), SaveError> {
    if path.symlink_metadata().is_ok() {
        return Err(SaveError::Exists(path.to_owned()));
    }
    tempfile::tempfile_in(folder_of(path)).map(drop).map_err(|error| write_failure(path, &error))
}

fn write_failure(path: &Path, error: &io::Error) -> SaveError {
    let cause = match error.kind() {
        io::ErrorKind::AlreadyExists => return SaveError::Exists(path.to_owned()),
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        // The kind alone, since the message names the temporary file.
        kind => kind.into(),
    };
    SaveError::Unwritable(path.to_owned(), cause)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
