//! A game against the bot. A front end stores its [`Scoresheet`] whenever that has changed.

mod checks;
mod terms;
#[cfg(test)]
mod tests;

use super::playout::Opponent;
use super::{Plan, Playout, Progress};
use crate::engine::Level;
use crate::jobs::Jobs;
use crate::record::Scoresheet;
use checks::Checks;
pub(crate) use terms::{Start, Terms};

pub(crate) struct Sparring {
    pub playout: Playout,
    pub level: Level,
    /// It has the tags and the notes, and follows the moves only when it is asked for.
    sheet: Scoresheet,
    checks: Checks,
}

impl Sparring {
    /// Whether this is a sparring game that has not ended.
    pub fn can_resume(sheet: &Scoresheet) -> bool {
        let ending = sheet.game().ending(Opponent::Bot(level_of(sheet)).occurrences_of_a_draw());
        sheet.is_sparring() && ending.is_none() && sheet.winner().is_none() && !sheet.is_drawn()
    }

    /// Starts or resumes a game, and sets the bot thinking if it is to move.
    pub fn new(sheet: Scoresheet, seed: u64, jobs: &Jobs) -> Sparring {
        let (game, level) = (sheet.game().clone(), level_of(&sheet));
        let player = sheet.tags.you().unwrap_or(game.start().mover());
        let checks = Checks::after(game.moves().len());
        let playout = Playout::against(Opponent::Bot(level), game, player, seed, jobs);
        Sparring { playout, level, sheet, checks }
    }

    pub fn sheet(&mut self) -> &Scoresheet {
        let Playout { game, player, .. } = &self.playout;
        self.sheet.tree.follow(game);
        if self.playout.has_resigned() != self.sheet.resigned().is_some() {
            self.sheet.result = self.playout.has_resigned().then(|| format!("{player} resigns"));
        }
        &self.sheet
    }

    /// The count check that is due before the player moves. It is given once.
    pub fn take_check(&mut self, progress: &Progress) -> Option<Plan> {
        let playout = &self.playout;
        if playout.is_over() || playout.is_waiting() || playout.may_skip_walk() {
            return None;
        }
        self.checks.take(&playout.game, progress).map(|puzzle| Plan::Check(puzzle.into()))
    }
}

fn level_of(sheet: &Scoresheet) -> Level {
    sheet.tags.level().and_then(Level::new).unwrap_or(Level::MIDDLING)
}
