//! Whether a win rests on one idea, which a player can count out on the board and use again.
//!
//! Other wins are as sound, but hang on several things at once, and make poor exercises.

use super::fact::Fact;
use super::finder;
use super::teller::{escaped, jump_given, way_past};
use crate::analysis::Analysis;
use crate::analysis::decision::Decision;
use crate::analysis::threat::{Threat, turns_behind};
use crate::analysis::walk::natural_moves;
use crate::game::{Move, Position};
use crate::solver::{Count, Outcome, Solver};

/// Nobody foresees a trap of more walls.
const MOST_WALLS_FEARED: usize = 3;

/// For a mover that wins with walls in hand.
pub(crate) fn has_one_idea(analysis: &Analysis, solver: &mut Solver) -> bool {
    let (start, first) = (&analysis.position, analysis.plies()[0]);
    let mover = start.mover();
    let idea = finder::idea(analysis, solver);
    let mut wins = |at: Position| solver.outcome_for(&at, mover) == Ok(Outcome::Win);
    match idea {
        Some(Fact::Decision(_, decision)) => {
            let is_clear = match decision {
                Decision::Strike => {
                    first.threat().is_some_and(|it| it.turns_the_race() && it.too_late().is_some())
                }
                Decision::Slot(it) | Decision::Seal(it) | Decision::TwoRoutes(it) => {
                    it.threat.turns_the_race()
                }
                Decision::Keep | Decision::OneTwo(_) | Decision::Wait => false,
            };
            is_clear && wins(first.after().with_hand(mover, 0))
        }
        Some(Fact::Attack { plan, .. }) if plan.turns() >= turns_behind(start) => {
            match plan.walls[..] {
                [(0, _), _] => true,
                [(1.., wall)] if analysis.line.contains(&Move::Wall(wall.wall)) => {
                    let now = Threat::best(start, mover);
                    let is_worth_the_wait = now
                        .is_none_or(|now| wall.turns() > now.turns() && jump_given(&now).is_none());
                    escaped(&first, &plan).is_some()
                        || is_worth_the_wait
                            && natural_moves(start).into_iter().all(|it| wins(start.after(it)))
                }
                _ => false,
            }
        }
        Some(Fact::Defence { feared, parry: Some(parry), is_kept }) => {
            let own_walls = parry.line.iter().step_by(2).filter_map(|it| it.wall()).count();
            let is_met = match way_past(&first, &feared.threats()).filter(|_| !is_kept) {
                Some(way) => way.is_clear,
                None => parry.ruled_out.is_some() && own_walls == 1,
            };
            let is_counted = Count::of(&feared.end).finish().winner() == Some(feared.side);
            is_met && is_counted && feared.turns() > 0 && feared.walls.len() <= MOST_WALLS_FEARED
        }
        _ => false,
    }
}
