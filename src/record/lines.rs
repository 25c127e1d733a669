//! A record's lines, with the prose told from the moves.

use super::tokens::{Kind, Token, Tokens};

/// The most words of a label before the moves.
const LONGEST_LABEL: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// Moves, numbers, tags or a result, and whatever else stands among them.
    Record,
    /// So little that within a game it is a mistyped move, and elsewhere prose.
    Scrap,
    Prose,
}

#[derive(Clone)]
pub(super) struct RecordLine<'a> {
    pub text: &'a str,
    pub start: usize,
    /// The prose before its moves.
    pub label: &'a str,
    pub content: Content,
    /// The rest is said of what follows the label.
    pub first: Option<Kind>,
    pub first_number: Option<Kind>,
    /// The words that stand where a move would, and those of them that look like one.
    pub words: usize,
    pub moves: usize,
    tokens: Tokens<'a>,
}

impl<'a> RecordLine<'a> {
    pub fn tokens(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        self.tokens.clone().with_asides().take_while(|token| token.kind != Kind::LineEnd)
    }

    /// Whether it ends as a line does that was broken in the middle of a list.
    pub fn is_wrapped(&self) -> bool {
        self.text.trim_end().ends_with([',', '\\'])
    }
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = RecordLine<'_>> {
    let mut tokens = Tokens::new(text);
    std::iter::from_fn(move || {
        let start = Some(tokens.offset()).filter(|&start| start < text.len())?;
        let (skipped, label_end) = label(text, tokens.clone()).unwrap_or((0, start));
        tokens.by_ref().take(skipped).for_each(drop);
        let mut line = RecordLine {
            text: "",
            start,
            label: &text[start..label_end],
            content: Content::Record,
            first: None,
            first_number: None,
            words: 0,
            moves: 0,
            tokens: tokens.clone(),
        };
        let (mut opens_with_move, mut numbers, mut letters) = (None, 0, 0);
        for token in tokens.by_ref().take_while(|token| token.kind != Kind::LineEnd) {
            line.first.get_or_insert(token.kind);
            if token.is_number() {
                line.first_number.get_or_insert(token.kind);
                numbers += 1;
            } else if token.kind == Kind::Move {
                let is_move = token.is_like_a_move();
                opens_with_move.get_or_insert(is_move);
                (line.words, line.moves) = (line.words + 1, line.moves + usize::from(is_move));
                letters += token.word.text.len();
            }
        }
        line.text = &text[start..tokens.offset()];
        let is_numbered = line.first.is_some() && line.first == line.first_number;
        line.content = match (line.words, opens_with_move) {
            // A date.
            (0, _) if numbers > 1 => Content::Prose,
            // A remark such as "Better: e3h".
            (1, _) if skipped > 0 && !is_numbered => Content::Prose,
            (0, _) | (_, Some(true)) => Content::Record,
            (words, _) if 2 * line.moves >= words && (words == 2 || 2 * line.moves > words) => {
                Content::Record
            }
            (..=2, _) if is_numbered => Content::Scrap,
            (1, _) if letters <= 3 && numbers == 0 => Content::Scrap,
            _ => Content::Prose,
        };
        Some(line)
    })
}

/// The tokens of the label that a line opens with, and where it ends: at a colon, or at a `1.`
fn label(text: &str, tokens: Tokens) -> Option<(usize, usize)> {
    let mut tokens = tokens.take_while(|token| token.kind != Kind::LineEnd).take(LONGEST_LABEL);
    let mut head = Vec::new();
    while head.last().is_none_or(|token: &Token| token.kind != Kind::Move) {
        head.push(
            tokens.next().filter(|token| !token.is_like_a_move() && token.kind != Kind::Tag)?,
        );
    }
    let after_first_word = head.len();
    head.extend(tokens);
    (after_first_word..head.len()).find_map(|index| {
        let (token, start) = (&head[index], head[index].word.span.start);
        let is_numbered_move = token.is_number() && head.get(index + 1)?.is_like_a_move();
        let after_colon = text[..start]
            .trim_end_matches(|c: char| c != ':' && !c.is_alphanumeric())
            .ends_with(':');
        let opens = match after_colon {
            true => is_numbered_move || token.is_like_a_move(),
            false => is_numbered_move && token.kind == Kind::FirstNumber,
        };
        opens.then_some((index, start))
    })
}
