//! What the player chooses before a sparring game.

use crate::engine::{Level, close_middlegame};
use crate::game::{Game, Position, Side, Symmetry};
use crate::jobs::Cancel;
use crate::record::Scoresheet;
use crate::training::Day;
use crate::training::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    Opening,
    /// A close one, with so many walls in both hands together.
    Middlegame(u8),
    From(Position),
}

impl Start {
    /// About five minutes of play.
    pub const USUAL_WALLS: u8 = 8;
    pub const MOST_WALLS: u8 = 20;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub start: Start,
    /// `None` for the side to move.
    pub side: Option<Side>,
    pub level: Level,
}

impl Default for Terms {
    fn default() -> Terms {
        Terms { start: Start::Middlegame(Start::USUAL_WALLS), side: None, level: Level::MIDDLING }
    }
}

impl Terms {
    /// One who has only just learnt the rules gets the opening that they showed, and the first level.
    pub fn to_suit(progress: &Progress) -> Terms {
        match Level::new(1).filter(|_| progress.is_a_beginner()) {
            Some(level) => Terms { start: Start::Opening, side: None, level },
            None => Terms::default(),
        }
    }

    /// The game before its first move. A middlegame takes a moment to find.
    pub fn scoresheet(self, today: Day, seed: u64, cancel: &Cancel) -> Scoresheet {
        let start = match self.start {
            Start::From(position) => position,
            Start::Opening | Start::Middlegame(Start::MOST_WALLS..) => Position::start(),
            Start::Middlegame(walls) => {
                let found = close_middlegame(walls, seed, cancel);
                let has_the_move = found.mover() == self.side.unwrap_or(Side::White);
                if has_the_move { found } else { Symmetry::HALF_TURN.position(&found) }
            }
        };
        let (you, level) = (self.side.unwrap_or(start.mover()), self.level.number());
        let mut sheet = Scoresheet::of(Game::new(start));
        for side in Side::BOTH {
            let name = if side == you { "You".to_owned() } else { format!("Level {level}") };
            sheet.tags.set_player(side, &name);
        }
        sheet.tags.set("Date", today);
        sheet.tags.set("You", you);
        sheet.tags.set("Level", level);
        sheet
    }
}
