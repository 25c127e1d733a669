//! The habit that would have found what a fact tells.

use super::Teller;
use super::plans::contact;
use crate::analysis::Analysis;
use crate::analysis::decision::Decision;
use crate::analysis::explain::fact::{Fact, Fault};
use crate::analysis::habit::Habit;
use crate::analysis::motif::RouteShape;
use crate::game::{Move, Side};

impl Teller<'_> {
    pub(super) fn habit(&self, fact: &Fact) -> Option<Habit> {
        let start = &self.analysis.position;
        Some(match fact {
            Fact::Decision(at, decision) => match decision {
                Decision::Keep => Habit::KeepAnAnswer,
                Decision::TwoRoutes(_) => Habit::SafeStep,
                Decision::Strike => self.habit_of_a_strike(*at),
                Decision::Slot(_) => Habit::TakeTheSlot,
                Decision::Seal(_) => Habit::Seal,
                Decision::OneTwo(_) => Habit::OneTwo,
                Decision::Wait => Habit::Wait,
            },
            Fact::Attack { plan, .. } => match plan.walls[..] {
                [(0, _)] => self.habit_of_a_strike(0),
                [(0, _), ..] => Habit::OneTwo,
                _ => Habit::StrikeLater,
            },
            Fact::Defence { parry, is_kept, .. } => match (parry.line[0], parry.ruled_out) {
                _ if *is_kept && contact(&Analysis::of_race(start)).is_some() => Habit::JumpFirst,
                _ if *is_kept => Habit::KeepAnAnswer,
                (Move::Pawn(_), _) => Habit::SafeStep,
                (_, Some(_)) => Habit::WatchTheirWalls,
                (_, None) => Habit::StrikeFirst,
            },
            Fact::Error { fault: Fault::HandsOverTheJump { .. }, .. } => Habit::JumpFirst,
            Fact::Race | Fact::Lure(_) => Habit::CountBothWalls,
            Fact::Count | Fact::Steps
                if start.walls_left() == 0
                    && Side::BOTH
                        .into_iter()
                        .any(|side| RouteShape::of(start, side).retreats > 0) =>
            {
                Habit::TraceBack
            }
            _ => return None,
        })
    }

    fn habit_of_a_strike(&self, at: usize) -> Habit {
        match self.plies[at].threat().and_then(|wall| wall.too_late()) {
            Some(_) => Habit::StrikeNow,
            None if self.jump_won(at).is_some() => Habit::WinTheJump,
            None => Habit::WhoIsFirst,
        }
    }
}
