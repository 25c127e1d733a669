//! Numbers and lists in English.

use std::fmt::Display;

/// "1 step", "2 steps", "3 plies", "4 days".
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    let stem = noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o']));
    match (number.to_string(), stem) {
        (number, _) if number == "1" => format!("1 {noun}"),
        (number, Some(stem)) => format!("{number} {stem}ies"),
        (number, None) => format!("{number} {noun}s"),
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
    fn lists_and_numbers_read_as_english() {
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(listed(["a"], "or"), "a");
        assert_eq!(
            [counted(1, "ply"), counted(2, "ply"), counted(0, "step"), counted(2, "day")],
            ["1 ply", "2 plies", "0 steps", "2 days"]
        );
    }
}
