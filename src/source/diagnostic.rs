//! One fault, and how it is shown: place, source line, cause and fix.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Source, Span};
use crate::text::one_line;

/// The characters of a long line that are shown on each side of a fault's start.
const CONTEXT: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub severity: Severity,
    /// `None` for a fault of the whole file.
    pub span: Option<Span>,
    pub cause: String,
    pub fix: Option<String>,
}

impl Diagnostic {
    pub fn error(span: impl Into<Option<Span>>, cause: impl ToString) -> Diagnostic {
        let (span, cause) = (span.into(), cause.to_string());
        Diagnostic { severity: Severity::Error, span, cause, fix: None }
    }

    pub fn warning(span: impl Into<Option<Span>>, cause: impl ToString) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(span, cause) }
    }

    pub fn fix(self, fix: impl Into<String>) -> Diagnostic {
        Diagnostic { fix: Some(fix.into()), ..self }
    }

    pub(super) fn start(&self) -> Option<usize> {
        self.span.as_ref().map(|span| span.start)
    }
}

impl Source {
    /// The fault as rustc would show it, safe to print.
    pub fn render(&self, fault: &Diagnostic) -> String {
        let level = match fault.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(one_line(&fault.cause)));
        let origin = Origin::path(one_line(&self.name));
        group = match &fault.span {
            None => group.element(origin),
            Some(span) => {
                let (line, column) = self.place(span.start);
                let (excerpt, marked) = self.excerpt(span);
                let snippet = Snippet::source(excerpt).line_start(line);
                group
                    .element(origin.line(line).char_column(column))
                    .element(snippet.annotation(AnnotationKind::Primary.span(marked)))
            }
        };
        if let Some(fix) = &fault.fix {
            group = group.element(Level::HELP.message(one_line(fix)));
        }
        // The excerpt is cut already, and must not be cut again.
        let shown = Renderer::plain().term_width(8 * CONTEXT).render(&[group]);
        // An excerpt cannot give the true column, so it has no heading, but gets an empty one.
        shown.lines().filter(|line| line.trim() != ":::").collect::<Vec<_>>().join("\n")
    }

    /// `file:line:column: cause`, on one line.
    pub fn summary(&self, fault: &Diagnostic) -> String {
        let place = fault.start().map(|start| self.place(start));
        let place = place.map_or(String::new(), |(line, column)| format!(":{line}:{column}"));
        one_line(&format!("{}{place}: {}", self.name, fault.cause))
    }

    /// The line and column of a byte, counted from one and in characters.
    fn place(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let before = &self.text[self.line_around(offset).start..offset];
        (self.line_number(offset), before.chars().count() + 1)
    }

    /// A printable, bounded piece of the span's first line, and the span within it.
    fn excerpt(&self, span: &Span) -> (String, Span) {
        let start = self.text.floor_char_boundary(span.start);
        let line = self.line_around(start);
        let (before, after) = (&self.text[line.start..start], &self.text[start..line.end]);
        let from = before.char_indices().rev().nth(CONTEXT).map(|(at, _)| at);
        let to = after.char_indices().nth(CONTEXT).map(|(at, _)| at);
        let kept = &after[..to.unwrap_or(after.len())];
        let (marked, rest) = kept.split_at(kept.floor_char_boundary(span.len()));
        let cut = |at: Option<usize>| if at.is_some() { "..." } else { "" };
        let before = format!("{}{}", cut(from), one_line(&before[from.unwrap_or(0)..]));
        let marked = one_line(marked);
        let within = before.len()..before.len() + marked.len();
        (format!("{before}{marked}{}{}", one_line(rest), cut(to)), within)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_reads_like_one_of_rustc() {
        let source = Source::new("a.toml", "\u{feff}x = 1\r\n\"é漢\" = \"e33\"\r\n");
        let start = source.text().find("e33").unwrap();
        let fault = Diagnostic::error(start..start + 3, "off the board").fix("write e3");
        assert_eq!(source.summary(&fault), "a.toml:2:9: off the board");
        insta::assert_snapshot!(source.render(&fault), @r#"
        error: off the board
         --> a.toml:2:9
          |
        2 | "é漢" = "e33"
          |          ^^^
          |
          = help: write e3
        "#);
    }

    #[test]
    fn a_huge_line_is_cut_and_keeps_its_true_column() {
        let source = Source::new("a", &format!("{0}\x1b[2J{0}", "é".repeat(100_000)));
        let shown = source.render(&Diagnostic::error(200_000..300_000, "bad"));
        assert!(shown.contains("a:1:100001") && shown.len() < 600, "{shown}");
        assert!(!shown.contains('\x1b'));
    }

    #[test]
    fn any_span_can_be_shown() {
        let source = Source::new("a", "漢\n\n\u{301}\t\n");
        for start in 0..12 {
            for end in start..12 {
                assert!(source.render(&Diagnostic::error(start..end, "bad")).contains("--> a:"));
            }
        }
    }
}
