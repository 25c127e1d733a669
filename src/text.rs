//! Small helpers for the words that every layer writes.

use std::fmt::Display;

/// A control character, or a mark that breaks or reorders a line.
pub(crate) fn is_terminal_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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

/// A piece of bad input, fit to be shown in a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{cut}\"", one_line(&start))
}

/// "1 step", "2 steps", "3 plies".
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    match (number.to_string(), noun) {
        (number, _) if number == "1" => format!("1 {noun}"),
        (number, "ply") => format!("{number} plies"),
        (number, _) => format!("{number} {noun}s"),
    }
}

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// "e4", "d3 or e4", or the first few of many.
pub(crate) fn some_moves(moves: &[impl Display]) -> String {
    const NAMED: usize = 4;
    if moves.len() <= NAMED + 1 {
        return listed(moves, "or");
    }
    let named = moves[..NAMED].iter().map(ToString::to_string);
    listed(named.chain([format!("{} other moves", moves.len() - NAMED)]), "or")
}

/// The items with a space between each two.
pub(crate) fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_lose_their_power() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\r\nb\tc\r"), "a�[2J��\nb c�");
        assert_eq!(one_line("é\n漢"), "é 漢");
    }

    #[test]
    fn long_input_is_cut_in_a_message() {
        assert_eq!(quoted(&"é".repeat(50)), format!("\"{}...\"", "é".repeat(40)));
    }

    #[test]
    fn lists_and_numbers_read_as_english() {
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(listed(["a"], "or"), "a");
        assert_eq!(
            [counted(1, "ply"), counted(2, "ply"), counted(0, "step")],
            ["1 ply", "2 plies", "0 steps"]
        );
    }
}
