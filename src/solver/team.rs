//! Several threads on one claim.
//!
//! They all search the same position, and share the table. As in ABDADA, a thread puts off a move
//! that another is busy with, so they spread over the moves that must all be refuted. Whichever
//! finishes first has the proof.

use std::thread;

use super::Memory;
use super::busy::Busy;
use super::claim::{Claim, Proof};
use super::limits::{Budget, Stop};
use super::order::History;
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
    let Memory { table, history, lately } = memory;
    let search = |history: &mut History, budget: &mut Budget| {
        Search::new(claim, table, None, history, budget).prove(position, &lately.walls)
    };
    if budget.threads() == 1 {
        return search(history, budget);
    }
    let allowed = budget.narrow(NODES_ALONE);
    let alone = search(history, budget);
    budget.restore(allowed);
    if !matches!(alone, Err(Stop::Nodes)) {
        return alone;
    }
    let (busy, done) = (Busy::new(), Cancel::default());
    let search = |history: &mut History, budget: &mut Budget| {
        let proof =
            Search::new(claim, table, Some(&busy), history, budget).prove(position, &lately.walls);
        done.cancel();
        proof
    };
    thread::scope(|scope| {
        let helper = |_| {
            let (mut history, mut budget) = (history.clone(), budget.until(&done));
            // Without a further thread the search is only slower.
            thread::Builder::new()
                .spawn_scoped(scope, move || search(&mut history, &mut budget))
                .ok()
        };
        let helpers: Vec<_> = (1..budget.threads()).filter_map(helper).collect();
        let mut own = budget.until(&done);
        let first = search(history, &mut own);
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
