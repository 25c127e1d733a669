//! JSON output: one object a line.

use std::io::{self, Write};

use serde::Serialize;

use crate::text::with_controls_escaped;

pub(super) fn write_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", with_controls_escaped(&serde_json::to_string(object)?))
}
