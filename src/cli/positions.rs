//! Positions given as an argument or on standard input, for the commands that answer each.

use std::io::{self, BufReader, IsTerminal};

use encoding_rs_io::DecodeReaderBytes;

use super::failure::{notice, try_notice};
use super::input::TypedLine;
use super::{Done, Failure, dialect, json};
use crate::game::Position;

/// No position string comes near this.
const LONGEST_LINE: u64 = 64 * 1024;

#[derive(clap::Args)]
#[group(id = "positions")]
pub(super) struct Args {
    /// A position string, a QF code or a list of moves; without one, each line of standard input
    /// is a position
    position: Vec<String>,
    /// Print one JSON object a position
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    dialect: dialect::Args,
}

/// Has `answer` answer each position as it comes. A bad one is reported, and fails the command once
/// the others are done.
pub(super) fn answer_each(
    args: &Args,
    mut answer: impl FnMut(&Position) -> io::Result<()>,
) -> Done {
    let Args { position: words, json: as_json, dialect } = args;
    let mut done = Ok(());
    let mut take = |text: &str, read: Result<Position, String>, place: &str| match read {
        Ok(position) => answer(&position),
        Err(error) => {
            done = Err(Failure::Reported);
            if *as_json {
                let refusal = json::Object::default().with("position", text).with("error", error);
                return json::write_line(&mut io::stdout(), &refusal);
            }
            try_notice(format_args!("error: {place}{error}"))
        }
    };
    if !words.is_empty() && *words != ["-"] {
        // A position that was not quoted arrives in pieces.
        let text = words.join(" ");
        take(&text, dialect.position(&text), "")?;
        return done;
    }
    if io::stdin().is_terminal() {
        notice("Type one position a line, such as / / e3 e7 / 0 0 / 1. Ctrl-D ends.");
    }
    let mut input = BufReader::new(DecodeReaderBytes::new(io::stdin().lock()));
    for place in (1..).map(|number: u64| format!("line {number}: ")) {
        match TypedLine::read(&mut input, LONGEST_LINE)? {
            None => break,
            Some(TypedLine { text, is_cut: true }) => {
                let start: String = text.chars().take(80).collect();
                take(&start, Err("the line is too long to be a position".into()), &place)?;
            }
            Some(TypedLine { text, .. }) if text.is_empty() || text.starts_with('#') => {}
            Some(TypedLine { text, .. }) => take(&text, dialect.position(&text), &place)?,
        }
    }
    done
}
