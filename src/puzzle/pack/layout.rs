//! Where each puzzle stands in a pack's text.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use crate::puzzle::pack::MAX_BYTES;
use crate::source::{Source, Span, parse_toml};

pub(super) struct Layout {
    /// Each table of the list with the comments that touch it, without the end of its last line.
    pub tables: Vec<Span>,
    /// Just after the bracket, if the puzzles are written as `puzzle = [{ … }, { … }]`.
    pub list_opening: Option<usize>,
}

impl Layout {
    /// Of a sound pack.
    pub fn of(source: &Source) -> Layout {
        Layout::of_list(source, &parse_toml(source, MAX_BYTES).0, "puzzle")
    }

    pub fn of_list(source: &Source, document: &DeTable, key: &str) -> Layout {
        let Some(list) = document.get(key) else {
            return Layout { tables: Vec::new(), list_opening: None };
        };
        let items = list.get_ref().as_array().map_or(&[][..], |array| array);
        if !source.text()[list.span()].starts_with("[[") {
            let tables = items.iter().map(Spanned::span).collect();
            return Layout { tables, list_opening: Some(list.span().start + 1) };
        }
        let comments = comment_lines(source);
        let tables = items.iter().map(|item| with_comments(source, &comments, item)).collect();
        Layout { tables, list_opening: None }
    }

    /// A puzzle together with the comma or the blank lines after it.
    pub fn with_separator(&self, place: usize, text: &str) -> Span {
        let Span { start, end } = self.tables[place];
        let rest = match self.list_opening {
            Some(_) => text[end..].trim_start().strip_prefix(',').unwrap_or(&text[end..]),
            None => &text[end..],
        };
        start..text.len() - rest.trim_start().len()
    }
}

/// The comments of a piece of TOML.
pub(super) fn comments(text: &str) -> Vec<&str> {
    comment_spans(text).map(|span| &text[span]).collect()
}

pub(super) fn comment_spans(text: &str) -> impl Iterator<Item = Span> {
    let tokens = toml_parser::Source::new(text).lex();
    let comments = tokens.filter(|token| token.kind() == TokenKind::Comment);
    comments.map(|token| token.span().start()..token.span().end())
}

/// The starts of the lines that hold nothing but a comment. A `#` in a text starts none.
fn comment_lines(source: &Source) -> Vec<usize> {
    let alone = |comment: Span| {
        let start = source.line_around(comment.start).start;
        source.text()[start..comment.start].trim().is_empty().then_some(start)
    };
    comment_spans(source.text()).filter_map(alone).collect()
}

/// Comments between two puzzles, with no blank line, are the second's. Those that open the file
/// are the file's.
fn with_comments(source: &Source, comment_lines: &[usize], puzzle: &Spanned<DeValue>) -> Span {
    let is_comment = |line: &Span| comment_lines.binary_search(&line.start).is_ok();
    let header = source.line_around(puzzle.span().start);
    let above = |line: &Span| Some(source.line_around(line.start.checked_sub(1)?));
    let comments = std::iter::successors(above(&header), above).take_while(is_comment);
    let first = comments.last().filter(|line| line.start > 0).unwrap_or(header);

    let last = source.line_around(end_of(puzzle));
    let below = |line: &Span| Some(source.line_around(line.end + 1)).filter(|it| it != line);
    let comments = std::iter::successors(below(&last), below).take_while(is_comment);
    let is_over_a_header =
        |line: &Span| below(line).is_some_and(|next| !source.text()[next].trim().is_empty());
    first.start..comments.last().filter(|line| !is_over_a_header(line)).unwrap_or(last).end
}

/// The span of a table is only that of its header.
fn end_of(value: &Spanned<DeValue>) -> usize {
    let inner = value.get_ref().as_table().into_iter().flat_map(|table| table.values());
    inner.map(end_of).fold(value.span().end, usize::max)
}
