//! The habit that would have found what a fact tells.

use super::Teller;
use super::plans::{contact, escaped, is_for_the_jump, jump_given};
use crate::analysis::Analysis;
use crate::analysis::decision::Decision;
use crate::analysis::explain::fact::{Fact, Fault};
use crate::analysis::habit::Habit;
use crate::analysis::line::{Ply, plies};
use crate::analysis::motif::RouteShape;
use crate::analysis::plan::WallPlan;
use crate::analysis::threat::Threat;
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
            Fact::Attack { plan, .. } => self.habit_of_an_attack(plan),
            Fact::Defence { feared, parry, is_kept } => match self.plies[0].mv {
                _ if is_for_the_jump(feared) => Habit::WatchTheJump,
                _ if *is_kept
                    && contact(&Analysis::of_race(start)).is_some()
                    && self.jumps_first() =>
                {
                    Habit::JumpFirst
                }
                _ if *is_kept => Habit::KeepAnAnswer,
                Move::Pawn(_) => Habit::SafeStep,
                _ if parry.as_ref().is_some_and(|it| it.ruled_out.is_some()) => {
                    Habit::WatchTheirWalls
                }
                _ => Habit::StrikeFirst,
            },
            Fact::HeldUp(_) if start.walls_left() > 0 => Habit::BlockWithThePawn,
            Fact::Error { fault: Fault::HandsOverTheJump { .. }, .. } => match self.jumps_first() {
                true => Habit::JumpFirst,
                false => Habit::WatchTheJump,
            },
            Fact::Jump(_) if start.walls_left() > 0 => Habit::WatchTheJump,
            Fact::Jump(_) => Habit::SeeTheColours,
            Fact::Race | Fact::Lure(_) => Habit::CountBothWalls,
            Fact::Count | Fact::Steps
                if start.walls_left() == 0
                    && !self.plies.iter().any(Ply::is_leap)
                    && Side::BOTH
                        .into_iter()
                        .any(|side| RouteShape::of(start, side).retreats > 0) =>
            {
                Habit::TraceBack
            }
            _ => return None,
        })
    }

    /// Whether the mover jumps in the line before any wall goes down.
    fn jumps_first(&self) -> bool {
        self.next_leap(0, self.analysis.position.mover()).is_some()
    }

    fn habit_of_an_attack(&self, plan: &WallPlan) -> Habit {
        let start = &self.analysis.position;
        let now = Threat::best(start, plan.side);
        let is_own_leap = |it: &Ply| it.is_leap_of(plan.side);
        match plan.walls[..] {
            [(0, _)] => self.habit_of_a_strike(0),
            [(0, first), ..] if first.turns() > 0 && first.too_late().is_some() => Habit::StrikeNow,
            [(0, _), ..] => Habit::OneTwo,
            _ if escaped(&self.plies[0], plan).is_some() => Habit::GetThrough,
            [_, _, ..] => Habit::OneTwo,
            _ if plan.turns() > now.map_or(0, |it| it.turns()) => Habit::StrikeLater,
            _ if plies(start, &plan.line).iter().any(is_own_leap) => Habit::JumpFirst,
            _ if now.and_then(|it| jump_given(&it)).is_some() => Habit::WatchTheJump,
            _ => Habit::LookAhead,
        }
    }

    fn habit_of_a_strike(&self, at: usize) -> Habit {
        let (ply, wall) = (self.plies[at], self.plies[at].threat());
        let is_blocked = |it: &Ply| it.mover() != ply.mover() && it.is_blocked();
        let is_short = wall.is_some_and(|wall| wall.falls_short());
        match wall.and_then(|wall| wall.too_late()) {
            _ if is_short && Analysis::of_race(&ply.after()).plies().iter().any(is_blocked) => {
                Habit::BlockWithThePawn
            }
            Some(_) => Habit::StrikeNow,
            None if self.next_leap(at + 1, ply.mover()).is_some() => Habit::WinTheJump,
            None => Habit::WhoIsFirst,
        }
    }
}
