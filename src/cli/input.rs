//! What the commands that read input share: a file or a line, its faults, and a progress bar.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::notice;
use super::{Failure, Look};
use crate::source::{self, Faults};

/// What messages call standard input.
pub(super) const STANDARD_INPUT: &str = "<stdin>";

/// The name and the bytes of a file, or of standard input if the path is `-`.
pub(super) fn read(path: &Path, what: &str, max_bytes: u64) -> Result<(String, Vec<u8>), Failure> {
    if path != Path::new("-") {
        return Ok((
            path.display().to_string(),
            source::read_bytes(path, max_bytes).map_err(report)?,
        ));
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        notice(format_args!("Paste {what}, then press {end} on an empty line."));
    }
    let name = STANDARD_INPUT;
    Ok((name.to_owned(), source::read_stream(name, io::stdin().lock(), max_bytes).map_err(report)?))
}

/// A line of standard input, trimmed.
pub(super) struct Line {
    pub text: String,
    /// It was too long, and the rest of it has been dropped.
    pub is_cut: bool,
}

impl Line {
    /// The next line, or `None` at the end. A line without an end must not fill the memory, so
    /// at most `longest` bytes are kept.
    pub fn read(input: &mut impl BufRead, longest: u64) -> Result<Option<Line>, Failure> {
        let unreadable = |error| Failure::Fault(format!("cannot read standard input: {error}"));
        let mut bytes = Vec::new();
        input.take(longest).read_until(b'\n', &mut bytes).map_err(unreadable)?;
        let is_cut = bytes.len() as u64 == longest && !bytes.ends_with(b"\n");
        if is_cut {
            input.skip_until(b'\n').map_err(unreadable)?;
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0.trim().to_owned();
        Ok((!bytes.is_empty()).then_some(Line { text, is_cut }))
    }
}

/// Shows located faults, which say "error" themselves.
pub(super) fn report(faults: Faults) -> Failure {
    notice(faults);
    Failure::Reported
}

/// A bar on standard error, drawn only on a terminal and cleared when it is dropped.
pub(super) fn progress(doing: impl Display, steps: usize, look: Look) -> ProgressBar {
    if look.plain {
        return ProgressBar::hidden();
    }
    let bar = ProgressBar::new(steps as u64);
    let template = format!("{doing} [{{bar:30}}] {{pos}} of {{len}}, {{elapsed}}");
    if let Ok(style) = ProgressStyle::with_template(&template) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
