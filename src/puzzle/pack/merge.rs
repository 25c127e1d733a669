//! Several packs as one.

use std::collections::HashSet;

use itertools::Itertools;

use super::board::MOST_BOARDS;
use super::{MAX_BYTES, MAX_PUZZLES, Pack};
use crate::puzzle::{Credits, Puzzle};
use crate::text::listed;

impl Pack {
    /// The lessons and the puzzles of all, in order and without repeats. Where the packs differ in
    /// their author or their source, each puzzle carries its own.
    pub(crate) fn merged(packs: &[Pack]) -> Pack {
        let texts = |text: fn(&Pack) -> Option<&str>| {
            let mut seen = HashSet::new();
            Vec::from_iter(packs.iter().filter_map(text).filter(|text| seen.insert(*text)))
        };
        let joined = |texts: Vec<&str>| {
            (!texts.is_empty()).then(|| texts.iter().map(|text| text.trim_end()).join("\n\n"))
        };
        let shared = |text: fn(&Credits) -> &Option<String>| {
            packs.iter().map(|pack| text(&pack.credits)).all_equal_value().ok()?.clone()
        };
        let credits = Credits {
            author: shared(|it| &it.author),
            source: shared(|it| &it.source),
            description: joined(texts(|pack| pack.credits.description.as_deref())),
        };
        let (mut boards, mut puzzles, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for pack in packs {
            let new =
                pack.boards.iter().filter(|page| !boards.contains(*page)).cloned().collect_vec();
            boards.extend(new);
            let new = pack.puzzles.iter().filter(|puzzle| seen.insert(puzzle.identity()));
            puzzles.extend(new.map(|puzzle| credited(puzzle.clone(), &pack.credits, &credits)));
        }
        let title = Some(listed(texts(Pack::title), "and")).filter(|title| !title.is_empty());
        Pack { title, credits, lesson: joined(texts(|it| it.lesson.as_deref())), boards, puzzles }
    }

    /// Its text, or the limit by which that could not be read again.
    pub(crate) fn to_readable_toml(&self) -> Result<String, String> {
        let text = self.to_toml();
        match text.len() as u64 {
            _ if self.puzzles.len() > MAX_PUZZLES => Err("50,000 puzzles".to_owned()),
            _ if self.boards.len() > MOST_BOARDS => Err(format!("{MOST_BOARDS} lesson boards")),
            ..=MAX_BYTES => Ok(text),
            _ => Err("16 MB".to_owned()),
        }
    }
}

/// The puzzle with those credits of its old pack that the new one lacks.
fn credited(mut puzzle: Puzzle, old: &Credits, new: &Credits) -> Puzzle {
    let Credits { author, source, .. } = &mut *puzzle.credits;
    for (own, old, new) in [(author, &old.author, &new.author), (source, &old.source, &new.source)]
    {
        if own.is_none() && new.is_none() {
            own.clone_from(old);
        }
    }
    puzzle
}
