//! Estimates alone, with no proof and no game to remember.

use super::graph::Graph;
use super::search;
use crate::evaluation::{Estimate, Network};
use crate::game::{Move, Position};

/// A move, and the estimate after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub mv: Move,
    pub estimate: Estimate,
}

pub(crate) struct Estimator(Graph<'static>);

impl Estimator {
    pub fn new() -> Estimator {
        Estimator(Graph::new(Network::built_in()))
    }

    /// The move that looks best in an unfinished position, of all but `besides`, if there is one.
    pub fn best(
        &mut self,
        position: &Position,
        besides: Option<Move>,
        playouts: u32,
        should_stop: impl Fn() -> bool,
    ) -> Option<Candidate> {
        let graph = &mut self.0;
        // A root that lacks a move must not serve a later search as a node.
        graph.clear();
        graph.start(position, 1.0);
        if besides.is_some_and(|mv| !graph.leave_out(mv)) {
            return None;
        }
        search(graph, playouts, should_stop);
        loop {
            match graph.ranked()[0] {
                untried if untried.visits == 0 => graph.playout(),
                best => {
                    let estimate = Estimate::new(position.mover(), best.value.chance());
                    return Some(Candidate { mv: best.mv, estimate });
                }
            }
        }
    }
}
