//! Puzzles that were mined ahead of time, for the kinds that take too long to wait for.

use std::sync::LazyLock;

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::Request;
use crate::analysis::motif::Motif;
use crate::game::Symmetry;
use crate::puzzle::{Puzzle, Question};

struct Entry {
    puzzle: Puzzle,
    motifs: Vec<Motif>,
    difficulty: u16,
}

static READY_MADE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines = include_str!("ready_made.tsv").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| Entry::parse(line).expect("the tests read every line")).collect()
});

impl Entry {
    fn parse(line: &str) -> Option<Entry> {
        let (ask, difficulty, motifs, position) = line.split('\t').collect_tuple()?;
        let puzzle = Puzzle::new(position.parse().ok()?, Question::new(ask.parse().ok()?, None)?);
        let motifs = motifs.split_whitespace().map(str::parse).try_collect().ok()?;
        Some(Entry { puzzle, motifs, difficulty: difficulty.parse().ok()? })
    }

    fn meets(&self, request: &Request) -> bool {
        let position = &self.puzzle.position;
        self.puzzle.question.ask() == request.asks()
            && position.size() == request.size
            && request.motif.is_none_or(|motif| self.motifs.contains(&motif) != request.look_alike)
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
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::puzzle::Ask;
    use crate::puzzle::solved::Solved;
    use crate::solver::{Limits, Solver};
    use rayon::prelude::*;

    #[test]
    fn every_entry_is_fair_quick_to_solve_and_as_it_says() {
        let is_as_it_says = |Entry { puzzle, motifs, difficulty }: &Entry| {
            let solver = &mut Solver::new(Limits::default().nodes(150_000));
            Solved::new(puzzle.clone(), solver).is_ok_and(|it| {
                it.unfair.is_none() && (it.difficulty, &it.motifs) == (*difficulty, motifs)
            })
        };
        let faulty = READY_MADE.par_iter().filter(|it| !is_as_it_says(it));
        let faulty: Vec<String> = faulty.map(|it| it.puzzle.position.to_string()).collect();
        assert!(faulty.is_empty(), "{faulty:#?}");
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
            Request { motif: Some(Motif::Draw), ..sequence.clone() },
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
