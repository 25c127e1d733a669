//! TOML's own faults, put for someone who has never read its rules.

use toml::de::{DeTable, Error};

use super::{Diagnostic, Source, Span};
use crate::text::{listed, quoted};

/// A longer text gets only its first syntax fault, since it could hold millions.
const LONGEST_RECOVERED: usize = 2 << 20;
/// A longer line is not searched for the reason of a fault.
const LONGEST_EXAMINED: usize = 4096;

/// As much of the document as can be read, with spans, and a fault for each line that cannot.
pub(crate) fn parse_toml(source: &Source) -> (DeTable<'_>, Vec<Diagnostic>) {
    let text = source.text();
    if text.len() > LONGEST_RECOVERED {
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
    if let Some((at, character, (cause, fix))) = forbidden_character(text) {
        let start = line.start + at;
        return Diagnostic::error(start..start + character.len_utf8(), cause).fix(fix);
    }
    match usual_fix(error.message(), text) {
        Some(fix) => as_reported.fix(fix),
        None => as_reported,
    }
}

/// The first character of a line that word processors and chat programs put in, and TOML forbids.
fn forbidden_character(line: &str) -> Option<(usize, char, (String, &'static str))> {
    let (mut open_quote, mut in_comment, mut escaped) = (None, false, false);
    let mut curly_end = None;
    for (at, character) in line.char_indices() {
        let code = u32::from(character);
        let curly = || {
            let cause = format!("TOML does not allow the curly quote {character} around text");
            (at, character, (cause, "type a straight quote, \", at each end"))
        };
        if character.is_ascii_control() && character != '\t' {
            let cause = format!("TOML does not allow the control character U+{code:04X}");
            return Some((at, character, (cause, "delete it")));
        }
        match (open_quote, character) {
            _ if in_comment || std::mem::take(&mut escaped) => {}
            (Some('"'), '\\') => escaped = true,
            (Some(quote), _) if quote == character => (open_quote, curly_end) = (None, None),
            (Some(_), '“' | '”' | '‘' | '’') => curly_end = Some(curly()),
            (Some(_), _) => {}
            (None, '"' | '\'') => open_quote = Some(character),
            (None, '#') => in_comment = true,
            (None, '“' | '”' | '„' | '‘' | '’' | '«' | '»') => return Some(curly()),
            (None, '\u{a0}' | '\u{2000}'..='\u{200d}' | '\u{202f}' | '\u{3000}' | '\u{feff}') => {
                let cause = format!("TOML does not allow the special space U+{code:04X} here");
                return Some((at, character, (cause, "delete it, or type an ordinary space")));
            }
            (None, _) => {}
        }
    }
    curly_end
}

fn usual_fix(message: &str, line: &str) -> Option<&'static str> {
    let says = |words| message.contains(words);
    let line = line.trim_start();
    Some(if line.starts_with("//") || line.starts_with(';') {
        "a comment starts with #"
    } else if line.starts_with("```") {
        "delete this line: it is the edge of a pasted block, and no part of the file"
    } else if says("duplicate key") {
        "give each key once; is a header in square brackets missing above this line?"
    } else if says("escape") || says("unicode value") {
        "write a backslash twice, as \\\\"
    } else if says("multi-line") {
        "end the text with the three quotes that began it"
    } else if says("basic string") || says("literal string") && !says("must be quoted") {
        "close the quote on this line; text of several lines goes between \"\"\" and \"\"\""
    } else if says("recurs") {
        "remove the brackets or dots: nothing here nests that deeply"
    } else if line.starts_with('[') && says("table") {
        "a header stands alone on its line, and closes as many brackets as it opens"
    } else if says("unclosed") {
        "close the bracket"
    } else if says("comma") {
        "put one comma between each two items"
    } else if says("`=`") || says("key") && !says("unexpected key") {
        "write each entry as key = value, and start a comment with #"
    } else if says("must be quoted") || says("invalid") || says("unexpected") {
        "put text between straight quotes, and write a quote inside it as \\\""
    } else {
        return None;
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
            let (_, faults) = parse_toml(&source);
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
