//! `qtempo stats`: the log, summed up.

mod overview;
mod pack;

use std::io::{self, Write};
use std::path::PathBuf;

use super::failure::warn;
use super::{Done, Look, json};
use crate::store::Home;
use crate::training::statistics::Statistics;
use crate::training::{Now, Progress};

const EXAMPLES: &str = "\
Examples:
  qtempo stats                          rating, motifs, slips and what to practise next
  qtempo stats --json                   the same for a program
  qtempo stats --pack club --name NAME  your results on one pack, to send to a coach";

/// Print your results so far
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Only the results on this pack: a file, an installed pack or one of the course
    #[arg(long, value_name = "PACK")]
    pack: Option<PathBuf>,
    /// Your name, to head the results on a pack
    #[arg(long, requires = "pack")]
    name: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, look: Look) -> Done {
    let home = Home::open()?;
    let (log, now) = (home.log(), Now::read());
    let (mut out, today) = (io::stdout().lock(), now.day());
    warn(Now::zone_fault());
    let (entries, notices) = log.read(now.time)?;
    warn(notices);
    if let Some(pack) = &args.pack {
        let (name, date) = (args.name, today.to_string());
        let report = pack::Signed { name, date, report: pack::report(pack, &entries)? };
        return Ok(match args.json {
            true => json::write_line(&mut out, &report),
            false => writeln!(out, "{}", pack::in_text(&report)),
        }?);
    }
    let progress = Progress::of(entries, now.time);
    let statistics = Statistics::of(&progress, home.games().figures(), today);
    Ok(match args.json {
        true => json::write_line(&mut out, &statistics),
        false => writeln!(out, "{}", overview::in_text(&statistics, today, look)),
    }?)
}
