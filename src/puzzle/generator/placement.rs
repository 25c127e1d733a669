//! Many races from one simulated game, since a maze costs far more than a pair of pawns.

use super::dice::Dice;
use crate::game::{Bits, Distances, PerSide, Position, Side, Square};
use crate::solver::Count;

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

    pub fn gap(self) -> u8 {
        self.pawns.white.apart(self.pawns.black)
    }
}

/// Every placement with each pawn on or beside its way home from where the game left it, in
/// random order. With `anywhere`, the pawns may have gone astray.
pub(super) fn placements(
    game: &Position,
    anywhere: bool,
    wanted: impl Fn(Placement) -> bool,
    dice: &mut Dice,
) -> Vec<Placement> {
    let distances = PerSide::from_fn(|side| game.maze().distances(side));
    // A pawn next to its goal row leaves nothing to count.
    let nearest = (game.height() / 2).min(4);
    let squares = PerSide::from_fn(|side| -> Bits {
        let steps = &distances[side];
        let squares = if anywhere { game.size().squares() } else { haunts(game, side, steps) };
        squares.filter(|&square| (nearest..Distances::NO_ROUTE).contains(&steps[square])).collect()
    });
    let mut all = Vec::new();
    for white in squares.white {
        for black in squares.black - Bits::of(white) {
            let pawns = PerSide::new(white, black);
            let steps = PerSide::from_fn(|side| distances[side][pawns[side]]);
            let both =
                Side::BOTH.map(|mover| Placement { pawns, mover, count: Count::new(steps, mover) });
            all.extend(both.into_iter().filter(|&placement| wanted(placement)));
        }
    }
    dice.shuffle(&mut all);
    all
}

/// The squares of a pawn's shortest routes, and those one step from them.
fn haunts(game: &Position, side: Side, steps: &Distances) -> Bits {
    let (maze, pawn) = (game.maze(), game.pawn(side));
    let (mut routes, mut front) = (Bits::of(pawn), Bits::of(pawn));
    for left in (1..steps[pawn]).rev() {
        front = maze.neighbours(front).filter(|&square| steps[square] == left).collect();
        routes |= front;
    }
    routes | maze.neighbours(routes)
}
