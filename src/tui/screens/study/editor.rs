//! A position that is being set up, the changes that can be made to it, and undo.

use crate::game::{MAX_WALLS_IN_HAND, Move, PerSide, Position, Setup, Side, Size, Square, Wall};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    Pawn(Side, Square),
    /// Lifts the wall if it is there. Otherwise puts it down, in place of any in its way.
    Wall(Wall),
    Hand(Side, i8),
    Mover,
    Resize {
        columns: i8,
        rows: i8,
    },
    Clear,
    OtherPawn,
    Undo,
    Redo,
}

/// A setup may be illegal for a while, as it is between two changes on a real board.
pub(super) struct Editor {
    setups: Vec<Setup>,
    at: usize,
    /// The pawn that is moved.
    pub held: Side,
}

impl Editor {
    pub fn new(setup: Setup) -> Editor {
        Editor { setups: vec![setup], at: 0, held: Side::White }
    }

    pub fn setup(&self) -> &Setup {
        &self.setups[self.at]
    }

    pub fn replace(&mut self, setup: Setup) {
        if setup != *self.setup() {
            self.at += 1;
            self.setups.truncate(self.at);
            self.setups.push(setup);
        }
    }

    /// Puts the pawn on a square, or picks up the one that is there, or puts down or lifts a wall.
    pub fn put(&mut self, mv: Move) -> Result<(), String> {
        let Setup { size, pawns, .. } = *self.setup();
        match mv {
            Move::Pawn(square)
                if let Some(side) = Side::BOTH.into_iter().find(|&it| pawns[it] == square) =>
            {
                self.held = side
            }
            Move::Pawn(square) if size.contains(square) => self.edit(Edit::Pawn(self.held, square)),
            Move::Wall(wall) if wall.is_on(size) => self.edit(Edit::Wall(wall)),
            _ => return Err(format!("{mv} is off the {size} board")),
        }
        Ok(())
    }

    pub fn edit(&mut self, edit: Edit) {
        let mut setup = self.setup().clone();
        match edit {
            Edit::Pawn(side, square) => setup.pawns[side] = square,
            Edit::Wall(wall) => {
                let was_there = setup.walls.contains(&wall);
                setup.walls.retain(|other| !other.overlaps(wall) && !other.crosses(wall));
                setup.walls.extend((!was_there).then_some(wall));
            }
            Edit::Hand(side, by) => {
                setup.hands[side] =
                    setup.hands[side].saturating_add_signed(by).min(MAX_WALLS_IN_HAND);
            }
            Edit::Mover => setup.mover = setup.mover.other(),
            Edit::Resize { columns, rows } => {
                let width = setup.size.width().saturating_add_signed(columns);
                let height = setup.size.height().saturating_add_signed(rows);
                let Some(size) = Size::new(width, height) else { return };
                let inside =
                    |at: Square| Square::new(at.column().min(width - 1), at.row().min(height - 1));
                setup.pawns = PerSide::from_fn(|side| inside(setup.pawns[side]));
                setup.walls.retain(|wall| wall.is_on(size));
                setup.size = size;
            }
            Edit::Clear => setup = Position::start_on(setup.size, 0).setup(),
            Edit::OtherPawn => self.held = self.held.other(),
            Edit::Undo => return self.at = self.at.saturating_sub(1),
            Edit::Redo => return self.at = (self.at + 1).min(self.setups.len() - 1),
        }
        self.replace(setup);
    }
}
