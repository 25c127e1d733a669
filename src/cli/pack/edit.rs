//! `qtempo pack edit`.

use std::path::PathBuf;

use crate::cli::{Done, Failure, Look};
use crate::training::Series;
use crate::tui::{self, Route};

/// List a pack's puzzles on the full screen, to try, edit, move or remove them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  qtempo pack edit club.toml")]
pub(in crate::cli) struct Args {
    /// A pack file, or the name of a listed pack
    pack: PathBuf,
}

pub(super) fn run(args: &Args, look: Look) -> Done {
    let located = super::locate(&args.pack)?;
    let series = Series::new(&located.name, located.pack()?);
    if look.plain || !tui::is_available() {
        let cause = "editing needs the full screen of a terminal; a pack is also plain text";
        return Err(if look.plain { Failure::Usage(cause.into()) } else { Failure::fault(cause) });
    }
    look.full_screen(|_| Route::Contents { series, file: located.path })
}
