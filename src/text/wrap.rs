//! The one rule for breaking a line, on the screen and on paper.

use std::ops::Range;

use textwrap::core::{Word, break_words};
use textwrap::wrap_algorithms::wrap_first_fit;

/// The bytes of each row that a line is broken into. Only a word wider than a row is broken inside.
pub(crate) fn rows(line: &str, width: usize) -> Vec<Range<usize>> {
    let mut start = 0;
    let ends = (1..=line.len()).filter(|&at| at == line.len() || may_break(line, at));
    let words = ends.map(|end| Word::from(&line[std::mem::replace(&mut start, end)..end]));
    let words = break_words(words, width);
    let mut end = 0;
    let span = |row: &[Word]| {
        let start = end;
        end += row.iter().map(|word| word.len() + word.whitespace.len()).sum::<usize>();
        start..end - row.last().map_or(0, |word| word.whitespace.len())
    };
    wrap_first_fit(&words, &[width as f64]).into_iter().map(span).collect()
}

/// A row may start after spaces. But a move stays with its number, as in "2... e4", and a figure
/// with its word, as in "by 3".
fn may_break(line: &str, at: usize) -> bool {
    let starts_a_move = |text: &[u8]| matches!(text, [b'a'..=b'k', b'1'..=b'9', ..]);
    match line.as_bytes().split_at(at) {
        (_, [b' ', ..]) => false,
        ([.., b'.', b' '], after) if starts_a_move(after) => false,
        ([.., letter, b' '], after @ [b'0'..=b'9', ..]) if letter.is_ascii_alphabetic() => {
            // The figure may itself be a move's number.
            let mut words = after.split(|&byte| byte == b' ');
            words.next().is_some_and(|it| it.ends_with(b"."))
                && words.next().is_some_and(starts_a_move)
        }
        (before, _) => before.ends_with(b" "),
    }
}
