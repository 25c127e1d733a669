//! The user's games: a numbered text file each, which `qtempo import` also reads.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::file::{self, SaveError};
use super::lock;
use crate::analysis::judged_game::JudgedGame;
use crate::record::{MAX_BYTES, Scoresheet};
use crate::source;
use crate::training::{GameFigures, Sparring};

/// The folder, within that of the games, where a removed one can still be found.
const REMOVED: &str = "removed";
const ANALYSES: &str = "analyses";

pub(crate) struct Shelf {
    dir: PathBuf,
    /// Games that could not be written, each with the cause. A game knows its place here.
    unsaved: Vec<Option<(Shelved, SaveError)>>,
}

/// A game, and where it is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shelved {
    pub sheet: Scoresheet,
    /// Its file's number, and the text that was last seen there.
    file: Option<(u32, String)>,
    /// Its place among the shelf's unsaved games, while its file is behind.
    unsaved: Option<usize>,
}

impl Shelved {
    pub fn new(sheet: Scoresheet) -> Shelved {
        Shelved { sheet, file: None, unsaved: None }
    }

    /// `None` until it is first stored.
    pub fn number(&self) -> Option<u32> {
        self.file.as_ref().map(|file| file.0)
    }

    /// Whether it is in Games, or would be but for a failure to write.
    pub fn is_kept(&self) -> bool {
        self.file.is_some() || self.unsaved.is_some()
    }

    pub fn is_saved(&self) -> bool {
        self.file.is_some() && self.unsaved.is_none()
    }

    /// "Game 12 (You v Level 3)", safe to print.
    pub fn name(&self) -> String {
        self.number().map_or(self.sheet.name(), |it| format!("Game {it} ({})", self.sheet.title()))
    }
}

impl Shelf {
    pub(super) fn at(dir: PathBuf) -> Shelf {
        Shelf { dir, unsaved: Vec::new() }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn path(&self, number: u32) -> PathBuf {
        self.dir.join(format!("game-{number}.txt"))
    }

    /// The newest first.
    fn numbers(&self) -> io::Result<Vec<u32>> {
        let entries = match fs::read_dir(&self.dir) {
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
            .map_err(|error| faults.push(format!("cannot read {}: {error}", self.dir.display())));
        for number in numbers.unwrap_or_default() {
            match self.read(number) {
                Ok(game) => games.push(game),
                Err(fault) => faults.push(fault),
            }
        }
        (games, faults)
    }

    fn read(&self, number: u32) -> Result<Shelved, String> {
        let source =
            source::read(&self.path(number), MAX_BYTES).map_err(|it| it.summary().to_owned())?;
        let sheet = Scoresheet::read(source.text()).map_err(|fault| source.summary(&fault))?;
        Ok(Shelved { sheet, file: Some((number, source.text().to_owned())), unsaved: None })
    }

    /// The newest sparring game that has not ended.
    pub fn unfinished(&self) -> Option<Shelved> {
        self.list().0.into_iter().find(|game| Sparring::can_resume(&game.sheet))
    }

    /// Brings a game and its file up to date, and returns what the player must be told. After a
    /// failure the shelf holds on to the game, for [`Shelf::close`].
    pub fn update(&mut self, game: &mut Shelved, now: &Scoresheet) -> Option<String> {
        if game.sheet == *now && game.unsaved.is_none() {
            return None;
        }
        game.sheet = now.clone();
        self.store(game)
    }

    /// Stores a game that has no file yet, unless one of `kept` is the same game: it then becomes
    /// that one.
    pub fn add(&mut self, game: &mut Shelved, kept: &[Shelved]) -> Option<String> {
        let Some(same) = kept.iter().find(|it| it.sheet.covers(&game.sheet)) else {
            return self.store(game);
        };
        let mut sheet = same.sheet.clone();
        game.sheet.tags.you().inspect(|you| sheet.tags.set("You", you));
        *game = same.clone();
        self.update(game, &sheet)
    }

    fn store(&mut self, game: &mut Shelved) -> Option<String> {
        let old_number = game.number();
        game.unsaved.and_then(|place| self.unsaved[place].take());
        if let Err(cause) = self.write(game) {
            let place = *game.unsaved.get_or_insert(self.unsaved.len());
            self.unsaved.resize_with(self.unsaved.len().max(place + 1), || None);
            self.unsaved[place] = Some((game.clone(), cause));
            return None;
        }
        game.unsaved = None;
        let (old, new) = old_number.zip(game.number()).filter(|(old, new)| old != new)?;
        Some(format!(
            "Game {old} has been changed elsewhere, and is left as it is. This one is now game {new}."
        ))
    }

    /// Writes all of the game or nothing: to its own file if nobody else has touched that.
    fn write(&self, game: &mut Shelved) -> Result<(), SaveError> {
        let text = game.sheet.to_text();
        if !Scoresheet::read(&text).is_ok_and(|again| again.game() == game.sheet.game()) {
            let cause = io::Error::other("the game's comments would make its file unreadable");
            return Err(SaveError::Unwritable(self.dir.clone(), cause));
        }
        fs::create_dir_all(&self.dir).map_err(|it| SaveError::Unwritable(self.dir.clone(), it))?;
        let _turn = lock::folder_of(&self.path(0));
        if let Some((number, seen)) = &mut game.file
            && source::read(&self.path(*number), MAX_BYTES)
                .is_ok_and(|there| there.text() == seen || there.text() == text)
        {
            return file::replace(&self.path(*number), text.as_bytes()).map(|()| *seen = text);
        }
        // A removed game keeps its number, since puzzles name it.
        let last = [self.numbers(), self.removed().numbers()].into_iter().flatten().flatten().max();
        let mut number = last.unwrap_or(0);
        loop {
            number = number.wrapping_add(1);
            match file::create(&self.path(number), text.as_bytes()) {
                // Another trainer was quicker.
                Err(SaveError::Exists(_)) => {}
                written => return written.map(|()| game.file = Some((number, text))),
            }
        }
    }

    /// What to keep in front of the player for as long as a game is not saved.
    pub fn save_warning(&self) -> Option<String> {
        let (_, cause) = self.unsaved.iter().flatten().next_back()?;
        Some(format!("A game is not being saved: {cause}"))
    }

    /// Makes a last try, and says what is then still unsaved and where a copy is.
    pub fn close(&mut self) -> Result<(), String> {
        let unsaved = Vec::from_iter(self.unsaved.iter_mut().filter_map(Option::take));
        let losses = unsaved.into_iter().filter_map(|(mut game, _)| {
            let (cause, text) = (self.write(&mut game).err()?, game.sheet.to_text());
            let help = match file::rescued(&text, ".txt") {
                Some(path) => format!("there is a temporary copy, to add in Games: {path}"),
                None => format!("copy it from here, and paste it in Games:\n{text}"),
            };
            Some(format!("a game could not be saved: {cause}\nhelp: {help}"))
        });
        Some(Vec::from_iter(losses).join("\n")).filter(|it| !it.is_empty()).map_or(Ok(()), Err)
    }

    fn analysis_path(&self, game: &Shelved) -> Option<PathBuf> {
        Some(self.dir.join(ANALYSES).join(format!("game-{}.txt", game.number()?)))
    }

    /// The analysis that was kept, if it is still that of the game.
    pub fn analysis(&self, game: &Shelved) -> Option<JudgedGame> {
        JudgedGame::from_text(&fs::read_to_string(self.analysis_path(game)?).ok()?, &game.sheet)
    }

    pub fn figures(&self) -> GameFigures {
        let with_analysis = |game: Shelved| (game.sheet.clone(), self.analysis(&game));
        GameFigures::of(&Vec::from_iter(self.list().0.into_iter().map(with_analysis)))
    }

    /// It can be worked out again, so a failure costs only time and is not reported.
    pub fn keep_analysis(&self, game: &Shelved, judged: &JudgedGame) {
        let is_deepest = || self.analysis(game).is_none_or(|kept| kept.effort < judged.effort);
        if let Some(path) = self.analysis_path(game).filter(|_| judged.is_complete && is_deepest())
        {
            let text = judged.to_text(&game.sheet);
            let _ =
                fs::create_dir_all(self.dir.join(ANALYSES)).and_then(|()| fs::write(path, text));
        }
    }

    fn removed(&self) -> Shelf {
        Shelf::at(self.dir.join(REMOVED))
    }

    /// Moves a game out of the list, and says where to.
    pub fn remove(&self, number: u32) -> Result<PathBuf, SaveError> {
        let (removed, from) = (self.removed(), self.path(number));
        let to = removed.path(number);
        if to.exists() {
            return Err(SaveError::Exists(to));
        }
        let moved = fs::create_dir_all(&removed.dir).and_then(|()| fs::rename(from, &to));
        moved.map(|()| to).map_err(|error| SaveError::Unwritable(removed.dir, error))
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
            Shelf::at(shelf.dir.clone()).add(&mut game, &[]);
            game
        };
        let (first, _, third) = (stored("e6"), stored("d7 e4"), stored(""));
        assert!(shelf.remove(3).unwrap().is_file() && third.number() == Some(3));
        let fourth = stored("e6 e5h");
        fs::write(shelf.path(2), "1. e2 e2").unwrap();
        let (games, faults) = shelf.list();
        assert_eq!((fourth.number(), games), (Some(4), vec![fourth, first]));
        assert!(matches!(&faults[..], [fault] if fault.contains("game-2.txt:1:7")), "{faults:?}");
    }
}
