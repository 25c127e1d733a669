//! A written record cut into moves, move numbers, results, and what stands between them.

use std::borrow::Cow;

use super::tags::{leading_start, leading_tag};
use crate::game::{Move, Wall};
use crate::source::Span;
use crate::text::is_terminal_control;

const POINTS: [&str; 5] = ["1/2", "0.5", "½", "1", "0"];
const DASHES: [char; 5] = ['-', '–', '—', '−', ':'];
const ENDINGS: [&str; 8] =
    ["resign", "resigns", "resigned", "resignation", "wins", "won", "draw", "timeout"];
const SEPARATORS: &str = ",;|]…\\>\"'`“”„‘’«»\u{feff}\u{200b}";
/// Marks of emphasis, as chats and forums have them.
const EMPHASIS: [char; 2] = ['*', '_'];
/// A variation runs over at most so many lines. Without a limit, each lost `)` would be looked for
/// to the end of the file.
const MOST_LINES: usize = 50;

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
    /// This and the next two are asides. `!?`, `∓` or `$2`.
    Glyph,
    /// In brackets, or after `#` or `//`. It may be a variation.
    Comment,
    /// Words that nothing but their place marks as no part of the game.
    Prose,
}

#[derive(Clone, Debug)]
pub(super) struct Word<'a> {
    pub text: Cow<'a, str>,
    pub span: Span,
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
    has_asides: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Tokens<'a> {
        Tokens { text, at: 0, at_line_start: true, has_asides: false }
    }

    pub fn with_asides(self) -> Tokens<'a> {
        Tokens { has_asides: true, ..self }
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
            let is_aside = matches!(found, Some((Kind::Glyph | Kind::Comment | Kind::Prose, _)));
            if let Some((kind, text)) = found.filter(|_| self.has_asides || !is_aside) {
                if !is_aside {
                    self.at_line_start = matches!(kind, Kind::LineEnd | Kind::Tag);
                }
                // A remark is given without the star that opens it.
                let start = start + usize::from(kind == Kind::Prose);
                let span = start..start + text.len();
                let is_spelt_out = kind == Kind::Move && text.contains('@');
                let text = if is_spelt_out { text.replace('@', "").into() } else { text.into() };
                return Some(Token { kind, word: Word { text, span } });
            }
        }
    }
}

fn is_separator(c: char) -> bool {
    // Chat programs put marks of direction around what is copied.
    c.is_whitespace() || SEPARATORS.contains(c) || !c.is_ascii() && is_terminal_control(c)
}

/// How many bytes to pass, and the token that they start with, if they are not to be ignored.
fn leading_token(rest: &str, first: char, at_line_start: bool) -> (usize, Option<(Kind, &str)>) {
    let line_length = || rest.find('\n').unwrap_or(rest.len());
    if at_line_start
        && !first.is_whitespace()
        && let Some(length) = leading_start(rest)
    {
        return (length, Some((Kind::Tag, &rest[..length])));
    }
    let comment = |length: usize| (length, Some((Kind::Comment, &rest[..length])));
    if at_line_start && let Some((length, ..)) = leading_tag(rest) {
        return (length, Some((Kind::Tag, &rest[..length])));
    }
    match first {
        '\n' => (1, Some((Kind::LineEnd, &rest[..1]))),
        '#' => comment(line_length()),
        '/' if rest.starts_with("//") => comment(line_length()),
        '`' if rest.starts_with("```") => (3 + language_of_block(&rest[3..]).len(), None),
        '*' if rest.starts_with("**") => (2, None),
        '*' => after_star(rest, at_line_start),
        '_' => (1, None),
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
            Some(length) => comment(length),
            None => (line_length(), Some((Kind::Unclosed, &rest[..1]))),
        },
        _ if first == '.' || is_separator(first) => (first.len_utf8(), None),
        _ => leading_word(rest),
    }
}

/// The first letters and digits, past any marks before them.
fn first_word(text: &str) -> &str {
    const MOST_MARKS: usize = 16;
    let is_mark = |c: &char| *c != '\n' && (is_separator(*c) || EMPHASIS.contains(c));
    let marks = text.chars().take(MOST_MARKS).take_while(is_mark).map(char::len_utf8).sum();
    let text = &text[marks..];
    &text[..text.bytes().take_while(u8::is_ascii_alphanumeric).count()]
}

fn opens_with_move(text: &str) -> bool {
    first_word(text).parse::<Move>().is_ok()
}

fn opens_with_number(text: &str) -> bool {
    first_word(text).parse::<u32>().is_ok()
}

/// `["e2", "e8"]`, as a program prints a game, is no comment.
fn opens_list_of_moves(text: &str) -> bool {
    opens_with_move(text[1..].trim_start())
}

/// The `text` of a block that opens with three backticks and that word.
fn language_of_block(text: &str) -> &str {
    let name = &text[..text.bytes().take_while(u8::is_ascii_alphanumeric).count()];
    if opens_with_move(name) || opens_with_number(name) { "" } else { name }
}

/// Around a move a star is emphasis, or a list's bullet. Before other words it opens a remark, up
/// to the next star or the line's end. Alone, it is the result of an unfinished game.
fn after_star(rest: &str, at_line_start: bool) -> (usize, Option<(Kind, &str)>) {
    let after = &rest[1..];
    let remark = &after[..after.find(['*', '\n']).unwrap_or(after.len())];
    let closing = usize::from(after[remark.len()..].starts_with('*'));
    let is_play = opens_with_move(after) || opens_with_number(after);
    let mut words = remark.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
    let is_of_play =
        |it: &str| opens_with_move(it) || opens_with_number(it) || ["wall", "h", "v"].contains(&it);
    let is_spaced = after.starts_with(' ');
    if is_play && is_spaced && at_line_start || closing > 0 && !is_spaced && words.all(is_of_play) {
        return (1, None);
    } else if is_play && is_spaced
        || first_word(after).is_empty() && !remark.contains(char::is_alphanumeric)
    {
        return (1, Some((Kind::Result, &rest[..1])));
    }
    (1 + remark.len() + closing, Some((Kind::Prose, remark)))
}

fn is_tag(bracketed: &str) -> bool {
    bracketed.contains('"')
}

/// The length of a comment. Round brackets nest. Unless they hold a variation they end on their
/// line, as square ones do.
/// Braces may span lines; they stop at the next opening one, lest a lost `}` swallow whole games.
fn bracketed(text: &str, open: char) -> Option<usize> {
    let is_variation =
        open == '(' && (opens_with_move(&text[1..]) || opens_with_number(&text[1..]));
    let mut line_ends = 0..if is_variation { MOST_LINES } else { 0 };
    let (mut depth, mut braces_end) = (0, 0);
    for (at, c) in text.char_indices().skip(1) {
        match (open, c) {
            ('(' | '[', '\n') => {
                line_ends.next().filter(|_| at < braces_end || !opens_game(&text[at + 1..]))?;
            }
            _ if at < braces_end => {}
            ('(' | '[', '{') => braces_end = at + bracketed(&text[at..], c).unwrap_or(0),
            // A smiley on a later line does not close what was left open.
            ('(', ')') if line_ends.start > 0 && text[..at].ends_with([':', ';']) => {}
            ('(', '(') => depth += 1,
            ('(', ')') if depth > 0 => depth -= 1,
            ('{', '}') | ('(', ')') | ('[', ']') => return Some(at + 1),
            ('{', '{') => return None,
            _ => {}
        }
    }
    None
}

/// Whether a line starts as no part of a variation does.
fn opens_game(line: &str) -> bool {
    line.starts_with("1. ") || leading_tag(line).is_some()
}

/// The length of the `1-0` or `½–½` that a text starts with.
fn leading_score(text: &str) -> Option<usize> {
    let after_points = |text| POINTS.iter().find_map(|it| str::strip_prefix(text, it));
    let rest = after_points(after_points(text)?.strip_prefix(DASHES)?)?;
    Some(text.len() - rest.len())
}

/// What is left of a run of signs if it judges a move or a position.
fn glyph(signs: &str) -> Option<&str> {
    let is_glyph = |c: char| "!?+-=/".contains(c) || !c.is_ascii();
    let signs = &signs[..signs.find(|c| !is_glyph(c)).unwrap_or(signs.len())];
    Some(signs).filter(|it| !it.trim_matches(DASHES).is_empty())
}

/// Where a word ends, with the marks that close its emphasis. A star before a word closes nothing.
fn past_emphasis(text: &str, end: usize) -> usize {
    let after = text[end..].trim_start_matches(EMPHASIS);
    if after.starts_with(char::is_alphabetic) && text[end..].starts_with('*') {
        end
    } else {
        text.len() - after.len()
    }
}

/// The length of a clock's reading, such as `0:12` or `1.5`, that a text starts with.
fn leading_time(text: &str) -> Option<usize> {
    let signs = text.bytes().take(20).take_while(|it| it.is_ascii_digit() || b":.".contains(it));
    let time = text[..signs.count()].trim_end_matches([':', '.']);
    let is_apart =
        !text[time.len()..].starts_with(|c: char| c.is_alphanumeric() || ":.".contains(c));
    (is_apart && time.contains([':', '.'])).then_some(time.len())
}

fn leading_word(rest: &str) -> (usize, Option<(Kind, &str)>) {
    let ends_word = |c| is_separator(c) || matches!(c, '{' | '(' | '[' | '#');
    let whole = |word: &str| rest[word.len()..].chars().next().is_none_or(ends_word);
    let is_whole_score =
        |&length: &usize| whole(&rest[..length]) || rest[length..].starts_with(EMPHASIS);
    if let Some(length) = leading_score(rest).filter(is_whole_score) {
        return (length, Some((Kind::Result, &rest[..length])));
    }
    if let Some(length) = leading_time(rest) {
        return (length, Some((Kind::Comment, &rest[..length])));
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
        (end, rest[..end].trim_end_matches(|c: char| !c.is_alphanumeric()))
    };
    let (end, word) = word_at(0);
    if word.is_empty() {
        return (
            past_emphasis(rest, end).max(1),
            glyph(&rest[..end]).map(|glyph| (Kind::Glyph, glyph)),
        );
    }
    let length = past_emphasis(rest, word.len());
    if word.eq_ignore_ascii_case("x") {
        return (length, Some((Kind::Result, word)));
    } else if word.eq_ignore_ascii_case("wall") {
        return (length, Some((Kind::WallWord, word)));
    } else if ["h", "v", "H", "V"].contains(&word) {
        // A wall in two words, as in "v e4" or "H @ e4".
        let (_, wall) = word_at(rest.len() - rest[1..].trim_start_matches([' ', '@']).len());
        if wall.replace('@', "").parse::<Wall>().is_ok() {
            return (past_emphasis(rest, wall.len()), Some((Kind::Move, wall)));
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
    let is_glyph = word.strip_prefix('$').is_some_and(|n| n.parse::<u8>().is_ok());
    (length, Some((if is_glyph { Kind::Glyph } else { Kind::Move }, word)))
}
