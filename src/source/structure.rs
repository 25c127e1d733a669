//! A limit on a TOML text's structure. A table of five bytes takes a thousand once it is parsed, so
//! a limit on the file's size alone does not bound the memory.

use toml_parser::lexer::TokenKind;

use super::{Diagnostic, Source};

/// What each piece weighs. One unit takes about 48 bytes in the `toml` crate.
const SIGN: u64 = 1;
const WORD: u64 = 3;
const LIST: u64 = 6;
const TABLE: u64 = 24;

/// A fault at the place where the text has come to weigh more than its kind of file may. A file of
/// `max_bytes` with nothing but blank lines just passes.
pub(super) fn excess(source: &Source, max_bytes: u64) -> Option<Diagnostic> {
    let most = max_bytes + max_bytes / 16;
    let (mut weight, mut starts_line) = (0, true);
    let last = toml_parser::Source::new(source.text()).lex().find(|token| {
        weight += match token.kind() {
            TokenKind::LeftSquareBracket if !starts_line => LIST,
            // A header, an inline table, or a key with a dot.
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket | TokenKind::Dot => TABLE,
            TokenKind::Atom
            | TokenKind::BasicString
            | TokenKind::LiteralString
            | TokenKind::MlBasicString
            | TokenKind::MlLiteralString => WORD,
            _ => SIGN,
        };
        starts_line = match token.kind() {
            TokenKind::Whitespace => starts_line,
            kind => kind == TokenKind::Newline,
        };
        weight > most
    })?;
    let cause = "by here, the file has more tables, keys and values than any sound one has";
    let fix = "see that it is the file that you meant; a large pack can be split";
    Some(Diagnostic::error(last.span().start()..last.span().end(), cause).fix(fix))
}
