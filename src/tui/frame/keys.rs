//! The table that acts on what the player does, and also writes the key bar and the help.

use ratatui::layout::Position as Point;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Route;
use crate::text::spaced;
use crate::tui::theme::Theme;

/// What the player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(Key),
    Paste(String),
    Click(Point),
    Hover(Point),
}

/// It displays as the key bar and the help name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Key {
    #[strum(to_string = "{0}")]
    Char(char),
    #[strum(to_string = "ctrl-{0}")]
    Ctrl(char),
    Space,
    Enter,
    Esc,
    Tab,
    #[strum(to_string = "shift-tab")]
    BackTab,
    Backspace,
    Del,
    #[strum(to_string = "←")]
    Left,
    #[strum(to_string = "→")]
    Right,
    #[strum(to_string = "↑")]
    Up,
    #[strum(to_string = "↓")]
    Down,
    Home,
    End,
    PgUp,
    PgDn,
    F1,
    WheelUp,
    WheelDown,
}

impl From<char> for Key {
    fn from(letter: char) -> Key {
        if letter == ' ' { Key::Space } else { Key::Char(letter) }
    }
}

/// How one row of the table reads.
pub(crate) struct KeyRow {
    pub keys: String,
    /// Further keys that do the same, which only the help shows.
    pub aliases: Vec<Key>,
    /// A word or two for the key bar. Empty keeps the row to the help.
    pub label: &'static str,
    pub help: &'static str,
}

/// A screen adds a row for each key that works now, the most useful first. The first row with the
/// key that was pressed takes it, and acts at once. With no input, the rows are only listed.
#[derive(Default)]
pub(crate) struct Keys {
    /// What the player did, unless a row has taken it. No row takes a paste or the mouse.
    pub input: Option<Input>,
    pub rows: Vec<KeyRow>,
    /// Where the input leads.
    pub route: Option<Route>,
    /// A text field has the keyboard, so `?` is text and only F1 opens the help.
    pub is_typing: bool,
    is_idle: bool,
}

impl Keys {
    pub fn new(input: Option<Input>) -> Keys {
        Keys { input, ..Keys::default() }
    }

    fn take(&mut self, key: Key) -> bool {
        let may_act = !self.is_idle || key == Key::Esc;
        self.input.take_if(|input| *input == Input::Key(key)).is_some() && may_act
    }

    fn last_row(&mut self) -> &mut KeyRow {
        self.rows.last_mut().expect("a row has been added")
    }

    /// A row that binds nothing, for text or the mouse.
    pub fn note(&mut self, keys: &str, label: &'static str, help: &'static str) {
        self.rows.push(KeyRow { keys: keys.to_owned(), aliases: Vec::new(), label, help });
    }

    /// A row for keys that do one thing, of which all but the first show only in the help.
    pub fn any_of(&mut self, keys: &[Key], label: &'static str, help: &'static str) -> bool {
        self.note(&keys[0].to_string(), label, help);
        self.last_row().aliases.extend(&keys[1..]);
        keys.iter().any(|&key| self.take(key))
    }

    /// A row for one key. An empty `label` keeps it out of the key bar.
    pub fn pressed(
        &mut self,
        key: impl Into<Key>,
        label: &'static str,
        help: &'static str,
    ) -> bool {
        self.any_of(&[key.into()], label, help)
    }

    /// The same, with what the key does.
    pub fn on(
        &mut self,
        key: impl Into<Key>,
        label: &'static str,
        help: &'static str,
        act: impl FnOnce(),
    ) {
        if self.pressed(key, label, help) {
            act();
        }
    }

    /// The same, for a key that may lead to another screen.
    pub fn go<R: Into<Option<Route>>>(
        &mut self,
        key: impl Into<Key>,
        label: &'static str,
        help: &'static str,
        route: impl FnOnce() -> R,
    ) {
        if self.pressed(key, label, help) {
            self.route = route().into();
        }
    }

    /// Keys that share a row, such as the arrows. Gives the value of the one that was pressed.
    pub fn group<K: Into<Key>, V>(
        &mut self,
        pairs: impl IntoIterator<Item = (K, V)>,
        label: &'static str,
        help: &'static str,
    ) -> Option<V> {
        self.note("", label, help);
        let value = self.also(pairs);
        let row = self.last_row();
        row.keys = spaced(row.aliases.drain(..));
        value
    }

    /// Further keys for the last row, which only the help shows.
    pub fn also<K: Into<Key>, V>(&mut self, pairs: impl IntoIterator<Item = (K, V)>) -> Option<V> {
        let pairs = Vec::from_iter(pairs.into_iter().map(|(key, value)| (key.into(), value)));
        self.last_row().aliases.extend(pairs.iter().map(|(key, _)| key));
        pairs.into_iter().find(|(key, _)| self.take(*key)).map(|(_, value)| value)
    }

    /// Names the last row's keys, where listing them would be long: "0-9".
    pub fn shown_as(&mut self, keys: &str) {
        self.last_row().keys = keys.to_owned();
    }

    /// The mouse wheel, which needs no row: so many lines down, or up if negative.
    pub fn wheel(&mut self, lines: isize) -> Option<isize> {
        self.take(Key::WheelUp).then_some(-lines).or(self.take(Key::WheelDown).then_some(lines))
    }

    pub fn click(&self) -> Option<Point> {
        if let Some(Input::Click(point)) = self.input { Some(point) } else { None }
    }

    /// Gives a text field all that the rows so far have left, but for the way to the help.
    pub fn typed(&mut self) -> Option<Input> {
        self.is_typing = true;
        self.input.clone().filter(|input| *input != Input::Key(Key::F1))
    }

    /// Adds rows that are listed as ever, but do nothing unless `is_seen`. Esc answers nothing, so
    /// it always works.
    pub fn while_seen<T>(&mut self, is_seen: bool, add: impl FnOnce(&mut Keys) -> T) -> T {
        self.is_idle = !is_seen;
        let result = add(self);
        self.is_idle = false;
        result
    }

    pub fn has_row_for(&self, key: Key) -> bool {
        let name = key.to_string();
        self.rows.iter().any(|row| row.keys == name || row.aliases.contains(&key))
    }
}

/// As many rows as fit, in order. The ways to the help and out of the screen always show, last.
pub(crate) fn key_bar(rows: &[KeyRow], width: u16, theme: &Theme) -> Line<'static> {
    let is_exit = |row: &&KeyRow| matches!(&*row.keys, "?" | "f1" | "esc");
    let length = |row: &KeyRow| row.keys.width() + row.label.width() + 3;
    let labelled = rows.iter().filter(|row| !row.label.is_empty());
    let (mut exits, mut others): (Vec<_>, Vec<_>) = labelled.partition(is_exit);
    exits.sort_by_key(|row| row.keys == "esc");
    let reserved: usize = exits.iter().map(|row| length(row)).sum();
    let mut room = (usize::from(width) + 2).saturating_sub(reserved);
    others.retain(|row| room.checked_sub(length(row)).map(|left| room = left).is_some());
    let spans = others.into_iter().chain(exits).flat_map(|row| {
        [Span::styled(row.keys.clone(), theme.accent()), format!(" {}  ", row.label).into()]
    });
    Line::from_iter(spans)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With the values of the rows that act.
    fn table(pressed: Option<Key>) -> (Keys, Vec<u8>) {
        let mut keys = Keys::new(pressed.map(Input::Key));
        let acted = [
            keys.pressed(Key::Esc, "menu", "").then_some(0),
            keys.group([(Key::Left, 1), (Key::Right, 2)], "step", ""),
            keys.also([('h', 1), ('l', 2)]),
            keys.pressed('p', "paths", "").then_some(3),
            keys.pressed('h', "", "").then_some(4),
        ];
        (keys, acted.into_iter().flatten().collect())
    }

    #[test]
    fn the_first_row_with_a_key_wins() {
        assert_eq!(table(Some(Key::Char('h'))).1, [1]);
        assert!(table(Some(Key::Enter)).1.is_empty() && table(None).1.is_empty());
    }

    #[test]
    fn out_of_sight_only_the_way_out_works() {
        let acts = |key| {
            let keys = &mut Keys::new(Some(Input::Key(key)));
            keys.while_seen(false, |keys| keys.pressed(key, "", ""))
        };
        assert_eq!([Key::Enter, Key::Esc].map(acts), [false, true]);
    }

    #[test]
    fn a_narrow_bar_keeps_the_way_out() {
        let bar = |width| key_bar(&table(None).0.rows, width, &Theme::default()).to_string();
        assert_eq!(bar(80).trim_end(), "← → step  p paths  esc menu");
        assert_eq!(bar(18).trim_end(), "← → step  esc menu");
        assert_eq!(bar(3).trim_end(), "esc menu");
    }
}
