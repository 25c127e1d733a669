//! The bot's levels.

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;

use crate::evaluation::{Handicap, Network, Scores, evaluate, exp};
use crate::game::{Bits, Move, PerSide, Position};
use crate::solver::lookahead::{First, Graph, search};

/// From 1, which a careful beginner beats, to 5, which is the engine at full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Level(u8);

/// From this carelessness up, a move that gains no step is not even thought of.
const BLIND: f32 = 10.0;

/// How a level plays.
pub(super) struct Manner {
    /// It picks by instinct, with so much carelessness, and searches only for its estimate.
    pub carelessness: Option<f32>,
    /// `None` for as many as the budget allows.
    pub playouts: Option<u32>,
    /// The most walls in hand with which it asks the solver.
    pub solved_walls: Option<u8>,
}

impl Level {
    pub const CARELESS: Level = Level(1);
    pub const CAREFUL: Level = Level(2);
    pub const MIDDLING: Level = Level(3);
    pub const STRONGEST: Level = Level(5);

    pub fn new(level: u8) -> Option<Level> {
        (1..=Level::STRONGEST.0).contains(&level).then_some(Level(level))
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub const fn summary(self) -> &'static str {
        match self.0 {
            1 => "careless, and never looks ahead",
            2 => "more careful, and never looks ahead",
            3 => "has a good eye, and counts every race",
            4 => "looks a little ahead, and is exact with one wall left",
            _ => "full strength",
        }
    }

    /// The chance, in percent, that it plays one of `moves` without the solver. Not for full strength.
    pub fn percent_to_find(self, position: &Position, moves: &[Move]) -> u16 {
        let (network, manner) = (Network::built_in(), self.manner());
        let Some(carelessness) = manner.carelessness else {
            let graph = &mut Graph::new(network);
            graph.turn_to(position);
            search(graph, First::ANY, manner.playouts.unwrap_or(0));
            let best = graph.ranked(graph.root()).first().map(|edge| edge.mv);
            return if best.is_some_and(|mv| moves.contains(&mv)) { 100 } else { 0 };
        };
        let scores = evaluate(network, position, Handicap::NONE).scores;
        let urges = urges(&scores, position, carelessness);
        let found: f32 = urges.iter().filter(|it| moves.contains(&it.0)).map(|it| it.1).sum();
        (100.0 * found / urges.iter().map(|it| it.1).sum::<f32>()) as u16
    }

    pub(super) const fn manner(self) -> Manner {
        let (carelessness, playouts, solved_walls) = match self.0 {
            1 => (Some(20.0), Some(32), None),
            2 => (Some(3.4), Some(32), None),
            3 => (Some(1.5), Some(32), Some(0)),
            4 => (None, Some(12), Some(1)),
            _ => (None, None, Some(u8::MAX)),
        };
        Manner { carelessness, playouts, solved_walls }
    }
}

/// A move that a person might make without looking ahead: a step toward home, a wall that sets the
/// other pawn back, or whatever the evaluation likes best. The more careless, the less it is liked.
pub(crate) fn by_instinct(
    network: &Network,
    position: &Position,
    carelessness: f32,
    rng: &mut Rng,
) -> Move {
    drawn(&evaluate(network, position, Handicap::NONE).scores, position, carelessness, rng)
}

/// The same, from the evaluation's scores for the position.
pub(super) fn drawn(
    scores: &Scores,
    position: &Position,
    carelessness: f32,
    rng: &mut Rng,
) -> Move {
    urges(scores, position, carelessness)
        .choose_weighted(rng, |it| it.1)
        .expect("there is a move that gains, or else the best liked")
        .0
}

/// Those moves, each with its weight.
fn urges(scores: &Scores, position: &Position, carelessness: f32) -> Vec<(Move, f32)> {
    let (mover, other) = (position.mover(), position.mover().other());
    let top = scores.slots.into_iter().fold(f32::MIN, f32::max);
    let (maze, steps) = (position.maze(), PerSide::from_fn(|side| position.steps_home(side)));
    let pawn = position.pawn(other);
    let in_the_way: Bits = maze.route(other, pawn).into_iter().chain([pawn]).collect();
    let gains = |mv: Move| match mv {
        Move::Pawn(_) => position.after(mv).steps_home(mover) < steps[mover],
        Move::Wall(wall) => {
            let added = |side| maze.steps_added(wall, side, position.pawn(side), steps[side]);
            let outweighs = |theirs| theirs > 0 && Some(theirs) > added(mover);
            wall.may_cut(in_the_way) && added(other).is_some_and(outweighs)
        }
    };
    let sees_quiet_moves = carelessness < BLIND || !scores.all().any(|it| gains(it.0));
    let is_seen = |&(mv, score): &(Move, f32)| sees_quiet_moves && score == top || gains(mv);
    let scores = Vec::from_iter(scores.all().filter(is_seen));
    // Nobody overlooks the last step.
    let is_home = |mv: Move| mv.wall().is_none() && position.after(mv).winner().is_some();
    match scores.iter().find(|it| is_home(it.0)) {
        Some(&(mv, _)) => vec![(mv, 1.0)],
        None => scores.iter().map(|&(mv, score)| (mv, exp((score - top) / carelessness))).collect(),
    }
}
