//! JSON output: one object a line.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use crate::game::Move;
use crate::solver::{Knowledge, Verdict};
use crate::text::with_controls_escaped;

/// Unlike the objects of `serde_json`, it keeps its keys in the order in which they were added.
#[derive(Default)]
pub(super) struct Object(Vec<(&'static str, Box<RawValue>)>);

impl Object {
    pub fn with(mut self, key: &'static str, value: impl Serialize) -> Object {
        self.0.push((key, to_raw_value(&value).expect("only a map with odd keys can fail")));
        self
    }

    /// With the keys that say what is proved of a position. What was not proved is null.
    pub fn with_proof(self, known: Knowledge) -> Object {
        self.with("exact", known.verdict().is_some())
            .with("winner", known.winner_key())
            .with("margin", known.verdict().map(Verdict::margin))
    }

    /// With an `error`, if there is one.
    pub fn with_error(self, cause: Option<String>) -> Object {
        cause.into_iter().fold(self, |object, cause| object.with("error", cause))
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

pub(super) fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

pub(super) fn write_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", with_controls_escaped(&serde_json::to_string(object)?))
}
