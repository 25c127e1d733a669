//! A line of play with all that is noted about it, other lines included.

use std::collections::BTreeMap;

use crate::game::{Game, Side};

/// A variation that lies deeper in others is kept as the text that it is.
pub(super) const DEEPEST: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tree {
    pub game: Game,
    /// By the number of plies that come before them.
    pub notes: BTreeMap<usize, Vec<Note>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// `!?`, `∓` or `$2`.
    Glyph(String),
    /// With its brackets, or with the `#` or `//` of one that runs to the end of its line.
    Comment(String),
    /// It takes the place of the move before it, or else goes on from that move.
    Variation(Tree),
}

impl Note {
    /// Only braces keep a comment's brackets from closing a variation around it.
    fn within_brackets(self) -> Note {
        self.words().filter(|_| self.ends_its_line()).map(Note::in_braces).unwrap_or(self)
    }

    pub(super) fn in_braces(words: &str) -> Note {
        Note::Comment(format!("{{{}}}", words.replace('{', "(").replace('}', ")")))
    }

    /// What a comment says, without its signs.
    pub(super) fn words(&self) -> Option<&str> {
        let Note::Comment(text) = self else { return None };
        let inside = |[open, close]: [char; 2]| text.strip_prefix(open)?.strip_suffix(close);
        let inside = inside(['{', '}']).or(inside(['(', ')']));
        Some(inside.unwrap_or(text.trim_start_matches(['#', '/', ' '])))
    }

    pub(super) fn ends_its_line(&self) -> bool {
        matches!(self, Note::Comment(text) if text.starts_with(['#', '/']))
    }
}

impl Tree {
    pub fn of(game: Game) -> Tree {
        Tree { game, notes: BTreeMap::new() }
    }

    /// Makes another game from the same start the main line. The moves that it takes back stay as
    /// a variation, if any has a note.
    pub fn follow(&mut self, game: &Game) {
        let plies = self.game.moves().iter().zip(game.moves()).take_while(|(a, b)| a == b).count();
        let later = self.notes.split_off(&(plies + 1));
        if !later.is_empty() {
            let moved = |(ply, notes): (usize, Vec<Note>)| {
                (ply - plies, notes.into_iter().map(Note::within_brackets).collect())
            };
            let notes = later.into_iter().map(moved).collect();
            let variation = Tree { game: self.game.after(plies), notes };
            self.notes.entry(plies).or_default().push(Note::Variation(variation));
        }
        self.game = game.clone();
    }

    /// In modern algebraic, a pair of moves to a line.
    pub(super) fn to_text(&self) -> String {
        let mut text = String::from("\n");
        self.write(&mut text, self.game.start().mover() as usize, '\n');
        text
    }

    /// `first_turn` counts plies from White's move 1. `between_pairs` goes before White's moves.
    fn write(&self, text: &mut String, first_turn: usize, between_pairs: char) {
        let add = |text: &mut String, gap: char, word: &str| {
            text.extend((!text.ends_with(['\n', '('])).then_some(gap));
            text.push_str(word);
        };
        for ply in 0..=self.game.moves().len() {
            let notes = self.notes.get(&ply).map_or(&[][..], Vec::as_slice);
            for (index, note) in notes.iter().enumerate() {
                match note {
                    Note::Glyph(glyph) if index == 0 && glyph.starts_with(['!', '?']) => {
                        text.push_str(glyph);
                    }
                    Note::Glyph(word) | Note::Comment(word) => add(text, ' ', word),
                    Note::Variation(line) => {
                        let goes_on = line.game.start().mover() == self.game.mover_at(ply);
                        add(text, ' ', "(");
                        line.write(text, first_turn + ply - usize::from(!goes_on), ' ');
                        text.push(')');
                    }
                }
                text.extend(note.ends_its_line().then_some('\n'));
            }
            let Some(mv) = self.game.moves().get(ply) else { return };
            let number = (first_turn + ply) / 2 + 1;
            let is_apart = ply == 0 || notes.iter().any(|note| !matches!(note, Note::Glyph(_)));
            match self.game.mover_at(ply) {
                Side::White => add(text, between_pairs, &format!("{number}. {mv}")),
                Side::Black if is_apart => add(text, ' ', &format!("{number}... {mv}")),
                Side::Black => add(text, ' ', &mv.to_string()),
            }
        }
    }
}
