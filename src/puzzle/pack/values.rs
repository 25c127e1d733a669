//! The values of a pack file, read as people type them.

use std::fmt::Display;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::puzzle::Credits;
use crate::source::{Diagnostic, Diagnostics, Source, Span, unknown_key};
use crate::text::quoted;

pub(super) type Value<'a> = &'a Spanned<DeValue<'a>>;

/// A fault has been recorded, and what depended on the value cannot be checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reported;

pub(super) type Read<T> = Result<T, Reported>;

/// A piece of text, and the value that it came from.
#[derive(Clone)]
pub(super) struct Text<'a> {
    pub text: &'a str,
    pub span: Span,
    /// Where the text starts in the file, unless escapes make it differ from what is there.
    verbatim_at: Option<usize>,
}

impl<'a> Text<'a> {
    /// The place in the file of some bytes of the text.
    pub fn locate(&self, part: Span) -> Span {
        self.verbatim_at.map_or(self.span.clone(), |at| at + part.start..at + part.end)
    }

    /// The pieces between separators, empty ones included.
    pub fn split(self, is_separator: fn(char) -> bool) -> impl Iterator<Item = Text<'a>> {
        self.text.split(is_separator).map(move |text| {
            let start = text.as_ptr().addr() - self.text.as_ptr().addr();
            let verbatim_at = self.verbatim_at.map(|at| at + start);
            Text { text, span: self.locate(start..start + text.len()), verbatim_at }
        })
    }

    /// The items of a list that is written as one string, with spaces or commas.
    pub fn words(self) -> impl Iterator<Item = Text<'a>> {
        let pieces = self.split(|c| c.is_whitespace() || matches!(c, ',' | ';'));
        pieces.filter(|word| !word.text.is_empty())
    }
}

/// Reads values, and gathers their faults.
pub(super) struct Reader<'a> {
    pub source: &'a Source,
    pub faults: Diagnostics,
    /// The cause of the first fault since this was last taken.
    pub first_cause: Option<String>,
    /// The lines that are not TOML, in order. What is read from one is a guess.
    broken_lines: Vec<(Span, String)>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source, syntax_faults: Vec<Diagnostic>) -> Reader<'a> {
        let line = |fault: &Diagnostic| {
            let start = fault.span.as_ref().map_or(0, |span| span.start);
            (source.line_around(start), fault.cause.clone())
        };
        let broken_lines = syntax_faults.iter().map(line).collect();
        Reader {
            source,
            faults: syntax_faults.into_iter().collect(),
            first_cause: None,
            broken_lines,
        }
    }

    /// The lines that are not TOML and touch `span`, each with the cause.
    pub fn broken_lines(&self, span: &Span) -> &[(Span, String)] {
        let first = self.broken_lines.partition_point(|(line, _)| line.end < span.start);
        let end = self
            .broken_lines
            .partition_point(|(line, _)| line.start < span.end.max(span.start + 1));
        &self.broken_lines[first..end]
    }

    /// Records a fault, unless its line has one of syntax already.
    pub fn report(&mut self, fault: Diagnostic) -> Reported {
        if fault.span.as_ref().is_none_or(|span| self.broken_lines(span).is_empty()) {
            self.first_cause.get_or_insert_with(|| fault.cause.clone());
            self.faults.push(fault);
        }
        Reported
    }

    pub fn error(&mut self, span: Span, cause: impl ToString, fix: impl Into<String>) -> Reported {
        self.report(Diagnostic::error(span, cause).fix(fix))
    }

    /// The table that a value must be, and whose keys must all be `known`.
    pub fn table<'v>(
        &mut self,
        value: Value<'v>,
        known: &[&str],
        example: &str,
    ) -> Read<&'v DeTable<'v>> {
        let table = value.get_ref().as_table();
        let table = table.ok_or_else(|| self.wrong_type(value, "a table in braces", example))?;
        let mut checked = Ok(table);
        for (_, fault) in unknown_keys(table, known) {
            checked = Err(self.report(fault));
        }
        checked
    }

    /// A string. A number or a date without quotes is taken as it was typed.
    pub fn text<'v>(&mut self, value: Value<'v>, example: &str) -> Read<Text<'v>>
    where
        'a: 'v,
    {
        let span = value.span();
        let typed = self.source.text().get(span.clone()).unwrap_or_default();
        let text = match value.get_ref() {
            DeValue::String(text) => text,
            DeValue::Array(_) | DeValue::Table(_) => {
                return Err(self.wrong_type(value, "text in quotes", example));
            }
            _ => typed,
        };
        Ok(Text { text, verbatim_at: typed.find(text).map(|at| span.start + at), span })
    }

    /// Words for people. Blank ones count as none.
    pub fn prose(&mut self, table: &DeTable, key: &str) -> Option<String> {
        let text = self.text(table.get(key)?, &format!("{key} = \"Some words.\"")).ok()?.text;
        (!text.trim().is_empty()).then(|| text.to_owned())
    }

    pub fn credits(&mut self, table: &DeTable) -> Credits {
        let [author, source, description] =
            ["author", "source", "description"].map(|key| self.prose(table, key));
        Credits { author, source, description }
    }

    pub fn parsed<T: FromStr<Err: Display>>(&mut self, text: &Text, fix: &str) -> Read<T> {
        text.text.parse().map_err(|cause| self.error(text.span.clone(), cause, fix))
    }

    /// A whole number, with or without quotes.
    pub fn number(&mut self, value: Value, example: &str) -> Read<i64> {
        let Text { text, span, .. } = self.text(value, example)?;
        let number = match value.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok(),
            _ => text.trim().parse::<f64>().ok().filter(|n| n.fract() == 0.0).map(|n| n as i64),
        };
        let cause = || format!("{} is not a whole number that fits here", quoted(text));
        number.ok_or_else(|| self.error(span, cause(), format!("write it as in {example}")))
    }

    pub fn wrong_type(&mut self, value: Value, expected: &str, example: &str) -> Reported {
        let found = match value.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        let cause = format!("expected {expected}, but this is {found}");
        self.error(value.span(), cause, format!("write it as in {example}"))
    }
}

/// The items of a list, or a lone value as the only one.
pub(super) fn items<'a>(value: Value<'a>) -> &'a [Spanned<DeValue<'a>>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| array)
}

/// Each key that is not `known`, with its fault.
pub(super) fn unknown_keys<'a>(
    table: &'a DeTable,
    known: &[&str],
) -> impl Iterator<Item = (&'a str, Diagnostic)> {
    let keys = table.keys().map(|key| (key.get_ref().as_ref(), key.span()));
    keys.filter(|(name, _)| !known.contains(name))
        .map(|(name, span)| (name, unknown_key(span, name, known)))
}

/// Where a key stands in a table.
pub(super) fn key_span(table: &DeTable, key: &str) -> Option<Span> {
    table.get_key_value(key).map(|(key, _)| key.span())
}
