//! The facts that rest on what walls threaten: the point of the mover's move, and an error's cause.

use super::super::fact::{Fault, Trial};
use super::walls::decision_of;
use super::{Fact, Finder};
use crate::analysis::Analysis;
use crate::analysis::cause::kept_for;
use crate::analysis::decision::Decision;
use crate::analysis::line::{Ply, plies, side_with_the_jump};
use crate::analysis::plan::{Parry, WallPlan, leads_on_foot, plainest_win, racing_move};
use crate::analysis::threat::Threat;
use crate::analysis::walk::natural_moves;
use crate::game::{Move, Position};
use crate::solver::{Outcome, Solver, Unsolved, budget, projected};

impl Finder<'_> {
    /// What the winning mover's first move is for, unless its `decision` says that better.
    pub(super) fn point(&mut self, decision: Option<&Fact>) -> Option<Fact> {
        let (start, first) = (self.analysis.position, *self.plies.first()?);
        let (mover, other) = (first.mover(), first.mover().other());
        let is_kept = match decision {
            Some(Fact::Decision(0, Decision::Keep)) => true,
            Some(Fact::Decision(0, Decision::Strike)) if leads_on_foot(&start, mover) => false,
            Some(Fact::Decision(0, Decision::Strike)) if leads_on_foot(&first.after(), mover) => {
                return None;
            }
            Some(Fact::Decision(0, Decision::Strike | Decision::OneTwo(_))) => false,
            Some(Fact::Decision(0, _)) => return None,
            _ => false,
        };
        if !leads_on_foot(&start, mover) {
            let plan = self.ask(|it| WallPlan::after(&start, &[first.mv], mover, it))??;
            return Some(Fact::Attack { plan, is_kept });
        }
        // Where a shortest step fails with the wall in hand, the point is the choice of step.
        for step in [racing_move(&start)].into_iter().chain(natural_moves(&start)) {
            if let Some(feared) = self.ask(|it| WallPlan::after(&start, &[step], other, it))? {
                let parry = self.ask(|it| Parry::of(&start, first.mv, &feared, it))?;
                return Some(Fact::Defence { feared, parry: Some(parry), is_kept: false });
            }
        }
        let unguarded = is_kept.then(|| start.with_hand(mover, start.walls_in_hand(mover) - 1))?;
        let feared = self.ask(|it| WallPlan::after(&unguarded, &[first.mv], other, it))??;
        let parry = match kept_for(&self.plies) {
            Some(_) => None,
            None => Some(self.ask(|it| Parry::of(&start, first.mv, &feared, it))?),
        };
        Some(Fact::Defence { feared, parry, is_kept })
    }
}

/// For a move that loses what was not lost. `None` where the pawns alone account for that.
pub(super) fn fault(
    analysis: &Analysis,
    trial: &Trial,
    solver: &mut Solver,
) -> Result<Option<Fault>, Unsolved> {
    let Ply { before, mv: tried, .. } = trial.tried();
    let (after, mover, other) = (before.after(tried), before.mover(), before.mover().other());
    let is_thrown = analysis.outcome(mover) > Outcome::Loss && trial.known.winner() == Some(other);
    if before.walls_left() == 0 || !is_thrown || after.winner().is_some() {
        return Ok(None);
    }
    let better = match trial.at {
        0 => analysis.line.first().copied(),
        _ => Analysis::within(budget::SIDE_QUESTION, &before, solver)
            .ok()
            .and_then(|it| it.line.first().copied()),
    };
    let Some(better) = better else { return Ok(None) };
    if !leads_on_foot(&after, other) {
        let Some(plan) = WallPlan::after(&before, &[tried], other, solver)? else {
            return Ok(None);
        };
        let guarded = match decision_of(&Ply::new(&before, better), solver)? {
            Some(Decision::Slot(feared) | Decision::Seal(feared)) => Some(feared.threat.wall),
            _ => None,
        };
        let guarded = guarded.filter(|&wall| plan.walls.iter().any(|it| it.1.wall == wall));
        return Ok(Some(Fault::Allows { plan, guarded }));
    }
    if trial.tried().threat().is_some_and(|it| it.turns() >= 0)
        && leads_on_foot(&before, mover)
        && side_with_the_jump(&before) == mover
        && let race = Analysis::of_race(&after).line
        && plies(&after, &race).iter().any(|it| it.is_leap_of(other))
    {
        return Ok(Some(Fault::HandsOverTheJump { line: [vec![tried], race].concat() }));
    }
    let reply = match (plainest_win(&after, solver)?, trial.plies.get(trial.at + 1)) {
        (plain, Some(best)) if plain != racing_move(&after) => best.mv,
        (plain, _) => plain,
    };
    let line = vec![tried, reply];
    let there = after.after(line[1]);
    if tried.wall().is_some() && (there.winner().is_some() || after.walls_in_hand(mover) == 0) {
        return Ok(Some(Fault::FallsShort { line }));
    } else if tried.wall().is_none() {
        let race = |mv| projected(&before.after(mv)).score(mover);
        let loses_ground = better.wall().is_none() && race(tried) < race(better);
        if loses_ground || leads_on_foot(&before, mover) || before.walls_in_hand(mover) == 0 {
            return Ok(None);
        }
        if let Some(plan) = WallPlan::after(&before, &[better], mover, solver)?
            && let Some(line) = spoiling(&plan, &before, line.clone(), solver)?
        {
            return Ok(Some(Fault::Spoils { plan, line }));
        }
    }
    let best = there.winner().is_none().then(|| Threat::best(&there, mover)).flatten();
    Ok(match best.filter(|it| !it.falls_short()) {
        None => Some(Fault::FallsShort { line }),
        Some(strike) => {
            let line = [tried, line[1], Move::Wall(strike.wall)];
            WallPlan::after(&before, &line, other, solver)?
                .map(|plan| Fault::Allows { plan, guarded: None })
        }
    })
}

/// `line`, carried on to where the plan's first wall was due, if that wall is worse there.
fn spoiling(
    plan: &WallPlan,
    start: &Position,
    mut line: Vec<Move>,
    solver: &mut Solver,
) -> Result<Option<Vec<Move>>, Unsolved> {
    /// A longer walk cannot be followed in words.
    const MOST_PLIES: usize = 6;
    let (due, wall) = plan.walls[0];
    let mut at = start.after_all(&line);
    while line.len() < due.min(MOST_PLIES) && at.winner().is_none() {
        line.push(match at.mover() == plan.side {
            true => racing_move(&at),
            false => plainest_win(&at, solver)?,
        });
        at = at.after(line[line.len() - 1]);
    }
    let is_due = line.len() >= due && at.mover() == plan.side && at.winner().is_none();
    // A wall of the other side's could spoil a later one just as well after the better move.
    let is_the_cause = due == 0 || line.iter().all(|mv| mv.wall().is_none());
    Ok((is_due && is_the_cause && wall.is_worse_in(&at)).then_some(line))
}
