//! Text wrapped to a page.

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use crate::text::printable;

const PAGE_WIDTH: usize = 78;

/// Anyone's text, made safe and wrapped.
pub(super) fn paragraph(text: &str) -> String {
    labelled("", text)
}

/// The same after a label, with the later lines indented to match.
pub(super) fn labelled(label: &str, text: &str) -> String {
    let indent = " ".repeat(label.len());
    let options = Options::new(PAGE_WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation)
        // The default weighs a whole paragraph at once, which a huge one makes costly.
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::fill(printable(text).trim_end(), options)
}

/// The words of a line. A move stays with its number, as in "2... e4".
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let bytes = line.as_bytes();
    let starts_a_word = move |&at: &usize| match (&bytes[..at], &bytes[at..]) {
        (_, []) => true,
        (_, [b' ', ..]) | ([.., b'.', b' '], [b'a'..=b'k', b'1'..=b'9', ..]) => false,
        (before, _) => before.ends_with(b" "),
    };
    let ends = (1..=bytes.len()).filter(starts_a_word);
    Box::new(
        ends.scan(0, move |start, end| Some(Word::from(&line[std::mem::replace(start, end)..end]))),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_stays_with_its_number() {
        let filler = "é".repeat(PAGE_WIDTH - 8);
        assert_eq!(
            labelled("> ", &format!("{filler} 12... e4 wins")),
            format!("> {filler}\n  12... e4 wins")
        );
        assert_eq!(paragraph("  5  .   B\n\nend\n"), "  5  .   B\n\nend");
    }
}
