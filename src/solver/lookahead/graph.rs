//! Monte Carlo graph search with PUCT: the search that estimates.
//!
//! Each playout walks down from the root, by the moves that do best so far or that the network
//! likes and have been tried least. It looks at one new position, and averages that into the
//! positions above. Transpositions share a node, so the tree is a graph. Proofs are backed up as
//! proofs (MCTS-Solver).

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::leaf::{Leaf, guess};
use super::value::Value;
use crate::evaluation::{Estimate, Handicap, Network};
use crate::game::{Move, Position, Side};
use crate::solver::knowledge::Knowledge;

/// PUCT's constant: how much a move's prior and its few visits count against its value.
const EXPLORATION: f32 = 1.3;
/// How little a move counts toward its node's value if it falls short of that.
const STRICTNESS: f32 = 0.5;
/// How much a move's value is marked down in the ranking, for having few of the visits.
const CAUTION: f32 = 0.02;
/// Each time that a node runs out of moves, it gets so many times as many.
const WIDENING: usize = 4;
const MOST_BYTES: usize = 150_000_000;
/// Where play only goes round in circles, the visits grow and the graph does not.
const MOST_VISITS: u32 = 1 << 24;

pub(crate) type NodeId = u32;
const NO_NODE: NodeId = NodeId::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// Its edges, of which those that have been tried come first, and then the likeliest others.
    first_edge: u32,
    edges: u8,
    tried: u8,
    legal_moves: u8,
    /// No playout goes past it.
    pub is_proved: bool,
    /// That of the likeliest move without an edge.
    next_prior: f32,
    pub visits: u32,
    /// What the network made of it.
    pub guess: Value,
    pub value: Value,
}

impl Node {
    pub fn has_tried_all(&self) -> bool {
        self.tried == self.legal_moves
    }

    fn edge_range(&self, count: u8) -> Range<usize> {
        self.first_edge as usize..self.first_edge as usize + usize::from(count)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub mv: Move,
    pub is_proved: bool,
    /// The playouts through it that have yet to come back.
    under_way: u8,
    pub prior: f32,
    pub visits: u32,
    /// For the side that plays it, as of its last visit.
    pub value: Value,
    pub child: NodeId,
}

impl Edge {
    fn new(mv: Move, prior: f32) -> Edge {
        let value = Value::default();
        Edge { mv, is_proved: false, under_way: 0, prior, visits: 0, value, child: NO_NODE }
    }

    /// Where it is `mover`'s. It is an estimate even if there is a proof.
    pub fn estimate(&self, mover: Side) -> Knowledge {
        Knowledge::Estimated(Estimate::new(mover, self.value.chance()))
    }

    pub fn is_lost(&self) -> bool {
        self.is_proved & (self.value.result < -0.5)
    }

    pub fn is_won(&self) -> bool {
        self.is_proved & (self.value.result > 0.5)
    }
}

/// The moves that a playout may start with.
#[derive(Clone, Copy)]
pub(crate) enum First<'a> {
    Only(Move),
    Besides(&'a [Move]),
}

impl First<'_> {
    pub const ANY: First<'static> = First::Besides(&[]);

    pub fn allows(self, mv: Move) -> bool {
        match self {
            First::Only(only) => mv == only,
            First::Besides(barred) => !barred.contains(&mv),
        }
    }
}

/// A playout on its way down: each node with the number of the edge that it took.
#[derive(Default)]
pub(crate) struct Path {
    steps: Vec<(NodeId, u8)>,
    end: End,
}

#[derive(Clone, Copy, Default)]
enum End {
    /// At a node that has news for its parent already.
    #[default]
    Known,
    /// At a position that is on the path.
    Repeats,
    /// At a position that another playout is about to add.
    Taken,
    New(Position),
}

impl Path {
    pub fn is_known(&self) -> bool {
        matches!(self.end, End::Known | End::Repeats)
    }

    /// The costly part of a playout, which needs no graph.
    pub fn look(&self, network: &Network, handicap: Handicap) -> Option<Leaf> {
        if let End::New(position) = &self.end {
            Some(Leaf::of(network, position, handicap))
        } else {
            None
        }
    }
}

pub(crate) struct Graph<'a> {
    pub network: &'a Network,
    /// With one, a side counts as the winner only if it wins by more.
    pub handicap: Handicap,

    /// A node's number is its position's index.
    positions: IndexSet<Position, FxBuildHasher>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    root: NodeId,
    spare_path: Path,
}

impl<'a> Graph<'a> {
    pub fn new(network: &'a Network) -> Graph<'a> {
        let (positions, nodes, edges, spare_path) = Default::default();
        Graph { network, handicap: Handicap::NONE, positions, nodes, edges, root: 0, spare_path }
    }

    pub fn clear(&mut self) {
        self.positions.clear();
        self.nodes.clear();
        self.edges.clear();
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn bytes(&self) -> usize {
        const NODE_BYTES: usize = size_of::<(Node, Position)>() + 20;
        self.nodes.len() * NODE_BYTES + self.edges.len() * size_of::<Edge>()
    }

    /// A search stops here.
    pub fn is_full(&self) -> bool {
        self.bytes() > MOST_BYTES || self.root().visits > MOST_VISITS
    }

    /// Takes a proof from elsewhere, if the position has a node. Its parents see it at their next visit.
    pub fn settle(&mut self, position: &Position, winner: Side) {
        if let Some(id) = self.find(position) {
            let node = &mut self.nodes[id as usize];
            (node.value, node.is_proved) = (Value::proved(position, Some(winner)), true);
        }
    }

    pub fn root(&self) -> &Node {
        &self.nodes[self.root as usize]
    }

    pub fn position(&self, id: NodeId) -> &Position {
        &self.positions[id as usize]
    }

    pub fn find(&self, position: &Position) -> Option<NodeId> {
        self.positions.get_index_of(position).map(|id| id as NodeId)
    }

    pub fn tried(&self, node: &Node) -> &[Edge] {
        &self.edges[node.edge_range(node.tried)]
    }

    /// Makes an unfinished position the root, with all that is known of it. A root always has
    /// moves, so a proof without any is set aside.
    pub fn turn_to(&mut self, position: &Position) -> NodeId {
        let known = self.find(position);
        self.root = match known.filter(|&id| self.nodes[id as usize].edges > 0) {
            Some(id) => id,
            None => self.put(position, &Leaf::guessed(self.network, position, self.handicap)),
        };
        self.root
    }

    /// Drops what cannot be reached from the root.
    pub fn prune(&mut self) {
        let mut kept = Graph::new(self.network);
        let mut new_ids = vec![NO_NODE; self.nodes.len()];
        let mut queue = vec![self.root];
        new_ids[self.root as usize] = 0;
        while let Some(&id) = queue.get(kept.nodes.len()) {
            let (node, first_edge) = (self.nodes[id as usize], kept.edges.len() as u32);
            kept.positions.insert(*self.position(id));
            kept.nodes.push(Node { first_edge, ..node });
            for mut edge in self.edges[node.edge_range(node.edges)].iter().copied() {
                if let Some(new_id) = new_ids.get_mut(edge.child as usize) {
                    if *new_id == NO_NODE {
                        *new_id = queue.len() as NodeId;
                        queue.push(edge.child);
                    }
                    edge.child = *new_id;
                }
                kept.edges.push(edge);
            }
        }
        // The old vectors keep their memory, which is quicker to fill again than new pages are.
        self.clear();
        self.positions.extend(kept.positions);
        self.nodes.extend(kept.nodes);
        self.edges.extend(kept.edges);
        self.root = 0;
    }

    /// A node's tried moves, the best first: a won one, else the one that does best for sure.
    /// Of lost ones, that which was hardest to refute.
    pub fn ranked(&self, node: &Node) -> Vec<Edge> {
        let rank = |edge: &Edge| match edge {
            _ if edge.is_won() => (2, edge.value.utility),
            _ if edge.is_lost() => (0, edge.visits as f32 + edge.value.utility),
            _ => {
                (1, edge.value.utility - CAUTION * (node.visits as f32 / edge.visits as f32).sqrt())
            }
        };
        let mut edges = self.tried(node).to_vec();
        edges.sort_by(|a, b| rank(b).0.cmp(&rank(a).0).then(rank(b).1.total_cmp(&rank(a).1)));
        edges
    }

    /// The line that starts with an edge, for as long as its moves were searched or proved.
    pub fn line(&self, mut edge: Edge) -> Vec<Move> {
        const LEAST_VISITS: u32 = 4;
        let (mut moves, mut seen) = (vec![edge.mv], vec![self.root]);
        while !seen.contains(&edge.child) {
            seen.push(edge.child);
            let next = self.ranked(&self.nodes[edge.child as usize]).first().copied();
            let Some(next) = next.filter(|it| it.visits >= LEAST_VISITS || it.is_proved) else {
                break;
            };
            moves.push(next.mv);
            edge = next;
        }
        moves
    }

    pub fn playout(&mut self, first: First) {
        let mut path = std::mem::take(&mut self.spare_path);
        self.descend(first, &mut path);
        self.back_up(&path, path.look(self.network, self.handicap));
        self.spare_path = path;
    }

    /// Until the path is backed up its edges look a little worse (virtual loss), so that other
    /// playouts go other ways.
    pub fn descend(&mut self, mut first: First, path: &mut Path) {
        path.steps.clear();
        let (mut id, mut since_wall) = (self.root, 0);
        path.end = loop {
            let nth = match std::mem::replace(&mut first, First::ANY) {
                First::Only(mv) => self.force(id, mv),
                First::Besides(barred) => self.select(id, barred),
            };
            path.steps.push((id, nth));
            let edge =
                &mut self.edges[self.nodes[id as usize].first_edge as usize + usize::from(nth)];
            edge.under_way += 1;
            if edge.child == NO_NODE {
                let position = self.positions[id as usize].after(edge.mv);
                match self.positions.get_index_of(&position) {
                    Some(child) => edge.child = child as NodeId,
                    None if edge.under_way > 1 => break End::Taken,
                    None => break End::New(position),
                }
            }
            since_wall = if edge.mv.wall().is_some() { path.steps.len() } else { since_wall };
            id = edge.child;
            let child = &self.nodes[id as usize];
            if !child.is_proved && path.steps[since_wall..].iter().any(|step| step.0 == id) {
                break End::Repeats;
            }
            if child.is_proved || child.visits >= edge.visits + u32::from(edge.under_way) {
                break End::Known;
            }
        };
    }

    fn select(&mut self, id: NodeId, barred: &[Move]) -> u8 {
        let node = &self.nodes[id as usize];
        let edges = &self.edges[node.edge_range(node.edges)];
        let (tried, untried) = edges.split_at(node.tried.into());
        let curiosity = EXPLORATION * (node.visits as f32).sqrt();
        let (mut best, mut highest) = (0, f32::MIN);
        for (nth, edge) in tried.iter().enumerate() {
            let (visits, under_way) = (edge.visits as f32, f32::from(edge.under_way));
            let score = edge.value.utility
                + (curiosity * edge.prior - under_way) / (1.0 + visits + under_way);
            // An edge without a visit is one whose first playout is under way.
            let score = if edge.visits == 0 { -1e6 } else { score };
            let score = if edge.is_lost() || barred.contains(&edge.mv) { f32::MIN } else { score };

            if score > highest {
                (best, highest) = (nth as u8, score);
            }
        }
        // First-play urgency: an untried move is taken to be as good as the node, or as the best
        // that is not barred. Any less, and the search overlooks the walls that save a game.
        let guess = if barred.is_empty() {
            node.value.utility
        } else {
            tried.get(usize::from(best)).map_or(0.0, |edge| edge.value.utility)
        };

        let prior = untried.first().map_or(node.next_prior, |edge| edge.prior);
        if node.has_tried_all() || guess + curiosity * prior <= highest {
            return best;
        }
        if untried.is_empty() {
            self.widen(id);
        }
        self.nodes[id as usize].tried += 1;
        self.nodes[id as usize].tried - 1
    }

    /// The number of a legal move's edge, which counts as tried from now.
    fn force(&mut self, id: NodeId, mv: Move) -> u8 {
        loop {
            let node = &mut self.nodes[id as usize];
            let edges = &mut self.edges[node.edge_range(node.edges)];
            match edges.iter().position(|edge| edge.mv == mv) {
                Some(nth) if nth < node.tried.into() => return nth as u8,
                Some(nth) => {
                    edges[node.tried.into()..=nth].rotate_right(1);
                    node.tried += 1;
                    return node.tried - 1;
                }
                None => self.widen(id),
            }
        }
    }

    /// Gives a node its next moves. Its edges move to the end, to make room.
    #[cold]
    fn widen(&mut self, id: NodeId) {
        let (node, first) = (&mut self.nodes[id as usize], self.edges.len());
        assert!(node.edges < node.legal_moves, "only a legal move is asked for");
        self.edges.extend_from_within(node.edge_range(node.edges));
        let (had, wanted, mut nth) = (node.edges.into(), WIDENING * usize::from(node.edges), 0);
        guess(
            self.network,
            &self.positions[id as usize],
            self.handicap,
            wanted + 1,
            &mut |mv, prior| {
                if (had..wanted).contains(&nth) {
                    self.edges.push(Edge::new(mv, prior));
                }
                (node.next_prior, nth) = (prior, nth + 1);
            },
        );
        (node.first_edge, node.edges) = (first as u32, (self.edges.len() - first) as u8);
    }

    /// Ends a playout, with what [`Path::look`] has found.
    pub fn back_up(&mut self, path: &Path, leaf: Option<Leaf>) {
        let new = match (&path.end, &leaf) {
            (End::New(position), Some(leaf)) => {
                Some(self.find(position).unwrap_or_else(|| self.put(position, leaf)))
            }
            _ => None,
        };
        for (height, &(id, nth)) in path.steps.iter().rev().enumerate() {
            let edge =
                &mut self.edges[self.nodes[id as usize].first_edge as usize + usize::from(nth)];
            edge.under_way -= 1;
            edge.child = new.filter(|_| height == 0).unwrap_or(edge.child);
            (edge.value, edge.is_proved) = match path.end {
                End::Taken => continue,
                // Endless play is a draw.
                End::Repeats if height == 0 => (Value::default(), false),
                _ => {
                    let child = &self.nodes[edge.child as usize];
                    (-child.value, child.is_proved)
                }
            };
            edge.visits += 1;
            let may_prove = edge.is_proved;
            self.reckon(id, may_prove);
        }
    }

    /// Counts a visit, and works out the node's value anew. A move weighs as much as its visits, and
    /// less the further it falls short: the mover would not play it, however long it took to refute.
    fn reckon(&mut self, id: NodeId, may_prove: bool) {
        let node = &mut self.nodes[id as usize];
        let tried = &self.edges[node.edge_range(node.tried)];
        node.visits += 1;
        if may_prove {
            let is_lost = node.has_tried_all() && tried.iter().all(Edge::is_lost);
            let proofs =
                tried.iter().filter(|edge| is_lost || edge.is_won()).map(|edge| edge.value);
            if let Some(best) = proofs.max_by(|a, b| a.utility.total_cmp(&b.utility)) {
                (node.value, node.is_proved) = (best, true);
            }
        }
        if node.is_proved {
            return;
        }
        let strictness = STRICTNESS * (node.visits as f32).sqrt();
        let (mut sum, mut total) = (node.guess, 1.0);
        for edge in tried {
            let short = node.value.utility - edge.value.utility;
            let short = if short > 0.0 { short } else { 0.0 };
            let weight = edge.visits as f32 / (1.0 + strictness * short * short);
            (sum, total) = (sum + edge.value * weight, total + weight);
        }
        node.value = sum * (1.0 / total);
    }

    /// Makes the position's node, in place of any that it has.
    fn put(&mut self, position: &Position, leaf: &Leaf) -> NodeId {
        let edges = leaf.moves.len().min(leaf.moves.capacity() - 1);
        let node = Node {
            first_edge: self.edges.len() as u32,
            edges: edges as u8,
            tried: 0,
            legal_moves: leaf.legal_moves as u8,
            is_proved: edges == 0,
            next_prior: leaf.moves.last().map_or(0.0, |last| last.1),
            visits: 1,
            guess: leaf.value,
            value: leaf.value,
        };
        self.edges.extend(leaf.moves[..edges].iter().map(|&(mv, prior)| Edge::new(mv, prior)));
        match self.positions.insert_full(*position) {
            (_, true) => self.nodes.push(node),
            (id, false) => {
                self.nodes[id] = node;
                return id as NodeId;
            }
        }
        (self.nodes.len() - 1) as NodeId
    }
}
