//! A position that cannot be illegal, and its moves.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Maze, PerSide, Side, Size, Square, Wall};
use crate::text::debug_as_display;

pub(crate) const MAX_WALLS_IN_HAND: u8 = 50;

/// A turn: a pawn's landing square, or a wall.
///
/// ```
/// use quoridor_tempo::Move;
/// assert!(matches!("h6".parse()?, Move::Pawn(_)));
/// assert!(matches!("h6h".parse()?, Move::Wall(_)));
/// # Ok::<(), quoridor_tempo::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    /// The mover's pawn steps or jumps to this square.
    Pawn(Square),
    /// The mover places this wall.
    Wall(Wall),
}

impl Move {
    pub(crate) const fn wall(self) -> Option<Wall> {
        match self {
            Move::Pawn(_) => None,
            Move::Wall(wall) => Some(wall),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Pawn(square) => fmt::Display::fmt(square, f),
            Move::Wall(wall) => fmt::Display::fmt(wall, f),
        }
    }
}

debug_as_display!(Move);

/// A legal position: the maze, both pawns, the walls in hand and the side to move.
///
/// It is read from, and displayed as, a position string. Reading refuses a finished game;
/// [`Position::play`] can reach one.
///
/// ```
/// use quoridor_tempo::{Position, Side};
/// let position: Position = "/ / E3 e7 / 0 0 / 1".parse()?;
/// let next = position.play("e4".parse()?)?;
/// assert_eq!(next.to_string(), "/ / e4 e7 / 0 0 / 2");
/// assert_eq!(next.mover(), Side::Black);
/// assert_eq!(next.pawn(Side::White).to_string(), "e4");
/// assert_eq!(next.steps_home(Side::White), 5);
/// assert_eq!(next.legal_moves().len(), 4);
/// assert_eq!((next.width(), next.height(), next.walls_in_hand(Side::Black)), (9, 9, 0));
/// assert!(next.walls().is_empty() && next.winner().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    maze: Maze,
    pawns: PerSide<Square>,
    hands: PerSide<u8>,
    mover: Side,
}

impl Position {
    /// The start of the standard game: 9×9, ten walls each.
    pub fn start() -> Position {
        Position::start_on(Size::STANDARD, 10)
    }

    pub(crate) fn start_on(size: Size, walls_each: u8) -> Position {
        Position {
            maze: Maze::empty(size),
            pawns: PerSide::from_fn(|side| size.start(side)),
            hands: PerSide::from_fn(|_| walls_each.min(MAX_WALLS_IN_HAND)),
            mover: Side::White,
        }
    }

    /// The side to move.
    pub const fn mover(&self) -> Side {
        self.mover
    }

    /// Where the pawn of `side` stands.
    pub fn pawn(&self, side: Side) -> Square {
        self.pawns[side]
    }

    /// The walls that `side` may still place.
    pub fn walls_in_hand(&self, side: Side) -> u8 {
        self.hands[side]
    }

    /// The walls on the board, by column and then by row.
    pub fn walls(&self) -> Vec<Wall> {
        self.maze.walls()
    }

    /// The number of columns.
    pub const fn width(&self) -> u8 {
        self.size().width()
    }

    /// The number of rows.
    pub const fn height(&self) -> u8 {
        self.size().height()
    }

    /// The length of the shortest route of `side` to its goal row, ignoring the other pawn.
    pub fn steps_home(&self, side: Side) -> u8 {
        self.maze.steps_home(side, self.pawns[side]).expect("a position leaves each pawn a route")
    }

    /// The side whose pawn is on its goal row, if the game is over.
    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.pawns[side].row() == self.size().goal_row(side))
    }

    /// Every legal move, in no promised order. A finished game has none.
    pub fn legal_moves(&self) -> Vec<Move> {
        let pawn_moves = self.pawn_moves().into_iter().map(Move::Pawn);
        pawn_moves.chain(self.legal_walls().map(Move::Wall)).collect()
    }

    /// The position after a move that is known to be legal.
    pub(crate) fn after(&self, mv: Move) -> Position {
        let mut next = self.passed();
        match mv {
            Move::Pawn(to) => next.pawns[self.mover] = to,
            Move::Wall(wall) => {
                next.maze = self.maze.with(wall);
                next.hands[self.mover] -= 1;
            }
        }
        next
    }

    /// The position after a run of legal moves.
    pub(crate) fn after_all(&self, moves: &[Move]) -> Position {
        moves.iter().fold(*self, |position, &mv| position.after(mv))
    }

    /// This position and those after each of a run of legal moves.
    pub(crate) fn along(&self, moves: &[Move]) -> Vec<Position> {
        let mut positions = vec![*self];
        for &mv in moves {
            positions.push(positions[positions.len() - 1].after(mv));
        }
        positions
    }

    /// The same position with the other side to move. The rules have no pass; analysis does.
    pub(crate) fn passed(&self) -> Position {
        Position { mover: self.mover.other(), ..*self }
    }

    /// The position if one of the mover's walls left the hand and never reached the board. It
    /// shows what a wall does besides passing the move. The mover must have one.
    pub(crate) fn after_pure_pass(&self) -> Position {
        self.with_hand(self.mover, self.hands[self.mover] - 1).passed()
    }

    pub(crate) fn with_hand(&self, side: Side, walls: u8) -> Position {
        let mut position = *self;
        position.hands[side] = walls.min(MAX_WALLS_IN_HAND);
        position
    }

    /// The race that is left if nobody places another wall.
    pub(crate) fn with_empty_hands(&self) -> Position {
        Position { hands: PerSide::default(), ..*self }
    }

    /// The same position with a pawn lifted to `square`, if a game could go on from there.
    pub(crate) fn with_pawn(&self, side: Side, square: Square) -> Option<Position> {
        let mut position = *self;
        position.pawns[side] = square;
        let runs = self.maze.steps_home(side, square).is_some_and(|steps| steps > 0);
        (runs && square != self.pawns[side.other()]).then_some(position)
    }

    /// Builds a position from parts that are legal together.
    pub(super) fn from_parts(
        maze: Maze,
        pawns: PerSide<Square>,
        hands: PerSide<u8>,
        mover: Side,
    ) -> Position {
        Position { maze, pawns, hands, mover }
    }

    pub(crate) const fn maze(&self) -> &Maze {
        &self.maze
    }

    pub(crate) const fn size(&self) -> Size {
        self.maze.size()
    }

    pub(crate) const fn pawns(&self) -> PerSide<Square> {
        self.pawns
    }

    pub(crate) const fn hands(&self) -> PerSide<u8> {
        self.hands
    }

    /// The walls in both hands together.
    pub(crate) const fn walls_left(&self) -> u8 {
        self.hands.white + self.hands.black
    }

    pub(crate) fn pawn_moves(&self) -> ArrayVec<Square, 5> {
        if self.winner().is_some() {
            return ArrayVec::new();
        }
        self.maze.pawn_moves(self.pawns[self.mover], self.pawns[self.mover.other()])
    }

    pub(crate) fn legal_walls(&self) -> impl Iterator<Item = Wall> {
        let may_place = self.hands[self.mover] > 0 && self.winner().is_none();
        let walls = may_place.then(|| self.maze.free_walls());
        walls.into_iter().flatten().filter(|&wall| self.shut_in_by(wall).is_none())
    }

    /// The side that a wall which fits would leave without a route.
    pub(crate) fn shut_in_by(&self, wall: Wall) -> Option<Side> {
        let maze = self.maze.with(wall);
        Side::BOTH.into_iter().find(|&side| maze.steps_home(side, self.pawns[side]).is_none())
    }
}

debug_as_display!(Position);
