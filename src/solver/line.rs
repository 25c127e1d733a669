//! Choosing among the moves that keep a result, and the line that they make.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::budget;
use super::claim::Claim;
use super::countdown::{Countdown, forward_first};
use super::limits::Stop;
use super::sweep::pawn_state;
use super::{Count, Knowledge, Outcome, Solver, Unsolved};
use crate::evaluation::likeliest_move;
use crate::game::{Move, Position, Square, Wall};

/// How a winner picks among the pawn moves that keep its lead.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Forward if that is possible. It looks natural, but could go round in a circle.
    Forward,
    /// Always by a measure that is sure to run out.
    Countdown,
}

impl Solver {
    /// A move that keeps the verdict, in an unfinished position. A winner who keeps to these gets
    /// home against any defence and never repeats a position, even if each comes from a new solver.
    pub(crate) fn perfect_move(&mut self, position: &Position) -> Result<Move, Unsolved> {
        let lead = self.verdict(position)?.0.lead(position.mover());
        Ok(self.natural_move(position, lead, Style::Countdown)?)
    }

    /// The cheapest move that keeps the win or the draw that is `known`, by any margin. It may only
    /// mark time. A side that is lost has none.
    pub(crate) fn keeping_move(
        &mut self,
        position: &Position,
        known: Knowledge,
    ) -> Result<Option<Move>, Stop> {
        let outcome = known.outcome(position.mover()).filter(|&it| it != Outcome::Loss);
        outcome.map(|it| self.plain_move(position, i8::from(it == Outcome::Win))).transpose()
    }

    /// The same for a game. A winner's cheapest moves could go round in a circle, so it looks for
    /// one that cannot: briefly, unless it `must_progress`.
    pub(crate) fn move_to_play(
        &mut self,
        position: &Position,
        known: Knowledge,
        must_progress: bool,
    ) -> Result<Option<Move>, Stop> {
        let plain = self.keeping_move(position, known)?;
        if known.winner() != Some(position.mover()) || plain.and_then(Move::wall).is_some() {
            return Ok(plain);
        }
        let nodes = if must_progress { u64::MAX } else { budget::PROGRESS };
        let sure = |solver: &mut Solver| Ok(solver.natural_move(position, 1, Style::Countdown)?);
        Ok(self.spending(nodes, sure).ok().flatten().or(plain))
    }

    /// A line for a position whose outcome is `known`. Without the margin, it is one in which the
    /// winner keeps the win and the loser plays what looks best.
    pub(crate) fn line_of(
        &mut self,
        start: &Position,
        known: Knowledge,
    ) -> Result<Vec<Move>, Stop> {
        let mut style = Style::Forward;
        let (mut line, mut seen, mut position) = (Vec::new(), FxHashSet::default(), *start);
        while position.winner().is_none() {
            if !seen.insert((pawn_state(&position), position.walls_left())) {
                if known.winner().is_none() {
                    break;
                }
                assert!(style == Style::Forward, "a winner that makes progress repeats nothing");
                style = Style::Countdown;
                (line, seen, position) = (Vec::new(), FxHashSet::default(), *start);
                continue;
            }
            let mv = match known.verdict() {
                Some(verdict) => {
                    self.natural_move(&position, verdict.0.lead(position.mover()), style)?
                }
                None if known.winner() != Some(position.mover()) => likeliest_move(&position),
                None if style == Style::Forward => self.plain_move(&position, 1)?,
                None => self.natural_move(&position, 1, style)?,
            };
            line.push(mv);
            position = position.after(mv);
        }
        Ok(line)
    }

    /// A move that keeps `lead`, which the mover can force, at the least cost in search: a step
    /// home, or else the move that the proof starts with.
    pub(super) fn plain_move(&mut self, position: &Position, lead: i8) -> Result<Move, Stop> {
        let (mover, steps) = (position.mover(), position.steps_home(position.mover()));
        let hint = self
            .prove(position, Claim::that(mover, lead))?
            .mv
            .filter(|&mv| position.play(mv).is_ok());
        let forward = forward_first(position).into_iter().filter(|&(left, _)| left < steps);
        let (home, forward): (Vec<_>, Vec<_>) = forward.partition(|&(left, _)| left == 0);
        let pawn_moves = |moves: Vec<(u8, Square)>| moves.into_iter().map(|(_, to)| Move::Pawn(to));
        for mv in pawn_moves(home).chain(hint).chain(pawn_moves(forward)) {
            if self.reaches(&position.after(mv), mover, lead)? {
                return Ok(mv);
            }
        }
        self.natural_move(position, lead, Style::Forward)
    }

    /// A move that keeps `lead`, which the mover can force. It depends on the position alone.
    fn natural_move(&mut self, position: &Position, lead: i8, style: Style) -> Result<Move, Stop> {
        let mover = position.mover();
        // Plan with as few walls as the lead needs, so that the others stay in hand. More walls
        // never hurt, so a best move of that game is a best move of this one.
        let mut plan = *position;
        for walls in 0..position.walls_in_hand(mover) {
            if self.reaches(&position.with_hand(mover, walls), mover, lead)? {
                plan = position.with_hand(mover, walls);
                break;
            }
        }
        if let Some(wall) = self.keeping_wall(&plan, lead)? {
            return Ok(Move::Wall(self.plainest_wall(&plan, wall, lead)?));
        }
        let steps = plan.steps_home(mover);
        let mut keeping = Vec::new();
        for (left, to) in forward_first(&plan) {
            if self.reaches(&plan.after(Move::Pawn(to)), mover, lead)? {
                if lead <= 0 || (style == Style::Forward && left < steps) {
                    return Ok(Move::Pawn(to));
                }
                keeping.push(to);
            }
        }
        let to = match keeping[..] {
            [] => unreachable!("some move keeps the verdict of {plan}"),
            [only] => only,
            _ => Countdown::new(self, lead).quickest(&plan, &keeping)?,
        };
        Ok(Move::Pawn(to))
    }

    /// Of the walls that keep `lead`, the one that gains most by the count.
    pub(super) fn keeping_wall(
        &mut self,
        position: &Position,
        lead: i8,
    ) -> Result<Option<Wall>, Stop> {
        let mover = position.mover();
        let mut walls: Vec<Wall> = self.hopeful_walls(position, lead)?;
        walls.sort_by_cached_key(|&wall| {
            let count = Count::of(&position.after(Move::Wall(wall)));
            (Reverse(count.finish().score(mover)), count.steps(mover), wall)
        });
        for wall in walls {
            if self.reaches(&position.after(Move::Wall(wall)), mover, lead)? {
                return Ok(Some(wall));
            }
        }
        Ok(None)
    }

    /// `keeping`, unless it gains no turn and a mere pass would do. Then the point of the wall is to
    /// wait, which one that leaves both routes alone shows better.
    fn plainest_wall(
        &mut self,
        position: &Position,
        keeping: Wall,
        lead: i8,
    ) -> Result<Wall, Stop> {
        let mover = position.mover();
        let passed = position.after_pure_pass();
        let count_after = |wall| Count::of(&position.after(Move::Wall(wall)));
        let gains =
            count_after(keeping).finish().score(mover) > Count::of(position).finish().score(mover);
        if !gains && self.reaches(&passed, mover, lead)? {
            let unchanged = Count::of(&passed);
            let mut idle: Vec<Wall> =
                position.legal_walls().filter(|&wall| count_after(wall) == unchanged).collect();
            idle.sort();
            for wall in idle {
                if self.reaches(&position.after(Move::Wall(wall)), mover, lead)? {
                    return Ok(wall);
                }
            }
        }
        Ok(keeping)
    }
}
