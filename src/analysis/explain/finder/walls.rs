//! The facts of walls in hand: the ledger, the purpose and the timing.

use std::cmp::Reverse;

use super::{Fact, Finder, Trial};
use crate::analysis::Analysis;
use crate::analysis::line::{Ply, advances, pawn_plies};
use crate::game::{Move, Position, Side};
use crate::solver::{Knowledge, Verdict};

/// The mover's legal walls, those that gain most first.
fn wall_plies(position: &Position) -> Vec<Ply> {
    let walls = position.legal_walls().map(|wall| Ply::new(position, Move::Wall(wall)));
    let mut plies: Vec<Ply> = walls.collect();
    plies.sort_by_key(|ply| (Reverse(ply.tempo), ply.mv.wall()));
    plies
}

impl Finder<'_> {
    pub(super) fn wall(&mut self, at: usize) {
        let is_urgency_told = self.plies[at].tempo <= 0 && self.purpose(at);
        self.facts.extend((self.plies[at].tempo > 0).then_some(Fact::Ledger(at)));
        let before = self.plies[at].before;
        let walking = self.best_of(at, pawn_plies(&before));
        // When a side that loses anyway places its wall is of no interest.
        let is_hopeless = self.verdict.winner() == Some(before.mover().other());
        let is_news = |walking: &Trial| {
            if self.falls_short(walking) { !is_urgency_told } else { !is_hopeless }
        };
        self.facts.extend(walking.filter(is_news).map(Fact::Timing));
        self.too_soon(at);
    }

    /// Best play if the mover at ply `at` places no wall.
    fn unwalled(&mut self, at: usize) -> Option<Trial> {
        let before = self.plies[at].before;
        let disarmed = before.with_hand(before.mover(), 0);
        let Analysis { known, line, .. } = self.ask(|solver| Analysis::of(&disarmed, solver))?;
        let trial = Trial { at, line: [&self.analysis.line[..at], &line].concat(), known };
        self.falls_short(&trial).then_some(trial)
    }

    /// What a wall is for if it gains no turn. True if that tells what goes wrong without it.
    fn purpose(&mut self, at: usize) -> bool {
        let before = self.plies[at].before;
        let passed = self.ask(|solver| solver.verdict(&before.after_pure_pass()));
        let only_waits = passed == Some(self.verdict);
        if !only_waits
            && let Some(step) = self.in_vain(at, advances(&before))
            && self.threat(&step, false).is_some()
        {
            // Another way home may run into another wall.
            for other in advances(&before).filter(|other| other.mv != step.mv()) {
                self.best_of(at, [other]).and_then(|trial| self.threat(&trial, false));
            }
            return true;
        }
        let Some(unwalled) = self.unwalled(at) else {
            self.facts.push(Fact::Ledger(at));
            return false;
        };
        if !only_waits && self.threat(&unwalled, true).is_some() {
            return true;
        }
        let lines = [&unwalled.plies(&self.analysis.position), &self.plies];
        let has_a_jump = lines.iter().any(|plies| plies[at..].iter().any(Ply::is_jump));
        let wall = if only_waits && has_a_jump { Fact::Waiting(at) } else { Fact::Ledger(at) };
        // A result with one hand emptied and the other not is of no position on the board.
        let cause = match before.walls_in_hand(before.mover().other()) {
            0 => Some(Fact::Unwalled(unwalled)),
            _ => self.in_vain(at, pawn_plies(&before)).map(Fact::Timing),
        };
        let is_told = cause.is_some();
        self.facts.extend(cause.map_or(vec![Fact::Ledger(at)], |cause| vec![cause, wall]));
        is_told
    }

    /// Tells of the first wall in a trial, or of one that does as much there, if it is the other
    /// side's and the line's wall rules it out. It must do better than no wall at all.
    fn threat(&mut self, trial: &Trial, only_walks: bool) -> Option<()> {
        let (cure, plies) = (self.plies[trial.at], trial.plies(&self.analysis.position));
        let threatener = cure.mover().other();
        let first_wall = (trial.at..plies.len()).find(|&at| plies[at].mv.wall().is_some());
        let blow = first_wall.filter(|&at| plies[at].mover() == threatener)?;
        let before = plies[blow].before;
        let known = match only_walks {
            true => self.lets_in(&plies[blow - 1])?,
            false => trial.known,
        };
        let quiet = self.ask(|solver| solver.verdict(&before.with_hand(threatener, 0)))?;
        let is_denied = |ply: &Ply| {
            ply.tempo > 0 && cure.before.play(ply.mv).is_ok() && cure.after().play(ply.mv).is_err()
        };
        for ply in wall_plies(&before).into_iter().filter(is_denied) {
            let verdict = self.ask(|solver| solver.verdict(&ply.after()))?;
            if Knowledge::Exact(verdict) == known && verdict != quiet {
                let rest = self.ask(|solver| solver.line(&ply.after()))?;
                let line = [&trial.line[..blow], &[ply.mv], &rest].concat();
                let trial = Trial { line, known, ..*trial };
                let cure = Fact::Cure(trial.at, ply.mv.wall()?);
                if !self.facts.contains(&cure) {
                    self.facts.extend([Fact::Threat { trial, blow, only_walks }, cure]);
                }
                return Some(());
            }
        }
        None
    }

    /// The verdict after a move, if that move is not a best one, and does worse than the line.
    fn lets_in(&mut self, ply: &Ply) -> Option<Knowledge> {
        let [before, after] =
            self.ask(|it| Ok([it.verdict(&ply.before)?, it.verdict(&ply.after())?]))?;
        let score = |verdict: Verdict| verdict.score(ply.mover());
        (score(after) < score(before).min(score(self.verdict))).then_some(Knowledge::Exact(after))
    }

    fn too_soon(&mut self, at: usize) -> Option<()> {
        let earlier =
            at.checked_sub(2).filter(|&earlier| self.plies[earlier].mv.wall().is_none())?;
        let (before, wall) = (self.plies[earlier].before, self.plies[at].mv);
        before.play(wall).ok()?;
        let early = self.in_vain(earlier, [Ply::new(&before, wall)])?;
        self.facts.push(Fact::TooSoon(early));
        Some(())
    }

    /// For a side that never uses its walls, what its best one by the ledger would do.
    pub(super) fn walls_kept(&mut self) {
        for holder in Side::BOTH {
            let turns = || self.plies.iter().enumerate().filter(|(_, ply)| ply.mover() == holder);
            let is_armed = self.analysis.position.walls_in_hand(holder) > 0;
            if !is_armed || turns().count() == 0 || turns().any(|(_, it)| it.mv.wall().is_some()) {
                continue;
            }
            let best =
                turns().filter_map(|(at, ply)| Some((at, *wall_plies(&ply.before).first()?)));
            let lure = best.filter(|(_, wall)| wall.tempo > 0).min_by_key(|(_, wall)| -wall.tempo);
            let fact = match lure {
                Some((at, wall)) => self.best_of(at, [wall]).map(Fact::Lure),
                None => Some(Fact::Toothless(holder)),
            };
            self.facts.extend(fact);
        }
    }
}
