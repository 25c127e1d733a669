use tempfile::TempDir;

use super::*;
use crate::game::testing::position;
use crate::puzzle::{Puzzle, Question};

const PACK: &str = "# My notes\ntitle = 'Club'  # keep\n\n[[puzzle]]\nmoves = 'e2'\n# the end";

fn puzzle() -> Puzzle {
    let mut puzzle = Puzzle::new(position("/ / e3 e7 / 0 0 / 1"), Question::Verdict);
    puzzle.note = Some("A \"gap\"\nof three".to_owned());
    puzzle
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
fn a_puzzle_can_be_added_to_a_new_an_empty_or_an_inline_pack() {
    for (old, count) in
        [("", 1), ("title = 'x' # a", 1), ("puzzle = [ # a\n{ moves = 'e2' }, # b\n]", 2)]
    {
        let (_dir, path) = file(old);
        assert_eq!(append_puzzle(&path, &puzzle()).unwrap(), count);
        assert_eq!(Pack::read(&path).unwrap().puzzles.last(), Some(&puzzle()));
        assert_eq!(
            fs::read_to_string(&path).unwrap().matches('#').count(),
            old.matches('#').count()
        );
    }
    let dir = TempDir::new().unwrap();
    let path = dir.path().join("new.toml");
    assert_eq!(append_puzzle(&path, &puzzle()).unwrap(), 1);
    assert_eq!(Pack::read(&path).unwrap().title(), Some("new"));
}

#[test]
fn a_file_that_is_no_sound_pack_is_left_alone() {
    let (_dir, path) = file("[package]\nname = 'x'");
    let fault = append_puzzle(&path, &puzzle()).unwrap_err().to_string();
    assert!(fault.ends_with("club.toml:1:2: unknown key \"package\""), "{fault}");
    assert!(matches!(create(&path, &Pack::default()), Err(SaveError::Exists(_))));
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
        for _ in 0..4 {
            scope.spawn(|| append_puzzle(&path, &puzzle()).unwrap());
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
