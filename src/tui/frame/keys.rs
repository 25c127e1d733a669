//! The table that maps keys to actions, and also writes the key bar and the help.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Route;
use crate::tui::theme::Theme;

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
#[derive(Clone, Debug)]
pub(crate) struct Legend {
    pub keys: String,
    /// Further keys that do the same, which only the help shows.
    pub aliases: Vec<Key>,
    /// A word or two for the key bar. Empty keeps the row to the help.
    pub label: &'static str,
    pub help: &'static str,
}

/// What a key does: something within its screen, or else it leads straight to another.
pub(crate) enum Binding<A> {
    Act(A),
    Go(Route),
}

/// The keys of a screen as it is now, the most useful first. Of two rows with one key, the first
/// wins.
pub(crate) struct Keys<A> {
    bindings: Vec<(Key, Binding<A>)>,
    legends: Vec<Legend>,
}

impl<A> Keys<A> {
    pub fn new() -> Keys<A> {
        Keys { bindings: Vec::new(), legends: Vec::new() }
    }

    /// One key. An empty `label` keeps it out of the key bar.
    pub fn on(
        self,
        key: impl Into<Key>,
        action: A,
        label: &'static str,
        help: &'static str,
    ) -> Self {
        self.group([(key.into(), action)], label, help)
    }

    /// Several keys that share a row, such as the arrows.
    pub fn group<K: Into<Key>>(
        mut self,
        pairs: impl IntoIterator<Item = (K, A)>,
        label: &'static str,
        help: &'static str,
    ) -> Self {
        let first = self.bindings.len();
        self.bindings
            .extend(pairs.into_iter().map(|(key, action)| (key.into(), Binding::Act(action))));
        let keys = crate::text::spaced(self.bindings[first..].iter().map(|(key, _)| key));
        self.note(&keys, label, help)
    }

    /// Keys that lead to another screen. All but the first show only in the help.
    pub fn go(
        mut self,
        keys: &[Key],
        route: Route,
        label: &'static str,
        help: &'static str,
    ) -> Self {
        self.bindings.extend(keys.iter().map(|&key| (key, Binding::Go(route.clone()))));
        self.legends.push(Legend {
            keys: keys[0].to_string(),
            aliases: keys[1..].into(),
            label,
            help,
        });
        self
    }

    /// The mouse wheel, which needs no row.
    pub fn wheel(mut self, up: A, down: A) -> Self {
        self.bindings
            .extend([(Key::WheelUp, Binding::Act(up)), (Key::WheelDown, Binding::Act(down))]);
        self
    }

    /// Names the last row's keys, where listing them would be long: "0-9".
    pub fn shown_as(mut self, keys: &str) -> Self {
        if let Some(legend) = self.legends.last_mut() {
            legend.keys = keys.to_owned();
        }
        self
    }

    /// Further keys for the last row.
    pub fn also<K: Into<Key>>(mut self, pairs: impl IntoIterator<Item = (K, A)>) -> Self {
        for (key, action) in pairs {
            let key = key.into();
            self.bindings.push((key, Binding::Act(action)));
            if let Some(legend) = self.legends.last_mut() {
                legend.aliases.push(key);
            }
        }
        self
    }

    /// A row for input that the screen takes raw, such as text or the mouse.
    pub fn note(mut self, keys: &str, label: &'static str, help: &'static str) -> Self {
        self.legends.push(Legend { keys: keys.to_owned(), aliases: Vec::new(), label, help });
        self
    }

    /// Adds the keys of a component.
    pub fn merge<B>(mut self, other: Keys<B>, wrap: impl Fn(B) -> A) -> Self {
        self.bindings.extend(other.bindings.into_iter().map(|(key, binding)| match binding {
            Binding::Act(action) => (key, Binding::Act(wrap(action))),
            Binding::Go(route) => (key, Binding::Go(route)),
        }));
        self.legends.extend(other.legends);
        self
    }

    /// Keeps all its rows to the help.
    pub fn unlabelled(mut self) -> Self {
        self.legends.iter_mut().for_each(|legend| legend.label = "");
        self
    }

    pub fn when(self, condition: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if condition { add(self) } else { self }
    }

    /// Adds a way out or to the help, unless the table has a use for `key` already.
    pub fn unless_bound(self, key: Key, add: impl FnOnce(Self) -> Self) -> Self {
        let is_free = self.bindings.iter().all(|(bound, _)| *bound != key);
        self.when(is_free, add)
    }

    pub fn binding(self, pressed: Key) -> Option<Binding<A>> {
        self.bindings.into_iter().find(|(key, _)| *key == pressed).map(|(_, binding)| binding)
    }

    pub fn legends(self) -> Vec<Legend> {
        self.legends
    }
}

/// As many rows as fit, in order. The ways to the help and out of the screen always show, last.
pub(crate) fn key_bar(legends: &[Legend], width: u16, theme: &Theme) -> Line<'static> {
    let is_exit = |legend: &&Legend| matches!(&*legend.keys, "?" | "f1" | "esc");
    let length = |legend: &Legend| legend.keys.width() + legend.label.width() + 3;
    let labelled = legends.iter().filter(|legend| !legend.label.is_empty());
    let (mut exits, mut others): (Vec<_>, Vec<_>) = labelled.partition(is_exit);
    exits.sort_by_key(|legend| legend.keys == "esc");
    let reserved: usize = exits.iter().map(|legend| length(legend)).sum();
    let mut room = (usize::from(width) + 2).saturating_sub(reserved);
    others.retain(|legend| room.checked_sub(length(legend)).map(|left| room = left).is_some());
    let spans = others.into_iter().chain(exits).flat_map(|legend| {
        [Span::styled(legend.keys.clone(), theme.accent()), format!(" {}  ", legend.label).into()]
    });
    Line::from_iter(spans)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Keys<u8> {
        Keys::new()
            .on(Key::Esc, 0, "menu", "")
            .group([(Key::Left, 1), (Key::Right, 2)], "step", "")
            .also([('h', 1), ('l', 2)])
            .on('p', 3, "paths", "")
            .on('h', 4, "", "")
    }

    #[test]
    fn the_first_row_with_a_key_wins() {
        assert!(matches!(table().binding(Key::Char('h')), Some(Binding::Act(1))));
        assert!(table().binding(Key::Enter).is_none());
    }

    #[test]
    fn a_narrow_bar_keeps_the_way_out() {
        let bar = |width| key_bar(&table().legends(), width, &Theme::default()).to_string();
        assert_eq!(bar(80).trim_end(), "← → step  p paths  esc menu");
        assert_eq!(bar(18).trim_end(), "← → step  esc menu");
        assert_eq!(bar(3).trim_end(), "esc menu");
    }
}
