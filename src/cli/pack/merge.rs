//! `qtempo pack merge`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{locate, tagged};
use crate::cli::failure::notice;
use crate::cli::{Done, Failure};
use crate::puzzle::pack::Pack;
use crate::text::counted;

const EXAMPLES: &str = "\
Examples:
  qtempo pack merge club.toml contact > evening.toml
  qtempo pack merge a.toml b.toml --tag easy --title 'Warm-up' > easy.toml";

/// Print several packs as one, in order and without repeats
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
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
    let read = args.packs.iter().map(|argument| locate(argument)?.pack());
    let mut packs = read.collect::<Result<Vec<Pack>, Failure>>()?;
    if let Some(tag) = &args.tag {
        let all: Vec<_> = packs.iter().flat_map(|pack| pack.puzzles.clone()).collect();
        tagged(&all, Some(tag))?;
        packs.iter_mut().for_each(|pack| pack.puzzles.retain(|puzzle| puzzle.has_tag(tag)));
        packs.retain(|pack| !pack.puzzles.is_empty());
    }
    let mut merged = Pack::merged(&packs);
    merged.title = args.title.clone().or(merged.title);
    let text = merged.to_readable_toml().map_err(|limit| {
        Failure::Fault(format!("together they are more than the {limit} that a pack may hold"))
    })?;
    io::stdout().write_all(text.as_bytes())?;
    let repeats = packs.iter().map(|pack| pack.puzzles.len()).sum::<usize>() - merged.puzzles.len();
    if repeats > 0 {
        notice(format_args!("Left out {}.", counted(repeats, "repeated puzzle")));
    }
    Ok(())
}
