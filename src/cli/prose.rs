//! Text wrapped to a page.

use crate::analysis::explain::Explanation;
use crate::text::{printable, rows};

const PAGE_WIDTH: usize = 78;

/// Anyone's text, made safe and wrapped.
pub(super) fn paragraph(text: &str) -> String {
    labelled("", text)
}

/// The same after a label, with the later lines indented to match.
pub(super) fn labelled(label: &str, text: &str) -> String {
    let (text, width) = (printable(text), PAGE_WIDTH - label.len());
    let lines = text.trim_end().split('\n');
    let rows = lines.flat_map(|line| rows(line, width).into_iter().map(|row| &line[row]));
    format!("{label}{}", rows.collect::<Vec<_>>().join(&format!("\n{}", " ".repeat(label.len()))))
}

/// The reasons as a numbered list, and how to find such an answer.
pub(super) fn reasons(explanation: &Explanation) -> String {
    let entries = explanation.as_list().map(|(number, text)| labelled(&number, &text));
    let advice = explanation.habit.map(|it| paragraph(&it.advice()));
    entries.chain(advice).collect::<Vec<_>>().join("\n")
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
