//! Choosing among best moves: the natural line, and a winner's measure of progress.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::limits::{Budget, Stop};
use super::search::{Search, Stance, stance};
use super::{Count, Solver, Verdict};
use crate::game::{Move, Position, Square, Wall};

/// How a winner picks among the pawn moves that keep the verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Forward if that is possible. It looks natural, but could go round in a circle.
    Forward,
    /// Always by a measure that is sure to run out.
    Progress,
}

impl Solver {
    pub(super) fn natural_line(
        &mut self,
        start: &Position,
        verdict: Verdict,
    ) -> Result<Vec<Move>, Stop> {
        let mut style = Style::Forward;
        let (mut line, mut seen, mut position) = (Vec::new(), FxHashSet::default(), *start);
        while position.winner().is_none() {
            if !seen.insert((stance(&position), position.walls_left())) {
                if verdict.winner().is_none() {
                    break;
                }
                assert!(style == Style::Forward, "a winner that makes progress repeats nothing");
                style = Style::Progress;
                (line, seen, position) = (Vec::new(), FxHashSet::default(), *start);
                continue;
            }
            let mv = self.natural_move(&position, verdict, style)?;
            line.push(mv);
            position = position.after(mv);
        }
        Ok(line)
    }

    /// A best move in an unfinished position with this verdict.
    pub(super) fn natural_move(
        &mut self,
        position: &Position,
        verdict: Verdict,
        style: Style,
    ) -> Result<Move, Stop> {
        let mover = position.mover();
        let (search, budget) = self.search(position, mover, verdict.0.lead(mover));
        // Plan with as few walls as the verdict needs, so that the others stay in hand. More
        // walls never hurt, so a best move of that game is a best move of this one.
        let mut plan = *position;
        for walls in 0..position.walls_in_hand(mover) {
            if search.favours(mover, &position.with_hand(mover, walls), budget)? {
                plan = position.with_hand(mover, walls);
                break;
            }
        }
        if let Some(wall) = keeping_wall(search, &plan, budget)? {
            return Ok(Move::Wall(plainest_wall(search, &plan, wall, budget)?));
        }
        let winning = verdict.winner() == Some(mover);
        let steps = plan.steps_home(mover);
        let mut keeping = Vec::new();
        for (left, to) in forward_first(&plan) {
            if search.favours(mover, &plan.after(Move::Pawn(to)), budget)? {
                if !winning || (style == Style::Forward && left < steps) {
                    return Ok(Move::Pawn(to));
                }
                keeping.push(to);
            }
        }
        let to = match keeping[..] {
            [] => unreachable!("some move keeps the verdict of {plan}"),
            [only] => only,
            _ => Progress { search, budget, needed: FxHashMap::default() }
                .quickest(&plan, &keeping)?,
        };
        Ok(Move::Pawn(to))
    }
}

/// The pawn moves with the steps that each leaves: the nearest to home first, then the one that
/// gains most rows, then the one nearest the middle.
fn forward_first(position: &Position) -> Vec<(u8, Square)> {
    let (mover, size) = (position.mover(), position.size());
    let steps_left = |to| position.after(Move::Pawn(to)).steps_home(mover);
    let mut moves: Vec<_> =
        position.pawn_moves().into_iter().map(|to| (steps_left(to), to)).collect();
    moves.sort_by_key(|&(steps, to)| {
        let off_centre = (2 * to.column() + 1).abs_diff(size.width());
        (steps, to.row().abs_diff(size.goal_row(mover)), off_centre, to.column())
    });
    moves
}

/// Of the walls after which the search favours the mover, the one that gains most by the count.
fn keeping_wall(
    search: &mut Search,
    position: &Position,
    budget: &mut Budget,
) -> Result<Option<Wall>, Stop> {
    let mover = position.mover();
    let mut walls: Vec<Wall> = search.legal_walls_worth_trying(position, budget)?.collect();
    walls.sort_by_cached_key(|&wall| {
        let count = Count::of(&position.after(Move::Wall(wall)));
        (Reverse(count.finish().score(mover)), count.steps(mover), wall)
    });
    for wall in walls {
        if search.favours(mover, &position.after(Move::Wall(wall)), budget)? {
            return Ok(Some(wall));
        }
    }
    Ok(None)
}

/// `keeping`, unless it gains no turn and a mere pass would do. Then the point of the wall is to
/// wait, which one that leaves both routes alone shows better.
fn plainest_wall(
    search: &mut Search,
    position: &Position,
    keeping: Wall,
    budget: &mut Budget,
) -> Result<Wall, Stop> {
    let mover = position.mover();
    let passed = position.after_pure_pass();
    let count_after = |wall| Count::of(&position.after(Move::Wall(wall)));
    let gains =
        count_after(keeping).finish().score(mover) > Count::of(position).finish().score(mover);
    if !gains && search.favours(mover, &passed, budget)? {
        let unchanged = Count::of(&passed);
        let mut idle: Vec<Wall> =
            position.legal_walls().filter(|&wall| count_after(wall) == unchanged).collect();
        idle.sort();
        for wall in idle {
            if search.favours(mover, &position.after(Move::Wall(wall)), budget)? {
                return Ok(wall);
            }
        }
    }
    Ok(keeping)
}

/// The winner's measure of progress: the turns that it needs, against any pawn moves, to come to
/// where it can walk home or place a wall that keeps the verdict. It depends on the position
/// alone, and each turn lowers it. A wall of the loser's starts it afresh, but those run out.
struct Progress<'a> {
    search: &'a mut Search,
    budget: &'a mut Budget,
    /// With the winner to move, what is known of the turns needed: at least, and at most.
    needed: FxHashMap<Stance, (u32, u32)>,
}

impl Progress<'_> {
    fn quickest(&mut self, position: &Position, keeping: &[Square]) -> Result<Square, Stop> {
        let walks = self.search.walkers.of(position.mover(), self.budget);
        if let Some(to) = walks.next_move(position, self.budget)? {
            return Ok(to);
        }
        let mut turns = 0;
        loop {
            for &to in keeping {
                if self.loser_is_beaten_in(&position.after(Move::Pawn(to)), turns)? {
                    return Ok(to);
                }
            }
            turns += 1;
        }
    }

    fn can_walk(&mut self, position: &Position) -> Result<bool, Stop> {
        let walks = self.search.walkers.of(position.mover(), self.budget);
        Ok(walks.prove(position, self.budget)?.is_some())
    }

    fn loser_is_beaten_in(&mut self, position: &Position, turns: u32) -> Result<bool, Stop> {
        for to in position.pawn_moves() {
            let next = position.after(Move::Pawn(to));
            if !stacker::maybe_grow(256 << 10, 4 << 20, || self.winner_is_done_in(&next, turns))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn winner_is_done_in(&mut self, position: &Position, turns: u32) -> Result<bool, Stop> {
        self.budget.spend()?;
        let winner = position.mover();
        let (at_least, at_most) = match self.needed.get(&stance(position)).copied() {
            Some(known) => known,
            None if self.can_walk(position)? => (0, 0),
            None if keeping_wall(self.search, position, self.budget)?.is_some() => (0, 0),
            None => (1, u32::MAX),
        };
        let mut done = at_most <= turns;
        if !done && at_least <= turns {
            for (_, to) in forward_first(position) {
                let next = position.after(Move::Pawn(to));
                if self.search.favours(winner, &next, self.budget)?
                    && self.loser_is_beaten_in(&next, turns - 1)?
                {
                    done = true;
                    break;
                }
            }
        }
        let known =
            if done { (at_least, at_most.min(turns)) } else { (at_least.max(turns + 1), at_most) };
        self.needed.insert(stance(position), known);
        Ok(done)
    }
}
