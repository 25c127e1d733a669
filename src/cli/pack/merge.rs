//! `qtempo pack merge`.

use std::io::{self, Write};
use std::path::PathBuf;

use itertools::Itertools;

use super::{locate, tagged};
use crate::cli::failure::notice;
use crate::cli::{Done, Failure};
use crate::puzzle::pack::merge::{Part, merge};
use crate::text::counted;

const EXAMPLES: &str = "\
Examples:
  qtempo pack merge club.toml contact > evening.toml
  qtempo pack merge a.toml b.toml --tag easy --title 'Warm-up' > easy.toml";

/// Print several packs as one, in order and without repeats
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// Pack files, names of listed packs, or - for standard input
    #[arg(required = true, value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// Take only the puzzles with this tag
    #[arg(long)]
    tag: Option<String>,
    /// The new pack's title [default: the titles of its parts]
    #[arg(long)]
    title: Option<String>,
}

pub(super) fn run(args: &Args) -> Done {
    let part = |argument: &PathBuf| {
        let located = locate(argument)?;
        let (pack, tag) = (located.pack()?, args.tag.as_deref());
        let places = pack.puzzles.iter().positions(|it| tag.is_none_or(|tag| it.has_tag(tag)));
        Ok(Part { places: places.collect(), source: located.source, pack })
    };
    let mut parts = args.packs.iter().map(part).collect::<Result<Vec<Part>, Failure>>()?;
    if parts.iter().all(|part| part.places.is_empty()) {
        let all = Vec::from_iter(parts.iter().flat_map(|part| part.pack.puzzles.clone()));
        tagged(&all, args.tag.as_deref())?;
    }
    parts.retain(|part| !part.places.is_empty());
    let merged = merge(&parts, args.title.clone()).map_err(Failure::fault)?;
    io::stdout().write_all(merged.text.as_bytes())?;
    if merged.repeats > 0 {
        notice(format_args!("Left out {}.", counted(merged.repeats, "repeated puzzle")));
    }
    merged.losses.iter().for_each(notice);
    Ok(())
}
