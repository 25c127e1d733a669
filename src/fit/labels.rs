//! The samples of a game's graph, labelled in hindsight.
//!
//! Every node that was searched enough is one, on the game's line or off it (as in TreeStrap). Its
//! value blends its own with that of its best move, and so on to the end of what was searched, as in
//! Watkins's Q(λ). So what was found late in the game corrects what was thought earlier.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rustc_hash::FxHashMap;

use super::games::CLEAR;
use super::sample::Sample;
use crate::evaluation::exp;
use crate::game::{Move, Position};
use crate::solver::lookahead::Value;
use crate::solver::lookahead::{Edge, Graph, Node, NodeId};
use crate::solver::{Limits, Solver};

const LAMBDA: f32 = 0.8;
/// A node with fewer visits says little that the network did not.
const LEAST_VISITS: u32 = 8;
const LEAST_VISITS_FOR_MOVES: u32 = 24;
/// From here up every node is a sample. Below, neighbours are many and much alike.
const VISITS_FOR_ALL: f64 = 50.0;
/// How much worse than the best a move is found to be, if its share of the visits shrinks by e.
const REGRET: f32 = 0.2;
/// What the solver may spend on the positions of one game, from the last one back.
const SOLVER_NODES: u64 = 1500;
const SOLVED_WALLS: u8 = 6;
/// How often a sample stands if a proof contradicts the network.
const CONTRADICTED: usize = 3;

struct Hindsight<'a> {
    graph: &'a Graph<'a>,
    labels: Vec<Option<Value>>,
    /// What the solver has proved, with the move that wins.
    solved: FxHashMap<NodeId, (Value, Option<Move>)>,
}

pub fn samples(graph: &Graph, played: &[Position], rng: &mut Rng) -> Vec<Sample> {
    let (labels, solved) = (vec![None; graph.nodes().len()], solved(graph, played));
    let (mut hindsight, mut samples) = (Hindsight { graph, labels, solved }, Vec::new());
    for (id, node) in (0..).zip(graph.nodes()) {
        let is_solved = hindsight.solved.contains_key(&id);
        let share = match node.visits {
            _ if is_solved => 1.0,
            // The search never asks about a race, but the low levels of the bot do.
            1 if node.is_proved && graph.position(id).winner().is_none() => 0.01,
            visits if visits >= LEAST_VISITS || node.is_proved && visits > 1 => {
                (f64::from(visits) / VISITS_FOR_ALL).min(1.0)
            }
            _ => 0.0,
        };
        if rng.random_bool(share) {
            let (label, guess) = (hindsight.label(id).result, node.guess.result);
            let copies = match guess * label {
                ..-0.3 if is_solved || node.is_proved => CONTRADICTED,
                agreement if agreement > CLEAR && node.visits > 1 => rng.random_bool(0.4).into(),
                _ => 1,
            };
            samples.extend(std::iter::repeat_n(hindsight.sample(id, node), copies));
        }
    }
    samples
}

fn solved(graph: &Graph, played: &[Position]) -> FxHashMap<NodeId, (Value, Option<Move>)> {
    let mut solver = Solver::new(Limits::default().nodes(SOLVER_NODES));
    let solve = |position: &Position| {
        let id = graph.find(position).filter(|_| position.walls_left() <= SOLVED_WALLS)?;
        let known = solver.winner(position).ok()?;
        let (winner, is_won) = (known.winner(), known.winner() == Some(position.mover()));
        let wins = is_won.then(|| solver.keeping_move(position, known).ok()?);
        // The search knows more of the lead, unless it has the wrong winner.
        let (proved, found) = (Value::proved(position, winner), graph.nodes()[id as usize].value);
        let lead =
            if proved.result * found.result > 0.0 { found.lead() } else { 0.1 * proved.result };
        Some((id, (Value::new(proved.chance(), lead), wins.flatten())))
    };
    played.iter().rev().map_while(solve).collect()
}

impl Hindsight<'_> {
    fn label(&mut self, id: NodeId) -> Value {
        if let Some(label) = self.solved.get(&id).map(|it| it.0).or(self.labels[id as usize]) {
            return label;
        }
        let node = &self.graph.nodes()[id as usize];
        // A line that comes back here ends on this.
        self.labels[id as usize] = Some(node.value);
        if node.is_proved || node.visits < 4 {
            return node.value;
        }
        let tried = self.graph.tried(node);
        let most = tried.iter().map(|edge| edge.visits).max().unwrap_or(0);
        let is_searched = |edge: &&Edge| {
            4 * self.graph.nodes()[edge.child as usize].visits >= most || edge.is_proved
        };
        let searched = Vec::from_iter(tried.iter().filter(is_searched));
        let values = searched.into_iter().map(|edge| -self.label(edge.child));
        let best = values.max_by(|a, b| a.utility.total_cmp(&b.utility)).unwrap_or(node.value);
        let label = best * LAMBDA + node.value * (1.0 - LAMBDA);
        self.labels[id as usize] = Some(label);
        label
    }

    fn sample(&mut self, id: NodeId, node: &Node) -> Sample {
        let (position, label) = (*self.graph.position(id), self.label(id));
        let mut shares: Vec<(Move, f32)> = Vec::new();
        let tried = self.graph.tried(node);
        if tried.is_empty() && position.walls_left() == 0 {
            let steps = position.legal_moves().into_iter();
            let nearest = steps.min_by_key(|&mv| position.after(mv).steps_home(position.mover()));
            shares.extend(nearest.map(|mv| (mv, 1.0)));
        } else if node.is_proved {
            shares.extend(tried.iter().filter(|edge| edge.is_won()).map(|edge| (edge.mv, 1.0)));
        } else if node.visits >= LEAST_VISITS_FOR_MOVES {
            // A single visit only says that the move was looked at.
            for edge in tried.iter().filter(|edge| edge.visits > 1 && !edge.is_lost()) {
                let regret = (label.utility + self.label(edge.child).utility).max(0.0);
                shares.push((edge.mv, (edge.visits - 1) as f32 * exp(-regret / REGRET)));
            }
        }
        let missed = self.solved.get(&id).and_then(|it| it.1).filter(|_| node.value.result < 0.0);
        shares = missed.map_or(shares, |mv| vec![(mv, 1.0)]);
        let most = shares.iter().fold(0.0, |most, it| it.1.max(most));
        let moves =
            shares.into_iter().map(|(mv, share)| (mv, (255.0 * share / most).round() as u8));
        let moves = moves.filter(|&(_, share)| share > 0).collect();
        Sample { position, chance: label.chance().clamp(0.0, 1.0), lead: label.lead(), moves }
    }
}
