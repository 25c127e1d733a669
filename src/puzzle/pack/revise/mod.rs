//! Changes to a pack's text that keep its comments, and all else as its author laid it out.

#[cfg(test)]
mod tests;

use std::collections::HashSet;

use toml_edit::{DocumentMut, InlineTable, Item, TableLike};

use super::layout::{Layout, comments};
use super::limits::{self, TooLarge};
use super::placement::PIECES;
use super::write::puzzle_to_toml;
use super::{Pack, Reading};
use crate::puzzle::Puzzle;
use crate::source::{Faults, Source, Span};

/// A puzzle of a file as it was last read, with its place counted from zero.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub place: usize,
    pub puzzle: Puzzle,
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// At the end, without those that the pack has already.
    Add(Vec<Puzzle>),
    Replace(Listed, Box<Puzzle>),
    /// Exchanges a puzzle with the one at another place.
    Swap(Listed, usize),
    Remove(Listed),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("it has a fault: {}", .0.summary())]
    Faulty(Faults),
    #[error("it has been changed by someone else meanwhile")]
    Outdated,
    #[error("a pack cannot lose its last puzzle; `qtempo pack remove` removes a whole pack")]
    LastPuzzle,
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("its layout is too unusual to be changed safely; use a text editor")]
    Unusual,
}

pub(crate) struct Revision {
    pub text: String,
    /// The number of puzzles before and after.
    pub counts: [usize; 2],
}

/// The result is read back, so a change never does anything but what was asked.
pub(crate) fn revise(source: &Source, change: &Change) -> Result<Revision, Refusal> {
    let read = |source: &Source| Reading::of(source).into_pack(source);
    let mut pack = read(source).map_err(Refusal::Faulty)?;
    let before = pack.puzzles.len();
    let text = apply(source, change, &mut pack)?;
    limits::check(&source.with_its_line_ends(&text), &pack)?;
    match read(&Source::new(source.name(), &text)) {
        Ok(again) if again == pack => Ok(Revision { text, counts: [before, pack.puzzles.len()] }),
        _ => Err(Refusal::Unusual),
    }
}

/// Changes `pack`, and returns the text that should now read as it.
fn apply(source: &Source, change: &Change, pack: &mut Pack) -> Result<String, Refusal> {
    let (layout, old, puzzles) = (Layout::of(source), source.text(), &mut pack.puzzles);
    if let Change::Replace(listed, _) | Change::Swap(listed, _) | Change::Remove(listed) = change
        && puzzles.get(listed.place) != Some(&listed.puzzle)
    {
        return Err(Refusal::Outdated);
    }
    Ok(match *change {
        Change::Add(ref added) => {
            let mut seen: HashSet<String> = puzzles.iter().map(Puzzle::identity).collect();
            let first_new = puzzles.len();
            puzzles.extend(added.iter().filter(|it| seen.insert(it.identity())).cloned());
            with_added(old, &layout, &puzzles[first_new..])
        }
        Change::Replace(Listed { place, .. }, ref new) => {
            let span = layout.tables[place].clone();
            let edited = edited(&old[span.clone()], &layout, &puzzles[place], new);
            puzzles[place] = Puzzle::clone(new);
            spliced(source, span, &edited.ok_or(Refusal::Unusual)?)
        }
        Change::Swap(Listed { place, .. }, other) => {
            let [first, second] =
                [place.min(other), place.max(other)].map(|it| layout.tables.get(it));
            let (first, second) =
                first.zip(second).filter(|_| place != other).ok_or(Refusal::Outdated)?;
            puzzles.swap(place, other);
            let parts = [
                0..first.start,
                second.clone(),
                first.end..second.start,
                first.clone(),
                second.end..old.len(),
            ];
            parts
                .into_iter()
                .map(|part| old.get(part))
                .collect::<Option<_>>()
                .ok_or(Refusal::Unusual)?
        }
        Change::Remove(_) if puzzles.len() == 1 => return Err(Refusal::LastPuzzle),
        Change::Remove(Listed { place, .. }) => {
            puzzles.remove(place);
            spliced(source, layout.with_separator(place, old), "")
        }
    })
}

/// The text with `new` in place of `span`. Comments that this would lose go on lines above it.
fn spliced(source: &Source, span: Span, new: &str) -> String {
    let old = source.text();
    let mut lost = comments(&old[span.clone()]);
    for kept in comments(new) {
        lost.iter().position(|it| *it == kept).map(|place| lost.remove(place));
    }
    let mut lost: String = lost.into_iter().map(|comment| format!("{comment}\n")).collect();
    // Otherwise they would read as comments on the next puzzle.
    if new.is_empty() && !lost.is_empty() {
        lost.push('\n');
    }
    let line = source.line_around(span.start).start;
    [&old[..line], &lost, &old[line..span.start], new, &old[span.end..]].concat()
}

fn with_added(old: &str, layout: &Layout, added: &[Puzzle]) -> String {
    let Some(opening) = layout.list_opening else {
        return added.iter().fold(old.to_owned(), |text, puzzle| {
            let gap = match &text {
                text if text.is_empty() || text.ends_with("\n\n") => "",
                text if text.ends_with('\n') => "\n",
                _ => "\n\n",
            };
            text + gap + &puzzle_to_toml(puzzle)
        });
    };
    let end = layout.tables.last().map_or(opening, |last| last.end);
    let items = added.iter().map(|puzzle| format!("\n  {}", values(puzzle).to_string().trim()));
    let comma = if layout.tables.is_empty() || added.is_empty() { "" } else { "," };
    [&old[..end], comma, &Vec::from_iter(items).join(","), &old[end..]].concat()
}

/// A puzzle's keys and values, as we write them.
fn values(puzzle: &Puzzle) -> InlineTable {
    let written: Option<DocumentMut> = puzzle_to_toml(puzzle).parse().ok();
    let table = written.and_then(|it| it.get("puzzle")?.get(0)?.as_table().cloned());
    table.unwrap_or_default().into_inline_table()
}

/// One puzzle's text, in which only the keys whose values differ are written anew.
fn edited(text: &str, layout: &Layout, old: &Puzzle, new: &Puzzle) -> Option<String> {
    let [start, end] = if layout.list_opening.is_some() { ["puzzle=[", "]"] } else { ["", ""] };
    let mut document: DocumentMut = format!("{start}{text}{end}\n").parse().ok()?;
    let table = document.get_mut("puzzle")?.get_mut(0)?.as_table_like_mut()?;
    if old.position != new.position {
        PIECES.into_iter().for_each(|key| drop(table.remove(key)));
    }
    update(table, &values(old), &values(new));
    let written = document.to_string();
    Some(written.trim_end().strip_prefix(start)?.strip_suffix(end)?.to_owned())
}

fn update(table: &mut dyn TableLike, old: &InlineTable, new: &InlineTable) {
    old.iter()
        .filter(|(key, _)| !new.contains_key(key))
        .for_each(|(key, _)| drop(table.remove(key)));
    for (key, value) in new {
        if old.get(key).is_some_and(|old| old.to_string() == value.to_string()) {
            continue;
        }
        let mut value = value.clone();
        match table.get_mut(key).and_then(Item::as_value_mut) {
            Some(there) => {
                *value.decor_mut() = there.decor().clone();
                *there = value;
            }
            None => {
                table.remove(key);
                table.insert(key, Item::Value(value));
            }
        }
    }
}
