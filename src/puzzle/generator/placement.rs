//! Many races from one simulated game, since a maze costs far more than a pair of pawns.

use super::dice::Dice;
use crate::analysis::motif::fronts;
use crate::game::{Bits, Distances, PerSide, Position, Side, Square};
use crate::solver::Count;

/// Where to put the pawns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spread {
    /// Each on or beside its way home from where the game left it.
    Plausible,
    Anywhere,
    /// So that the other pawn leaves the mover no move that gets nearer home. Draws need that.
    HeldUp,
    /// Each pawn at most a step from such a hold-up, which is what a sidestep is for.
    NearlyHeldUp,
}

/// Where the pawns stand and who is to move, with the count that follows.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pawns: PerSide<Square>,
    pub mover: Side,
    pub count: Count,
}

impl Placement {
    /// The race in the game's maze, with no walls in hand.
    pub fn race(self, game: &Position) -> Option<Position> {
        let mut setup = game.with_empty_hands().setup();
        (setup.pawns, setup.mover) = (self.pawns, self.mover);
        setup.check().ok()
    }
}

/// The wanted placements in the game's maze, in random order.
pub(super) fn placements(
    game: &Position,
    spread: Spread,
    wanted: impl Fn(Placement) -> bool,
    dice: &mut Dice,
) -> Vec<Placement> {
    let maze = game.maze();
    let distances = PerSide::from_fn(|side| maze.distances(side));
    // A pawn next to its goal row leaves nothing to count.
    let far_enough = (game.height() / 2).min(4)..Distances::NO_ROUTE;
    let mut all = Vec::new();
    let mut add = |squares: PerSide<Bits>, movers: &[Side]| {
        let usable = |side: Side| -> Bits {
            squares[side].filter(|&square| far_enough.contains(&distances[side][square])).collect()
        };
        let blacks = usable(Side::Black);
        for white in usable(Side::White) {
            for black in blacks - Bits::of(white) {
                let pawns = PerSide::new(white, black);
                let steps = PerSide::from_fn(|side| distances[side][pawns[side]]);
                let place = |&mover| Placement { pawns, mover, count: Count::new(steps, mover) };
                all.extend(movers.iter().map(place).filter(|&placement| wanted(placement)));
            }
        }
    };
    match spread {
        Spread::Plausible => add(PerSide::from_fn(|side| near_routes(game, side)), &Side::BOTH),
        Spread::Anywhere => add(PerSide::from_fn(|_| game.size().squares()), &Side::BOTH),
        Spread::HeldUp | Spread::NearlyHeldUp => {
            for mover in Side::BOTH {
                for pawns in hold_ups(game, mover, &distances[mover]) {
                    if spread == Spread::HeldUp {
                        add(pawns, &[mover]);
                    } else {
                        let near = |side| pawns[side] | maze.neighbours(pawns[side]);
                        add(PerSide::from_fn(near), &Side::BOTH);
                    }
                }
            }
        }
    }
    dice.shuffle(&mut all);
    all
}

/// The squares of a pawn's shortest routes, and those one step from them.
fn near_routes(game: &Position, side: Side) -> Bits {
    let routes: Bits = fronts(game, side).take(game.steps_home(side).into()).flatten().collect();
    routes | game.maze().neighbours(routes)
}

/// Each pair of squares on which `mover` has no move that gets nearer home.
fn hold_ups(game: &Position, mover: Side, steps: &Distances) -> Vec<PerSide<Bits>> {
    let maze = game.maze();
    let hold_up = |from: Square| {
        let other = maze.neighbours(Bits::of(from)).find(|&next| steps[next] < steps[from])?;
        let is_stuck = maze.pawn_moves(from, other).into_iter().all(|to| steps[to] >= steps[from]);
        let square = |side| Bits::of(if side == mover { from } else { other });
        is_stuck.then(|| PerSide::from_fn(square))
    };
    game.size().squares().filter_map(hold_up).collect()
}
