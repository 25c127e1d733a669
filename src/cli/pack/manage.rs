//! `qtempo pack add`, `list` and `remove`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::as_typed;
use super::check::{TimeLimit, conclude};
use super::locate::{COURSE_PREFIX, in_folder, unknown};
use crate::cli::{Done, Failure, Look, input, table};
use crate::puzzle::course;
use crate::puzzle::pack::{MAX_BYTES, Pack, PackError, Reading};
use crate::source;
use crate::store::Home;
use crate::store::file::{SaveError, shown};
use crate::store::packs;
use crate::text::{fitted, quoted};

/// Check a pack, and copy it into the trainer's menu
#[derive(clap::Args)]
#[command(after_help = "Example:\n  qtempo pack add club.toml")]
pub(in crate::cli) struct Add {
    /// The pack file; its name, without .toml, becomes the pack's
    file: PathBuf,
    /// Replace an installed pack of the same name
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    time: TimeLimit,
}

pub(super) fn add(args: &Add, look: Look) -> Done {
    let (home, name) = (Home::open()?, packs::name_of(&args.file));
    let source = source::read(&args.file, MAX_BYTES).map_err(input::report)?;
    let checked = args.time.check(&source, &Reading::of(&source).with_puzzles(), look);
    conclude(&source, &checked).map_err(|_| Failure::fault("the pack was not added"))?;
    let (pack, kept) = packs::add(&home, &name, &source, args.force).map_err(|error| match error {
        SaveError::Exists(_) => Failure::Fault(format!(
            "a different pack called {} is installed; replace it with --force, or rename the file",
            quoted(&name)
        )),
        SaveError::CourseName(_) => Failure::Fault(format!("{error} for the file")),
        _ => Failure::fault(error),
    })?;
    let (name, mut out) = (as_typed(&pack.name), io::stdout());
    writeln!(out, "Added {name} to the trainer's menu. Play it with: qtempo play {name}")?;
    Ok(kept
        .iter()
        .try_for_each(|old| writeln!(out, "The pack that it replaces is kept as {}", shown(old)))?)
}

pub(super) fn list() -> Done {
    let row = |name: &str, from: &str, pack: Result<Pack, PackError>| {
        let (puzzles, title) = match &pack {
            Ok(pack) => {
                (pack.puzzles.len().to_string(), fitted(pack.title().unwrap_or_default(), 44))
            }
            Err(fault) => ("-".to_owned(), format!("error: {}", fault.summary())),
        };
        [name.to_owned(), from.to_owned(), puzzles, title]
    };
    let installed = in_folder(packs::installed)?;
    let course = course::packs().iter().map(|pack| {
        let is_hidden = installed.iter().any(|own| own.name.eq_ignore_ascii_case(pack.name));
        let name = format!("{}{}", if is_hidden { COURSE_PREFIX } else { "" }, pack.name);
        row(&name, "course", Pack::parse(pack.name, pack.source))
    });
    let own = installed.iter().map(|pack| row(&pack.name, "added", pack.read()));
    let headings = ["Name", "From", "Puzzles", "Title"];
    Ok(table::write(&mut io::stdout().lock(), headings, course.chain(own))?)
}

pub(super) fn remove(name: &str) -> Done {
    let Some(pack) = in_folder(|folder| packs::find(folder, name))? else {
        return Err(if course::named(name).is_some() {
            Failure::Fault(format!("{} is part of the course, and cannot be removed", quoted(name)))
        } else {
            unknown("installed pack", name)
        });
    };
    let kept = packs::remove(&Home::open()?, &pack)?;
    let (name, mut out) = (as_typed(&pack.name), io::stdout());
    writeln!(out, "Removed {name} from the menu. Your progress on it is kept.")?;
    Ok(kept.iter().try_for_each(|path| {
        writeln!(out, "So is the pack. To bring it back: qtempo pack add {}", as_typed(path))
    })?)
}
