//! Playouts by the thousand, on one thread or on several.

use std::sync::Mutex;
use std::thread;

use super::graph::{First, Graph, Path};

/// The new positions that a thread takes from the graph at a time. With fewer, the threads would
/// spend their time on handing the graph to and fro.
const BATCH: usize = 8;
/// An edge counts the playouts under way in a byte, and more threads would only wait for the lock.
const MOST_THREADS: usize = 24;
const PLAYOUTS_BETWEEN_CHECKS: u32 = 32;

/// The same on every machine. It makes fewer playouts if more could tell nothing new.
pub(crate) fn search(graph: &mut Graph, first: First, playouts: u32) {
    search_until(graph, first, playouts, 1, &|| false);
}

/// Makes at least one playout unless all is proved, so that there is an estimate.
pub(crate) fn search_until(
    graph: &mut Graph,
    first: First,
    playouts: u32,
    threads: usize,
    should_stop: &(impl Fn() -> bool + Sync),
) {
    // A short search is over before a thread could start, and a young graph has no room for two.
    let alone = if threads == 1 { playouts } else { playouts.min(8 * PLAYOUTS_BETWEEN_CHECKS) };
    for nth in 0..alone {
        let is_check = nth % PLAYOUTS_BETWEEN_CHECKS == 1;
        if is_settled(graph, first) || is_check && (should_stop() || graph.is_full()) {
            return;
        }
        graph.playout(first);
    }
    if alone < playouts {
        let (network, handicap) = (graph.network, graph.handicap);
        let shared = Mutex::new((graph, playouts - alone));
        let work = || {
            let mut paths: [Path; BATCH] = Default::default();
            let (mut leaves, mut is_over) = (Vec::new(), false);
            loop {
                let mut guard = loop {
                    // The wait is shorter than a sleep would be.
                    match shared.try_lock() {
                        Ok(guard) => break guard,
                        Err(_) if shared.is_poisoned() => return,
                        Err(_) => thread::yield_now(),
                    }
                };
                let (graph, left) = &mut *guard;
                paths
                    .iter()
                    .zip(leaves.drain(..))
                    .for_each(|(path, leaf)| graph.back_up(path, leaf));
                if is_over || *left == 0 || is_settled(graph, first) || graph.is_full() {
                    return;
                }
                let (mut taken, last) = (0, left.saturating_sub(PLAYOUTS_BETWEEN_CHECKS));
                while taken < BATCH && *left > last && !is_settled(graph, first) {
                    *left -= 1;
                    graph.descend(first, &mut paths[taken]);
                    match paths[taken].is_known() {
                        true => graph.back_up(&paths[taken], None),
                        false => taken += 1,
                    }
                }
                drop(guard);
                leaves.extend(paths[..taken].iter().map(|path| path.look(network, handicap)));
                is_over = should_stop();
            }
        };
        thread::scope(|scope| {
            // Without a further thread the search is only slower.
            (1..threads.min(MOST_THREADS))
                .for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
    }
}

/// Whether the best of the moves that a playout may start with is proved.
fn is_settled(graph: &Graph, first: First) -> bool {
    let (root, tried) = (graph.root(), graph.tried(graph.root()));
    match first {
        First::Besides([]) => root.is_proved,
        First::Only(mv) => tried.iter().any(|edge| edge.mv == mv && edge.is_proved),
        First::Besides(barred) => {
            let open = || tried.iter().filter(|edge| !barred.contains(&edge.mv));
            open().any(|edge| edge.is_won())
                || root.has_tried_all() && open().all(|edge| edge.is_proved)
        }
    }
}
