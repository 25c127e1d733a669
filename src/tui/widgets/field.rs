//! One line of text that the player edits.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tui_input::InputRequest;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::text::{fitted, one_line};
use crate::tui::frame::{Input, Key, Keys};
use crate::tui::theme::Theme;

/// Characters. More is a paste of the wrong thing.
const LONGEST: usize = 4096;
const LABEL_WIDTH: u16 = 11;

#[derive(Clone, Debug, Default)]
pub(crate) struct TextField {
    text: tui_input::Input,
    /// The text is only an offer, which typing replaces.
    is_suggested: bool,
}

impl TextField {
    pub fn new(text: &str) -> TextField {
        TextField { text: one_line(text).into(), is_suggested: false }
    }

    pub fn suggesting(text: &str) -> TextField {
        TextField { is_suggested: true, ..TextField::new(text) }
    }

    pub fn text(&self) -> &str {
        self.text.value()
    }

    /// It comes after the screen's own keys, and has all that they leave.
    pub fn keys(&mut self, keys: &mut Keys) {
        keys.typed().inspect(|input| self.input(input));
    }

    /// Takes typing, a paste and the usual editing keys, and ignores other input.
    fn input(&mut self, input: &Input) {
        let is_typed = matches!(input, Input::Paste(_) | Input::Key(Key::Char(_) | Key::Space));
        if self.is_suggested && is_typed {
            self.text.reset();
        }
        self.is_suggested &= !is_typed && !matches!(input, Input::Key(_));
        self.text.handle(match input {
            Input::Paste(text) => return self.insert(text.trim()),
            Input::Key(Key::Char(letter)) => return self.insert(&letter.to_string()),
            Input::Key(Key::Space) => return self.insert(" "),
            Input::Key(Key::Ctrl('u')) => {
                self.text = tui_input::Input::from(self.around_caret().1).with_cursor(0);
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
            self.text.handle(InputRequest::InsertChar(letter));
        }
    }

    fn around_caret(&self) -> (&str, &str) {
        let text = self.text();
        text.split_at(text.char_indices().nth(self.text.cursor()).map_or(text.len(), |(at, _)| at))
    }

    /// As a row of a form.
    pub fn row(&self, label: &str, width: u16, focused: bool, theme: &Theme) -> Line<'static> {
        labelled(label, self.line(width.saturating_sub(LABEL_WIDTH), focused), focused, theme)
    }

    /// The part of the text around the caret that fits in `width`. The caret shows if `focused`.
    pub fn line(&self, width: u16, focused: bool) -> Line<'static> {
        let (before, after) = self.around_caret();
        if !focused {
            return fitted(&[before, after].concat(), width.into()).into();
        }
        // A character is one or two columns wide.
        let under = [1, 2].map(|columns| after.unicode_truncate(columns).0);
        let under = under.into_iter().find(|it| it.width() > 0);
        let after = &after[under.map_or(0, str::len)..];
        let under = Span::raw(under.unwrap_or(" ").to_owned());
        let room = usize::from(width).saturating_sub(under.width());
        let (before, used) = before.unicode_truncate_start(room);
        let after = after.unicode_truncate(room - used).0;
        let before = Span::raw(before.to_owned());
        let before = if self.is_suggested { before.reversed() } else { before };
        Line::from(vec![before, under.reversed(), after.to_owned().into()])
    }
}

/// A row of a form.
pub(crate) fn labelled(
    label: &str,
    mut value: Line<'static>,
    focused: bool,
    theme: &Theme,
) -> Line<'static> {
    let (sign, style) = if focused { ("›", theme.accent()) } else { (" ", theme.muted()) };
    value.spans.insert(0, Span::styled(format!("{label:9}{sign} "), style));
    value
}

/// An answer or a move so far, after what asks for it.
pub(super) fn prompted(prompt: &str, typed: &str, focused: bool, theme: &Theme) -> Line<'static> {
    let (style, caret) = if focused { (theme.accent(), "_") } else { (theme.muted(), "") };
    Line::from(vec![
        Span::styled(format!("{prompt} › "), style),
        typed.to_owned().bold(),
        caret.into(),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_replaces_a_suggestion_and_an_editing_key_keeps_it() {
        for (first, expected) in
            [(Key::Char('a'), "ab"), (Key::End, "clubb"), (Key::Backspace, "club")]
        {
            let mut field = TextField::suggesting("club");
            [first, Key::Char('b')].into_iter().for_each(|key| field.input(&Input::Key(key)));
            assert_eq!(field.text(), expected);
        }
    }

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
