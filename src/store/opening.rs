//! Finding the user's directory, and bringing what an earlier release stored there up to date.

use std::error::Error;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use directories::ProjectDirs;
use encoding_rs::{UTF_16BE, UTF_16LE};

use super::{Home, Log, file, packs};
use crate::training::Now;

const VARIABLE: &str = "QTEMPO_HOME";

impl Home {
    /// `$QTEMPO_HOME`, or else the platform's place for settings, with its files brought up to date.
    pub fn open() -> Result<Home, String> {
        let chosen = std::env::var_os(VARIABLE).filter(|dir| !dir.is_empty()).map(Home::at);
        let usual =
            || ProjectDirs::from("", "", "quoridor-tempo").map(|it| Home::at(it.config_dir()));
        let lost = || format!("there is no home folder to keep your files in: set {VARIABLE}");
        chosen.or_else(usual).inspect(migrate).ok_or_else(lost)
    }
}

fn migrate(home: &Home) {
    let folders = [home.packs(), home.themes()];
    let files = folders.iter().flat_map(|folder| packs::installed(folder).unwrap_or_default());
    for path in files.map(|it| it.path).chain([home.config()]) {
        // A file that cannot be converted stays as it is, and whatever reads it reports it.
        let _ = convert(&path);
    }
    let _ = finish_a_killed_merge(&home.log());
}

/// Version 0.2 swapped the log in a merge. If it was killed then, the old file has a second name,
/// and may hold answers that the new one lacks.
fn finish_a_killed_merge(log: &Log) -> Result<(), Box<dyn Error>> {
    let old = file::behind_links(log.path()).with_extension("merging");
    if old.is_file() {
        match log.merge(&fs::read(&old)?, Now::read().time)? {
            Some(merged) if merged.damaged == 0 => fs::remove_file(old)?,
            _ => fs::rename(&old, old.with_extension("damaged.jsonl"))?,
        }
    }
    Ok(())
}

/// Version 0.1 read UTF-16 without a byte-order mark, and `pack add` stored such a file as it came.
/// It is converted to UTF-8, and its original is kept beside it as `NAME.toml.utf16`.
fn convert(path: &Path) -> Result<(), Box<dyn Error>> {
    let mut start = [0; 4];
    if path.is_file() {
        File::open(path)?.read_exact(&mut start)?;
    }
    // The first release told by the zero bytes of the first two characters.
    let encoding = match start {
        [1..=255, 0, 1..=255, 0] => UTF_16LE,
        [0, 1..=255, 0, 1..=255] => UTF_16BE,
        _ => return Ok(()),
    };
    let original = crate::source::read_bytes(path, crate::puzzle::pack::MAX_BYTES)?;
    let text = encoding.decode_without_bom_handling_and_without_replacement(&original);
    let text = text.ok_or("it is damaged")?;
    // An earlier try may have been cut off after keeping the original.
    let kept = path.with_added_extension("utf16");
    if !fs::read(&kept).is_ok_and(|kept| kept == original) {
        file::create(&kept, &original)?;
    }
    // A read-only file is converted too, or it could no longer be read at all.
    Ok(file::overwrite(path, text.as_bytes())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unmarked_utf16_becomes_utf8_once_and_its_original_is_kept() {
        let (text, dir) = ("title = 'é漢🙂'\r\n", tempfile::tempdir().unwrap());
        let home = Home::at(dir.path());
        let wide = |text: &str, order: fn(u16) -> [u8; 2]| {
            Vec::from_iter(text.encode_utf16().flat_map(order))
        };
        let (little, big) = (wide(text, u16::to_le_bytes), wide(text, u16::to_be_bytes));
        let converted =
            [("config.toml", &little), ("packs/a.toml", &big), ("themes/b.toml", &little)];
        let marked = wide("\u{feff}a", u16::to_le_bytes);
        let untouched = [("packs/marked.toml", &marked), ("packs/torn.toml", &little[..5].into())];
        for (name, bytes) in converted.iter().chain(&untouched) {
            fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
            fs::write(dir.path().join(name), bytes).unwrap();
        }
        let read = |name: &str| fs::read(dir.path().join(name)).ok();
        for _ in 0..2 {
            migrate(&home);
            for (name, bytes) in converted {
                assert_eq!(read(name).unwrap(), text.as_bytes());
                assert_eq!(read(&format!("{name}.utf16")).as_ref(), Some(bytes));
            }
            for (name, bytes) in untouched {
                assert_eq!(
                    (read(name).as_ref(), read(&format!("{name}.utf16"))),
                    (Some(bytes), None)
                );
            }
        }
    }
}
