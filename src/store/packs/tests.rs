use tempfile::TempDir;

use super::*;
use crate::game::testing::position;
use crate::puzzle::pack::revise::Change;
use crate::puzzle::{Puzzle, Question};

const PACK: &str = "# My notes\ntitle = 'Club'  # keep\n\n[[puzzle]]\nmoves = 'e2'\n# the end";

fn puzzle() -> Puzzle {
    let mut puzzle = Puzzle::new(position("/ / e3 e7 / 0 0 / 1"), Question::Verdict);
    puzzle.note = Some("A \"gap\"\nof three".to_owned());
    puzzle
}

fn append_puzzle(path: &Path, puzzle: &Puzzle) -> Result<usize, SaveError> {
    change(path, &Change::Add(vec![puzzle.clone()])).map(|changed| changed.counts[1])
}

fn file(content: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let dir = TempDir::new().unwrap();
    let path = dir.path().join("club.toml");
    fs::write(&path, content).unwrap();
    (dir, path)
}

#[test]
fn adding_a_puzzle_keeps_every_character_and_stores_utf8() {
    let windows = PACK.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (old, kept) in [(PACK.as_bytes(), PACK), (marked.as_bytes(), &windows), (&wide, &windows)] {
        let (_dir, path) = file(old);
        assert_eq!(append_puzzle(&path, &puzzle()).unwrap(), 2);
        assert!(fs::read_to_string(&path).unwrap().starts_with(kept));
        assert_eq!(Pack::read(&path).unwrap().puzzles[1], puzzle());
    }
}

#[test]
fn a_new_pack_is_named_after_its_file_and_never_after_one_of_the_course() {
    let dir = TempDir::new().unwrap();
    let home = Home::at(dir.path());
    let path = destination(&home, Path::new("new")).unwrap();
    assert_eq!(append_puzzle(&path, &puzzle()).unwrap(), 1);
    assert_eq!(Pack::read(&path).unwrap().title(), Some("new"));
    assert_eq!(destination(&home, Path::new("NEW")).unwrap(), path);
    assert!(matches!(destination(&home, Path::new("Contact")), Err(SaveError::CourseName(_))));
}

#[test]
fn a_change_is_undone_unless_the_file_has_changed_again() {
    let windows = PACK.replace('\n', "\r\n");
    let (_dir, path) = file(&windows);
    let changed = change(&path, &Change::Add(vec![puzzle()])).unwrap();
    changed.undo().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), windows);
    fs::write(&path, "# Mine").unwrap();
    assert!(changed.undo().is_err() && fs::read_to_string(&path).unwrap() == "# Mine");
}

#[test]
fn a_file_that_is_no_sound_pack_is_left_alone() {
    let (_dir, path) = file("[package]\nname = 'x'");
    let fault = append_puzzle(&path, &puzzle()).unwrap_err().to_string();
    assert!(fault.ends_with("club.toml:1:2: unknown key \"package\""), "{fault}");
    assert!(matches!(file::create(&path, b""), Err(SaveError::Exists(_))));
    assert_eq!(fs::read_to_string(&path).unwrap(), "[package]\nname = 'x'");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (dir, path) = file(PACK);
    let link = dir.path().join("link.toml");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    append_puzzle(&link, &puzzle()).unwrap();
    assert!(link.is_symlink());
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    fs::set_permissions(&path, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(append_puzzle(&link, &puzzle()).unwrap_err().to_string().contains("read-only"));
    assert_eq!(Pack::read(&path).unwrap().puzzles.len(), 2);
}

#[cfg(unix)]
#[test]
fn puzzles_that_are_added_at_once_are_all_kept() {
    let (_dir, path) = file(PACK);
    std::thread::scope(|scope| {
        for column in 'a'..='d' {
            let (path, start) = (&path, position(&format!("/ / {column}3 e7 / 0 0 / 1")));
            scope.spawn(move || {
                append_puzzle(path, &Puzzle::new(start, Question::Verdict)).unwrap()
            });
        }
    });
    assert_eq!(Pack::read(&path).unwrap().puzzles.len(), 5);
}

#[test]
fn a_broken_pack_hides_no_other() {
    let (dir, _) = file(PACK);
    for (name, text) in [("Broken.TOML", "title ="), ("._club.toml", "\0"), ("notes.txt", "")] {
        fs::write(dir.path().join(name), text).unwrap();
    }
    fs::create_dir(dir.path().join("folder.toml")).unwrap();
    let packs = installed(dir.path()).unwrap();
    let sound: Vec<_> = packs.iter().map(|pack| (&*pack.name, pack.read().is_ok())).collect();
    assert_eq!(sound, [("Broken", false), ("club", true), ("folder", false)]);
    assert_eq!(find(dir.path(), "CLUB.toml").unwrap().as_ref(), Some(&packs[1]));
    assert_eq!(find(&dir.path().join("folder.toml"), "../club").unwrap(), None);
    assert_eq!(installed(&dir.path().join("missing")).unwrap(), []);
}

#[test]
fn only_a_file_that_was_not_there_is_called_new() {
    let (dir, empty) = file("title = 'Soon'");
    let said = |path: &Path| change(path, &Change::Add(vec![puzzle()])).unwrap().in_words(1);
    assert!(said(&empty).ends_with("club.toml now has 1."));
    assert!(said(&dir.path().join("b.toml")).ends_with("b.toml is new, and now has 1."));
}
