//! Text files as people save them, and faults located in them.

mod diagnostic;

mod faults;
mod file;
mod structure;
mod syntax;

use std::ops::Range;
use std::sync::OnceLock;

pub(crate) use diagnostic::{Diagnostic, Severity};

pub(crate) use faults::{Diagnostics, Faults};
pub(crate) use file::{decode, decode_lossy, read, read_bytes, read_stream};
pub(crate) use syntax::{nearest, parse_toml, unknown_key};

/// Bytes of a [`Source`]'s text.
pub(crate) type Span = Range<usize>;

/// A text whose lines end in `\n`, and the name that messages give it.
#[derive(Debug)]
pub(crate) struct Source {
    name: String,
    text: String,
    had_crlf: bool,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Drops a byte-order mark and unifies the line ends, so spans refer to [`Source::text`].
    pub fn new(name: impl Into<String>, text: &str) -> Source {
        let had_crlf = text.contains("\r\n");
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Source { name: name.into(), text, had_crlf, line_starts: OnceLock::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// A new text for this file, with the line ends that the file had.
    pub fn with_its_line_ends(&self, text: &str) -> String {
        text.replace('\n', if self.had_crlf { "\r\n" } else { "\n" })
    }

    /// The number of the line that holds a byte, counted from one.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The line that holds a byte, without its end.
    pub fn line_around(&self, offset: usize) -> Span {
        let (starts, number) = (self.line_starts(), self.line_number(offset));
        starts[number - 1]..starts.get(number).map_or(self.text.len(), |next| next - 1)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(end, _)| end + 1);
            [0].into_iter().chain(later).collect()
        })
    }
}
