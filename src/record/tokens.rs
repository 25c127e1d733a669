//! A written record cut into moves, move numbers and results, without its comments.

use super::Word;
use super::header::leading_tag;
use crate::game::{Move, Wall};

const RESULTS: [&str; 10] =
    ["1-0", "0-1", "1/2-1/2", "½-½", "1–0", "0–1", "1:0", "0:1", "0.5-0.5", "*"];
const ENDINGS: [&str; 8] =
    ["resign", "resigns", "resigned", "resignation", "wins", "won", "draw", "timeout"];
const SEPARATORS: &str = ",;|]…\\>\"'`“”„‘’«»\u{feff}\u{200b}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A move, or a word that stands where one should.
    Move,
    /// `1.`
    FirstNumber,
    /// `2.`, or the `1...` before a move of Black.
    LaterNumber,
    Result,
    /// `[White "A"]` at the start of a line.
    Tag,
    Link,
    /// The `wall` that one site writes before each wall.
    WallWord,
    /// The bracket of a comment that never ends.
    Unclosed,
    LineEnd,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub word: Word<'a>,
}

impl Token<'_> {
    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::FirstNumber | Kind::LaterNumber)
    }

    /// Whether it is a move or a mistyped one, and no word of prose.
    pub fn is_like_a_move(&self) -> bool {
        let text = &self.word.text;
        let is_like = text.len() <= 4
            && text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.contains(|c: char| c.is_ascii_digit());
        self.kind == Kind::Move && (is_like || text.parse::<Move>().is_ok())
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    at_line_start: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Tokens<'a> {
        Tokens { text, at: 0, at_line_start: true }
    }

    /// The bytes that have been passed.
    pub fn offset(&self) -> usize {
        self.at
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let (start, rest) = (self.at, &self.text[self.at..]);
            let (length, found) = leading_token(rest, rest.chars().next()?, self.at_line_start);
            self.at += length;
            if let Some((kind, text)) = found {
                self.at_line_start = matches!(kind, Kind::LineEnd | Kind::Tag);
                let span = start..start + text.len();
                let is_spelt_out = kind == Kind::Move && text.contains('@');
                let text = if is_spelt_out { text.replace('@', "").into() } else { text.into() };
                return Some(Token { kind, word: Word { text, span } });
            }
        }
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(c)
}

/// How many bytes to pass, and the token that they start with, if they are not to be ignored.
fn leading_token(rest: &str, first: char, at_line_start: bool) -> (usize, Option<(Kind, &str)>) {
    let line_length = || rest.find('\n').unwrap_or(rest.len());
    if at_line_start && let Some((length, ..)) = leading_tag(rest) {
        return (length, Some((Kind::Tag, &rest[..length])));
    }
    match first {
        '\n' => (1, Some((Kind::LineEnd, &rest[..1]))),
        '#' => (line_length(), None),
        '/' if rest.starts_with("//") => (line_length(), None),
        '`' if rest.starts_with("```") => (line_length(), None),
        '*' if rest.starts_with("**") => (2, None),
        '*' if opens_comment(&rest[1..]) => (line_length(), None),
        '<' if rest[1..].starts_with("http") => (1, None),
        'h' if rest.starts_with("http://") || rest.starts_with("https://") => {
            let end = rest.find(|c: char| c.is_whitespace() || "<>\"`".contains(c));
            let link = rest[..end.unwrap_or(rest.len())].trim_end_matches(['.', ')', '\'']);
            (end.unwrap_or(rest.len()), Some((Kind::Link, link)))
        }
        '[' if at_line_start && opens_list_of_moves(rest) => (1, None),
        '{' | '(' | '[' => match bracketed(rest, first) {
            Some(length) if first == '[' && at_line_start && is_tag(&rest[..length]) => {
                (length, Some((Kind::Tag, &rest[..length])))
            }
            Some(length) => (length, None),
            None => (line_length(), Some((Kind::Unclosed, &rest[..1]))),
        },
        _ if first == '.' || is_separator(first) => (first.len_utf8(), None),
        _ => leading_word(rest),
    }
}

/// `["e2", "e8"]`, as a program prints a game, is no comment.
fn opens_list_of_moves(text: &str) -> bool {
    let first =
        text[1..].trim_start_matches(is_separator).bytes().take_while(u8::is_ascii_alphanumeric);
    first.map(char::from).collect::<String>().parse::<Move>().is_ok()
}

/// Whether a star before this starts a comment. Alone, it is the result of an unfinished game.
fn opens_comment(text: &str) -> bool {
    let mut letters = text.trim_start_matches(' ').chars();
    let is_word = letters.next().is_some_and(char::is_alphabetic)
        && letters.take(2).all(|c| !c.is_ascii_digit());
    is_word || text.starts_with(char::is_alphanumeric)
}

fn is_tag(bracketed: &str) -> bool {
    bracketed.contains('"')
}

/// The length of a comment. Round and square brackets end on their line, and round ones nest.
/// Braces may span lines; they stop at the next opening one, lest a lost `}` swallow whole games.
fn bracketed(text: &str, open: char) -> Option<usize> {
    let (mut depth, mut braces_end) = (0, 0);
    for (at, c) in text.char_indices().skip(1) {
        match (open, c) {
            (_, c) if at < braces_end && c != '\n' => {}
            ('(' | '[', '{') => braces_end = at + bracketed(&text[at..], c).unwrap_or(0),
            ('(', '(') => depth += 1,
            ('(', ')') if depth > 0 => depth -= 1,
            ('{', '}') | ('(', ')') | ('[', ']') => return Some(at + 1),
            ('{', '{') | ('(' | '[', '\n') => return None,
            _ => {}
        }
    }
    None
}

fn leading_word(rest: &str) -> (usize, Option<(Kind, &str)>) {
    let ends_word = |c| is_separator(c) || matches!(c, '{' | '(' | '[' | '#');
    let whole = |word: &str| rest[word.len()..].chars().next().is_none_or(ends_word);
    if let Some(result) = RESULTS.iter().find(|&&result| rest.starts_with(result) && whole(result))
    {
        return (result.len(), Some((Kind::Result, &rest[..result.len()])));
    }
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let marks = rest[digits..].bytes().take_while(|mark| b".):".contains(mark)).count();
    if digits > 0 && (marks > 0 || whole(&rest[..digits])) {
        let is_first = rest[..digits].parse() == Ok(1) && marks <= 1;
        let kind = if is_first { Kind::FirstNumber } else { Kind::LaterNumber };
        return (digits + marks, Some((kind, &rest[..digits + marks])));
    }
    let word_at = |start: usize| {
        let length = rest[start..].find(|c| matches!(c, '.' | '*') || ends_word(c));
        let end = length.map_or(rest.len(), |length| start + length);
        // What trails a move is a glyph, such as !? or the mark of a jump.
        (end.max(1), rest[..end].trim_end_matches(|c: char| !c.is_alphanumeric()))
    };
    let (length, word) = word_at(0);
    if word.eq_ignore_ascii_case("x") {
        return (length, Some((Kind::Result, word)));
    } else if word.eq_ignore_ascii_case("wall") {
        return (length, Some((Kind::WallWord, word)));
    } else if ["h", "v", "H", "V"].contains(&word) {
        // A wall in two words, as in "v e4" or "H @ e4".
        let (length, wall) = word_at(rest.len() - rest[1..].trim_start_matches([' ', '@']).len());
        if wall.replace('@', "").parse::<Wall>().is_ok() {
            return (length, Some((Kind::Move, wall)));
        }
    }
    let is_any = |words: &[&str], word: &str| words.iter().any(|w| w.eq_ignore_ascii_case(word));
    if is_any(&["white", "black"], word) || is_any(&ENDINGS, word) {
        // "White resigns", or "Black wins on time": the words after it are part of the result.
        let is_prose = |c: char| c.is_ascii_alphabetic() || c == ' ';
        let phrase = &rest[..rest.chars().take(60).take_while(|&c| is_prose(c)).count()];
        let phrase =
            if whole(phrase) || rest[phrase.len()..].starts_with('.') { phrase } else { word };
        if phrase.split(' ').take(2).any(|word| is_any(&ENDINGS, word)) {
            return (phrase.len(), Some((Kind::Result, phrase)));
        }
    }
    let is_glyph =
        word.is_empty() || word.strip_prefix('$').is_some_and(|n| n.parse::<u8>().is_ok());
    (length, (!is_glyph).then_some((Kind::Move, word)))
}
