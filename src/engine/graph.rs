//! Monte Carlo graph search with PUCT: the search that estimates.
//!
//! Each playout walks down from the root, by the moves that do best so far or that the network
//! likes and have been tried least. It evaluates one new position, and averages that into the
//! positions above. Transpositions share a node, so the tree is a graph.

use rustc_hash::FxHashMap;

use super::value::{Value, decided};
use crate::evaluation::{Handicap, Network, chance, evaluate, exp};
use crate::game::{Move, Position};
use crate::solver::PositionKey;

/// PUCT's constant: how much a move's prior and its few visits count against its value.
const EXPLORATION: f32 = 1.3;
/// How much worse than its node an untried move is taken to be, once the likely ones are tried.
const FIRST_PLAY_PENALTY: f32 = 0.25;
/// Below the root, a wall whose prior is less than this part of the highest is at first left out.
/// It is then unknown, and not refuted: a node gets it after so many visits, or once all else fails.
const LEAST_PRIOR: f32 = 0.002;
const VISITS_TO_WIDEN: u32 = 2000;
/// The part of a widened node's prior that is spread evenly, so that its new moves are tried at all.
const EVEN_SHARE: f32 = 0.03;

type NodeId = u32;

struct Node {
    /// Its edges, of which those that have been tried come first, and then the likeliest other.
    first_edge: u32,
    edges: u8,
    tried: u8,
    /// The result is taken as sure, so no playout goes past it.
    is_decided: bool,
    is_on_path: bool,
    /// Some legal walls have no edge yet.
    is_narrow: bool,
    /// Each of its edges is lost.
    has_failed: bool,
    visits: u32,
    /// The sums over the node's own evaluation and its edges' visits.
    result: f64,
    utility: f64,
}

impl Node {
    fn value(&self) -> Value {
        let share = 1.0 / f64::from(self.visits);
        Value { result: (self.result * share) as f32, utility: (self.utility * share) as f32 }
    }

    fn decide(&mut self, Value { result, utility }: Value) {
        let visits = f64::from(self.visits);
        (self.result, self.utility) = (f64::from(result) * visits, f64::from(utility) * visits);
        self.is_decided = true;
    }

    fn edge_range(&self) -> std::ops::Range<usize> {
        self.first_edge as usize..self.first_edge as usize + usize::from(self.edges)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub mv: Move,
    /// It leads to a decided node.
    pub is_decided: bool,
    pub prior: f32,
    pub visits: u32,
    /// For the side that plays it, as of its last visit.
    pub value: Value,
    child: NodeId,
}

impl Edge {
    fn new(mv: Move, prior: f32) -> Edge {
        Edge { mv, is_decided: false, prior, visits: 0, value: Value::default(), child: 0 }
    }

    pub fn is_lost(&self) -> bool {
        self.is_decided && self.value.result < -0.5
    }

    pub fn is_won(&self) -> bool {
        self.is_decided && self.value.result > 0.5
    }
}

pub(crate) struct Graph<'a> {
    network: &'a Network,
    ids: FxHashMap<PositionKey, NodeId>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    root: NodeId,
    root_position: Position,
    path: Vec<(NodeId, usize)>,
}

impl<'a> Graph<'a> {
    pub fn new(network: &'a Network) -> Graph<'a> {
        let (ids, nodes, edges, path) = Default::default();
        Graph { network, ids, nodes, edges, root: 0, root_position: Position::start(), path }
    }

    pub fn clear(&mut self) {
        self.ids.clear();
        self.nodes.clear();
        self.edges.clear();
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// Turns to an unfinished position. The root is always a new node with every legal move, but
    /// what was found below it is kept. `flatness` above 1 evens out the moves' priors.
    pub fn start(&mut self, position: &Position, flatness: f32) {
        self.root_position = *position;

        self.root = self.expand(position, flatness, 0.0);
        self.ids.insert(PositionKey::of(position), self.root);
    }

    /// Takes a move from the root, unless it is the only one. No playout may have been made yet.
    pub fn leave_out(&mut self, mv: Move) -> bool {
        let root = &mut self.nodes[self.root as usize];
        let edges = &mut self.edges[root.edge_range()];
        let index = edges.iter().position(|edge| edge.mv == mv).filter(|_| edges.len() > 1);
        let Some(index) = index else { return false };
        root.edges -= 1;
        edges.swap(index, root.edges.into());
        let rest = &mut edges[..root.edges.into()];
        let total: f32 = rest.iter().map(|edge| edge.prior).sum();
        rest.iter_mut().for_each(|edge| edge.prior /= total);
        likeliest_first(rest);
        true
    }

    pub fn is_decided(&self) -> bool {
        self.nodes[self.root as usize].is_decided
    }

    /// The root's moves, the best first: a won one, else the most visited that is not lost.
    pub fn ranked(&self) -> Vec<Edge> {
        let rank = |edge: &Edge| match edge {
            _ if edge.is_won() => (2, edge.value.utility),
            _ if edge.is_lost() => (0, edge.visits as f32 + edge.value.utility),
            _ => (1, edge.visits as f32 + edge.prior),
        };
        let mut edges = self.edges[self.nodes[self.root as usize].edge_range()].to_vec();
        edges.sort_by(|a, b| rank(b).0.cmp(&rank(a).0).then(rank(b).1.total_cmp(&rank(a).1)));
        edges
    }

    pub fn playout(&mut self) {
        let (mut id, mut position) = (self.root, self.root_position);
        loop {
            let node = &mut self.nodes[id as usize];
            node.is_on_path = true;
            if node.is_narrow && (node.has_failed || node.visits >= VISITS_TO_WIDEN) {
                self.widen(id, &position);
            }
            let index = self.select(id);
            self.path.push((id, index));
            position = position.after(self.edges[index].mv);
            if self.edges[index].visits == 0 {
                self.edges[index].child = self.node_of(&position);
                break;
            }
            id = self.edges[index].child;
            let child = &self.nodes[id as usize];
            // A node that other paths have visited more has news for this one already.
            if child.is_decided || child.is_on_path || child.visits > self.edges[index].visits {
                break;
            }
        }
        while let Some((id, index)) = self.path.pop() {
            self.back_up(id, index);
        }
    }

    /// Gives a node the walls that were left out. Its edges move to the end, to make room.
    fn widen(&mut self, id: NodeId, position: &Position) {
        let (node, first) = (&mut self.nodes[id as usize], self.edges.len());
        self.edges.extend_from_within(node.edge_range());
        let known = first..self.edges.len();
        for mv in position.legal_moves() {
            if self.edges[known.clone()].iter().all(|edge| edge.mv != mv) {
                self.edges.push(Edge::new(mv, 0.0));
            }
        }
        let edges = &mut self.edges[first..];
        let even = EVEN_SHARE / edges.len() as f32;
        edges.iter_mut().for_each(|edge| edge.prior = (1.0 - EVEN_SHARE) * edge.prior + even);
        (node.first_edge, node.edges, node.is_narrow) = (first as u32, edges.len() as u8, false);
    }

    fn select(&mut self, id: NodeId) -> usize {
        let node = &mut self.nodes[id as usize];
        let edges = &mut self.edges[node.edge_range()];
        let tried = usize::from(node.tried);
        let curiosity = EXPLORATION * (node.visits as f32).sqrt();
        let (mut best, mut highest, mut tried_prior) = (0, f32::MIN, 0.0);
        for (index, edge) in edges[..tried].iter().enumerate() {
            let score = edge.value.utility + curiosity * edge.prior / (1 + edge.visits) as f32;
            tried_prior += edge.prior;
            if score > highest && !edge.is_lost() {
                (best, highest) = (index, score);
            }
        }
        if let Some(untried) = edges.get(tried) {
            // First-play urgency: a move is taken to be a little worse than those tried.
            let guess = node.value().utility - FIRST_PLAY_PENALTY * tried_prior.sqrt();
            if guess + curiosity * untried.prior > highest {
                best = tried;
                node.tried += 1;
                likeliest_first(&mut edges[tried + 1..]);
            }
        }
        node.first_edge as usize + best
    }

    fn back_up(&mut self, id: NodeId, index: usize) {
        let edge = &mut self.edges[index];
        let child = &self.nodes[edge.child as usize];
        // A move back to a position on the way here only repeats, and endless play is a draw.
        let new = if child.is_on_path { Value::default() } else { child.value().negated() };
        let (old, visits) = (edge.value, f64::from(edge.visits));
        (edge.value, edge.is_decided) = (new, child.is_decided);
        edge.visits += 1;
        let edge = *edge;
        let node = &mut self.nodes[id as usize];
        let change = |old: f32, new: f32| f64::from(new) * (visits + 1.0) - f64::from(old) * visits;
        node.result += change(old.result, new.result);
        node.utility += change(old.utility, new.utility);
        node.visits += 1;
        node.is_on_path = false;
        if edge.is_won() {
            node.decide(new);
        } else if edge.is_lost() && self.edges[node.edge_range()].iter().all(Edge::is_lost) {
            node.has_failed = true;
            if !node.is_narrow {
                let values = self.edges[node.edge_range()].iter().map(|edge| edge.value);
                node.decide(values.fold(new, |a, b| if b.utility > a.utility { b } else { a }));
            }
        }
    }

    fn node_of(&mut self, position: &Position) -> NodeId {
        let key = PositionKey::of(position);
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let id = match decided(position) {
            Some(value) => self.push(value, self.edges.len()),
            None => self.expand(position, 1.0, LEAST_PRIOR),
        };
        self.ids.insert(key, id);
        id
    }

    /// A node with the pawn moves, and the walls whose prior is `least` of the highest or more.
    fn expand(&mut self, position: &Position, flatness: f32, least: f32) -> NodeId {
        let evaluation = evaluate(self.network, position, Handicap::NONE);
        let top = evaluation
            .moves
            .iter()
            .fold(f32::MIN, |top, &(_, score)| if score > top { score } else { top });
        let (first, mut total, sharpness) = (self.edges.len(), 0.0, 1.0 / flatness);
        for &(mv, score) in &evaluation.moves {
            let prior = exp((score - top) * sharpness);
            if prior >= least || mv.wall().is_none() {
                total += prior;
                self.edges.push(Edge::new(mv, prior));
            }
        }
        self.edges[first..].iter_mut().for_each(|edge| edge.prior /= total);
        likeliest_first(&mut self.edges[first..]);
        let is_narrow = self.edges.len() - first < evaluation.moves.len();
        let id =
            self.push(Value::new(2.0 * chance(evaluation.log_odds) - 1.0, evaluation.lead), first);
        self.nodes[id as usize].is_narrow = is_narrow;
        id
    }

    /// A node with the edges from `first_edge` on. One without any is decided.
    fn push(&mut self, value: Value, first_edge: usize) -> NodeId {
        let edges = (self.edges.len() - first_edge) as u8;
        self.nodes.push(Node {
            first_edge: first_edge as u32,
            edges,
            tried: 0,
            is_decided: edges == 0,
            is_on_path: false,
            is_narrow: false,
            has_failed: false,
            visits: 1,
            result: value.result.into(),
            utility: value.utility.into(),
        });
        (self.nodes.len() - 1) as NodeId
    }
}

/// Most nodes try only a move or two, so picking each as it is needed beats sorting.
fn likeliest_first(edges: &mut [Edge]) {
    let (mut likeliest, mut highest) = (0, 0.0);
    for (index, edge) in edges.iter().enumerate() {
        if edge.prior > highest {
            (likeliest, highest) = (index, edge.prior);
        }
    }
    if likeliest > 0 {
        edges.swap(0, likeliest);
    }
}
