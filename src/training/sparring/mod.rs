//! A game against the bot. A front end stores its [`Scoresheet`] whenever that has changed.

mod checks;
mod terms;
#[cfg(test)]
mod tests;

use super::playout::Opponent;
use super::{Plan, Playout, Progress};
use crate::analysis::cause::purpose;
use crate::analysis::line::plies;
use crate::analysis::scene::Highlight;
use crate::analysis::threat::Threat;
use crate::engine::{Level, estimate};
use crate::game::{Move, Position};
use crate::jobs::Jobs;
use crate::record::Scoresheet;
use crate::solver::lookahead::First;
use checks::Checks;
pub(crate) use terms::{Start, Terms};

/// A few hundredths of a second, so that no job is needed.
const PLAYOUTS_OF_A_HINT: u32 = 4000;

pub(crate) struct Hint {
    pub position: Position,
    pub mv: Move,
    pub text: String,
    pub feared: Vec<Highlight>,
}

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

    /// The move that a quick search likes, what it is for, and any wall to fear.
    pub fn hint(&self) -> Option<Hint> {
        let position = Some(self.playout.game.position())
            .filter(|_| !self.playout.is_over() && !self.playout.is_waiting())?;
        let best = estimate(&position, First::ANY, PLAYOUTS_OF_A_HINT, &|| false)?;
        let why = match purpose(&plies(&position, &best.moves), 0) {
            Some(purpose) => format!(" It {purpose}."),
            None if best.mv().wall().is_some() => {
                " It gains no turn now, and shapes the routes for later walls.".to_owned()
            }
            None => String::new(),
        };
        let mut text = format!("{} looks best, by a quick estimate.{why}", best.mv());
        let other = position.mover().other();
        let threat = Threat::gaining(&position, other);
        text.extend(threat.map(|it| format!(" Watch {other}'s {}, which {}.", it.wall, it.deed())));
        let feared = threat.map(|it| it.marks(Highlight::Feared)).unwrap_or_default();
        Some(Hint { position, mv: best.mv(), text, feared })
    }

    /// The same start and level, with the sides exchanged.
    pub fn rematch(&self) -> Terms {
        let (start, side) = (self.playout.game.start(), Some(self.playout.player.other()));
        Terms { start: Start::From(start), side, level: self.level }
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
