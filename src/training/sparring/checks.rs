//! When a sparring game stops to ask for the race.

use crate::analysis::Analysis;
use crate::game::{Game, Position, Side};
use crate::puzzle::{Puzzle, Question};
use crate::solver::projected;
use crate::training::{Identity, Progress};

/// The least plies from one check to the next.
const PAUSE: usize = 6;
/// With more walls in hand the race says little yet.
const MOST_WALLS: u8 = 12;
/// A wider race needs no counting.
const WIDEST_MARGIN: u8 = 7;

/// Each is asked about once a game. The player is not told which it is, since that is a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Occasion {
    LastWall,
    LeadChanged,
    PawnsCanMeet,
}

pub(super) struct Checks {
    used: Vec<Occasion>,
    /// No check comes before this ply.
    next_from: usize,
}

impl Checks {
    /// For a game that starts, or is taken up again, after so many plies.
    pub fn after(plies: usize) -> Checks {
        Checks { used: Vec::new(), next_from: plies + 2 }
    }

    /// The question that is due now that the player is to move. It is then not due again.
    pub fn take(&mut self, game: &Game, progress: &Progress) -> Option<Puzzle> {
        let (position, plies) = (game.position(), game.moves().len());
        let is_long = Side::BOTH.into_iter().all(|side| position.steps_home(side) > 2);
        if plies < self.next_from || position.walls_left() > MOST_WALLS || !is_long {
            return None;
        }
        let (race, earlier) = (Analysis::of_race(&position), game.up_to(plies - 2).position());
        let applies = |occasion: &Occasion| match occasion {
            Occasion::LastWall => {
                Side::BOTH.into_iter().any(|side| position.walls_in_hand(side) == 1)
            }
            Occasion::LeadChanged => projected(&earlier).winner() != race.projected.winner(),
            Occasion::PawnsCanMeet => are_near(&position) && race.pawns_meet(),
        };
        let all = [Occasion::LastWall, Occasion::LeadChanged, Occasion::PawnsCanMeet];
        let occasion = all.into_iter().filter(|it| !self.used.contains(it)).find(applies)?;
        let question =
            if position.walls_left() == 0 { Question::Verdict } else { Question::Projected };
        let puzzle = Puzzle::new(position, question);
        if race.projected.margin() > WIDEST_MARGIN || progress.has_seen(Identity::of(&puzzle)) {
            return None;
        }
        self.used.push(occasion);
        self.next_from = plies + PAUSE;
        Some(puzzle)
    }
}

fn are_near(position: &Position) -> bool {
    position.pawn(Side::White).apart(position.pawn(Side::Black)) <= 4
}
