//! A whole pack file read as far as it can be, with all its faults.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::entry::{self, Entry};
use super::limits::MAX_BOARDS;
use super::values::{Reader, Value, items, key_span, unknown_keys};
use super::{FORMAT, MAX_BYTES, MAX_PUZZLES, Pack, TooLarge, board};
use crate::source::{Diagnostic, Diagnostics, Faults, Source, parse_toml};

const KEYS: [&str; 8] =
    ["format", "title", "author", "source", "description", "lesson", "board", "puzzle"];

#[derive(Clone)]
pub(crate) struct Reading {
    /// The pack without its puzzles.
    head: Pack,
    /// One for each puzzle of the file, sound or not.
    pub entries: Vec<Entry>,
    pub faults: Diagnostics,
}

impl Reading {
    pub fn of(source: &Source) -> Reading {
        let (document, syntax_faults) = parse_toml(source, MAX_BYTES);
        let mut reader = Reader::new(source, syntax_faults);
        check_keys(&mut reader, &document);
        if let Some(format) = document.get("format") {
            check_format(&mut reader, format);
        }
        let (title, lesson) = (reader.prose(&document, "title"), reader.prose(&document, "lesson"));
        let credits = reader.credits(&document);
        let boards = at_most(&mut reader, document.get("board"), MAX_BOARDS).iter();
        let boards = boards.filter_map(|board| board::page(&mut reader, board).ok()).collect();
        let entries = entries(&mut reader, document.get("puzzle"));
        let head = Pack { title, credits, lesson, boards, puzzles: Vec::new() };
        Reading { head, entries, faults: reader.faults }
    }

    /// Makes it a fault to have no puzzles, which is none in a pack that is being added to.
    pub fn with_puzzles(mut self) -> Reading {
        if self.entries.is_empty() && self.faults.errors() == 0 {
            let fix =
                "start each puzzle with a line [[puzzle]]; `qtempo pack new` writes an example";
            self.faults.push(Diagnostic::error(0..0, "the pack has no puzzles").fix(fix));
        }
        self
    }

    /// Leaves out every puzzle but those at some places, in rising order.
    pub fn keep_only(&mut self, places: &[usize]) {
        self.entries.retain(|entry| places.binary_search(&entry.place).is_ok());
    }

    pub fn into_pack(self, source: &Source) -> Result<Pack, Faults> {
        if self.faults.errors() > 0
            && let Some(faults) = self.faults.located(source)
        {
            return Err(faults);
        }
        let puzzles = self.entries.into_iter().filter_map(|entry| entry.puzzle).collect();
        Ok(Pack { puzzles, ..self.head })
    }
}

fn check_keys(reader: &mut Reader, document: &DeTable) {
    for (name, mut fault) in unknown_keys(document, &KEYS) {
        if entry::KEYS.contains(&name) {
            fault = fault.fix("this key belongs to a puzzle: put a line [[puzzle]] above it");
        }
        reader.report(fault);
    }
    if let Some(DeValue::Table(_)) = document.get("puzzle").map(|value| value.get_ref())
        && let Some(span) = key_span(document, "puzzle")
    {
        reader.error(span, "a puzzle's header has two pairs of brackets", "write [[puzzle]]");
    }
}

fn check_format(reader: &mut Reader, value: Value) {
    let (cause, fix) = match reader.number(value, "format = 1") {
        Ok(1..=FORMAT) | Err(_) => return,
        Ok(format @ ..1) => (format!("there is no format {format}"), "write format = 1"),
        Ok(format) => (
            format!(
                "the pack is in format {format}, newer than the format {FORMAT} that this qtempo reads"
            ),
            "install a newer qtempo",
        ),
    };
    reader.error(value.span(), cause, fix);
}

/// The tables of a list, or none and a fault if a pack may not hold so many.
fn at_most<'a>(
    reader: &mut Reader,
    list: Option<Value<'a>>,
    most: usize,
) -> &'a [Spanned<DeValue<'a>>] {
    let tables = list.map_or(&[][..], items);
    let Some(extra) = tables.get(most) else { return tables };
    reader.error(extra.span(), TooLarge, "split it into smaller packs");
    &[]
}

fn entries(reader: &mut Reader, list: Option<Value>) -> Vec<Entry> {
    let puzzles = at_most(reader, list, MAX_PUZZLES);
    let ends = puzzles.iter().skip(1).map(|next| next.span().start);
    let ends = ends.chain([reader.source.text().len() + 1]);
    let read = |(place, (puzzle, end))| Entry::read(reader, place, puzzle, end);
    puzzles.iter().zip(ends).enumerate().map(read).collect()
}
