//! Reading the log in bounded memory, whatever has happened to it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use crate::text::{counted, listed};
use crate::training::{Record, Unreadable};

/// No record comes near this. Of a longer line only the end is kept.
pub(super) const LONGEST_LINE: usize = 64 << 10;
/// Lines are parsed in parallel, about so many bytes or lines at a time.
const BATCH_BYTES: usize = 1 << 20;
const BATCH_LINES: usize = 4096;
const RECORD_START: &[u8] = br#"{"v":"#;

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
    pub fn notices(&self, file: &str) -> Vec<String> {
        let remedy = ". To be rid of this notice, delete the damaged text there in an editor, \
                      but keep any whole record on the same line";
        let damaged = self.damaged.notice("damaged line", "", file).map(|notice| notice + remedy);
        let newer = self.newer.notice("record", " from a newer version", file);
        damaged.into_iter().chain(newer).collect()
    }
}

pub(super) fn all(path: &Path, mut accept: impl FnMut(Record)) -> io::Result<Skipped> {
    let mut reader = BufReader::with_capacity(LONGEST_LINE, File::open(path)?);
    let (mut skipped, mut number) = (Skipped::default(), 0);
    let mut batch = Batch::default();
    let mut parsed = Vec::new();
    loop {
        let mut next = Ok(Vec::new());
        // One batch is handed over while the next is read and parsed.
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| next = batch.refill(&mut reader).map(|()| batch.parse()));
            for Parsed { record, fault } in parsed.drain(..) {
                number += 1;
                match fault {
                    Some(Unreadable::Damaged) => skipped.damaged.add(number),
                    Some(Unreadable::Newer) => skipped.newer.add(number),
                    None => {}
                }
                record.into_iter().for_each(&mut accept);
            }
        });
        parsed = next?;
        if parsed.is_empty() {
            return Ok(skipped);
        }
    }
}

#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    /// Each line, and whether its start was cut off.
    lines: Vec<(Range<usize>, bool)>,
}

impl Batch {
    fn refill(&mut self, reader: &mut impl BufRead) -> io::Result<()> {
        self.bytes.clear();
        self.lines.clear();
        while self.bytes.len() < BATCH_BYTES && self.lines.len() < BATCH_LINES {
            let (start, mut is_cut) = (self.bytes.len(), false);
            while reader.take(LONGEST_LINE as u64).read_until(b'\n', &mut self.bytes)? > 0
                && self.bytes.last() != Some(&b'\n')
            {
                let excess = (self.bytes.len() - start).saturating_sub(LONGEST_LINE);
                self.bytes.drain(start..start + excess);
                is_cut |= excess > 0;
            }
            if self.bytes.len() == start {
                break;
            }
            self.lines.push((start..self.bytes.len(), is_cut));
        }
        Ok(())
    }

    fn parse(&self) -> Vec<Parsed> {
        let lines = self.lines.par_iter().with_min_len(64);
        lines.map(|(span, is_cut)| parse(&self.bytes[span.clone()], *is_cut)).collect()
    }
}

/// A line may give both: a whole record after some damage.
struct Parsed {
    record: Option<Record>,
    fault: Option<Unreadable>,
}

fn parse(line: &[u8], is_cut: bool) -> Parsed {
    let read = |bytes| Record::from_line(str::from_utf8(bytes).map_err(|_| Unreadable::Damaged)?);
    // An editor may have added a byte-order mark.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let whole = match line {
        _ if is_cut => Err(Unreadable::Damaged),
        [] => Ok(None),
        _ => read(line).map(Some),
    };
    match whole {
        Ok(record) => Parsed { record, fault: None },
        Err(Unreadable::Newer) => Parsed { record: None, fault: Some(Unreadable::Newer) },
        Err(Unreadable::Damaged) => {
            let record = last_start(line).and_then(|start| read(&line[start..]).ok());
            Parsed { record, fault: Some(Unreadable::Damaged) }
        }
    }
}

/// Where the last record of a line would start. A whole one may follow a torn one.
pub(super) fn last_start(line: &[u8]) -> Option<usize> {
    line.windows(RECORD_START.len()).rposition(|it| it == RECORD_START)
}
