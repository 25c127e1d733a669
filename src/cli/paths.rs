//! `qtempo paths`: where the user's files are.

use std::io::{self, Write};

use super::{Done, json};
use crate::store::Home;
use crate::text::one_line;

const EXAMPLES: &str = "\
Examples:
  qtempo paths                        see where your files are
  QTEMPO_HOME=~/pupil qtempo paths    keep them somewhere else";

/// Print where your settings, packs, themes, games and progress are kept
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Done {
    let home = Home::open()?;
    let paths = [
        ("home", home.dir().to_owned()),
        ("config", home.config()),
        ("packs", home.packs()),
        ("themes", home.themes()),
        ("games", home.games().dir().to_owned()),
        ("progress", home.log().path().to_owned()),
    ]
    .map(|(name, path)| (name, std::path::absolute(&path).unwrap_or(path).display().to_string()));
    let mut out = io::stdout().lock();
    if args.json {
        return Ok(json::write_line(&mut out, &std::collections::BTreeMap::from(paths))?);
    }
    for (name, path) in paths {
        writeln!(out, "{name:<9} {}", one_line(&path))?;
    }
    Ok(())
}
