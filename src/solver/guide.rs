//! Where a proof turns out dear, the search that estimates chooses the move to try.
//!
//! Depth first, one wrong move costs a whole proof that it is wrong. So a position gets an allowance
//! of nodes. When that is spent, it is searched in proportion to what it has cost so far, and the
//! move that now promises the cheapest proof goes on with a larger allowance. Like any order, this
//! affects only the speed.

use rustc_hash::FxHashMap;

use super::budget::NODES_A_PLAYOUT;
use super::claim::Claim;
use super::limits::{Budget, Stop};
use super::lookahead::{First, Graph, Node, NodeId};
use super::order::Candidate;
use crate::evaluation::Network;
use crate::game::{Move, Position, Side};

/// With fewer walls in hand, no proof is dear enough to pay for a guide.
pub(super) const GUIDED_WALLS: u8 = 3;
/// The tests guide far smaller searches, since the referee can check no large ones.
const FIRST_ALLOWANCE: u64 = if cfg!(test) { 100 } else { 2_000 };
/// A search with fewer visits knows no better than the count.
const LEAST_VISITS: u32 = 8;
/// Below this chance every move is expected to need refuting, so that their order matters little.
const LOST: f32 = 0.25;

/// A guide that keeps forgetting would only have the search begin again and again, so it gives up.
const MOST_FRESH_STARTS: u32 = 16;

/// The nodes that were spent in vain so far: in a position, and on each of its moves.
#[derive(Default)]
struct Spent {
    total: u64,
    moves: FxHashMap<Move, u64>,
}

pub(super) struct Guide {
    graph: Graph<'static>,
    spent: FxHashMap<NodeId, Spent>,
    pub most_bytes: usize,
    /// How often it has had to forget all, during the search in hand.
    fresh_starts: u32,
}

impl Guide {
    pub fn new() -> Guide {
        Guide {
            graph: Graph::new(Network::built_in()),
            spent: FxHashMap::default(),
            most_bytes: 0,
            fresh_starts: 0,
        }
    }

    fn clear(&mut self) {
        self.graph.clear();
        self.spent.clear();
    }

    pub fn turn_to(&mut self, claim: Claim) {
        self.fresh_starts = 0;
        if std::mem::replace(&mut self.graph.handicap, claim.handicap()) != claim.handicap() {
            self.clear();
        }
    }

    pub fn knows(&self, position: &Position) -> bool {
        self.graph.find(position).is_some()
    }

    /// It may take a denial that is not yet certain, or a draw for a win, since it only guides.
    pub fn learn(&mut self, position: &Position, favours: Side) {
        self.graph.settle(position, favours);
    }

    /// Searches a position in which so many more nodes were spent in vain, the last on `mv`.
    pub fn reconsider(
        &mut self,
        position: &Position,
        mv: Move,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if self.graph.bytes() > self.most_bytes {
            self.clear();
            self.fresh_starts += 1;
        }
        let spent = self.spent.entry(self.graph.turn_to(position)).or_default();
        spent.total += nodes;
        *spent.moves.entry(mv).or_default() += nodes;
        // The visits grow as the nodes to the power of three quarters. A long line of dear
        // positions would else spend more on guessing than on proving.
        let root = (spent.total as f32).sqrt();
        let wanted = root * root.sqrt() * if is_lost(self.graph.root()) { 0.035 } else { 0.07 };
        while (self.graph.root().visits as f32) < wanted && !self.graph.root().is_proved {
            self.graph.playout(First::ANY);
            (0..NODES_A_PLAYOUT).try_for_each(|_| budget.spend())?;
        }
        Ok(())
    }

    /// Puts the moves that it has searched first, the most promising before the others. It gives
    /// the allowance until the next look.
    pub fn order(&self, position: &Position, candidates: &mut [Candidate]) -> u64 {
        if self.fresh_starts > MOST_FRESH_STARTS {
            return u64::MAX;
        }
        let Some(id) = self.graph.find(position) else { return FIRST_ALLOWANCE };
        let (node, spent) = (&self.graph.nodes()[id as usize], self.spent.get(&id));
        if node.visits >= LEAST_VISITS || node.is_proved {
            for candidate in candidates.iter_mut() {
                let spent =
                    spent.filter(|_| !is_lost(node)).and_then(|it| it.moves.get(&candidate.mv));
                candidate.promise = self.promise(node, candidate.mv, spent.copied().unwrap_or(0));
            }
            candidates.sort_by(|a, b| b.promise.total_cmp(&a.promise));
            // The null move can wait for a wall that is expected to win.
            if let Some(first) = candidates.first_mut().filter(|_| !is_lost(node)) {
                first.is_quiet = false;
            }
        }
        FIRST_ALLOWANCE.max(spent.map_or(0, |it| it.total) * if is_lost(node) { 4 } else { 1 })
    }

    /// The odds of winning foretell the cost of a proof better than the lead or the steps to go do.
    /// A move that has cost much already may well cost more.
    fn promise(&self, node: &Node, mv: Move, spent: u64) -> f32 {
        let Some(edge) = self.graph.tried(node).iter().find(|edge| edge.mv == mv) else {
            return 0.0;
        };
        let child = &self.graph.nodes()[edge.child as usize];
        if child.is_proved {
            return -f32::MAX * child.value.result;
        }
        let chance = (-child.value).chance().clamp(0.002, 0.998);
        let trust = edge.visits as f32 / (1 + spent / FIRST_ALLOWANCE) as f32;
        chance / (1.0 - chance) * trust.sqrt().sqrt()
    }
}

fn is_lost(node: &Node) -> bool {
    node.value.chance() < LOST
}
