//! Puzzles that were mined ahead of time, for the kinds that take too long to wait for.

use std::sync::LazyLock;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::Request;
use crate::game::Symmetry;
use crate::puzzle::{Puzzle, Question};

struct Entry {
    puzzle: Puzzle,
    difficulty: u16,
}

static READY_MADE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines = include_str!("ready_made.tsv").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| Entry::parse(line).expect("the tests read every line")).collect()
});

impl Entry {
    fn parse(line: &str) -> Option<Entry> {
        let (ask, rest) = line.split_once('\t')?;
        let (difficulty, position) = rest.split_once('\t')?;
        let puzzle = Puzzle::new(position.parse().ok()?, Question::new(ask.parse().ok()?, None)?);
        Some(Entry { puzzle, difficulty: difficulty.parse().ok()? })
    }

    fn meets(&self, request: &Request) -> bool {
        let position = &self.puzzle.position;
        self.puzzle.question.ask() == request.asks()
            && position.size() == request.size
            && request.motif.is_none()
            && request.walls_in_hand.is_none_or(|walls| walls == position.walls_left())
            && request.difficulty.as_ref().is_none_or(|range| range.contains(&self.difficulty))
    }
}

/// A new puzzle that meets the first request for which there is one, mirrored or swapped at random.
pub(crate) fn ready_made(
    requests: &[Request],
    is_new: impl Fn(&Puzzle) -> bool,
    rng: &mut impl Rng,
) -> Option<Puzzle> {
    requests.iter().find_map(|request| {
        let fits = |entry: &&Entry| entry.meets(request) && is_new(&entry.puzzle);
        let fitting: Vec<&Entry> = READY_MADE.iter().filter(fits).collect();
        Some(fitting.choose(rng)?.puzzle.transformed(*Symmetry::ALL.choose(rng)?))
    })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::analysis::motif::Motif;
    use crate::analysis::walk::natural_moves;
    use crate::puzzle::Ask;
    use crate::puzzle::solved::Solved;
    use crate::solver::{Limits, Solver};

    #[test]
    fn every_entry_is_fair_has_a_move_to_find_and_is_as_hard_as_it_says() {
        let mut natural = Vec::new();
        for Entry { puzzle, difficulty } in READY_MADE.iter() {
            let solved = Solved::new(puzzle.clone(), &mut Solver::new(Limits::default())).unwrap();
            let position = puzzle.position;
            assert_eq!((&solved.unfair, solved.difficulty), (&None, *difficulty), "{position}");
            if natural_moves(&position).iter().any(|mv| solved.holding.moves.contains(mv)) {
                natural.push(position.to_string());
            }
        }
        assert!(natural.is_empty(), "a natural move holds in\n{}", natural.join("\n"));
        assert!(READY_MADE.iter().map(|entry| entry.puzzle.identity()).all_unique());
        for ask in [Ask::Move, Ask::Play, Ask::Sequence] {
            assert!(READY_MADE.iter().filter(|it| it.puzzle.question.ask() == ask).count() >= 30);
        }
    }

    #[test]
    fn only_what_is_new_and_meets_a_request_is_taken() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let sequence = Request { ask: Some(Ask::Sequence), ..Request::default() };
        let unmet = [
            Request::default(),
            Request { motif: Some(Motif::Gate), ..sequence.clone() },
            Request { difficulty: Some(400..=500), ..sequence.clone() },
        ];
        assert!(ready_made(&unmet, |_| true, rng).is_none());
        let three = [&unmet[..], &[Request { walls_in_hand: Some(3), ..sequence }]].concat();
        let taken = ready_made(&three, |_| true, rng).unwrap();
        assert_eq!((taken.question, taken.position.walls_left()), (Question::Sequence, 3));
        let again = ready_made(&three, |it| it.identity() == taken.identity(), rng).unwrap();
        assert_eq!(again.identity(), taken.identity());
        assert!(ready_made(&three, |_| false, rng).is_none());
    }
}
