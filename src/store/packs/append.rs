//! Adding a puzzle to someone's pack, and changing nothing else in the file.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use toml_edit::{DocumentMut, Item};

use super::{SaveError, create, folder_of, name_of, write};
use crate::puzzle::Puzzle;
use crate::puzzle::pack::{MAX_BYTES, MAX_PUZZLES, Pack, Reading, puzzle_to_toml};
use crate::source::{self, Source};
use crate::store::lock;

/// Adds a puzzle at the end of a pack, which is created if there is none. The file keeps its
/// comments, layout and line ends, and is written as UTF-8. Returns its number of puzzles.
pub(crate) fn append_puzzle(path: &Path, puzzle: &Puzzle) -> Result<usize, SaveError> {
    let unwritable = |error| SaveError::Unwritable(path.to_owned(), error);
    // Renaming over a link would replace the link, and not the pack.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let _turn = wait_for_turn(folder_of(&target));
    let metadata = match target.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let pack = Pack {
                title: Some(name_of(path)),
                puzzles: vec![puzzle.clone()],
                ..Pack::default()
            };
            return create(path, &pack).map(|()| 1);
        }
        metadata => metadata.map_err(unwritable)?,
    };
    if !metadata.is_file() {
        return Err(unwritable(io::Error::other("it is not an ordinary file")));
    }
    if metadata.permissions().readonly() {
        return Err(unwritable(io::Error::other("it is read-only")));
    }

    let old = source::read(path, MAX_BYTES).map_err(SaveError::Faulty)?;
    let count = puzzles_in(&old)?;
    let text = with_puzzle(old.text(), &puzzle_to_toml(puzzle));
    let bytes = old.with_its_line_ends(&text).into_bytes();
    if count == MAX_PUZZLES || bytes.len() as u64 > MAX_BYTES {
        return Err(SaveError::Full(path.to_owned()));
    }
    let count = puzzles_in(&Source::new(old.name(), &text))?;
    write(&target, &bytes, true).map(|()| count)
}

fn puzzles_in(source: &Source) -> Result<usize, SaveError> {
    let pack = Reading::of(source).into_pack(source).map_err(SaveError::Faulty)?;
    Ok(pack.puzzles.len())
}

/// Keeps two programs from adding at once, where folders can be locked. The file itself cannot
/// be, since it is replaced.
fn wait_for_turn(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    lock::within(Duration::from_secs(2), &folder);
    Some(folder)
}

fn with_puzzle(text: &str, table: &str) -> String {
    with_inline_puzzle(text, table).unwrap_or_else(|| {
        let gap = match text {
            _ if text.is_empty() || text.ends_with("\n\n") => "",
            _ if text.ends_with('\n') => "\n",
            _ => "\n\n",
        };
        format!("{text}{gap}{table}")
    })
}

/// For a pack that lists its puzzles as `puzzle = [{ … }]`, which no header may add to.
fn with_inline_puzzle(text: &str, table: &str) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let list = document.get_mut("puzzle").and_then(Item::as_array_mut)?;
    let added: DocumentMut = table.parse().ok()?;
    let added = added.get("puzzle")?.as_array_of_tables()?.get(0)?;
    list.push(added.clone().into_inline_table());
    Some(document.to_string())
}
