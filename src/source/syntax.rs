//! TOML's own faults, put for someone who has never read its rules.

use toml::de::{DeTable, Error};

use super::{Diagnostic, Source, Span, structure};
use crate::text::{listed, quoted};

/// A longer or heavier text gets only its first syntax fault, since it could hold millions.
const LONGEST_RECOVERED: usize = 2 << 20;
/// A longer line is not searched for the reason of a fault.
const LONGEST_EXAMINED: usize = 4096;

/// As much of the document as can be read, with spans, and a fault for each line that cannot.
/// `max_bytes` is the size limit of its kind of file.
pub(crate) fn parse_toml(source: &Source, max_bytes: u64) -> (DeTable<'_>, Vec<Diagnostic>) {
    let weight = match structure::weigh(source, max_bytes) {
        Ok(weight) => weight,
        Err(fault) => return (DeTable::new(), vec![fault]),
    };
    let text = source.text();
    if text.len() > LONGEST_RECOVERED || weight > 2 * LONGEST_RECOVERED as u64 {
        return match DeTable::parse(text) {
            Ok(table) => (table.into_inner(), Vec::new()),
            Err(error) => (DeTable::new(), vec![syntax_fault(source, &error)]),
        };
    }
    let (table, mut errors) = DeTable::parse_recoverable(text);
    let start = |error: &Error| error.span().map(|span| span.start);
    if errors.iter().any(|error| error.span().is_some()) {
        errors.retain(|error| error.span().is_some());
    }
    errors.sort_by_key(start);
    errors.dedup_by_key(|error| start(error).map(|start| source.line_number(start)));
    (table.into_inner(), errors.iter().map(|error| syntax_fault(source, error)).collect())
}

/// A fault from the `toml` crate, which must have been given [`Source::text`].
fn syntax_fault(source: &Source, error: &Error) -> Diagnostic {
    let as_reported = Diagnostic::error(error.span(), error.message());
    let Some(span) = error.span() else { return as_reported };
    let line = source.line_around(span.start);
    let text = if line.len() > LONGEST_EXAMINED { "" } else { &source.text()[line.clone()] };
    // TOML stops at a character that it forbids, or at the line's end if that was to close a quote.
    let from = if span.start < line.end { span.start - line.start } else { 0 };
    let mut suspects = text.get(from..).unwrap_or_default().char_indices();
    match suspects.find_map(|(at, character)| Some((at, character, foreign(character)?))) {
        Some((at, character, (cause, fix))) => {
            let start = line.start + from + at;
            Diagnostic::error(start..start + character.len_utf8(), cause).fix(fix)
        }
        None => Diagnostic { fix: usual_fix(text.trim()).map(str::to_owned), ..as_reported },
    }
}

/// The cause and the fix, for the characters that word processors and chat programs put in. They
/// look right or cannot be seen, so TOML's own message would not help.
fn foreign(character: char) -> Option<(String, &'static str)> {
    let code = u32::from(character);
    let (what, fix) = match character {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => (
            format!("curly quote {character} around text"),
            "type a straight quote, \", at each end",
        ),
        '\u{a0}' | '\u{2000}'..='\u{200d}' | '\u{202f}' | '\u{3000}' | '\u{feff}' => {
            (format!("special space U+{code:04X} here"), "delete it, or type an ordinary space")
        }
        '\0' => ("control character U+0000".to_owned(), "save the file again as UTF-8"),
        '\t' => return None,
        _ if character.is_ascii_control() => {
            (format!("control character U+{code:04X}"), "delete it")
        }
        _ => return None,
    };
    Some((format!("TOML does not allow the {what}"), fix))
}

/// A hint that goes by what the faulty line looks like.
fn usual_fix(line: &str) -> Option<&'static str> {
    Some(match line {
        "" => return None,
        _ if line.starts_with("//") || line.starts_with(';') => "a comment starts with #",
        _ if line.starts_with("```") => {
            "delete this line: it is the edge of a pasted block, and no part of the file"
        }
        _ if DeTable::parse(line).is_ok() => {
            "give each key once; is a header in square brackets missing above this line?"
        }
        _ if line.starts_with('[') => {
            "a header stands alone on its line, and closes as many brackets as it opens"
        }
        _ if line.contains(['[', '{']) => {
            "put text between straight quotes and a comma between items, and close the bracket"
        }
        _ if !line.contains('=') => "write each entry as key = value, and start a comment with #",
        _ if line.contains('\\') => "write a backslash twice, as \\\\",
        _ if line.contains('"') => {
            "close the quote, and write a quote inside it as \\\"; several lines need three quotes"
        }
        _ => "put text between straight quotes",
    })
}

/// The word that `typed` was most likely meant to be, if any is close.
pub(crate) fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed: String = typed.chars().take(64).collect::<String>().to_lowercase();
    let distance = |word: &str| strsim::osa_distance(&typed, word);
    let close = |word: &&str| {
        let shares_a_part = typed.len() > 2 && (word.contains(&typed) || typed.contains(word));
        let allowed = word.len().div_ceil(3);
        let strangers = typed.chars().filter(|&letter| !word.contains(letter)).count();
        // Letters that the word lacks each need an edit, and are far cheaper to count.
        shares_a_part || strangers <= allowed && distance(word) <= allowed
    };
    known.iter().copied().filter(close).min_by_key(|word| distance(word))
}

pub(crate) fn unknown_key(span: Span, key: &str, known: &[&str]) -> Diagnostic {
    let fix = match nearest(key, known) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the keys here are {}", listed(known, "and")),
    };
    Diagnostic::error(span, format!("unknown key {}", quoted(key))).fix(fix)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_slips_are_named_with_a_fix() {
        for (text, cause, fix) in [
            ("a = “b c”", "curly quote “", "straight quote"),
            ("a = \"b c”", "curly quote ”", "straight quote"),
            ("a = [\"b\", ‘c’]", "curly quote ‘", "straight quote"),
            ("a\u{a0}= 1", "special space U+00A0", "ordinary space"),
            ("a = \"\x1b[2J\"", "control character U+001B", "delete"),
            ("a = e3", "", "between straight quotes"),
            ("a = 9x9", "", "between straight quotes"),
            ("a = \"the \"gap\" rule\"", "", "quote inside"),
            ("a = \"b", "", "close the quote"),
            ("a = \"\"\"b", "", "three quotes"),
            ("a = \"C:\\x\"", "", "backslash twice"),
            ("a = \"“b”\"\na = 2", "duplicate key", "each key once"),
            ("a: 1", "", "key = value"),
            ("// note", "", "starts with #"),
            ("```toml", "", "pasted block"),
            ("[[a]", "", "header"),
            ("a = [\"b\" \"c\"]", "", "comma"),
            ("a = { b = 1", "", "close the bracket"),
        ] {
            let source = Source::new("a", text);
            let (_, faults) = parse_toml(&source, 1000);
            let [fault] = &faults[..] else { panic!("{text}: {faults:?}") };
            let has_fix = fault.fix.as_ref().is_some_and(|given| given.contains(fix));
            assert!(fault.cause.contains(cause) && has_fix, "{text}: {fault:?}");
        }
    }

    #[test]
    fn the_nearest_word_is_offered_only_if_it_is_near() {
        let known = ["walls", "wall", "to_move", "moves", "in_hand", "title"];
        let meant = ["wals", "To-Move", "walls_in_hand", "titel", "author"]
            .map(|typed| nearest(typed, &known));
        assert_eq!(meant, [Some("walls"), Some("to_move"), Some("in_hand"), Some("title"), None]);
    }
}
