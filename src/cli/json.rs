//! JSON output: one object a line.

use std::io::{self, Write};

use serde::Serialize;

use crate::text::is_terminal_control;

/// JSON must escape only the C0 controls. The others are escaped too, since the output may be
/// read on a terminal, and the value stays the same.
pub(super) fn write_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    let mut line = String::new();
    for c in serde_json::to_string(object)?.chars() {
        if is_terminal_control(c) {
            line += &format!("\\u{:04x}", u32::from(c));
        } else {
            line.push(c);
        }
    }
    writeln!(out, "{line}")
}
