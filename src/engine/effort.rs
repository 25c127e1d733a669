//! What one position may cost, and how that is shared between the search and the solver.

use std::time::{Duration, Instant};

use crate::jobs::Cancel;
use crate::solver::budget::NODES_A_PLAYOUT;
use crate::solver::lookahead::search_until;
use crate::solver::lookahead::{First, Graph};
use crate::solver::{Limits, Solver};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Budget {
    Time(Duration),
    /// In playouts, on one thread and with nothing kept from other positions. The answer is then
    /// the same on every machine.
    Nodes(u64),
}

#[derive(Clone, Debug)]
pub(crate) struct Effort {
    pub budget: Budget,
    pub threads: usize,
    pub cancel: Cancel,
}

impl Effort {
    pub fn timed(time: Duration, threads: usize, cancel: &Cancel) -> Effort {
        Effort { budget: Budget::Time(time), threads, cancel: cancel.clone() }
    }
}

/// An effort that is being spent. Each stage goes on until some part of the whole is gone.
pub(super) struct Spending<'a> {
    effort: &'a Effort,
    began: Instant,
    playouts: u64,
    /// The part of the budget that the parts are of.
    pub scale: f64,
}

impl Spending<'_> {
    pub fn new(effort: &Effort) -> Spending<'_> {
        Spending { effort, began: Instant::now(), playouts: 0, scale: 1.0 }
    }

    fn left_until(&self, part: f64) -> (Duration, u64, usize) {
        let part = part * self.scale;
        match self.effort.budget {
            Budget::Time(time) => (
                time.mul_f64(part).saturating_sub(self.began.elapsed()),
                u64::MAX,
                self.effort.threads,
            ),
            Budget::Nodes(nodes) => {
                (Duration::MAX, ((nodes as f64 * part) as u64).saturating_sub(self.playouts), 1)
            }
        }
    }

    /// A search that is held to `most` playouts has one thread, so that it can be repeated.
    pub fn search(&mut self, graph: &mut Graph, first: First, most: Option<u32>, part: f64) {
        let ((time, left, threads), before) = (self.left_until(part), graph.root().visits);
        let playouts = left.clamp(1, most.unwrap_or(u32::MAX).into()) as u32;
        let (began, cancel) = (Instant::now(), &self.effort.cancel);
        let should_stop = || began.elapsed() >= time || cancel.is_cancelled();
        search_until(graph, first, playouts, most.map_or(threads, |_| 1), &should_stop);
        self.playouts += u64::from(graph.root().visits - before);
    }

    pub fn solve<T>(
        &mut self,
        solver: &mut Solver,
        part: f64,
        work: impl FnOnce(&mut Solver) -> T,
    ) -> T {
        let (time, left, threads) = self.left_until(part);
        let limits = Limits::default().time(time).nodes(left.saturating_mul(NODES_A_PLAYOUT));
        let result =
            work(solver.within(limits.threads(threads).cancel(self.effort.cancel.clone())));
        self.playouts += solver.nodes_spent() / NODES_A_PLAYOUT;
        result
    }
}
