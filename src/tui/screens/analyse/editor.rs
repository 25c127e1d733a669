//! The position on the analysis board, the changes that can be made to it, and undo.

use crate::game::{
    Game, MAX_WALLS_IN_HAND, Move, PerSide, Position, Setup, SetupError, Side, Size, Square, Wall,
};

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
}

/// A setup may be illegal for a while, as it is between two changes on a real board.
#[derive(Clone, Debug)]
struct State {
    setup: Setup,
    /// The moves played since the setup was last changed by hand, if there are any.
    game: Option<Game>,
}

pub(super) struct Editor {
    states: Vec<State>,
    at: usize,
}

impl State {
    fn of(game: Game) -> State {
        State { setup: game.position().setup(), game: Some(game) }
    }
}

impl Editor {
    pub fn new(game: Game) -> Editor {
        Editor { states: vec![State::of(game)], at: 0 }
    }

    pub fn setup(&self) -> &Setup {
        &self.states[self.at].setup
    }

    /// The game that leads to the board, or why there is none. Only a move can finish a game.
    pub fn game(&self) -> Result<Game, Vec<SetupError>> {
        let State { setup, game } = &self.states[self.at];
        game.clone().map_or_else(|| setup.check().map(Game::new), Ok)
    }

    pub fn position(&self) -> Result<Position, Vec<SetupError>> {
        self.game().map(|game| game.position())
    }

    /// Plays a move, or says why not.
    pub fn play(&mut self, mv: Move) -> Result<(), String> {
        let mut game =
            self.game().map_err(|_| "mend the position first: Tab goes to setting up")?;
        game.play(mv).map_err(|cause| cause.to_string())?;
        self.push(State::of(game));
        Ok(())
    }

    pub fn replace(&mut self, setup: Setup) {
        if setup != *self.setup() {
            self.push(State { setup, game: None });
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
