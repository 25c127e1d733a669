//! The four ways to show what is really one position.

use super::{Maze, Move, PerSide, Position, Side, Size, Square, Wall};

/// Mirroring exchanges left and right. Swapping turns the board over and exchanges the colours.
/// Each symmetry undoes itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub mirror: bool,
    pub swap: bool,
}

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry { mirror: false, swap: false };
    pub const MIRROR: Symmetry = Symmetry { mirror: true, swap: false };
    pub const SWAP: Symmetry = Symmetry { mirror: false, swap: true };
    pub const HALF_TURN: Symmetry = Symmetry { mirror: true, swap: true };
    pub const ALL: [Symmetry; 4] = [Self::IDENTITY, Self::MIRROR, Self::SWAP, Self::HALF_TURN];

    pub fn side(self, side: Side) -> Side {
        if self.swap { side.other() } else { side }
    }

    pub fn per_side<T: Copy>(self, values: PerSide<T>) -> PerSide<T> {
        PerSide::from_fn(|side| values[self.side(side)])
    }

    pub fn square(self, square: Square, size: Size) -> Square {
        self.reflect(square, size.width(), size.height())
    }

    pub fn wall(self, wall: Wall, size: Size) -> Wall {
        Wall::new(self.reflect(wall.anchor, size.width() - 1, size.height() - 1), wall.orientation)
    }

    pub fn mv(self, mv: Move, size: Size) -> Move {
        match mv {
            Move::Pawn(square) => Move::Pawn(self.square(square, size)),
            Move::Wall(wall) => Move::Wall(self.wall(wall, size)),
        }
    }

    pub fn position(self, position: &Position) -> Position {
        let size = position.size();
        let walls = position.walls().into_iter().map(|wall| self.wall(wall, size));
        Position::from_parts(
            walls.fold(Maze::empty(size), |maze, wall| maze.with(wall)),
            PerSide::from_fn(|side| self.square(position.pawn(self.side(side)), size)),
            PerSide::from_fn(|side| position.walls_in_hand(self.side(side))),
            self.side(position.mover()),
        )
    }

    fn reflect(self, square: Square, columns: u8, rows: u8) -> Square {
        let column = if self.mirror { columns - 1 - square.column() } else { square.column() };
        let row = if self.swap { rows - 1 - square.row() } else { square.row() };
        Square::new(column, row)
    }
}
