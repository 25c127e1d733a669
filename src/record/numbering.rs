//! Whether a record's move numbers agree with its moves. Without one move, the rest is often still
//! legal, with the players exchanged.

use super::{MAX_MOVES, Word};
use crate::game::Side;
use crate::source::{Diagnostic, Span};

#[derive(Clone, Debug)]
struct Number {
    value: usize,
    /// As in `2...`.
    is_blacks: bool,
    /// The moves that come before it.
    plies: usize,
    span: Span,
}

/// The numbers that stand before a move.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbering(Vec<Number>);

impl Numbering {
    pub fn push(&mut self, Word { text, span }: Word, plies: usize) {
        let value =
            text.trim_end_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(u32::MAX);
        if self.0.len() < MAX_MOVES {
            self.0.push(Number {
                value: value as usize,
                is_blacks: text.contains(".."),
                plies,
                span,
            });
        }
    }

    pub fn append(&mut self, rest: Numbering, plies: usize, place: impl Fn(Span) -> Span) {
        let moved = |it: Number| Number { plies: it.plies + plies, span: place(it.span), ..it };
        self.0.extend(rest.0.into_iter().map(moved));
    }

    /// Whether each move has a number of its own, and not each pair.
    pub fn counts_plies(&self) -> bool {
        let steps =
            self.0.windows(2).map(|it| (it[1].plies - it[0].plies, it[1].value > it[0].value));
        let singles = steps.filter(|&step| step == (1, true)).count();
        2 * singles > self.0.len().saturating_sub(1)
    }

    /// The fault of a record that begins in the middle of a game.
    pub fn late_start(&self) -> Option<Diagnostic> {
        let first = self.0.first().filter(|it| it.plies == 0 && (it.value != 1 || it.is_blacks))?;
        let cause = "the record does not start at White's move 1";
        Some(
            Diagnostic::error(first.span.clone(), cause)
                .fix("give the whole game, from its first move"),
        )
    }

    /// The first number that does not fit, with the plies before it. It is reported only once.
    pub fn take_gap(&mut self, starter: Side) -> Option<(usize, Diagnostic)> {
        let by_plies = self.counts_plies();
        // A game from a set position may start at any number.
        let first = self.0.first().filter(|it| it.plies == 0).map_or(1, |it| it.value);
        let check = |index: usize| {
            let Number { value, is_blacks, plies, .. } = self.0[index];
            let turn = plies + starter as usize;
            let due = first + if by_plies { plies } else { turn / 2 };
            let repeats = index > 0 && self.0[index - 1].value == value;
            let is_blacks = is_blacks || turn % 2 == 1 && (repeats || plies == 0);
            let is_in_step = by_plies || is_blacks == (turn % 2 == 1);
            match value {
                // A number that is merely too low loses no move.
                _ if is_in_step && value <= due => None,
                _ if value > due || is_blacks => Some("a move is missing before this number"),
                _ => Some("there is a move too many before this number, or one is missing"),
            }
        };
        let (index, cause) = (0..self.0.len()).find_map(|index| Some((index, check(index)?)))?;
        let Number { plies, span, .. } = self.0.split_off(index).swap_remove(0);
        let fix = "add the move, or correct the numbers if the moves are right";
        Some((plies, Diagnostic::error(span, cause).fix(fix)))
    }
}
