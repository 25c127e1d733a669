//! The loose parts of a position, and the check that makes one of them.

use super::{MAX_WALLS_IN_HAND, Maze, PerSide, Position, Side, Size, Square, Wall};

/// The parts of a position, not yet checked.
///
/// ```
/// use quoridor_tempo::{Setup, Side, Square, Wall};
/// let [b2, c3] = [(1, 1), (2, 2)].map(|(column, row)| Square::at(column, row).unwrap());
/// let setup = Setup::new(5, 5).unwrap().wall(Wall::horizontal(b2)).pawn(Side::Black, c3);
/// let position = setup.walls_in_hand(Side::White, 2).mover(Side::Black).build()?;
/// assert_eq!(position.to_string(), "b2 / / c1 c3 / 2 0 / 2 / 5x5");
/// let fault = position.setup().wall(Wall::vertical(b2)).build().unwrap_err();
/// assert_eq!(fault.to_string(), "walls b2h and b2v cross");
/// # Ok::<(), quoridor_tempo::IllegalPosition>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Setup {
    pub(crate) size: Size,
    pub(crate) walls: Vec<Wall>,
    pub(crate) pawns: PerSide<Square>,
    pub(crate) hands: PerSide<u8>,
    pub(crate) mover: Side,
}

/// Why a [`Setup`] is no position to play from. Its message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct IllegalPosition(SetupError);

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

impl Position {
    /// Its parts, to build another position from.
    pub fn setup(&self) -> Setup {
        let (pawns, hands, mover) = (self.pawns(), self.hands(), self.mover());
        Setup { size: self.size(), walls: self.walls(), pawns, hands, mover }
    }
}

impl Setup {
    /// An empty board with the pawns on their starting squares, no walls in hand and White to
    /// move. `None` unless the width and the height are from 3 to 11.
    pub fn new(width: u8, height: u8) -> Option<Setup> {
        Some(Position::start_on(Size::new(width, height)?, 0).setup())
    }

    /// Adds a wall to the board.
    pub fn wall(mut self, wall: Wall) -> Setup {
        self.walls.push(wall);
        self
    }

    /// Puts the pawn of `side` on a square.
    pub fn pawn(mut self, side: Side, square: Square) -> Setup {
        self.pawns[side] = square;
        self
    }

    /// Sets the walls that `side` may still place.
    pub fn walls_in_hand(mut self, side: Side, walls: u8) -> Setup {
        self.hands[side] = walls;
        self
    }

    /// Sets the side to move.
    pub fn mover(self, mover: Side) -> Setup {
        Setup { mover, ..self }
    }

    /// The position.
    ///
    /// # Errors
    /// If the parts break the rules, or the game is over.
    pub fn build(&self) -> Result<Position, IllegalPosition> {
        self.check().map_err(|faults| IllegalPosition(faults[0]))
    }

    /// The position, or every fault that there is. Of two clashing walls, the later comes second.
    pub(crate) fn check(&self) -> Result<Position, Vec<SetupError>> {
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
            Ok(Position::from_parts(maze, self.pawns, self.hands, self.mover))
        } else {
            Err(faults)
        }
    }
}

/// Why a wall cannot join a maze, if it cannot.
pub(super) fn misfit(maze: &Maze, wall: Wall) -> Option<SetupError> {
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
