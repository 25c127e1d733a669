//! Sentences on walls in hand: the ledger, the purpose and the timing.

use std::cmp::Reverse;

use super::narrator::{Narrator, falls_short, pawn_plies};
use crate::analysis::ledger::{Ledger, turns_in_words};
use crate::game::{Move, Position, Side, Wall};
use crate::solver::{Count, Verdict};
use crate::text::{counted, listed};

/// The end of a sentence whose subject is the wall, and the sentence that follows it.
fn entry(placer: Side, ledger: Ledger) -> String {
    let other = placer.other();
    let added = match (ledger.theirs, ledger.own) {
        (0, 0) => "nothing to either route".into(),
        (0, own) => {
            format!("nothing to {other}'s route and {} to {placer}'s", counted(own, "step"))
        }
        (theirs, 0) => {
            format!("{} to {other}'s route and none to {placer}'s", counted(theirs, "step"))
        }
        (theirs, own) => {
            format!("{} to {other}'s route and {own} to {placer}'s", counted(theirs, "step"))
        }
    };
    let balance = turns_in_words(ledger.turns());
    format!("adds {added}. With the turn that it takes, it {balance}.")
}

impl Narrator<'_> {
    pub(super) fn wall(&mut self, at: usize, ledger: Ledger) {
        let placer = self.plies[at].mover();
        self.say(format!("{placer}'s wall {} {}", self.played(at), entry(placer, ledger)));
        self.purpose(at, ledger);
        self.timing(at);
    }

    /// What a wall does besides lengthening a route, found by comparing it with a pass.
    fn purpose(&mut self, at: usize, ledger: Ledger) -> Option<()> {
        let ply = self.plies[at];
        let (placer, other, wall) = (ply.mover(), ply.mover().other(), ply.mv.wall()?);
        if ledger.turns() > 0 {
            return None;
        }
        let passed = ply.before.after_pure_pass();
        let if_passed = self.solver.verdict(&passed).ok()?;
        if if_passed.score(placer) >= self.verdict.score(placer) {
            if ledger == Ledger::IDLE {
                self.say(format!("It serves only as a waiting move: {placer}'s pawn stays put, and {other} must move."));
            }
            return Some(());
        }
        let denied =
            passed.legal_walls().filter(|&threat| ply.after().play(Move::Wall(threat)).is_err());
        let (sealed, displaced): (Vec<Wall>, _) =
            denied.partition(|&threat| ply.after().maze().fits(threat));
        let crossed = displaced.iter().copied().filter(|threat| threat.crosses(wall)).collect();
        let displaced = self.threat(&passed, crossed).or_else(|| self.threat(&passed, displaced));
        let sealed = self.threat(&passed, sealed);
        if let Some((threat, verdict)) = displaced {
            self.say(format!("It takes the place of {other}'s {threat}, which would give {} if this wall were a mere pass.", verdict.short()));
        }
        if let Some((threat, verdict)) = sealed {
            let shut_in = ply.after().shut_in_by(threat)?;
            self.say(format!(
                "It makes {other}'s {threat} illegal, by leaving {shut_in} no other route. If this wall were a mere pass, {threat} would give {}.",
                verdict.short()
            ));
        }
        if displaced.or(sealed).is_none() && ledger.theirs == 0 {
            self.say(format!(
                "It does more than wait: if this wall were a mere pass, it would be {}.",
                if_passed.short()
            ));
        }
        Some(())
    }

    /// The best of `walls` for the mover of `position`, if it does better than the verdict.
    fn threat(&mut self, position: &Position, walls: Vec<Wall>) -> Option<(Wall, Verdict)> {
        let best = self.best_of(position, walls.into_iter().map(Move::Wall))?;
        let gains = best.verdict.score(position.mover()) > self.verdict.score(position.mover());
        best.moves[0].wall().filter(|_| gains).zip(Some(best.verdict))
    }

    /// Why a wall goes down at this ply and not a turn sooner or later.
    fn timing(&mut self, at: usize) -> Option<()> {
        let ply = self.plies[at];
        let sooner = at.checked_sub(2).filter(|&earlier| self.plies[earlier].mv.wall().is_none());
        if let Some(earlier) = sooner {
            let before = self.plies[earlier].before;
            if before.play(ply.mv).is_ok()
                && let Some(early) = self.best_of(&before, [ply.mv])
                && early.verdict != self.verdict
            {
                let result = falls_short(&before, early.verdict);
                self.say(format!(
                    "A turn sooner is too soon: {} {result}.",
                    self.name(earlier, &[ply.mv])
                ));
            }
        }
        let walk = self.best_of(&ply.before, pawn_plies(&ply.before).map(|option| option.mv))?;
        let step = self.name(at, &walk.moves[..1]);
        let (placer, verdict) = (ply.mover(), self.verdict);
        let result = falls_short(&ply.before, walk.verdict);
        self.say(if walk.verdict == verdict {
            format!("There is no hurry: {step} keeps the verdict too.")
        } else if walk.verdict.outcome(placer) == verdict.outcome(placer) {
            format!(
                "Placing it now matters only to the margin: the best pawn move, {step}, {result}."
            )
        } else {
            format!("{placer} cannot walk first: the best pawn move, {step}, {result}.")
        });
        Some(())
    }

    /// For a side that never uses its walls, what its best one by the ledger would do.
    pub(super) fn walls_kept(&mut self) {
        let mut toothless = Vec::new();
        for at in 0..self.plies.len().min(2) {
            let (before, holder) = (self.plies[at].before, self.plies[at].mover());
            if self.plies.iter().any(|ply| ply.mover() == holder && ply.mv.wall().is_some()) {
                continue;
            }
            let ledgers = before.legal_walls().map(|wall| (wall, Ledger::of(&before, wall)));
            let Some((wall, ledger)) =
                ledgers.max_by_key(|&(wall, ledger)| (ledger.turns(), Reverse(wall)))
            else {
                continue;
            };
            if ledger.turns() < 0 {
                toothless.push(format!("{holder}'s"));
                continue;
            }
            let tried = self.name(at, &[Move::Wall(wall)]);
            self.say(format!(
                "{holder}'s best wall by the ledger, {tried}, {}",
                entry(holder, ledger)
            ));
            if ledger.turns() > 0
                && let Some(result) = self.best_of(&before, [Move::Wall(wall)])
            {
                self.say(match result.verdict == self.verdict {
                    true => "It does just as well as the line, and no better.".into(),
                    false => format!("Yet best play after it gives {}.", result.verdict.short()),
                });
            }
        }
        if !toothless.is_empty() {
            let whose = listed(toothless, "or");
            self.say(format!("On {whose} first move, no wall adds enough to pay for its turn."));
        }
    }
}

/// Who should want walls spent, given the projected race.
pub(super) fn steering(position: &Position, race: Verdict) -> Option<String> {
    if position.walls_left() == 0 {
        return None;
    }
    let Some(leader) = race.winner() else {
        return Some(
            "Neither side leads this race, so nobody can force a win unless a wall goes down."
                .into(),
        );
    };
    let trailer = leader.other();
    Some(match position.walls_in_hand(trailer) {
        0 => format!("{leader} leads this race, and {trailer} has no wall left to change it."),
        _ => format!(
            "{leader} leads this race and wants {trailer}'s walls spent. {trailer} trails, and must change it with a wall."
        ),
    })
}

/// What a marked wall does to the projected race.
pub(super) fn affordable(
    position: &Position,
    wall: Wall,
    ledger: Ledger,
    [before, after]: [Verdict; 2],
) -> Vec<String> {
    let placer = position.mover();
    let mut sentences = vec![format!("{placer}'s wall {wall} {}", entry(placer, ledger))];
    sentences.push(match before == after {
        true => format!("The projected race stays {}.", before.short()),
        false => format!("The projected race goes from {} to {}.", before.short(), after.short()),
    });
    let (can, lead) =
        if after.winner() == Some(placer) { ("can", "leads") } else { ("cannot", "does not lead") };
    sentences.push(format!("{placer} {lead} after the wall, and so {can} afford it."));
    let by_count = Count::of(&position.after(Move::Wall(wall))).finish();
    if by_count != after.finish() {
        sentences.push(format!(
            "The count after the wall says {}; contact makes the difference.",
            by_count.short()
        ));
    }
    sentences
}
