//! The facts of two pawns that meet.

use super::{Fact, Finder, Trial};
use crate::analysis::line::{Ply, PlyKind, advances, in_contact, pawn_plies};
use crate::game::Side;

/// With walls in hand each side question is dear, so only the first plies are searched for one.
const PLIES_SEARCHED_WITH_WALLS: usize = 4;

impl Finder<'_> {
    pub(super) fn jump(&mut self, at: usize) {
        let run = at..at + self.plies[at..].iter().take_while(|ply| ply.is_leap()).count();
        if matches!(self.facts.last(), Some(Fact::Leapfrog(told)) if told.contains(&at)) {
            return;
        } else if run.len() > 1 && at > 0 && self.plies[at - 1].is_jump() {
            return self.facts.push(Fact::Leapfrog(run));
        }
        self.facts.push(Fact::Jump(at));
        let closes_the_gap = |&previous: &usize| {
            let ply = &self.plies[previous];
            ply.kind == PlyKind::Step && ply.tempo == 0 && !in_contact(&ply.before)
        };
        let gains =
            self.plies[at].tempo > 0 && self.plies[..at].iter().all(|it| it.kind == PlyKind::Step);
        if let Some(closing) = at.checked_sub(1).filter(closes_the_gap).filter(|_| gains) {
            let before = self.plies[closing].before;
            let away = pawn_plies(&before).filter(|ply| !in_contact(&ply.after()));
            let dodge = self.best_of(closing, away);
            self.facts.extend(dodge.map(Fact::Dodge));
        }
    }

    /// A pawn move that gets no nearer home.
    pub(super) fn ground_lost(&mut self, at: usize) {
        let ply = self.plies[at];
        if ply.is_held_up() {
            self.facts.push(Fact::HeldUp(at));
        } else if let Some(trap) = self.in_vain(at, advances(&ply.before)) {
            self.facts.extend([Fact::Trap(trap.clone()), Fact::GiveWay(trap)]);
        }
    }

    /// Why the pawns meet and nothing comes of it.
    pub(super) fn near_miss(&mut self) {
        let met = self.plies.iter().position(|ply| in_contact(&ply.before));
        let is_barren = |&at: &usize| pawn_plies(&self.plies[at].before).all(|ply| ply.tempo <= 0);
        self.facts.extend(met.filter(is_barren).map(Fact::NearMiss));
    }

    /// The first place, before ply `until`, where it matters which shortest route a pawn takes.
    pub(super) fn choice_of_route(&mut self, until: usize) {
        let is_dear = self.analysis.position.walls_left() > 0;
        for at in 0..until.min(if is_dear { PLIES_SEARCHED_WITH_WALLS } else { usize::MAX }) {
            let Ply { before, mv, .. } = self.plies[at];
            for option in advances(&before).filter(|option| option.mv != mv) {
                if let Some(trap) = self.in_vain(at, [option]) {
                    return self.facts.push(Fact::Trap(trap));
                }
            }
        }
    }

    /// What keeps each side from going on in a draw, whose line repeats from ply `cycle`.
    pub(super) fn standoff(&mut self, cycle: usize) {
        let (mut trials, mut details) = (Vec::<Trial>::new(), Vec::new());
        for side in Side::BOTH {
            let waits = |(_, ply): &(usize, Ply)| ply.mover() == side && ply.tempo < 0;
            let waiting =
                Vec::from_iter(self.plies.iter().copied().enumerate().skip(cycle).filter(waits));
            let going_on =
                waiting.iter().find_map(|(at, it)| self.in_vain(*at, advances(&it.before)));
            let held_up = waiting.iter().find(|(_, ply)| ply.is_held_up()).map(|&(at, _)| at);
            details.extend(going_on.clone().map(Fact::GoesFirst).or(held_up.map(Fact::HeldUp)));
            trials.extend(going_on);
        }
        // The side that is jumped comes first, since that is what the other is waiting for.
        let is_plain = |trial: &Trial| trial.plies[trial.at + 1..].iter().all(|it| it.tempo == 0);
        details.sort_by_key(|fact| fact.trial().is_some_and(is_plain));
        self.facts.push(Fact::Standoff(trials));
        self.facts.extend(details);
    }
}
