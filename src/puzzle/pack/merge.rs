//! Several packs as one. Each puzzle and board is carried over as its author wrote it.

use std::collections::hash_map::{Entry, HashMap};

use itertools::Itertools;
use toml_edit::{DocumentMut, Value};

use super::layout::{Layout, comment_spans, comments};
use super::write::{board_to_toml, credits, puzzle_to_toml};
use super::{MAX_BYTES, Pack, TooLarge, limits};
use crate::puzzle::{Credits, Puzzle};
use crate::source::{Source, Span, parse_toml};
use crate::text::{listed, one_line, with_controls_escaped};

/// A sound pack with its text, and the places of the puzzles to take from it.
pub(crate) struct Part {
    pub source: Source,
    pub pack: Pack,
    pub places: Vec<usize>,
}

pub(crate) struct Merged {
    pub text: String,
    /// The puzzles that were left out, since an earlier one is the same.
    pub repeats: usize,
    /// A sentence for each of those that had something of its own.
    pub losses: Vec<String>,
}

/// The lessons and the puzzles of all, in order and without repeats. Where the packs differ in
/// their author or their source, each puzzle carries its own.
pub(crate) fn merge(parts: &[Part], title: Option<String>) -> Result<Merged, TooLarge> {
    let mut whole = head(parts, title);
    let (mut remarks, head) = (String::new(), whole.to_toml());
    let (mut boards, mut puzzles) = (String::new(), String::new());
    let (mut first, mut repeats, mut losses) = (HashMap::new(), 0, Vec::new());
    for Part { source, pack, places } in parts {
        let written = Written::of(source);
        remarks += &written.opening;
        for (place, board) in pack.boards.iter().enumerate() {
            if !whole.boards.contains(board) {
                let rewritten = || board_to_toml(board).unwrap_or_default();
                boards += &written.boards.table(place, "", rewritten);
                whole.boards.push(board.clone());
            }
        }
        for &place in places {
            let (puzzle, name) = (&pack.puzzles[place], one_line(source.name()));
            let name = format!("puzzle {} of {name}", place + 1);
            let inherited = lacking(puzzle, &pack.credits, &whole.credits);
            let added = credits(&inherited);
            let table = written.puzzles.table(place, &added, || puzzle_to_toml(puzzle));
            match first.entry(puzzle.identity()) {
                Entry::Vacant(entry) => {
                    puzzles += &table;
                    whole.puzzles.push(puzzle.clone());
                    entry.insert((name, puzzle, table, inherited));
                }
                Entry::Occupied(entry) => {
                    let (kept_name, kept, kept_table, kept_credits) = entry.get();
                    let has_credits = !added.is_empty() && inherited != *kept_credits;
                    let has_comments = comments(&table).iter().any(|it| !kept_table.contains(it));
                    let own = listed(
                        own_parts(puzzle, kept)
                            .chain(has_credits.then_some("credits"))
                            .chain(has_comments.then_some("comments")),
                        "and",
                    );
                    repeats += 1;
                    losses.extend((!own.is_empty()).then(|| {
                        format!("Left out with {name}, which repeats {kept_name}: its {own}.")
                    }));
                }
            }
        }
        puzzles += &written.closing;
    }
    let text = [remarks, head, boards, puzzles].concat();
    limits::check(&text, &whole).map(|()| Merged { text, repeats, losses })
}

/// The new pack before it has boards or puzzles.
fn head(parts: &[Part], title: Option<String>) -> Pack {
    let packs = || parts.iter().map(|part| &part.pack);
    let texts = |text: fn(&Pack) -> Option<&str>| Vec::from_iter(packs().filter_map(text).unique());
    let joined = |texts: Vec<&str>| {
        (!texts.is_empty()).then(|| texts.iter().map(|text| text.trim_end()).join("\n\n"))
    };
    let shared = |text: fn(&Credits) -> &Option<String>| {
        packs().map(|pack| text(&pack.credits)).all_equal_value().ok()?.clone()
    };
    let credits = Credits {
        author: shared(|it| &it.author),
        source: shared(|it| &it.source),
        description: joined(texts(|pack| pack.credits.description.as_deref())),
    };
    let titles = Some(listed(texts(Pack::title), "and")).filter(|title| !title.is_empty());
    let lesson = joined(texts(|pack| pack.lesson.as_deref()));
    Pack { title: title.or(titles), credits, lesson, ..Pack::default() }
}

/// Those credits of a puzzle's old pack that neither it nor the new one has.
fn lacking(puzzle: &Puzzle, old: &Credits, new: &Credits) -> Credits {
    let credit = |of: fn(&Credits) -> &Option<String>| {
        of(old).clone().filter(|_| of(&puzzle.credits).is_none() && of(new).is_none())
    };
    Credits { author: credit(|it| &it.author), source: credit(|it| &it.source), description: None }
}

/// The keys in which a repeat says something that the puzzle which is kept does not.
fn own_parts(repeat: &Puzzle, kept: &Puzzle) -> impl Iterator<Item = &'static str> {
    let differs =
        |text: fn(&Puzzle) -> &Option<String>| text(repeat).is_some() && text(repeat) != text(kept);
    let parts = [
        ("title", differs(|it| &it.title)),
        ("hint", differs(|it| &it.hint)),
        ("note", differs(|it| &it.note)),
        ("author", differs(|it| &it.credits.author)),
        ("source", differs(|it| &it.credits.source)),
        ("description", differs(|it| &it.credits.description)),
        ("tags", repeat.tags.iter().any(|tag| !kept.has_tag(tag))),
        ("solution", !repeat.solution.is_empty() && repeat.solution != kept.solution),
        ("answer", repeat.claim.is_some() && kept.claim.is_none()),
        ("formula", repeat.circuit.is_some() && repeat.circuit != kept.circuit),
    ];
    parts.into_iter().filter(|part| part.1).map(|part| part.0)
}

/// A pack's text in pieces. A comment outside the tables goes with the one on its line, or the next.
struct Written<'a> {
    /// The comments before the first table, and after the last.
    opening: String,
    closing: String,
    boards: List<'a>,
    puzzles: List<'a>,
}

struct List<'a> {
    key: &'static str,
    is_inline: bool,
    /// Each table's loose comments, and its text.
    tables: Vec<(String, &'a str)>,
}

impl<'a> Written<'a> {
    fn of(source: &'a Source) -> Written<'a> {
        let (text, (document, _)) = (source.text(), parse_toml(source, MAX_BYTES));
        let layouts = ["board", "puzzle"].map(|key| (key, Layout::of_list(source, &document, key)));
        let spans = layouts.iter().flat_map(|(_, layout)| layout.tables.clone());
        let spans: Vec<Span> = spans.sorted_by_key(|span| span.start).collect();
        let openings = layouts.iter().filter_map(|(_, layout)| layout.list_opening);
        let first = openings.chain(spans.first().map(|span| span.start)).min().unwrap_or(0);
        let (mut opening, mut loose) = (String::new(), vec![String::new(); spans.len() + 1]);
        for comment in comment_spans(text) {
            let next = spans.partition_point(|span| span.end <= comment.start);
            let is_beside =
                |&last: &usize| spans[last].end > source.line_around(comment.start).start;
            let owner = next.checked_sub(1).filter(is_beside).unwrap_or(next);
            if comment.start < first {
                opening += &comment_line(&text[comment]);
            } else if spans.get(next).is_none_or(|span| comment.start < span.start) {
                loose[owner] += &comment_line(&text[comment]);
            }
        }
        let closing = loose[spans.len()].clone();
        let [boards, puzzles] = layouts.map(|(key, layout)| {
            let table = |span: Span| {
                (loose[spans.partition_point(|it| it.start < span.start)].clone(), &text[span])
            };
            let tables = layout.tables.into_iter().map(table).collect();
            List { key, is_inline: layout.list_opening.is_some(), tables }
        });
        Written { opening, closing, boards, puzzles }
    }
}

impl List<'_> {
    /// One table under its header, with the lines of `added`. It is `rewritten` only where it holds
    /// a control character that must not reach a terminal as it is.
    fn table(&self, place: usize, added: &str, rewritten: impl Fn() -> String) -> String {
        let (loose, text) = self.tables.get(place).map_or(("", ""), |(loose, text)| (loose, *text));
        let inner = || String::from_iter(comments(text).into_iter().map(comment_line));
        let is_safe = text.split('\t').all(|part| with_controls_escaped(part) == part);
        let table = match self.is_inline {
            false if is_safe => Some(format!("{text}\n")),
            true if is_safe => self.spread(text).map(|table| inner() + &table),
            _ => None,
        };
        let table = table.unwrap_or_else(|| inner() + rewritten().trim_start());
        let lines = table.split_inclusive('\n');
        let above: usize =
            lines.take_while_inclusive(|it| it.trim_start().starts_with('#')).map(str::len).sum();
        format!("\n{loose}{}{added}{}", &table[..above], &table[above..])
    }

    /// An inline table, with a line for each key.
    fn spread(&self, inline: &str) -> Option<String> {
        let Value::InlineTable(table) = inline.parse().ok()? else { return None };
        let keys = DocumentMut::from(table.into_table());
        Some(format!("[[{}]]\n{keys}", self.key))
    }
}

fn comment_line(comment: &str) -> String {
    with_controls_escaped(&comment.replace('\t', " ")) + "\n"
}
