//! Puzzles made to order from a seed.
//!
//! Each slot of a pack has a [`mix::Target`] that says what kind of puzzle it wants, and a random
//! stream of its own with which it searches for one. Effort is counted and never timed, and slots
//! are accepted in order, so neither the machine nor the number of threads changes a pack.

mod choices;
mod composing;
mod dice;
mod formula;
mod game_pool;
mod games;
mod mining;
mod mix;
mod placement;
mod ready_made;
mod request;
mod screening;
mod search;
mod simulation;
mod thumb;

#[cfg(test)]
mod tests;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::solved::Solved;
use super::{Puzzle, Question};
use crate::jobs::Cancel;
pub(crate) use formula::formula_pack;
pub(crate) use ready_made::ready_made;
pub(crate) use request::Request;

/// A pack gives up after so many slots in a row that find nothing…
const BARREN_SLOTS: u32 = 6;
/// …or so many, if its first slots find nothing and each takes many seconds…
const BARREN_DEEP_SLOTS: u32 = 2;
/// …or so many that find nothing new.
const STALE_SLOTS: u32 = 300;
/// Slots searched at once. More would only delay the report of progress.
const LARGEST_BATCH: usize = 200;

/// Why there is no puzzle, or no further one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum GaveUp {
    /// The request contradicts itself, so nothing was tried.
    #[error("{0}")]
    Impossible(String),
    /// It holds the request, in words.
    #[error("a long search found no fair {0}")]
    NothingFound(String),
    #[error("every {0} that turns up is a repeat, a mirror image or a side swap of an earlier one")]
    NothingNew(String),
    #[error("the search was cancelled")]
    Cancelled,
}

/// One fair puzzle that meets the request, with its answer as its claim. It is the first of the
/// seed's pack. A request that nothing meets costs a fraction of a second, unless it is for two
/// or more walls in hand or for a rare motif.
pub(crate) fn one(request: &Request, seed: u64, cancel: &Cancel) -> Result<Solved, GaveUp> {
    request.check()?;
    search::run(request, seed, 0, cancel).next().flatten().ok_or_else(|| {
        match cancel.is_cancelled() {
            true => GaveUp::Cancelled,
            false => GaveUp::NothingFound(request.to_string()),
        }
    })
}

/// Hands `count` different puzzles to `accept`, in order, using every thread of rayon's pool.
/// If it is cancelled, it still hands over all that it has found.
pub(crate) fn many(
    request: &Request,
    seed: u64,
    count: usize,
    cancel: &Cancel,
    mut accept: impl FnMut(Solved),
) -> Result<(), GaveUp> {
    request.check()?;
    let mut seen = FxHashSet::default();
    let (mut next_run, mut barren, mut stale) = (0, 0, 0);
    while seen.len() < count {
        // Batches grow with success, so that a hopeless request wastes little.
        let batch = (2 * seen.len()).min(LARGEST_BATCH).min(count - seen.len());
        let runs = batch.div_ceil(request.slots_of_a_run()).max(rayon::current_num_threads());
        let runs = next_run..next_run + runs as u64;
        next_run = runs.end;
        let finds: Vec<_> = runs
            .into_par_iter()
            .flat_map_iter(|run| search::run(request, seed, run, cancel))
            .collect();
        for find in finds {
            match find {
                _ if seen.len() == count => break,
                None => barren += 1,
                Some(solved) if seen.insert(position_identity(&solved.puzzle)) => {
                    (barren, stale) = (0, 0);
                    accept(solved);
                }
                Some(_) => (barren, stale) = (0, stale + 1),
            }
            if cancel.is_cancelled() {
                continue;
            } else if barren == BARREN_SLOTS
                || barren == BARREN_DEEP_SLOTS && seen.is_empty() && request.is_deep()
            {
                return Err(GaveUp::NothingFound(request.to_string()));
            } else if stale == STALE_SLOTS {
                return Err(GaveUp::NothingNew(request.to_string()));
            }
        }
        if cancel.is_cancelled() && seen.len() < count {
            return Err(GaveUp::Cancelled);
        }
    }
    Ok(())
}

/// Two questions about one position would still be a repeat.
fn position_identity(puzzle: &Puzzle) -> String {
    Puzzle::new(puzzle.position, Question::Verdict).identity()
}
