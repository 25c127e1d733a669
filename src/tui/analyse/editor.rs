//! The position on the analysis board, the changes that can be made to it, and their history.

use crate::game::{
    MAX_WALLS_IN_HAND, Move, PerSide, Position, Setup, SetupError, Side, Size, Square, Wall,
};

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) enum Edit {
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
}

/// A setup may be illegal for a while, as it is between two changes on a real board.
#[derive(Clone, Debug)]
struct State {
    setup: Setup,
    /// The move that led here, and the position that it was played in.
    played: Option<(Position, Move)>,
}

pub(super) struct Editor {
    states: Vec<State>,
    at: usize,
}

impl Editor {
    pub fn new(position: &Position, played: Option<(Position, Move)>) -> Editor {
        Editor { states: vec![State { setup: position.setup(), played }], at: 0 }
    }

    pub fn setup(&self) -> &Setup {
        &self.states[self.at].setup
    }

    pub fn played(&self) -> Option<(Position, Move)> {
        self.states[self.at].played
    }

    /// The position, or why there is none. Only a move can lead to a finished game.
    pub fn position(&self) -> Result<Position, Vec<SetupError>> {
        self.played().map_or_else(|| self.setup().check(), |(before, mv)| Ok(before.after(mv)))
    }

    /// Plays a move that is legal in `before`.
    pub fn play(&mut self, before: Position, mv: Move) {
        self.push(State { setup: before.after(mv).setup(), played: Some((before, mv)) });
    }

    pub fn replace(&mut self, setup: Setup) {
        if setup != *self.setup() {
            self.push(State { setup, played: None });
        }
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
        }
        self.replace(setup);
    }

    pub fn undo(&mut self) {
        self.at = self.at.saturating_sub(1);
    }

    pub fn redo(&mut self) {
        self.at = (self.at + 1).min(self.states.len() - 1);
    }

    fn push(&mut self, state: State) {
        self.at += 1;
        self.states.truncate(self.at);
        self.states.push(state);
    }
}
