//! Several threads on one claim.
//!
//! They all search the same position, and share the table. As in ABDADA, a thread puts off a move
//! that another is busy with, so they spread over the moves that must all be refuted. Whichever
//! finishes first has the proof.

use std::thread;

use super::Memory;
use super::busy::Busy;
use super::claim::{Claim, Proof};
use super::guide::Guide;
use super::limits::{Budget, Stop};

use super::search::Search;
use crate::game::Position;
use crate::jobs::Cancel;

/// A claim gets helpers only after so many nodes. Most are answered before a thread could start.
/// The tests share far smaller searches, since the referee can check no large ones.
pub(super) const NODES_ALONE: u64 = if cfg!(test) { 50 } else { 2_000 };

/// Answers a claim on as many threads as the budget allows.
pub(super) fn prove(
    position: &Position,
    claim: Claim,
    memory: &mut Memory,
    budget: &mut Budget,
) -> Result<Proof, Stop> {
    let Memory { table, guides, guides_bytes, lately } = memory;
    guides.resize_with(budget.threads(), Guide::new);
    guides.iter_mut().for_each(|guide| guide.most_bytes = *guides_bytes / budget.threads());
    let (guide, helpers_guides) = guides.split_first_mut().expect("there is a thread");
    let mut search = |budget: &mut Budget| {
        Search::new(claim, table, None, guide, budget).prove(position, &lately.walls)
    };
    if budget.threads() == 1 {
        return search(budget);
    }
    let allowed = budget.narrow(NODES_ALONE);
    let alone = search(budget);
    budget.restore(allowed);
    if !matches!(alone, Err(Stop::Nodes)) {
        return alone;
    }
    let (busy, done) = (Busy::new(), Cancel::default());
    let search = |guide: &mut Guide, budget: &mut Budget| {
        let proof =
            Search::new(claim, table, Some(&busy), guide, budget).prove(position, &lately.walls);
        done.cancel();
        proof
    };
    thread::scope(|scope| {
        let helper = |guide| {
            let mut budget = budget.until(&done);
            // Without a further thread the search is only slower.
            thread::Builder::new().spawn_scoped(scope, move || search(guide, &mut budget)).ok()
        };
        let helpers: Vec<_> = helpers_guides.iter_mut().filter_map(helper).collect();
        let mut own = budget.until(&done);
        let first = search(guide, &mut own);
        let others = helpers.into_iter().map(|helper| helper.join().expect("no search panics"));
        // A thread that another has stopped says only that it was cancelled.
        let rank =
            |proof: &Result<Proof, Stop>| (proof.is_err(), matches!(proof, Err(Stop::Cancelled)));
        let best =
            others.fold(first, |best, other| if rank(&other) < rank(&best) { other } else { best });
        budget.catch_up(&own);
        best
    })
}
