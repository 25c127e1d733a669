//! A position that is being set up, the changes that can be made to it, and undo.

use crate::game::{MAX_WALLS_IN_HAND, Move, PerSide, Position, Setup, Side, Size, Square, Wall};
use crate::tui::frame::Keys;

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
            Move::Pawn(square) if size.contains(square) => {
                let held = self.held;
                self.change(|setup| setup.pawns[held] = square)
            }
            Move::Wall(wall) if wall.is_on(size) => self.change(|setup| toggle_wall(setup, wall)),
            _ => return Err(format!("{mv} is off the {size} board")),
        }
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.setup().clone();
        change(&mut setup);
        self.replace(setup);
    }

    pub fn undo_keys(&mut self, keys: &mut Keys) {
        keys.on('u', "undo", "undo the last change", || self.at = self.at.saturating_sub(1));
        keys.on('U', "", "redo it", || self.at = (self.at + 1).min(self.setups.len() - 1));
    }

    pub fn keys(&mut self, keys: &mut Keys) {
        let help = "pick up the other pawn; so does a click on it";
        keys.on('O', "", help, || self.held = self.held.other());
        keys.on('.', "", "give the move to the other side", || {
            self.change(|setup| setup.mover = setup.mover.other())
        });
        for (side, pair, help) in [
            (Side::White, [('[', -1), (']', 1)], "fewer or more walls in White's hand"),
            (Side::Black, [('{', -1), ('}', 1)], "fewer or more walls in Black's hand"),
        ] {
            if let Some(by) = keys.group(pair, "", help) {
                let held = self.setup().hands[side].saturating_add_signed(by);
                self.change(|setup| setup.hands[side] = held.min(MAX_WALLS_IN_HAND));
            }
        }
        let wider = keys.group([('<', (-1, 0)), ('>', (1, 0))], "", "a narrower or wider board");
        let higher = keys.group([('(', (0, -1)), (')', (0, 1))], "", "a lower or higher board");
        if let Some((columns, rows)) = wider.or(higher) {
            self.change(|setup| resize(setup, columns, rows));
        }
        keys.on('*', "", "start again from an empty board", || {
            self.replace(Position::start_on(self.setup().size, 0).setup())
        });
    }
}

/// Lifts the wall if it is there. Otherwise puts it down, in place of any in its way.
fn toggle_wall(setup: &mut Setup, wall: Wall) {
    let was_there = setup.walls.contains(&wall);
    setup.walls.retain(|other| !other.overlaps(wall) && !other.crosses(wall));
    setup.walls.extend((!was_there).then_some(wall));
}

fn resize(setup: &mut Setup, columns: i8, rows: i8) {
    let width = setup.size.width().saturating_add_signed(columns);
    let height = setup.size.height().saturating_add_signed(rows);
    let Some(size) = Size::new(width, height) else { return };
    let inside = |at: Square| Square::new(at.column().min(width - 1), at.row().min(height - 1));
    setup.pawns = PerSide::from_fn(|side| inside(setup.pawns[side]));
    setup.walls.retain(|wall| wall.is_on(size));
    setup.size = size;
}
