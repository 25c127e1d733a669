//! `qtempo progress`: the log of answers as a whole.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;

use super::failure::warn;
use super::{Done, Failure, input};
use crate::store::Home;
use crate::store::file::shown;
use crate::text::{counted, one_line};
use crate::training::Now;

/// Some 300,000 answers, which a merge holds in memory.
const MAX_BYTES: u64 = 128 << 20;

const EXAMPLES: &str = "\
Example:
  qtempo progress merge laptop/progress.jsonl   `qtempo paths` shows where a machine keeps it";

/// Bring your progress over from another machine
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub(super) enum Action {
    /// Add another machine's log to this one, each entry once and in order
    #[command(after_help = EXAMPLES)]
    Merge {
        /// Its progress.jsonl, which is left as it is; - reads standard input
        file: PathBuf,
    },
}

pub(super) fn merge(path: &Path) -> Done {
    let (name, bytes) = input::read(path, "the log", MAX_BYTES)?;
    let (name, mut other) = (one_line(&name), Vec::new());
    DecodeReaderBytes::new(&bytes[..]).read_to_end(&mut other).map_err(Failure::fault)?;
    let log = Home::open()?.log();
    let Some(merged) = log.merge(&other, Now::read().time)? else {
        return Err(Failure::Fault(format!(
            "{name} is no log: none of its lines is an entry\n\
             help: the file is called progress.jsonl, and `qtempo paths` shows where it is"
        )));
    };
    if merged.damaged > 0 {
        let lines = counted(merged.damaged, "damaged line");
        warn([format!("left out {lines} of {name}")]);
    }
    let mut out = io::stdout().lock();
    let added = counted(merged.added, "entry");
    writeln!(out, "Added {added} from {name}, and had {} already.", merged.shared)?;
    if merged.repeats > 0 {
        warn([format!(
            "{} holds {} twice\n\
             help: to count each once, move that file elsewhere, and merge it from there",
            shown(log.path()),
            counted(merged.repeats, "entry")
        )]);
    }
    Ok(())
}
