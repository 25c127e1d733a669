//! The moves that a search tries, and their order.
//!
//! The order affects only the speed. The list itself is part of the proof: the search takes it to
//! be every legal move, apart from the walls that it has ruled out already.

use super::claim::Claim;
use super::edges::Edges;
use super::zone::Zone;
use crate::evaluation::{Handicap, Network, evaluate};
use crate::game::{Move, PerSide, Position, SQUARE_SLOTS, Side, Wall};

// A move's promise is in steps gained by the count. Greedy moves make small proofs.
/// A wall makes a new maze, in which nothing is proved yet. So a pawn move of like promise goes first.
const PAWN_BONUS: f32 = 0.9;
/// For the move that worked in a position like this one.
const HINT_BONUS: f32 = 1.0;
/// For each doubling of a wall's past successes.
const HISTORY_BONUS: f32 = 0.125;
/// With fewer walls in hand, a search is too small to pay for the evaluation.
const EVALUATED_WALLS: u8 = 4;
/// For each point of the evaluation's score. It is fitted to who wins, and knows less of margins.
const SCORE_WEIGHT: f32 = 0.8;
const SCORE_WEIGHT_FOR_MARGINS: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// A wall that gains less than a step. Those wait for the null move, which may rule them out.
    pub is_quiet: bool,
    promise: f32,
}

/// The history heuristic: how often each wall has worked for each side.
#[derive(Clone)]
pub(super) struct History(PerSide<[[u16; SQUARE_SLOTS]; 2]>);

impl History {
    pub fn new() -> History {
        History(PerSide::from_fn(|_| [[0; SQUARE_SLOTS]; 2]))
    }

    pub fn credit(&mut self, side: Side, wall: Wall) {
        let successes = &mut self.0[side][wall.orientation as usize][wall.anchor.index()];
        *successes = successes.saturating_add(1);
    }

    fn bonus(&self, side: Side, wall: Wall) -> f32 {
        let successes = self.0[side][wall.orientation as usize][wall.anchor.index()];
        HISTORY_BONUS * (u32::from(successes) + 1).ilog2() as f32
    }

    /// The pawn moves and the legal ones of `walls`, the most promising first.
    pub fn candidates(
        &self,
        position: &Position,
        claim: Claim,
        walls: Zone,
        hint: Option<Move>,
    ) -> Vec<Candidate> {
        let (mover, maze) = (position.mover(), position.maze());
        let bonus = |mv| if hint == Some(mv) { HINT_BONUS } else { 0.0 };
        let (mut candidates, steps) =
            (Vec::with_capacity(32), f32::from(position.steps_home(mover)));
        for mv in position.pawn_moves().into_iter().map(Move::Pawn) {
            let gain = steps - f32::from(position.after(mv).steps_home(mover));
            candidates.push(Candidate {
                mv,
                is_quiet: false,
                promise: gain + PAWN_BONUS + bonus(mv),
            });
        }
        if walls.count_in(maze) > 0 {
            let route = |side| Edges::of_route(maze, position.pawn(side), maze.size().goal(side));
            let routes = PerSide::from_fn(route);
            for wall in walls.walls(maze) {
                // `None` for an illegal wall. One that leaves a shortest route open adds nothing.
                let added = |side: Side| match routes[side].closers().contains(wall) {
                    true => {
                        maze.steps_added(wall, side, position.pawn(side), routes[side].len() as u8)
                    }
                    false => Some(0),
                };
                if let (Some(theirs), Some(own)) = (added(mover.other()), added(mover)) {
                    let mv = Move::Wall(wall);
                    let promise = theirs as f32 - own as f32 + self.bonus(mover, wall) + bonus(mv);
                    candidates.push(Candidate { mv, is_quiet: promise < 1.0, promise });
                }
            }
        }
        if position.walls_left() >= EVALUATED_WALLS {
            add_scores(position, claim, &mut candidates);
        }
        candidates.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        candidates
    }
}

fn add_scores(position: &Position, claim: Claim, candidates: &mut [Candidate]) {
    // To win by more is much like winning from further back.
    let handicap = Handicap { side: claim.prover, steps: claim.lead.unsigned_abs() - 1 };
    let scores = evaluate(Network::built_in(), position, handicap).moves;
    let weight = if claim.lead == 1 { SCORE_WEIGHT } else { SCORE_WEIGHT_FOR_MARGINS };
    // Both lists have the pawn moves and then the walls, in the same order.
    let mut scores = scores.iter();
    for candidate in candidates {
        let score = scores.find(|(mv, _)| *mv == candidate.mv);
        candidate.promise += score.map_or(0.0, |(_, score)| weight * score);
    }
}
