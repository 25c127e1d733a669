//! The `[Name "value"]` pairs that head a record.

use std::collections::HashSet;
use std::fmt;

use crate::game::{PerSide, Setup, Side};

/// Characters. More than this is no name and no date.
const LONGEST_NAME: usize = 60;
const PLAYERS: [[&str; 2]; 2] = [["White", "Player1"], ["Black", "Player2"]];

/// Every tag as it was written, known to us or not. Values are anyone's text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tags(Vec<(String, String)>);

/// The length, name and value of the tag that a text starts with.
pub(super) fn leading_tag(text: &str) -> Option<(usize, &str, String)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(' ');
    let is_of_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let (name, rest) = inside.split_at(inside.bytes().take_while(is_of_name).count());
    let rest = Some(rest.trim_start_matches(' ')).filter(|_| !name.is_empty())?;
    let (value, after) = match rest.strip_prefix(['“', '„', '‘', '\'']) {
        // As a word processor or a hasty hand writes them.
        Some(quoted) => {
            let (value, after) = short_line(quoted).split_once(['”', '“', '’', '\''])?;
            (value.to_owned(), &quoted[short_line(quoted).len() - after.len()..])
        }
        None if rest.starts_with('"') => {
            let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            (strings.next()?.ok()?, &rest[strings.byte_offset()..])
        }
        None => return None,
    };
    let after = after.trim_start_matches(' ').strip_prefix(']')?;
    Some((text.len() - after.len(), name, value))
}

/// The length of a line that gives a position, as `Position: …` or in a mistyped tag.
pub(super) fn leading_start(text: &str) -> Option<usize> {
    let is_named =
        text.strip_prefix('[').unwrap_or(text).get(..8)?.eq_ignore_ascii_case("position");
    let line = short_line(Some(text).filter(|_| is_named && leading_tag(text).is_none())?);
    let is_start = match text.starts_with('[') {
        true => line.matches('/').count() >= 4,
        false => line.get(8..)?.trim_start_matches(':').parse::<Setup>().is_ok(),
    };
    is_start.then_some(line.len())
}

/// No position is longer, and the limit keeps a long line from being read again and again.
fn short_line(text: &str) -> &str {
    text[..text.floor_char_boundary(500)].split('\n').next().unwrap_or_default()
}

impl Tags {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Letter case does not matter, and of two tags with one name the later counts.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().rfind(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Whether each tag of `other` is here with the same value, but for those with some names.
    pub(super) fn include(&self, other: &Tags, except: &[&str]) -> bool {
        let own: HashSet<(&str, &str)> = self.iter().collect();
        other.iter().all(|tag| except.contains(&tag.0) || own.contains(&tag))
    }

    /// A value that is fit to name something: not blank, not a `?`, and not too long.
    pub fn name(&self, name: &str) -> Option<String> {
        let text: String = self.get(name)?.trim().chars().take(LONGEST_NAME).collect();
        text.contains(|c| !matches!(c, '?' | '.' | '-')).then_some(text)
    }

    pub(super) fn push(&mut self, name: &str, value: String) {
        self.0.push((name.to_owned(), value));
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        match self.0.iter_mut().rfind(|(it, _)| it.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_string(),
            None => self.push(name, value.to_string()),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(it, _)| !it.eq_ignore_ascii_case(name));
    }

    pub fn players(&self) -> PerSide<Option<String>> {
        PerSide::from_fn(|side| PLAYERS[side as usize].into_iter().find_map(|it| self.name(it)))
    }

    pub fn set_player(&mut self, side: Side, name: &str) {
        self.set(PLAYERS[side as usize][0], name);
    }

    pub fn date(&self) -> Option<String> {
        self.name("Date")
    }

    /// The side that the user played.
    pub fn you(&self) -> Option<Side> {
        Side::read(self.get("You")?).ok()
    }

    /// The bot's level, in a sparring game.
    pub fn level(&self) -> Option<u8> {
        self.get("Level")?.trim().parse().ok()
    }
}

/// One a line, each value as a JSON string.
impl fmt::Display for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = serde_json::Value::from;
        self.iter().try_for_each(|(name, value)| writeln!(f, "[{name} {}]", json(value)))
    }
}
