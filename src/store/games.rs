//! The user's games: a numbered text file each, which `qtempo import` also reads.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::file::{self, SaveError};
use crate::record::{MAX_BYTES, Scoresheet};
use crate::source;
use crate::training::Sparring;

/// The folder, within that of the games, where a removed one can still be found.
const REMOVED: &str = "removed";

pub(crate) struct Shelf(PathBuf);

/// A game, and where it is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shelved {
    /// `None` until it is first stored.
    pub number: Option<u32>,
    pub sheet: Scoresheet,
}

impl Shelved {
    pub fn new(sheet: Scoresheet) -> Shelved {
        Shelved { number: None, sheet }
    }

    /// "Game 12 (You v Level 3)", safe to print.
    pub fn name(&self) -> String {
        self.sheet.name(self.number.map(|number| number as usize))
    }
}

impl Shelf {
    pub(super) fn at(dir: PathBuf) -> Shelf {
        Shelf(dir)
    }

    pub fn dir(&self) -> &Path {
        &self.0
    }

    fn path(&self, number: u32) -> PathBuf {
        self.0.join(format!("game-{number}.txt"))
    }

    /// The newest first.
    fn numbers(&self) -> io::Result<Vec<u32>> {
        let entries = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let number = |path: PathBuf| {
            let number = path.file_stem()?.to_str()?.strip_prefix("game-")?.parse().ok()?;
            (path == self.path(number) && path.is_file()).then_some(number)
        };
        let mut numbers: Vec<u32> =
            entries.filter_map(|entry| number(entry.ok()?.path())).collect();
        numbers.sort_by_key(|&number| std::cmp::Reverse(number));
        Ok(numbers)
    }

    /// The games, the newest first, and a line for each file that cannot be read.
    pub fn list(&self) -> (Vec<Shelved>, Vec<String>) {
        let (mut games, mut faults) = (Vec::new(), Vec::new());
        let numbers = self
            .numbers()
            .map_err(|error| faults.push(format!("cannot read {}: {error}", self.0.display())));
        for number in numbers.unwrap_or_default() {
            let source =
                source::read(&self.path(number), MAX_BYTES).map_err(|it| it.summary().to_owned());
            match source
                .and_then(|it| Scoresheet::read(it.text()).map_err(|fault| it.summary(&fault)))
            {
                Ok(sheet) => games.push(Shelved { number: Some(number), sheet }),
                Err(fault) => faults.push(fault),
            }
        }
        (games, faults)
    }

    /// The newest sparring game that has not ended.
    pub fn unfinished(&self) -> Option<Shelved> {
        self.list().0.into_iter().find(|game| Sparring::can_resume(&game.sheet))
    }

    /// Writes all of the game or nothing, and gives it a number if it has none.
    pub fn store(&self, game: &mut Shelved) -> Result<(), SaveError> {
        let unwritable = |error| SaveError::Unwritable(self.0.clone(), error);
        let text = game.sheet.to_text();
        fs::create_dir_all(&self.0).map_err(unwritable)?;
        if let Some(number) = game.number {
            return file::replace(&self.path(number), text.as_bytes());
        }
        // A removed game keeps its number, since puzzles name it.
        let last = [self.numbers(), self.removed().numbers()].into_iter().flatten().flatten().max();
        let mut number = last.unwrap_or(0);
        loop {
            number = number.wrapping_add(1);
            match file::create(&self.path(number), text.as_bytes()) {
                // Another trainer was quicker.
                Err(SaveError::Exists(_)) => {}
                written => return written.map(|()| game.number = Some(number)),
            }
        }
    }

    /// Stores a game that is being played, if it differs from what was stored last.
    pub fn keep_up(&self, stored: &mut Shelved, now: &Scoresheet) -> Result<(), SaveError> {
        if stored.sheet != *now {
            let mut changed = Shelved { number: stored.number, sheet: now.clone() };
            self.store(&mut changed)?;
            *stored = changed;
        }
        Ok(())
    }

    fn removed(&self) -> Shelf {
        Shelf(self.0.join(REMOVED))
    }

    /// Moves a game out of the list, and says where to.
    pub fn remove(&self, number: u32) -> Result<PathBuf, SaveError> {
        let (removed, from) = (self.removed(), self.path(number));
        let to = removed.path(number);
        if to.exists() {
            return Err(SaveError::Exists(to));
        }
        let moved = fs::create_dir_all(&removed.0).and_then(|()| fs::rename(from, &to));
        moved.map(|()| to).map_err(|error| SaveError::Unwritable(removed.0, error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::game;

    #[test]
    fn games_are_numbered_for_good_and_a_damaged_one_hides_no_other() {
        let dir = tempfile::TempDir::new().unwrap();
        let shelf = Shelf::at(dir.path().join("games"));
        let stored = |moves| {
            let mut game = Shelved::new(Scoresheet::of(game("/ / e3 e7 / 1 0 / 2", moves)));
            shelf.store(&mut game).unwrap();
            game
        };
        let (first, _, third) = (stored("e6"), stored("d7 e4"), stored(""));
        assert!(shelf.remove(3).unwrap().is_file() && third.number == Some(3));
        let fourth = stored("e6 e5h");
        fs::write(shelf.path(2), "1. e2 e2").unwrap();
        let (games, faults) = shelf.list();
        assert_eq!((fourth.number, games), (Some(4), vec![fourth, first]));
        assert!(matches!(&faults[..], [fault] if fault.contains("game-2.txt:1:7")), "{faults:?}");
    }
}
