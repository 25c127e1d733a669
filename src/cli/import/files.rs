//! The games of the files and folders that are given, each with its place.

use std::path::{Path, PathBuf};

use super::Args;
use crate::cli::failure::notice;
use crate::cli::{Failure, input};
use crate::record::{MAX_BYTES, Recorded, read_games};
use crate::source::{self, Diagnostics, Faults};
use crate::text::{counted, listed, quoted};

/// A game, and its place.
pub(super) struct Numbered {
    /// Counted from one, through all the files.
    pub number: usize,
    pub file: String,
    pub line: usize,
    pub recorded: Recorded,
}

#[derive(Default)]
pub(super) struct Input {
    pub games: Vec<Numbered>,
    /// Of whole files and of single games, to be shown after the games that are sound.
    pub faults: Vec<Faults>,
    /// What the files are called together.
    pub name: String,
    pub has_many_files: bool,
    /// A file or a game could not be read.
    pub has_failed: bool,
    /// The games in all the files, whether chosen or not.
    count: usize,
}

pub(super) fn read(args: &Args) -> Result<Input, Failure> {
    let paths = args.files.iter().map(|path| within(path)).collect::<Result<Vec<_>, _>>()?.concat();
    let mut input = Input { has_many_files: paths.len() > 1, ..Input::default() };
    for path in &paths {
        match input::read(path, "the game", MAX_BYTES) {
            Ok((name, bytes)) => input.add(name, &bytes, args),
            Err(Failure::Reported) if input.has_many_files => input.has_failed = true,
            Err(failure) => return Err(failure),
        }
    }
    if input.has_many_files {
        input.name = counted(paths.len(), "file");
    }
    if input.count == 0 {
        input.faults.iter().for_each(notice);
        return Err(Failure::Reported);
    }
    if let Some(number) = args.game.filter(|number| number.get() > input.count) {
        let (name, has) = (&input.name, if input.has_many_files { "have" } else { "has" });
        return Err(Failure::Fault(format!(
            "there is no game {number}: {name} {has} {}",
            counted(input.count, "game")
        )));
    }
    args.player.iter().try_for_each(|player| input.check_plays(player))?;
    Ok(input)
}

/// A file, or the files of a folder in the order of their names.
fn within(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() || path == Path::new("-") {
        return Ok(vec![path.to_owned()]);
    }
    let failed =
        |cause: &dyn std::fmt::Display| Failure::Fault(format!("{}: {cause}", path.display()));
    let entries = path
        .read_dir()
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .map_err(|error| failed(&error))?;
    // File managers leave hidden files beside the real ones.
    let shown =
        entries.into_iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut files: Vec<PathBuf> =
        shown.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort_by_cached_key(|path| with_padded_numbers(&path.to_string_lossy()));
    if files.is_empty() { Err(failed(&"this folder has no files")) } else { Ok(files) }
}

/// So that game 9 sorts before game 10.
fn with_padded_numbers(name: &str) -> Vec<u8> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding =
        |run: &[u8]| if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| [&vec![b'0'; padding(run)], run].concat()).collect()
}

impl Input {
    fn add(&mut self, name: String, bytes: &[u8], args: &Args) {
        let (source, mut faults) = (source::decode_lossy(&name, bytes), Diagnostics::default());
        let games =
            read_games(source.text(), args.dialect.given()).map_err(|fault| faults.push(fault));
        for mut recorded in games.unwrap_or_default() {
            self.count += 1;
            if args.game.is_some_and(|chosen| chosen.get() != self.count) {
                continue;
            }
            match (recorded.numbered_fault(self.count), recorded.legal_as) {
                (Some(fault), Some(other)) => faults.push(
                    fault.fix(format!("if that is its form, add --notation {}", other.key())),
                ),
                (Some(fault), None) => faults.push(fault),
                (None, _) => {}
            }
            recorded.warnings.drain(..).for_each(|warning| faults.push(warning));
            let sheet = &mut recorded.sheet;
            let by_name = |name: &String| sheet.side_of(name);
            match args.player.as_ref().map_or(args.side.or(sheet.tags.you()), by_name) {
                Some(side) => sheet.tags.set("You", side),
                None => sheet.tags.remove("You"),
            }
            if name != input::STANDARD_INPUT {
                sheet.note_file(Path::new(&name));
            }
            let line = source.line_number(recorded.start);
            self.games.push(Numbered { number: self.count, file: name.clone(), line, recorded });
        }
        self.has_failed |= faults.errors() > 0;
        self.faults.extend(faults.located(&source));
        self.name = name;
    }

    fn check_plays(&self, player: &str) -> Result<(), Failure> {
        const NAMED: usize = 8;
        let sheets = || self.games.iter().map(|game| &game.recorded.sheet);
        if sheets().any(|sheet| sheet.tags.you().is_some()) {
            return Ok(());
        }
        let players = sheets().map(|sheet| sheet.tags.players());
        let mut names = Vec::from_iter(players.flat_map(|it| [it.white, it.black]).flatten());
        names.sort();
        names.dedup();
        let advice = match &names[..] {
            [] => "the records name no players, so give --side".to_owned(),
            _ => format!(
                "among the players are {}",
                listed(names.iter().take(NAMED).map(|it| quoted(it)), "and")
            ),
        };
        Err(Failure::Fault(format!("no game has the player {}; {advice}", quoted(player))))
    }
}
