//! A game against the bot. A front end stores its [`Scoresheet`] whenever that has changed.

mod checks;
mod terms;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Objection, Plan, Playing, Progress};
use crate::engine::{Effort, Engine, Level};
use crate::game::{Game, Move, Side};
use crate::jobs::{Job, Jobs};
use crate::record::Scoresheet;
use crate::solver::projected;
use checks::Checks;
pub(crate) use terms::{Start, Terms};

const THINKING_TIME: Duration = Duration::from_secs(1);
/// The rules let a game go on for ever, and we call it a draw when it stands so often the same.
const REPETITIONS: usize = 3;

pub(crate) struct Sparring {
    sheet: Scoresheet,
    player: Side,
    level: Level,
    checks: Checks,
    must_walk: bool,
    jobs: Jobs,
    engine: Arc<Mutex<Engine>>,
    thinking: Option<Job<Move>>,
}

impl Sparring {
    /// Whether this is a sparring game that has not ended.
    pub fn can_resume(sheet: &Scoresheet) -> bool {
        sheet.tags.level().is_some() && sheet.tags.you().is_some() && !has_ended(sheet)
    }

    /// Starts or resumes a game, and sets the bot thinking if it is to move.
    pub fn new(sheet: Scoresheet, seed: u64, jobs: &Jobs) -> Sparring {
        let level = sheet.tags.level().and_then(Level::new).unwrap_or(Level::MIDDLING);
        let mut sparring = Sparring {
            player: sheet.tags.you().unwrap_or(sheet.game().start().mover()),
            checks: Checks::after(sheet.game().moves().len()),
            engine: Arc::new(Mutex::new(Engine::new(level, seed))),
            must_walk: false,
            jobs: jobs.clone(),
            thinking: None,
            sheet,
            level,
        };
        sparring.think();
        sparring
    }

    pub fn sheet(&self) -> &Scoresheet {
        &self.sheet
    }

    pub fn level(&self) -> Level {
        self.level
    }

    fn think(&mut self) {
        let (game, engine) = (self.sheet.game().clone(), self.engine.clone());
        self.thinking = (!self.is_over() && game.position().mover() != self.player).then(|| {
            self.jobs.spawn(move |cancel| {
                let threads = rayon::current_num_threads();
                let effort = Effort { time: THINKING_TIME, threads, cancel: cancel.clone() };
                engine.lock().expect("no search panics").reply(&game, &effort)
            })
        });
    }

    /// Plays the bot's move, if it has come.
    pub fn update(&mut self) {
        let mv = Job::finish(&mut self.thinking);
        self.take(mv);
    }

    /// Waits for the bot's move, if one is coming, and plays it.
    pub fn wait(&mut self) -> Option<Move> {
        let mv = self.thinking.take().and_then(|mut job| job.wait());
        self.take(mv);
        mv
    }

    fn take(&mut self, mv: Option<Move>) {
        mv.into_iter()
            .for_each(|mv| self.sheet.tree.game.play(mv).expect("the bot's move is legal"));
    }

    pub fn resign(&mut self) {
        if !self.is_over() {
            (self.sheet.result, self.thinking) = (Some(format!("{} resigns", self.player)), None);
        }
    }

    /// The count check that is due before the player moves. It is given once.
    pub fn take_check(&mut self, progress: &Progress) -> Option<Plan> {
        if self.is_over() || self.is_waiting() || self.may_skip_walk() {
            return None;
        }
        self.checks.take(self.sheet.game(), progress).map(|puzzle| Plan::Check(puzzle.into()))
    }

    /// The ending as a sentence.
    pub fn result(&self) -> Option<String> {
        let position = self.sheet.game().position();
        self.is_over().then(|| match (position.winner(), self.sheet.resigned()) {
            (Some(side), _) => {
                let who = if side == self.player {
                    "You are home, and win"
                } else {
                    "The bot is home, and wins"
                };
                format!("{who} by {}.", projected(&position).margin())
            }
            (None, Some(_)) => "You resigned.".to_owned(),
            (None, None) => "The position has come round a third time: a draw.".to_owned(),
        })
    }
}

fn has_ended(sheet: &Scoresheet) -> bool {
    sheet.winner().is_some() || sheet.game().occurrences() >= REPETITIONS
}

impl Playing for Sparring {
    fn game(&self) -> &Game {
        self.sheet.game()
    }

    fn player(&self) -> Side {
        self.player
    }

    fn is_over(&self) -> bool {
        has_ended(&self.sheet)
    }

    fn is_waiting(&self) -> bool {
        self.thinking.is_some()
    }

    fn play(&mut self, mv: Move) -> Result<(), Objection> {
        if self.is_waiting() {
            return Err(Objection::new("wait for the bot's move"));
        } else if self.is_over() {
            return Err(Objection::new("the game is over"));
        }
        self.sheet.tree.game.play(mv).map_err(Objection::new)?;
        self.think();
        Ok(())
    }

    fn undo(&mut self) {
        self.sheet.tree.take_back_to(self.undone().moves().len());
        self.sheet.result = None;
        self.think();
    }

    fn must_walk(&self) -> bool {
        self.must_walk
    }

    fn skip_walk(&mut self, walked: Option<Game>) {
        match walked {
            Some(game) => self.sheet.tree.game = game,
            None => self.must_walk = true,
        }
    }
}
