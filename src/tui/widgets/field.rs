//! One line of text that the player edits.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::text::one_line;
use crate::tui::{Input, Key};

/// Bytes. More is a paste of the wrong thing.
const LONGEST: usize = 4096;

/// The text on either side of the caret.
#[derive(Clone, Debug, Default)]
pub(crate) struct TextField {
    before: String,
    after: String,
}

impl TextField {
    pub fn new(text: &str) -> TextField {
        TextField { before: one_line(text), after: String::new() }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    /// Takes typing, a paste and the usual editing keys, and ignores other input.
    pub fn input(&mut self, input: &Input) {
        let last = self.before.grapheme_indices(true).next_back().map_or(0, |(at, _)| at);
        let first = self.after.graphemes(true).next().map_or(0, str::len);
        match input {
            Input::Paste(text) => self.insert(text.trim()),
            Input::Key(Key::Char(letter)) => self.insert(&letter.to_string()),
            Input::Key(Key::Backspace) => self.before.truncate(last),
            Input::Key(Key::Delete) => self.after.replace_range(..first, ""),
            Input::Key(Key::Left) => self.after.insert_str(0, &self.before.split_off(last)),
            Input::Key(Key::Right) => self.before.extend(self.after.drain(..first)),
            Input::Key(Key::Home | Key::Ctrl('a')) => {
                self.after.insert_str(0, &self.before.split_off(0));
            }
            Input::Key(Key::End | Key::Ctrl('e')) => self.before.extend(self.after.drain(..)),
            Input::Key(Key::Ctrl('u')) => self.before.clear(),
            _ => {}
        }
    }

    fn insert(&mut self, text: &str) {
        let room = LONGEST.saturating_sub(self.before.len() + self.after.len());
        self.before += &one_line(&text[..text.floor_char_boundary(room)]);
    }

    /// The part of the text around the caret that fits in `width`. The caret shows if `focused`.
    pub fn line(&self, width: u16, focused: bool) -> Line<'static> {
        let mut after = self.after.graphemes(true);
        let under = Span::raw(after.next().unwrap_or(" ").to_owned());
        let mut room = usize::from(width).saturating_sub(under.width());
        let mut fits =
            |text: &&str| room.checked_sub(text.width()).map(|left| room = left).is_some();
        let mut before: Vec<&str> =
            self.before.graphemes(true).rev().take_while(&mut fits).collect();
        before.reverse();
        let after: String = after.take_while(fits).collect();
        let caret = if focused { under.reversed() } else { under };
        Line::from(vec![before.concat().into(), caret, after.into()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_goes_by_whole_characters() {
        let mut field = TextField::new("ae\u{301}漢");
        for key in [Key::Left, Key::Backspace, Key::Char('?'), Key::Home, Key::Delete, Key::End] {
            field.input(&Input::Key(key));
        }
        field.input(&Input::Paste("x\n\x1by\n".into()));
        assert_eq!(field.text(), "?漢x �y");
        assert_eq!(field.line(6, true).to_string(), "x �y ");
    }
}
