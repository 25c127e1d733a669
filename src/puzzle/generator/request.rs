//! What the generator is asked for.

use std::fmt;
use std::ops::RangeInclusive;

use super::GaveUp;

use super::dice::Dice;
use super::games::full_set;
use crate::analysis::motif::Motif;
use crate::game::Size;
use crate::puzzle::Ask;
use crate::puzzle::solved::{DIFFICULTY_SCALE, Solved};
use crate::text::counted;

/// So many slots in a row have the whole mix.
pub(super) const SLOTS_OF_A_MIX: usize = 20;
/// The most walls in hand with which positions can be solved by the hundred.
const MOST_WALLS_SOLVED: u8 = 4;
/// The same where no margin is asked.
const MOST_WALLS_PLAYED: u8 = 8;

/// Every field that is given must be met. The default is the default mix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Request {
    /// If not given, `verdict`; or `move` for a motif that makes no fair verdict question.
    pub ask: Option<Ask>,
    pub motif: Option<Motif>,
    pub difficulty: Option<RangeInclusive<u16>>,
    /// In both hands together.
    pub walls_in_hand: Option<u8>,
    pub size: Size,
    /// The puzzle is to look as if it had the motif, and not have it.
    pub look_alike: bool,
    /// Another request can be tried, which is better than to settle for a dull puzzle.
    pub has_fallback: bool,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            ask: None,
            motif: None,
            difficulty: None,
            walls_in_hand: None,
            size: Size::STANDARD,
            look_alike: false,
            has_fallback: false,
        }
    }
}

impl Request {
    /// The kind of question that the puzzles will ask.
    pub fn asks(&self) -> Ask {
        let is_a_choice = self.wants_defence() || self.motif.is_some_and(Motif::is_a_decision);
        self.ask.unwrap_or(if is_a_choice { Ask::Move } else { Ask::Verdict })
    }

    /// Refuses a request that contradicts itself.
    pub fn check(&self) -> Result<(), GaveUp> {
        self.contradiction().map_or(Ok(()), |cause| Err(GaveUp::Impossible(cause)))
    }

    pub(super) fn wants_defence(&self) -> bool {
        matches!(self.motif, Some(Motif::Seal | Motif::Gate))
    }

    /// Whether it is for a move where walls decide, as games offer them.
    pub(super) fn is_about_a_choice(&self) -> bool {
        let is_mined = |motif: Motif| {
            motif.is_a_decision() || matches!(motif, Motif::Detour | Motif::LastWall | Motif::Seal)
        };
        let has_walls = self.walls_in_hand != Some(0) && self.motif.is_none_or(is_mined);
        let is_deep = self.walls_in_hand > Some(MOST_WALLS_SOLVED);
        self.asks() == Ask::Sequence || self.asks().is_played() && (has_walls || is_deep)
    }

    pub(super) fn has_common_motif(&self) -> bool {
        use Motif::{Count, Detour, Jump, LastWall, Tie};
        matches!(self.motif, None | Some(Count | Detour | Tie | Jump | LastWall))
    }

    pub(super) fn is_deep(&self) -> bool {
        self.walls_in_hand >= Some(MOST_WALLS_SOLVED) && !self.asks().is_about_projected_race()
    }

    pub(super) fn walls_of_a_middlegame(&self, dice: &mut Dice) -> u8 {
        let set = full_set(self.size);
        dice.between(set.div_ceil(5), 3 * set / 5)
    }

    /// Whether a position with a move to find is worth a long search. Other requests for a move soon
    /// settle for one that comes naturally, or leave it to their fallback.
    pub(super) fn insists_on_a_move_to_find(&self) -> bool {
        let is_open = self.motif.is_none() && !self.has_fallback;
        is_open && self.asks().is_played() && self.size.width().min(self.size.height()) >= 7
    }

    /// The slots that share their games, and so one thread. A slow puzzle has a run to itself.
    pub(super) fn slots_of_a_run(&self) -> usize {
        let is_shallow =
            self.walls_in_hand.unwrap_or(0) < 3 || self.asks().is_about_projected_race();
        let is_quick = is_shallow && self.has_common_motif() && !self.asks().is_played();
        if is_quick { SLOTS_OF_A_MIX } else { 1 }
    }

    pub(super) fn is_met_by(&self, solved: &Solved) -> bool {
        self.motif.is_none_or(|motif| solved.motifs.contains(&motif) != self.look_alike)
            && self.difficulty.as_ref().is_none_or(|range| range.contains(&solved.difficulty))
    }

    fn contradiction(&self) -> Option<String> {
        let (ask, size, set) = (self.asks(), self.size, full_set(self.size));
        let (easiest, hardest) = DIFFICULTY_SCALE.into_inner();
        if let Some(range) = &self.difficulty
            && (range.is_empty() || *range.end() < easiest || *range.start() > hardest)
        {
            return Some(format!("difficulty runs from {easiest} to {hardest}"));
        }
        let most = if ask.is_played() { MOST_WALLS_PLAYED } else { MOST_WALLS_SOLVED };
        match self.walls_in_hand {
            Some(0) if ask == Ask::Wall => {
                return Some("a wall question needs a wall in hand".to_owned());
            }
            Some(..2) if ask == Ask::Sequence => {
                return Some("a sequence has at least 2 walls in hand".to_owned());
            }
            Some(walls) if walls > most && !ask.is_about_projected_race() => {
                return Some(format!(
                    "a {ask} question can have at most {most} walls in hand, since \
                     more take too long to solve; a projected question can have more"
                ));
            }
            Some(walls) if walls > set => {
                return Some(format!("a game on the {size} board has only {set} walls"));
            }
            _ => {}
        }
        let motif = self.motif?;
        let needed = motif.walls_needed();
        if needed > 0 && ask.is_about_projected_race() {
            Some(format!("a {ask} question leaves the walls in hand out, so it has no {motif}"))
        } else if ask == Ask::Steps && !matches!(motif, Motif::Count | Motif::Detour) {
            Some("the only motifs of a steps question are count and detour".to_owned())
        } else if ask == Ask::Sequence && needed == 0 && motif != Motif::Detour {
            Some(format!("a sequence turns on the walls in hand, so it has no {motif}"))
        } else if ask == Ask::Wall && motif == Motif::Draw {
            Some("a wall's ledger says nothing about a drawn race".to_owned())
        } else if self.walls_in_hand.is_some_and(|walls| walls < needed) {
            Some(format!("the motif {motif} needs at least {} in hand", counted(needed, "wall")))
        } else if ask == Ask::Move && motif == Motif::WaitingWall {
            Some(
                "nearly any wall will do for waiting, so it makes no fair move question".to_owned(),
            )
        } else if ask == Ask::Verdict && motif.is_a_decision() {
            Some(format!("{motif} is about a move; ask a move, a play or a sequence question"))
        } else if ask == Ask::Sequence && motif == Motif::KeepTheWall {
            Some(
                "a sequence never starts with the shortest step; ask a move or a play question"
                    .to_owned(),
            )
        } else if ask == Ask::Verdict && self.wants_defence() {
            Some(format!(
                "a {motif} spends a turn to keep a lead, and a wall that changes only the margin \
                 makes no fair verdict question; ask a move or a play question"
            ))
        } else {
            None
        }
    }
}

/// Such as "verdict question with the motif jump on the 9x9 board".
impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} question", self.asks())?;
        if let Some(range) = &self.difficulty {
            write!(f, " of difficulty {} to {}", range.start(), range.end())?;
        }
        if let Some(motif) = self.motif {
            write!(f, " with the motif {motif}")?;
        }
        if let Some(walls) = self.walls_in_hand {
            let joint = if self.motif.is_some() { "and" } else { "with" };
            write!(f, " {joint} {} in hand", counted(walls, "wall"))?;
        }
        write!(f, " on the {} board", self.size)
    }
}
