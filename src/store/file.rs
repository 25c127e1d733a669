//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::puzzle::pack::revise::Refusal;
use crate::text::{one_line, quoted};

/// Systems give up on a chain of symbolic links at about this length.
const MOST_LINKS: usize = 40;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("{} is there already", shown(.0))]
    Exists(PathBuf),
    #[error("cannot write {}: {}", shown(.0), .1)]
    Unwritable(PathBuf, io::Error),
    #[error("{} is left as it is: {}", shown(.0), .1)]
    Refused(PathBuf, Refusal),
    #[error("a pack of the course is called {}; choose another name", quoted(.0))]
    CourseName(String),
}

/// A path, safe to print.
pub(crate) fn shown(path: &Path) -> String {
    one_line(&path.display().to_string())
}

/// A path typed where no shell reads it, with `~/` for the home folder all the same.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let in_home = text.strip_prefix("~/").zip(std::env::home_dir());
    in_home.map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}

/// Writes a file that must not exist yet.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    let attempt = || match staged(path, bytes)?.persist_noclobber(path) {
        Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => {
            create_without_links(failed.file, path)
        }
        persisted => Ok(persisted.map(drop)?),
    };
    attempt().map(|()| sync_folder_of(path)).map_err(|error| write_failure(path, error))
}

/// Claims the name with an empty file, where the system cannot refuse to rename over another.
fn create_without_links(staged: NamedTempFile, path: &Path) -> io::Result<()> {
    File::create_new(path)?;
    Ok(staged.persist(path).map(drop).inspect_err(|_| drop(fs::remove_file(path)))?)
}

/// Writes a file in place of any that is there. A link stays a link, and the file keeps its
/// permissions. One that is read-only is left alone, though its folder would let us swap it.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    check_replaceable(path)?;
    overwrite(path, bytes)
}

/// [`replace`], even if the file is read-only.
pub(super) fn overwrite(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    let target = behind_links(path);
    let attempt = || Ok(staged(&target, bytes)?.persist(&target).map(drop)?);
    attempt().map(|()| sync_folder_of(&target)).map_err(|error| write_failure(&target, error))
}

/// Whether [`create`] would succeed now.
pub(crate) fn check_creatable(path: &Path) -> Result<(), SaveError> {
    if path.symlink_metadata().is_ok() {
        return Err(SaveError::Exists(path.to_owned()));
    }
    check_replaceable(path)
}

/// Whether [`replace`] would succeed now.
pub(crate) fn check_replaceable(path: &Path) -> Result<(), SaveError> {
    let target = behind_links(path);
    let cause = match target.symlink_metadata() {
        Ok(old) if old.is_symlink() => "its links go round in a circle",
        Ok(old) if !old.is_file() => "it is not an ordinary file",
        Ok(old) if old.permissions().readonly() => "it is read-only",
        _ => {
            let tried = tempfile::tempfile_in(folder_of(&target));
            return tried.map(drop).map_err(|error| write_failure(&target, error));
        }
    };
    Err(SaveError::Unwritable(path.to_owned(), io::Error::other(cause)))
}

/// Where a path's links lead, even if nothing is there yet.
pub(super) fn behind_links(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The bytes on the disk beside `path`, under a temporary name and with the permissions of `path`.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let old = path.metadata().map(|old| old.permissions()).ok();
    let builder = &mut tempfile::Builder::new();
    // A temporary file is private, and a new pack is for sharing.
    #[cfg(unix)]
    builder.permissions(old.clone().unwrap_or(std::os::unix::fs::PermissionsExt::from_mode(0o666)));
    let file = builder.tempfile_in(folder_of(path))?;
    // This only gives back what the umask took, and some file systems have no permissions.
    let _ = old.map(|old| file.as_file().set_permissions(old));
    file.as_file().write_all(bytes)?;
    sync(file.as_file())?;
    Ok(file)
}

/// Returns once the file is on the disk. Where a file system has no way to ask for that, as some
/// on a network, it has taken the bytes and no more can be done.
pub(super) fn sync(file: &File) -> io::Result<()> {
    let is_not_offered = |error: &io::Error| {
        #[cfg(unix)]
        if let Some(nix::libc::ENOTSUP | nix::libc::ENOTTY) = error.raw_os_error() {
            return true;
        }
        matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
    };
    file.sync_data().or_else(|error| if is_not_offered(&error) { Ok(()) } else { Err(error) })
}

/// A file's name must reach the disk too. Not every system lets a folder be synced.
pub(super) fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Puts what could not be saved in the folder for temporary files, which is often on another disk.
pub(super) fn rescued(text: &str, suffix: &str) -> Option<String> {
    let mut file =
        tempfile::Builder::new().prefix("qtempo-unsaved-").suffix(suffix).tempfile().ok()?;
    file.write_all(text.as_bytes()).ok()?;
    file.keep().ok().map(|(_, path)| shown(&path))
}

fn write_failure(path: &Path, error: io::Error) -> SaveError {
    let cause = match error.kind() {
        io::ErrorKind::AlreadyExists => return SaveError::Exists(path.to_owned()),
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        _ if error.raw_os_error().is_some() => error,
        // The kind alone, since the message names the temporary file.
        kind => kind.into(),
    };
    SaveError::Unwritable(path.to_owned(), cause)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_file_is_created_without_links_and_still_replaces_none() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("new");
        let create = |text| create_without_links(staged(&path, text).unwrap(), &path);
        create(b"first").unwrap();
        assert_eq!(create(b"second").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"first");
    }

    #[test]
    fn a_link_stays_a_link_even_if_it_leads_nowhere_yet() {
        let dir = tempfile::tempdir().unwrap();
        let [link, real, circle] = ["link", "real", "circle"].map(|name| dir.path().join(name));
        symlink("real", &link).unwrap();
        replace(&link, b"first").unwrap();
        fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
        replace(&link, b"second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&real, PermissionsExt::from_mode(0o440)).unwrap();
        assert!(replace(&link, b"third").unwrap_err().to_string().ends_with("it is read-only"));
        assert_eq!(fs::read(&real).unwrap(), b"second");
        symlink("circle", &circle).unwrap();
        assert!(replace(&circle, b"").is_err() && circle.is_symlink());
    }
}
