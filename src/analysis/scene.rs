//! What a board shows beside a reason or a lesson.

use crate::game::{Move, Position, Side, Square, Wall};

/// A line to step through, and marks on one of its positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scene {
    pub start: Position,
    pub line: Vec<Move>,
    /// How many plies of the line have been played in the position that has the marks.
    pub marked_at: usize,
    pub marks: Vec<Highlight>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Highlight {
    /// A side's steps, to be numbered, without the square that they start from.
    Route(Side, Vec<Square>),
    /// The squares that a side is about to walk over.
    Lane(Side, Vec<Square>),
    /// Where a side's jump lands.
    Landing(Side, Square),
    /// A square to notice.
    Square(Square),
    /// A square that must not be entered.
    Trap(Square),
    /// A wall to notice, whether or not it is on the board.
    Wall(Wall),
    /// A wall that is feared, or ruled out.
    Feared(Wall),
}

impl Highlight {
    /// A move to notice.
    pub const fn of(mv: Move) -> Highlight {
        match mv {
            Move::Pawn(to) => Highlight::Square(to),
            Move::Wall(wall) => Highlight::Wall(wall),
        }
    }
}

impl Scene {
    /// The position after so many plies of the line.
    pub fn after(&self, plies: usize) -> Position {
        self.start.after_all(&self.line[..plies])
    }
}

/// Named slots on a board, and what is said of them beside it. Most boards have none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Legend {
    pub heading: String,
    pub slots: Vec<NamedSlot>,
    /// All of it as sentences.
    pub in_words: Vec<String>,
}

/// Two squares by two, with room for one wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NamedSlot {
    pub name: String,
    pub slot: Wall,
    /// The side that has claimed it.
    pub holder: Option<Side>,
    /// One word, and what can be done there.
    pub state: &'static str,
    pub choices: String,
}
