//! `qtempo play`.

use std::path::PathBuf;

use super::{Done, Look, input, pack, train};
use crate::puzzle::pack::Pack;
use crate::training::{Plan, Series};

const EXAMPLES: &str = "\
Examples:
  qtempo play club.toml   a pack where it lies, from where you stopped
  qtempo play club        an installed pack, or one of the course, by its name";

/// Play a pack of puzzles
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A pack file, or a name from `qtempo pack list`
    file: PathBuf,
    /// Give both distances before each verdict, which locates a slip exactly
    #[arg(long)]
    guided: bool,
}

pub(super) fn run(Args { file, guided }: Args, look: Look) -> Done {
    let (name, source) = pack::locate(&file)?;
    let pack = Pack::from_source(&source).map_err(|fault| input::report(fault.0))?;
    train::start(Plan::Pack(Series::new(&name, pack)), guided, look)
}
