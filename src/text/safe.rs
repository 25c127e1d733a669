//! Making anyone's text safe to show.

use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

/// A control character, or a mark that breaks or reorders a line.
pub(crate) fn is_terminal_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Someone else's text, safe to send to a terminal: a tab becomes a space, newlines stay, and any
/// other control becomes U+FFFD.
pub(crate) fn printable(text: &str) -> String {
    let safe = |c: char| match c {
        '\n' => c,
        '\u{2028}' | '\u{2029}' => '\n',
        '\t' => ' ',
        _ if is_terminal_control(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(safe).collect()
}

/// [`printable`] text on a single line.
pub(crate) fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// Someone else's text, cut to fit so many columns.
pub(crate) fn fitted(text: &str, width: usize) -> String {
    // Marks of no width could otherwise make a cell of any length.
    let text = one_line(&text.chars().take(8 * width).collect::<String>());
    if text.width() <= width {
        return text;
    }
    format!("{}...", text.unicode_truncate(width.saturating_sub(3)).0)
}

/// A piece of bad input, fit to be shown in a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{cut}\"", one_line(&start))
}

/// JSON or TOML with every control written as an escape. Both formats let some stand as they are,
/// but what we write may be read on a terminal. The values stay the same.
pub(crate) fn with_controls_escaped(written: &str) -> String {
    let mut escaped = String::with_capacity(written.len());
    for c in written.chars() {
        match c != '\n' && is_terminal_control(c) {
            true => escaped += &format!("\\u{:04x}", u32::from(c)),
            false => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_lose_their_power() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\r\nb\tc\r"), "a�[2J��\nb c�");
        assert_eq!(printable("a\u{200e}\u{200f}\u{61c}"), "a���");
        assert_eq!(one_line("é\n漢"), "é 漢");
    }

    #[test]
    fn long_input_is_cut_in_a_message() {
        assert_eq!(quoted(&"é".repeat(50)), format!("\"{}...\"", "é".repeat(40)));
    }
}
