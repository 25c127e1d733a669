//! One line of text that the player edits.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tui_input::InputRequest;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::text::one_line;
use crate::tui::frame::{Input, Key};

/// Characters. More is a paste of the wrong thing.
const LONGEST: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(crate) struct TextField(tui_input::Input);

impl TextField {
    pub fn new(text: &str) -> TextField {
        TextField(one_line(text).into())
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// Takes typing, a paste and the usual editing keys, and ignores other input.
    pub fn input(&mut self, input: &Input) {
        self.0.handle(match input {
            Input::Paste(text) => return self.insert(text.trim()),
            Input::Key(Key::Char(letter)) => return self.insert(&letter.to_string()),
            Input::Key(Key::Space) => return self.insert(" "),
            Input::Key(Key::Ctrl('u')) => {
                self.0 = tui_input::Input::from(self.around_caret().1).with_cursor(0);
                return;
            }
            Input::Key(Key::Backspace) => InputRequest::DeletePrevChar,
            Input::Key(Key::Del) => InputRequest::DeleteNextChar,
            Input::Key(Key::Left) => InputRequest::GoToPrevChar,
            Input::Key(Key::Right) => InputRequest::GoToNextChar,
            Input::Key(Key::Home | Key::Ctrl('a')) => InputRequest::GoToStart,
            Input::Key(Key::End | Key::Ctrl('e')) => InputRequest::GoToEnd,
            _ => return,
        });
    }

    fn insert(&mut self, text: &str) {
        let room = LONGEST.saturating_sub(self.text().chars().count());
        for letter in one_line(text).chars().take(room) {
            self.0.handle(InputRequest::InsertChar(letter));
        }
    }

    fn around_caret(&self) -> (&str, &str) {
        let text = self.text();
        text.split_at(text.char_indices().nth(self.0.cursor()).map_or(text.len(), |(at, _)| at))
    }

    /// The part of the text around the caret that fits in `width`. The caret shows if `focused`.
    pub fn line(&self, width: u16, focused: bool) -> Line<'static> {
        let (before, after) = self.around_caret();
        // A character is one or two columns wide.
        let under = [1, 2].map(|columns| after.unicode_truncate(columns).0);
        let under = under.into_iter().find(|it| it.width() > 0);
        let after = &after[under.map_or(0, str::len)..];
        let under = Span::raw(under.unwrap_or(" ").to_owned());
        let room = usize::from(width).saturating_sub(under.width());
        let (before, used) = before.unicode_truncate_start(room);
        let after = after.unicode_truncate(room - used).0;
        let caret = if focused { under.reversed() } else { under };
        Line::from(vec![before.to_owned().into(), caret, after.to_owned().into()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_goes_by_whole_characters() {
        let mut field = TextField::new("ae\u{301}漢");
        for key in [Key::Left, Key::Backspace, Key::Char('?'), Key::Home, Key::Del, Key::End] {
            field.input(&Input::Key(key));
        }
        field.input(&Input::Paste("x\n\x1by\n".into()));
        assert_eq!(field.text(), "?漢x �y");
        assert_eq!(field.line(6, true).to_string(), "x �y ");
    }
}
