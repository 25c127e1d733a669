//! Reading the log, whatever has happened to it.

use std::io::{self, BufRead, Read};

use serde::Deserialize;

use crate::text::{counted, listed};
use crate::training::{LogEntry, Unreadable, believed_times};

/// No entry comes near this. Of a longer line only the end is kept.
const LONGEST_LINE: usize = 64 << 10;
const ENTRY_START: &[u8] = br#"{"v":"#;

/// The lines that were skipped.
#[derive(Default)]
pub(super) struct Skipped {
    damaged: Lines,
    newer: Lines,
}

#[derive(Default)]
struct Lines {
    count: usize,
    /// The numbers of the first few.
    first: Vec<usize>,
}

impl Lines {
    fn add(&mut self, number: usize) {
        self.count += 1;
        if self.first.len() < 3 {
            self.first.push(number);
        }
    }

    fn notice(&self, noun: &str, detail: &str, file: &str) -> Option<String> {
        let more = self.count - self.first.len();
        let places = self.first.iter().map(usize::to_string);
        let places = listed(places.chain((more > 0).then(|| format!("{more} more"))), "and");
        let (what, line) =
            (counted(self.count, noun), if self.count == 1 { "line" } else { "lines" });
        (self.count > 0)
            .then(|| format!("skipped {what}{detail}, left at {line} {places} of {file}"))
    }
}

impl Skipped {
    pub fn damaged(&self) -> usize {
        self.damaged.count
    }

    pub fn notices(&self, file: &str) -> Vec<String> {
        let remedy = ". To be rid of this notice, delete the damaged text there in an editor, \
                      but keep any whole entry on the same line";
        let damaged = self.damaged.notice("damaged line", "", file).map(|notice| notice + remedy);
        let newer = self.newer.notice("entry", " from a newer version", file);
        damaged.into_iter().chain(newer).collect()
    }
}

/// The entries of a log, in the order in which things happened.
pub(super) fn entries(log: impl BufRead, now: i64) -> io::Result<(Vec<LogEntry>, Skipped)> {
    let (mut entries, mut stamps) = (Vec::new(), Vec::new());
    let skipped = each_line(log, |text, entry| {
        if let Some(entry) = entry {
            stamps.push(Stamp { time: entry.time(), merged: merged_at(text) });
            entries.push(entry);
        }
    })?;
    if stamps.iter().any(|stamp| stamp.merged.is_some()) {
        let mut places = places(&stamps, now).into_iter();
        entries.sort_by_cached_key(|_| places.next());
    }
    Ok((entries, skipped))
}

/// When a line says that it was written, and where a merge has placed it.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub time: i64,
    pub merged: Option<i64>,
}

fn merged_at(line: &str) -> Option<i64> {
    #[derive(Deserialize)]
    struct Merged {
        merged: i64,
    }
    let line = Some(line).filter(|line| line.contains("\"merged\""))?;
    serde_json::from_str(line).ok().map(|Merged { merged }| merged)
}

/// The time by which each line is ordered. A clock can be wrong, so the lines that were written
/// here keep their order, and those of a merge fall in between.
pub(super) fn places(stamps: &[Stamp], now: i64) -> Vec<i64> {
    let own = Vec::from_iter(stamps.iter().filter(|it| it.merged.is_none()).map(|it| it.time));
    let mut own = believed_times(&own, now).into_iter().map(|believed| believed.time);
    stamps.iter().filter_map(|stamp| stamp.merged.or_else(|| own.next())).collect()
}

/// Hands over the text of each entry, with the entry itself unless it is a later version's.
pub(super) fn each_line(
    mut log: impl BufRead,
    mut accept: impl FnMut(&str, Option<LogEntry>),
) -> io::Result<Skipped> {
    let (mut skipped, mut line) = (Skipped::default(), Vec::new());
    let mut take = |bytes: &[u8]| {
        let text = str::from_utf8(bytes).map_err(|_| Unreadable::Damaged)?;
        match LogEntry::from_line(text) {
            Ok(entry) => accept(text, Some(entry)),
            Err(Unreadable::Damaged) => return Err(Unreadable::Damaged),
            Err(newer) => return Err(newer).inspect_err(|_| accept(text, None)),
        }
        Ok(())
    };
    for number in 1.. {
        let is_cut = read_line(&mut log, &mut line)?;
        // An editor may have added a byte-order mark.
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        let taken = match text {
            _ if line.is_empty() => break,
            _ if is_cut => Err(Unreadable::Damaged),
            [] => Ok(()),
            _ => take(text),
        };
        match taken {
            Ok(()) => {}
            Err(Unreadable::Newer) => skipped.newer.add(number),
            Err(Unreadable::Damaged) => {
                skipped.damaged.add(number);
                // A whole entry may follow a torn one.
                let start = text.windows(ENTRY_START.len()).rposition(|it| it == ENTRY_START);
                let _ = start.map(|start| take(&text[start..]));
            }
        }
    }
    Ok(skipped)
}

/// Returns whether the line was too long, and its start has been dropped.
fn read_line(log: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    let mut is_cut = false;
    line.clear();
    while log.take(LONGEST_LINE as u64).read_until(b'\n', line)? > 0 && !line.ends_with(b"\n") {
        is_cut |= line.drain(..line.len().saturating_sub(LONGEST_LINE)).len() > 0;
    }
    Ok(is_cut)
}
