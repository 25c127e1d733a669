//! `qtempo pack`: writing, checking, printing and installing packs.

mod check;
mod manage;
mod show;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::notice;
use super::{Done, Failure, Look, input};
use crate::puzzle::course;
use crate::puzzle::pack::MAX_BYTES;
use crate::source::{self, Source};
use crate::store::packs::{self, SaveError};
use crate::text::one_line;

const STARTER: &str = include_str!("starter.toml");

const EXAMPLES: &str = "\
Examples:
  qtempo pack new club.toml             start a pack, to be edited
  qtempo pack check club.toml           find its faults, and solve it
  qtempo pack show club.toml --answers  print its boards and answers
  qtempo pack add club.toml             put it in the trainer's menu";

/// Write, check, print and install packs of puzzles
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Write a starter pack, with comments that explain it
    #[command(after_help = "Example:\n  qtempo pack new club.toml")]
    New {
        /// The file to create; without one, the pack goes to standard output
        file: Option<PathBuf>,
    },
    Check(check::Args),
    Show(show::Args),
    Add(manage::Add),
    /// List the course's packs and your own
    List,
    /// Delete an installed pack; your progress on it is kept
    #[command(after_help = "Example:\n  qtempo pack remove club")]
    Remove {
        /// The pack's name, as `qtempo pack list` gives it
        name: String,
    },
}

pub(super) fn run(args: Args, look: Look) -> Done {
    match args.action {
        Action::New { file } => new(file.as_deref()),
        Action::Check(args) => check::run(&args, look),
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
    packs::write(file, STARTER.as_bytes(), false).map_err(not_overwritten)?;
    notice(format_args!("Wrote {0}. Edit it, and then run: qtempo pack check {0}", as_typed(file)));
    Ok(())
}

/// A name as it must be typed in a command that a message suggests.
pub(super) fn as_typed(name: impl AsRef<Path>) -> String {
    let name = one_line(&name.as_ref().display().to_string());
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

/// The name and the text of the pack that an argument means: a file, or else an installed pack,
/// or else one of the course. `-` is standard input.
pub(super) fn locate(argument: &Path) -> Result<(String, Source), Failure> {
    let is_bare_name =
        argument.file_name() == Some(argument.as_os_str()) && argument != Path::new("-");
    if is_bare_name && (!argument.exists() || argument.is_dir()) {
        let name = argument.to_string_lossy();
        if let Some(pack) = manage::find(&name)? {
            return Ok((pack.name, source::read(&pack.path, MAX_BYTES).map_err(input::report)?));
        }
        if let Some(pack) =
            course::packs().iter().find(|pack| pack.name.eq_ignore_ascii_case(&name))
        {
            return Ok((pack.name.to_owned(), Source::new(pack.name, pack.source)));
        }
        if !argument.exists() {
            return Err(manage::unknown("file or pack", &name));
        }
    }
    let (name, bytes) = input::read(argument, "the pack", MAX_BYTES)?;
    Ok((packs::name_of(Path::new(&name)), source::decode(&name, &bytes).map_err(input::report)?))
}
