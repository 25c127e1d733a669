//! A position that cannot be illegal, the loose setup that it is made from, and its moves.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Maze, PerSide, Side, Size, Square, Wall};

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

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The parts of a position, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub size: Size,
    pub walls: Vec<Wall>,
    pub pawns: PerSide<Square>,
    pub hands: PerSide<u8>,
    pub mover: Side,
}

/// Why a setup is no position to play from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SetupError {
    #[error("wall {0} is off the {1} board")]
    WallOffBoard(Wall, Size),
    #[error("wall {0} is given twice")]
    WallRepeated(Wall),
    #[error("walls {0} and {1} overlap")]
    WallsOverlap(Wall, Wall),
    #[error("walls {0} and {1} cross")]
    WallsCross(Wall, Wall),
    #[error("{0}'s square {1} is off the {2} board")]
    PawnOffBoard(Side, Square, Size),
    #[error("both pawns are on {0}")]
    SameSquare(Square),
    /// The row is counted from one, here and below.
    #[error("{0} has no route to row {1}")]
    NoRoute(Side, u8),
    #[error("{0} is already home on row {1}, so the game is over")]
    AlreadyHome(Side, u8),
    #[error("{0} has more than {MAX_WALLS_IN_HAND} walls in hand")]
    HandTooLarge(Side),
}

impl Setup {
    /// The position, or every fault that there is. Of two clashing walls, the later comes second.
    pub fn check(&self) -> Result<Position, Vec<SetupError>> {
        let size = self.size;
        let mut faults = Vec::new();
        let mut maze = Maze::empty(size);
        for &wall in &self.walls {
            match misfit(&maze, wall) {
                Some(fault) => faults.push(fault),
                None => maze = maze.with(wall),
            }
        }
        for side in Side::BOTH {
            let (pawn, goal) = (self.pawns[side], size.goal_row(side) + 1);
            match maze.steps_home(side, pawn) {
                _ if !size.contains(pawn) => {
                    faults.push(SetupError::PawnOffBoard(side, pawn, size))
                }
                None => faults.push(SetupError::NoRoute(side, goal)),
                Some(0) => faults.push(SetupError::AlreadyHome(side, goal)),
                Some(_) => {}
            }
            if self.hands[side] > MAX_WALLS_IN_HAND {
                faults.push(SetupError::HandTooLarge(side));
            }
        }
        if self.pawns.white == self.pawns.black {
            faults.push(SetupError::SameSquare(self.pawns.white));
        }
        if faults.is_empty() {
            Ok(Position { maze, pawns: self.pawns, hands: self.hands, mover: self.mover })
        } else {
            Err(faults)
        }
    }
}

fn misfit(maze: &Maze, wall: Wall) -> Option<SetupError> {
    if maze.fits(wall) {
        return None;
    }
    Some(match maze.clash(wall).filter(|_| wall.is_on(maze.size())) {
        None => SetupError::WallOffBoard(wall, maze.size()),
        Some(other) if other == wall => SetupError::WallRepeated(wall),
        Some(other) if other.crosses(wall) => SetupError::WallsCross(other, wall),
        Some(other) => SetupError::WallsOverlap(other, wall),
    })
}

/// Why a move may not be played. Its message names the cause.
///
/// ```
/// use quoridor_tempo::Position;
/// let refusal = Position::start().play("e5".parse()?).unwrap_err();
/// assert_eq!(refusal.to_string(), "White cannot reach e5 from e1 in one move");
/// # Ok::<(), quoridor_tempo::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(String);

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

    /// The position after a move.
    ///
    /// # Errors
    /// If the rules forbid the move.
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        let objection = match (self.winner(), mv) {
            (Some(winner), _) => Some(format!("the game is over: {winner} is home")),
            (None, Move::Pawn(to)) => self.objection_to_landing(to),
            (None, Move::Wall(wall)) => self.objection_to_wall(wall),
        };
        objection.map_or_else(|| Ok(self.after(mv)), |cause| Err(IllegalMove(cause)))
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

    pub(crate) fn setup(&self) -> Setup {
        let Position { pawns, hands, mover, .. } = *self;
        Setup { size: self.size(), walls: self.walls(), pawns, hands, mover }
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

    fn objection_to_landing(&self, to: Square) -> Option<String> {
        if self.pawn_moves().contains(&to) {
            return None;
        }
        let (mover, from, other) =
            (self.mover, self.pawn(self.mover), self.pawn(self.mover.other()));
        let in_contact = self.maze.neighbours(super::Bits::of(from)).contains(other);
        let beside_other = self.maze.neighbours(super::Bits::of(other)).contains(to);
        Some(if !self.size().contains(to) {
            format!("{to} is off the {} board", self.size())
        } else if to == from {
            format!("{mover} is on {to} already, and there is no pass")
        } else if to == other {
            format!("{} stands on {to}", mover.other())
        } else if from.apart(to) == 1 {
            format!("a wall stands between {from} and {to}")
        } else if in_contact && beside_other {
            format!(
                "the jump over {other} goes straight on, since nothing closes the square behind"
            )
        } else if from.apart(other) == 1 && other.apart(to) == 1 {
            format!("a wall stops the jump from {from} to {to}")
        } else {
            format!("{mover} cannot reach {to} from {from} in one move")
        })
    }

    fn objection_to_wall(&self, wall: Wall) -> Option<String> {
        if self.hands[self.mover] == 0 {
            return Some(format!("{} has no walls in hand", self.mover));
        }
        match misfit(&self.maze, wall) {
            Some(SetupError::WallRepeated(_)) => Some(format!("wall {wall} is there already")),
            Some(fault) => Some(fault.to_string()),
            None => self.shut_in_by(wall).map(|side| {
                let goal = self.size().goal_row(side) + 1;
                format!("wall {wall} would leave {side} no route to row {goal}")
            }),
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
