//! Adding the entries of another log that this one lacks. Each gains the key `merged`, the time
//! by which the reader puts it in its place.

use std::collections::{HashMap, HashSet};
use std::{fs, io};

use serde_json::{Map, Value};

use super::read::{self, Stamp};
use super::{Log, append};
use crate::store::lock;

/// What a merge did, in entries.
#[derive(Debug)]
pub(crate) struct Merged {
    pub added: usize,
    /// Those of the other log that were here already.
    pub shared: usize,
    /// Those that this log holds more than once, as after two were pasted together.
    pub repeats: usize,
    /// The other log's lines that could not be read, and were left out.
    pub damaged: usize,
}

/// What makes two lines the same entry, however an editor has spaced them.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Content {
    keys: String,
    /// A script can give the same answer twice in a row within a second. This tells those apart.
    repeat: u32,
}

struct Line {
    text: String,
    content: Content,
    stamp: Stamp,
}

impl Log {
    /// `None` if the other log has lines, and none is an entry.
    pub fn merge(&self, other: &[u8], now: i64) -> Result<Option<Merged>, String> {
        let merged = self.expect_a_file().and_then(|()| self.take_in(other, now));
        merged.map_err(|error| format!("cannot merge into {}: {error}", self.name()))
    }

    fn take_in(&self, other: &[u8], now: i64) -> io::Result<Option<Merged>> {
        let (theirs, damaged) = lines(other)?;
        if theirs.is_empty() && damaged > 0 {
            return Ok(None);
        }
        let _turn = lock::folder_of(&self.path);
        let ours = match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            log => lines(&log?)?.0,
        };
        let known: HashSet<&Content> = ours.iter().map(|line| &line.content).collect();
        let theirs = placed(&theirs, now);
        let missing = theirs.iter().filter(|(_, line)| !known.contains(&line.content));
        let missing = Vec::from_iter(missing.map(|(place, line)| match line.stamp.merged {
            Some(_) => line.text.clone(),
            None => format!("{},\"merged\":{place}}}", &line.text[..line.text.len() - 1]),
        }));
        if !missing.is_empty() {
            append::lines(&self.path, &missing.join("\n"), false)?;
        }
        let (added, repeats) = (missing.len(), ours.len() - known.len());
        Ok(Some(Merged { added, shared: theirs.len() - added, repeats, damaged }))
    }
}

/// A log's entries, and the number of its damaged lines.
fn lines(log: &[u8]) -> io::Result<(Vec<Line>, usize)> {
    let (mut lines, mut twins) = (Vec::<Line>::new(), HashMap::<String, u32>::new());
    let skipped = read::each_line(log, |text, _| {
        let Ok(mut keys) = serde_json::from_str::<Map<String, Value>>(text) else { return };
        let merged = keys.remove("merged").and_then(|it| it.as_i64());
        let keys = Value::Object(keys);
        let was_instant = keys["seconds"].as_f64().is_some_and(|seconds| seconds < 1.0);
        let (last, time, keys) = (lines.last(), keys["time"].as_i64(), keys.to_string());
        let last_keys = last.map(|last| &last.content.keys);
        let is_twin = merged.is_some() || last_keys == Some(&keys);
        let repeat =
            twins.entry(keys.clone()).and_modify(|it| *it += u32::from(is_twin && was_instant));
        let content = Content { repeat: *repeat.or_insert(0), keys };
        let time = time.or(last.map(|last| last.stamp.time)).unwrap_or(0);
        lines.push(Line { text: text.to_owned(), content, stamp: Stamp { time, merged } });
    })?;
    Ok((lines, skipped.damaged()))
}

/// Each entry once, in order, with its place in time.
fn placed(lines: &[Line], now: i64) -> Vec<(i64, &Line)> {
    // Where logs were pasted together, an entry that comes again starts another history.
    let (mut histories, mut last_seen_in) = (vec![Vec::new()], HashMap::new());
    for line in lines {
        if last_seen_in.get(&line.content) == Some(&histories.len()) {
            histories.push(Vec::new());
        }
        let is_new = last_seen_in.insert(&line.content, histories.len()).is_none();
        histories.last_mut().into_iter().for_each(|it| it.extend(is_new.then_some(line)));
    }
    let mut all = Vec::new();
    for history in histories {
        let stamps = Vec::from_iter(history.iter().map(|line| line.stamp));
        all.extend(read::places(&stamps, now).into_iter().zip(history));
    }
    all.sort_by_key(|&(place, _)| place);
    all
}
