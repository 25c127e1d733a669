//! `qtempo play`.

use std::ffi::OsString;
use std::path::Path;

use super::generate::named;
use super::{Done, Failure, Look, dialect, pack, train};
use crate::puzzle::{Ask, Question};
use crate::training::{Plan, Series};

const EXAMPLES: &str = "\
Examples:
  qtempo play club.toml               a pack where it lies, from where you stopped
  qtempo play club --tag walls        some puzzles of an installed pack, or of the course
  qtempo play '/ / e3 e7 / 0 0 / 1'   a position that someone posted";

/// Play a pack of puzzles, or one position
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A pack file, a name from `qtempo pack list`, or a position
    #[arg(required = true, value_name = "PACK")]
    words: Vec<OsString>,
    /// Ask only the puzzles with this tag
    #[arg(long)]
    tag: Option<String>,
    /// The kind of question about a position [default: verdict]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = named::<Ask>())]
    ask: Option<Ask>,
    /// Give both distances before each verdict, which locates a slip exactly
    #[arg(long)]
    guided: bool,
    #[command(flatten)]
    dialect: dialect::Args,
}

pub(super) fn run(Args { words, tag, ask, guided, dialect }: Args, look: Look) -> Done {
    if words.len() > 1 && Path::new(&words[0]).is_file() {
        return Err(Failure::Usage(
            "play one pack at a time; `qtempo pack merge` joins them".into(),
        ));
    }
    let located = pack::locate_in(Path::new(&words.join(" ".as_ref())), dialect)?;
    let mut read = located.pack()?;
    if let Some(ask) = ask {
        let no_wall = "a wall question needs its wall, which only a pack can give";
        read.puzzles[0].question =
            Question::new(ask, None).ok_or(Failure::Usage(no_wall.into()))?;
        if !located.is_position {
            let cause = "--ask is for a position; a pack has its own questions";
            return Err(Failure::Usage(cause.into()));
        }
    }
    let places = pack::tagged(&read.puzzles, tag.as_deref())?;
    let series = Series::new(&located.name, read);
    train::start(Plan::Pack(if tag.is_some() { series.only(places) } else { series }), guided, look)
}
