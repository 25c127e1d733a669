//! A limit on a TOML text's structure. A table of five bytes takes a thousand once it is parsed, so
//! a limit on the file's size alone does not bound the memory.
//!
//! Nor do plain counts of brackets and of tokens. The fullest sound pack has many of both, and takes
//! 0.6 GB; a file with as many, but all of the dearest kind, takes more than 1 GB.

use toml_parser::lexer::TokenKind;

use super::{Diagnostic, Source};

/// What each piece weighs. One unit takes about 48 bytes in the `toml` crate.
const SIGN: u64 = 1;
const WORD: u64 = 3;
const LIST: u64 = 6;
const TABLE: u64 = 24;

/// The text's weight, or a fault at the place where it has come to weigh more than its kind of file
/// may. A file of `max_bytes` with nothing but blank lines just passes.
pub(super) fn weigh(source: &Source, max_bytes: u64) -> Result<u64, Diagnostic> {
    let (text, most) = (source.text(), max_bytes + max_bytes / 16);
    let (mut weight, mut line_start) = (0, None);
    // What stood before the last dot, if a key that starts the same would be in the same table.
    let mut table = None;
    for token in toml_parser::Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::Newline => line_start = None,
            TokenKind::Whitespace => {}
            _ => line_start = line_start.or(Some(span.start)),
        }
        weight += match token.kind() {
            TokenKind::LeftSquareBracket if line_start != Some(span.start) => LIST,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                table = None;
                TABLE
            }
            TokenKind::Dot => {
                let key = &text[line_start.unwrap_or(span.start)..span.start];
                if table.replace(key) == Some(key) { SIGN } else { TABLE }
            }
            TokenKind::Atom
            | TokenKind::BasicString
            | TokenKind::LiteralString
            | TokenKind::MlBasicString
            | TokenKind::MlLiteralString => WORD,
            _ => SIGN,
        };
        if weight > most {
            let cause = "by here, the file has more tables, keys and values than any sound one has";
            let fix = "see that it is the file that you meant; a large pack can be split";
            return Err(Diagnostic::error(span, cause).fix(fix));
        }
    }
    Ok(weight)
}
