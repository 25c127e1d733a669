//! Which pack an argument means, and which of its puzzles.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use crate::cli::{Failure, dialect, input};
use crate::puzzle::pack::{MAX_BYTES, Pack};
use crate::puzzle::{Puzzle, Question, course};
use crate::record::Dialect;
use crate::source::{self, Source, nearest};
use crate::store::Home;
use crate::store::packs;
use crate::text::{listed, quoted};

/// Before the name of a course pack that a file or a pack of the user's would hide.
pub(super) const COURSE_PREFIX: &str = "course/";

pub(in crate::cli) struct Located {
    /// What the log calls the pack.
    pub name: String,
    pub source: Source,
    /// The file, if there is one.
    pub path: Option<PathBuf>,
    /// The argument was no pack but one position.
    pub is_position: bool,
}

impl Located {
    pub fn pack(&self) -> Result<Pack, Failure> {
        Pack::from_source(&self.source).map_err(|fault| input::report(fault.0))
    }
}

/// A file, or else an installed pack, one of the course, or a position. `-` is standard input.
pub(in crate::cli) fn locate(argument: &Path) -> Result<Located, Failure> {
    locate_in(argument, dialect::Args::default())
}

/// The same, where the user may say how a position is written.
pub(in crate::cli) fn locate_in(
    argument: &Path,
    dialect: dialect::Args,
) -> Result<Located, Failure> {
    match find(argument, dialect)? {
        Some(it) if it.is_position || dialect.given() == Dialect::default() => Ok(it),
        Some(_) => {
            Err(Failure::Usage("--notation and --hands are for a position, not for a pack".into()))
        }
        None if is_bare_name(argument) => Err(unknown("file or pack", &argument.to_string_lossy())),
        // Reading it gives the system's reason.
        None => read(argument),
    }
}

/// `None` if there is nothing of that name.
pub(in crate::cli) fn find(
    argument: &Path,
    dialect: dialect::Args,
) -> Result<Option<Located>, Failure> {
    let is_piped = argument == Path::new("-");
    if is_piped || argument.exists() && !argument.is_dir() {
        return read(argument).map(Some);
    }
    let text = argument.to_string_lossy();
    if is_bare_name(argument)
        && let Some(pack) = in_folder(|folder| packs::find(folder, &text))?
    {
        let source = source::read(&pack.path, MAX_BYTES).map_err(input::report)?;
        let (name, path) = (pack.name, Some(pack.path));
        return Ok(Some(Located { name, source, path, is_position: false }));
    }
    if let Some(pack) = course::named(text.strip_prefix(COURSE_PREFIX).unwrap_or(&text)) {
        let (name, source) = (pack.name.to_owned(), Source::new(pack.name, pack.source));
        return Ok(Some(Located { name, source, path: None, is_position: false }));
    }
    let is_a_file_name = argument.exists() || text.to_lowercase().ends_with(".toml");
    let is_a_position_string =
        text.contains(" / ") || text.matches('/').count() >= 4 && text.contains(' ');
    match dialect.position(&text) {
        // One word may read as a move, and still be meant as a name.
        Ok(position) if !is_a_file_name && text.len() > 4 => {
            let puzzles = vec![Puzzle::new(position, Question::Verdict)];
            let pack = Pack { title: Some("A position".to_owned()), puzzles, ..Pack::default() };
            let source = Source::new("position", &pack.to_toml());
            Ok(Some(Located { name: "position".to_owned(), source, path: None, is_position: true }))
        }
        Err(cause) if !is_a_file_name && is_a_position_string => Err(Failure::Fault(cause)),
        _ => argument.exists().then(|| read(argument)).transpose(),
    }
}

fn is_bare_name(argument: &Path) -> bool {
    argument.file_name() == Some(argument.as_os_str())
}

fn read(path: &Path) -> Result<Located, Failure> {
    let (name, bytes) = input::read(path, "the pack", MAX_BYTES)?;
    Ok(Located {
        name: packs::name_of(Path::new(&name)),
        source: source::decode(&name, &bytes).map_err(input::report)?,
        path: path.is_file().then(|| path.to_owned()),
        is_position: false,
    })
}

/// The places of the puzzles that have a tag, or of all if none is given. There is at least one.
pub(in crate::cli) fn tagged(puzzles: &[Puzzle], tag: Option<&str>) -> Result<Vec<usize>, Failure> {
    const NAMED: usize = 12;
    let has_it = |&place: &usize| tag.is_none_or(|tag| puzzles[place].has_tag(tag));
    let places: Vec<usize> = (0..puzzles.len()).filter(has_it).collect();
    let Some(tag) = tag.filter(|_| places.is_empty()) else { return Ok(places) };
    let tags: BTreeSet<&String> = puzzles.iter().flat_map(|puzzle| &puzzle.tags).collect();
    let known = match tags.len() {
        0 => "none has any tag".to_owned(),
        _ => format!("try {}", listed(tags.iter().take(NAMED).map(|tag| quoted(tag)), "or")),
    };
    Err(Failure::Fault(format!("no puzzle has the tag {}; {known}", quoted(tag))))
}

/// What `look` finds in the folder of the user's packs.
pub(super) fn in_folder<T>(look: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, Failure> {
    let folder = Home::open()?.packs();
    Ok(look(&folder).map_err(|error| format!("cannot list {}: {error}", folder.display()))?)
}

/// The failure to find `what` under a name.
pub(super) fn unknown(what: &str, name: &str) -> Failure {
    let installed = in_folder(packs::installed).unwrap_or_default();
    let course = course::packs().iter().map(|pack| pack.name);
    let names: Vec<&str> = course.chain(installed.iter().map(|pack| &*pack.name)).collect();
    let advice = match nearest(name, &names) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => "`qtempo pack list` gives the packs' names".to_owned(),
    };
    Failure::Fault(format!("there is no {what} called {}; {advice}", quoted(name)))
}
