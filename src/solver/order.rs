//! The moves that a search tries, and their order.
//!
//! The order affects only the speed. The list itself is part of the proof: the search takes it to
//! be every legal move, apart from the walls that it has ruled out already.

use arrayvec::ArrayVec;

use super::claim::Claim;
use super::edges::Edges;
use crate::evaluation::{Network, evaluate, vectorised};
use crate::game::{Distances, FLOODS, Move, PerSide, Position, Side, WallSet};

// A move's promise is in steps gained by the count. Greedy moves make small proofs.
/// A wall makes a new maze, in which nothing is proved yet. So a pawn move of like promise goes first.
const PAWN_BONUS: f32 = 1.2;
/// Where only the winner is asked for, a pawn move is so much the cheaper to prove or to refute
/// that it goes before nearly every wall.
const PAWN_BONUS_FOR_WINNERS: f32 = 5.0;
/// For the move that worked in a position like this one, as a part of the pawn's bonus.
const HINT_BONUS: f32 = 0.8;
/// With fewer walls in hand, a search is too small to pay for the evaluation.
const EVALUATED_WALLS: u8 = 6;
/// For each point of the evaluation's score. It is fitted to who wins, and knows less of margins.
const SCORE_WEIGHT: f32 = 0.8;
const SCORE_WEIGHT_FOR_MARGINS: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// A wall that gains less than a step. Those wait for the null move, which may rule them out.
    pub is_quiet: bool,
    pub promise: f32,
}

/// Whether the pawn moves are tried before any of the mover's walls is weighed.
pub(super) fn pawns_go_first(position: &Position, hint: Option<Move>) -> bool {
    position.walls_in_hand(position.mover()) > 0
        && position.walls_left() < EVALUATED_WALLS
        && hint.and_then(Move::wall).is_none()
}

/// The pawn moves and the legal ones of `walls`, the most promising first.
pub(super) fn candidates(
    position: &Position,
    claim: Claim,
    walls: WallSet,
    hint: Option<Move>,
) -> Vec<Candidate> {
    let (mover, maze) = (position.mover(), position.maze());
    let pawn_bonus = if claim.lead == 1 { PAWN_BONUS_FOR_WINNERS } else { PAWN_BONUS };
    let bonus = |mv| if hint == Some(mv) { HINT_BONUS * pawn_bonus } else { 0.0 };
    let (mut candidates, steps) = (Vec::with_capacity(32), f32::from(position.steps_home(mover)));
    for mv in position.pawn_moves().into_iter().map(Move::Pawn) {
        let gain = steps - f32::from(position.after(mv).steps_home(mover));
        candidates.push(Candidate { mv, is_quiet: false, promise: gain + pawn_bonus + bonus(mv) });
    }
    if walls.count_in(maze) > 0 {
        let added = steps_added(position, walls);
        for wall in walls.walls(maze) {
            let [own, theirs] = [mover, mover.other()].map(|side| added[side][wall.bit()]);
            if own.max(theirs) < Distances::NO_ROUTE {
                let mv = Move::Wall(wall);
                let promise = f32::from(theirs) - f32::from(own) + bonus(mv);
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

vectorised! {
    /// By side and `Wall::bit`, what each of `walls` adds to a route, or that it leaves none.
    fn steps_added(position: &Position, walls: WallSet) -> PerSide<[u8; WallSet::BITS]> {
        let (maze, mut added) = (position.maze(), PerSide::from_fn(|_| [0; WallSet::BITS]));
        for side in Side::BOTH {
            let pawn = position.pawn(side);
            let route = Edges::of_route(maze, pawn, maze.size().goal(side));
            // One that leaves a shortest route open adds nothing.
            let closers = (walls & route.closers()).walls(maze).map(|wall| (wall, pawn));
            for walls in ArrayVec::<_, { WallSet::BITS }>::from_iter(closers).chunks(FLOODS) {
                let [steps, _] = maze.steps_home_past_each(side, pawn, walls);
                for (&(wall, _), steps) in walls.iter().zip(steps) {
                    let has_route = steps != Distances::NO_ROUTE;
                    added[side][wall.bit()] = steps - u8::from(has_route) * route.len() as u8;
                }
            }
        }
        added
    }
}

fn add_scores(position: &Position, claim: Claim, candidates: &mut [Candidate]) {
    let scores = evaluate(Network::built_in(), position, claim.handicap()).scores;
    let weight = if claim.lead == 1 { SCORE_WEIGHT } else { SCORE_WEIGHT_FOR_MARGINS };
    for candidate in candidates {
        candidate.promise += weight * scores.of(candidate.mv);
    }
}
