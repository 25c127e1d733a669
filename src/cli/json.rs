//! JSON output: one object a line.

use std::io::{self, Write};

use serde::Serialize;

use crate::solver::{Knowledge, Verdict};
use crate::text::with_controls_escaped;

/// The keys that say what is proved of a position. What was not proved is null.
#[derive(Serialize)]
pub(super) struct Proved {
    exact: bool,
    winner: Option<&'static str>,
    margin: Option<u8>,
}

impl From<Knowledge> for Proved {
    fn from(known: Knowledge) -> Proved {
        let verdict = known.verdict();
        Proved {
            exact: verdict.is_some(),
            winner: known.winner_key(),
            margin: verdict.map(Verdict::margin),
        }
    }
}

pub(super) fn write_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", with_controls_escaped(&serde_json::to_string(object)?))
}
