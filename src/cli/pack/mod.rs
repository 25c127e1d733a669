//! `qtempo pack`: writing, checking, printing and installing packs.

mod check;
mod edit;
mod locate;
mod manage;
mod merge;
mod sheet;
mod show;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::notice;
use super::{Done, Failure, Look};
use crate::puzzle::Puzzle;
use crate::puzzle::pack::revise::Change;
use crate::store::file::{self, SaveError};
use crate::store::{Home, packs};
pub(super) use locate::{Located, find, locate, locate_in, tagged};

const STARTER: &str = include_str!("starter.toml");

const EXAMPLES: &str = "\
Examples:
  qtempo pack new club.toml             start a pack, to be edited
  qtempo pack check club.toml           find its faults, and solve it
  qtempo pack edit club.toml            change, move and remove its puzzles
  qtempo pack show club.toml -o a.html  make a worksheet of it
  qtempo pack add club.toml             put it in the trainer's menu";

/// Write, check, print and install packs of puzzles
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub(super) enum Action {
    /// Write a starter pack, with comments that explain it
    #[command(after_help = "Example:\n  qtempo pack new club.toml")]
    New {
        /// The file to create; without one, the pack goes to standard output
        file: Option<PathBuf>,
    },
    Check(check::Args),
    Edit(edit::Args),
    Merge(merge::Args),
    Show(show::Args),
    Add(manage::Add),
    /// List the course's packs and your own
    List,
    /// Take a pack out of the menu; the file and your progress on it are kept
    #[command(after_help = "Example:\n  qtempo pack remove club")]
    Remove {
        /// The pack's name, as `qtempo pack list` gives it
        name: String,
    },
}

pub(super) fn run(action: Action, look: Look) -> Done {
    match action {
        Action::New { file } => new(file.as_deref()),
        Action::Check(args) => check::run(&args, look),
        Action::Edit(args) => edit::run(&args, look),
        Action::Merge(args) => merge::run(&args),
        Action::Show(args) => show::run(&args, look),
        Action::Add(args) => manage::add(&args, look),
        Action::List => manage::list(),
        Action::Remove { name } => manage::remove(&name),
    }
}

fn new(file: Option<&Path>) -> Done {
    let Some(file) = file.filter(|&file| file != Path::new("-")) else {
        return Ok(io::stdout().write_all(STARTER.as_bytes())?);
    };
    file::create(file, STARTER.as_bytes()).map_err(not_overwritten)?;
    notice(format_args!("Wrote {0}. Edit it, and then run: qtempo pack check {0}", as_typed(file)));
    Ok(())
}

/// A name as it must be typed in a command that a message suggests.
pub(super) fn as_typed(name: impl AsRef<Path>) -> String {
    let name = file::shown(name.as_ref());
    let is_plain =
        |c: char| c.is_alphanumeric() || std::path::is_separator(c) || "._-:".contains(c);
    if name.chars().all(is_plain) { name } else { format!("\"{name}\"") }
}

/// The failure to write a file that must be new.
pub(super) fn not_overwritten(error: SaveError) -> Failure {
    match error {
        SaveError::Exists(_) => {
            Failure::Fault(format!("{error}; choose another name, or delete it first"))
        }
        _ => Failure::fault(error),
    }
}

/// Adds puzzles to the pack at `path`, and says what came of it.
pub(super) fn add_to(path: &Path, puzzles: Vec<Puzzle>) -> Done {
    let offered = puzzles.len();
    let changed = packs::change(path, &Change::Add(puzzles))?;
    notice(changed.in_words(offered));
    Ok(())
}

/// The file that `--add-to` means, if puzzles can be added to it.
pub(super) fn destination(typed: &Path) -> Result<PathBuf, Failure> {
    let path = packs::destination(&Home::open()?, typed)?;
    packs::check_changeable(&path)?;
    Ok(path)
}
