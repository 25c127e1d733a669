//! What the commands that read input share: a file or a line, its faults, and a progress bar.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::notice;
use super::{Failure, Look};
use crate::jobs::Cancel;
use crate::signals::{self, Signal};
use crate::source::{self, Faults};

/// What messages call standard input.
pub(super) const STANDARD_INPUT: &str = "<stdin>";

/// A terminal drops the rest of a longer line without a word.
const LONGEST_TYPED_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { 1023 };

/// The name and the bytes of a file, or of standard input if the path is `-`.
pub(super) fn read(path: &Path, what: &str, max_bytes: u64) -> Result<(String, Vec<u8>), Failure> {
    if path != Path::new("-") {
        let bytes = source::read_bytes(path, max_bytes).map_err(report)?;
        return Ok((path.display().to_string(), bytes));
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        notice(format_args!("Paste {what}, then press {end} on an empty line."));
    }
    let name = STANDARD_INPUT;
    let bytes = source::read_stream(name, io::stdin().lock(), max_bytes).map_err(report)?;
    let is_cut = |line: &[u8]| line.len() >= LONGEST_TYPED_LINE;
    if cfg!(unix) && io::stdin().is_terminal() && bytes.split(|&byte| byte == b'\n').any(is_cut) {
        return Err(Failure::Fault(format!(
            "the terminal cut a line off at {LONGEST_TYPED_LINE} bytes; save {what} to a file, and give its name"
        )));
    }
    Ok((name.to_owned(), bytes))
}

/// A switch that Ctrl-C throws, in place of ending the program. A second one ends it.
pub(super) fn on_interrupt() -> Cancel {
    let cancel = Cancel::default();
    let switch = cancel.clone();
    signals::listen(move |signal| {
        let is_taken =
            matches!(signal, Signal::End(end) if end.is_ctrl_c()) && !switch.is_cancelled();
        is_taken.then(|| switch.cancel()).is_some()
    });
    cancel
}

/// A line of standard input, trimmed.
pub(super) struct TypedLine {
    pub text: String,
    /// It was too long, and the rest of it has been dropped.
    pub is_cut: bool,
}

impl TypedLine {
    /// The next line, or `None` at the end. A line without an end must not fill the memory, so
    /// at most `longest` bytes are kept.
    pub fn read(input: &mut impl BufRead, longest: u64) -> Result<Option<TypedLine>, Failure> {
        let unreadable = |error| Failure::Fault(format!("cannot read standard input: {error}"));
        let mut bytes = Vec::new();
        input.take(longest).read_until(b'\n', &mut bytes).map_err(unreadable)?;
        let is_cut = bytes.len() as u64 == longest && !bytes.ends_with(b"\n");
        if is_cut {
            input.skip_until(b'\n').map_err(unreadable)?;
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0.trim().to_owned();
        Ok((!bytes.is_empty()).then_some(TypedLine { text, is_cut }))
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
