//! Where each square and wall of a board lies for the network.
//!
//! The board is turned so that the mover runs north and stands on the left half. Any other size is
//! stretched to 9×9, which blurs the squares and leaves the distances and detours as they are.

use std::sync::OnceLock;

use crate::game::{Orientation, Position, Side, Size, Square, Symmetry, Wall, WallSet};

pub(super) const SQUARES: usize = 81;
pub(super) const WALLS: usize = 128;
/// The squares within two columns and two rows of a pawn, and one more for all the rest.
pub(super) const OFFSETS: usize = 26;
/// The crossings within two grooves of a pawn.
pub(super) const CROSSINGS: usize = 16;

pub(super) struct View {
    /// By [`Square::bit`].
    squares: [u8; 128],
    /// By [`Wall::bit`].
    pub walls: [u8; WallSet::BITS],
    /// By a pawn's bit, the bits of the horizontal walls around it, or one that no wall has.
    around: [[u8; CROSSINGS]; 128],
    symmetry: Symmetry,
}

impl View {
    #[inline(always)]
    pub fn of(position: &Position) -> &'static View {
        const SIDES: usize = Size::MAX as usize + 1;
        static VIEWS: [[[OnceLock<Box<View>>; 4]; SIDES]; SIDES] =
            [const { [const { [const { OnceLock::new() }; 4] }; SIDES] }; SIDES];
        let (size, mover) = (position.size(), position.mover());
        let right =
            |side| 2 * i32::from(position.pawn(side).column()) + 1 - i32::from(size.width());
        let mirror = 32 * right(mover) + right(mover.other()) > 0;
        let symmetry = Symmetry { mirror, swap: mover == Side::Black };
        VIEWS[usize::from(size.width())][usize::from(size.height())]
            [2 * usize::from(symmetry.swap) + usize::from(mirror)]
        .get_or_init(|| Box::new(View::new(size, symmetry)))
    }

    fn new(size: Size, symmetry: Symmetry) -> View {
        let stretched = |square: Square, less: u8| {
            let along = |at: u8, length: u8| {
                let (from, to) = (length - less - 1, 8 - less);
                (at * to + from / 2) / from
            };
            (9 - less) * along(square.row(), size.height()) + along(square.column(), size.width())
        };
        let mut view = View {
            squares: [0; 128],
            walls: [0; WallSet::BITS],
            around: [[127; CROSSINGS]; 128],
            symmetry,
        };
        for square in size.squares() {
            view.squares[square.bit()] = stretched(symmetry.square(square, size), 0);
        }
        for wall in size.squares().map(Wall::horizontal).filter(|wall| wall.is_on(size)) {
            let seen = symmetry.wall(wall, size).anchor;
            for orientation in Orientation::BOTH {
                view.walls[Wall::new(wall.anchor, orientation).bit()] =
                    64 * orientation as u8 + stretched(seen, 1);
            }
            for pawn in size.squares() {
                let (across, ahead) = difference(symmetry.square(pawn, size), seen);
                if let (across @ 0..4, ahead @ 0..4) = (across + 2, ahead + 2) {
                    view.around[pawn.bit()][(4 * ahead + across) as usize] = wall.bit() as u8;
                }
            }
        }
        view
    }

    #[inline(always)]
    pub fn square(&self, square: Square) -> usize {
        self.squares[square.bit()].into()
    }

    #[inline(always)]
    pub fn wall(&self, wall: Wall) -> usize {
        self.walls[wall.bit()].into()
    }

    #[inline(always)]
    pub fn around(&self, pawn: Square) -> &[u8; CROSSINGS] {
        &self.around[pawn.bit()]
    }

    #[inline(always)]
    pub fn offset(&self, from: Square, to: Square) -> usize {
        let (across, ahead) = difference(from, to);
        let turned = |by: i32, is_turned: bool| 2 + if is_turned { -by } else { by };
        match (turned(across, self.symmetry.mirror), turned(ahead, self.symmetry.swap)) {
            (across @ 0..5, ahead @ 0..5) => (5 * ahead + across) as usize,
            _ => OFFSETS - 1,
        }
    }
}

#[inline(always)]
fn difference(from: Square, to: Square) -> (i32, i32) {
    let apart = |from: u8, to: u8| i32::from(to) - i32::from(from);
    (apart(from.column(), to.column()), apart(from.row(), to.row()))
}
