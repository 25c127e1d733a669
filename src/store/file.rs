//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
    #[error("that is more than the {0} that a pack may hold")]
    TooLarge(String),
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
    let attempt = || Ok(staged(path, bytes)?.persist_noclobber(path).map(drop)?);
    attempt().map_err(|error| write_failure(path, &error))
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
    let attempt = || {
        let file = staged(&target, bytes)?;
        if let Ok(old) = target.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(file.persist(&target).map(drop)?)
    };
    attempt().map_err(|error| write_failure(&target, &error))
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
            return tried.map(drop).map_err(|error| write_failure(&target, &error));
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

/// The bytes on the disk beside `path`, under a temporary name.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let builder = &mut tempfile::Builder::new();
    // A temporary file is private, and a pack is for sharing.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(folder_of(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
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

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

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
