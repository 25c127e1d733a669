//! One sitting: a run of puzzles, their answers and the recap.
//!
//! A front end drives it so:
//! 1. After every event it runs each [`Session::job`] off the drawing thread, and hands the result
//!    to [`Session::deliver`]. That keeps the next puzzle ready.
//! 2. It calls [`Session::advance`] to move on, and again after a delivery if told to wait.
//! 3. It draws [`Session::round`], and passes on what the player does.

mod job;
mod recap;
mod supply;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

pub(crate) use job::{Job, Prepared};
pub(crate) use recap::Recap;
use supply::Supply;

use super::feedback::Feedback;
use super::record::{Attempt, Mode, Record, Sprint};
use super::{Answer, Choice, Exercise, Identity, Now, Objection, Progress, Series, Trainer};
use super::{Mark, diagnosis, marking};
use crate::game::PerSide;
use crate::puzzle::Ask;
use crate::solver::Cancel;

const SPRINT: Duration = Duration::from_secs(180);

/// What a session asks.
#[derive(Clone, Debug)]
pub(crate) enum Plan {
    /// Without end. The default choice is mixed training.
    Train(Choice),
    Sprint,
    /// The mistakes that are due, and with `ahead` those that are not yet.
    Review {
        ahead: bool,
    },
    /// A pack, from where the player stopped.
    Pack(Series),
    /// Entries of the mistake book, whether due or not.
    Retry(Vec<Identity>),
}

/// What came of moving on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    /// [`Session::round`] is a new puzzle.
    Puzzle,
    /// The puzzle is still being prepared.
    Waiting,
    /// Time for [`Session::recap`].
    Finished,
    /// No puzzle fits the player's choice, for this reason. The session is over.
    Failed(String),
}

/// The puzzle on the screen.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub exercise: Exercise,
    /// Counted from one. In a pack, its place there.
    pub number: usize,
    /// The hint, once it has been taken.
    pub hint: Option<String>,
    /// The distances that the player gave first, in guided mode.
    pub steps: Option<PerSide<u8>>,
    /// There once the puzzle is answered or given up, and the attempt is in the log.
    pub feedback: Option<Feedback>,
    shown: Duration,
}

impl Round {
    fn attempt(&self, answer: Option<Answer>, mark: Mark, now: Now) -> Attempt {
        let Exercise { solved, origin, .. } = &self.exercise;
        let slips = answer.as_ref().filter(|_| !mark.is_right());
        let slips = slips.map(|answer| diagnosis::diagnose(&self.exercise, answer, self.steps));
        Attempt {
            time: now.time,
            offset: now.offset,
            id: Identity::of(&solved.puzzle),
            mode: origin.mode,
            source: origin.source.clone(),
            position: solved.puzzle.position.to_string(),
            ask: self.exercise.ask(),
            wall: solved.puzzle.question.wall(),
            steps: self.steps,
            answer,
            verdict: solved.verdict,
            mark,
            slips: slips.unwrap_or_default(),
            hint: self.hint.is_some(),
            seconds: (now.steady.saturating_sub(self.shown).as_millis() / 100) as f32 / 10.0,
            motifs: solved.motifs.clone(),
            difficulty: solved.difficulty,
        }
    }
}

pub(crate) struct Session {
    plan: Plan,
    supply: Supply,
    round: Option<Round>,
    recap: Recap,
    guided: bool,
    /// When a sprint's first puzzle was shown.
    started: Option<Duration>,
    over: bool,
    notices: Vec<String>,
}

impl Session {
    /// Solves nothing. `guided` asks for both distances before a verdict.
    pub fn new(plan: Plan, guided: bool, progress: &Progress, now: Now, seed: u64) -> Session {
        Session {
            supply: Supply::new(&plan, progress, now.day(), seed),
            recap: Recap::new(&plan, progress, now.day()),
            guided,
            plan,
            round: None,
            started: None,
            over: false,
            notices: Vec::new(),
        }
    }

    /// A seed that differs from run to run.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(())
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// "Train", "Review", a pack's title and so on.
    pub fn title(&self) -> &str {
        &self.recap.title
    }

    /// A pack's lesson, safe to print.
    pub fn lesson(&self) -> Option<String> {
        match &self.plan {
            Plan::Pack(series) => series.lesson(),
            _ => None,
        }
    }

    /// The number of the last puzzle, if there is a last.
    pub fn length(&self) -> Option<usize> {
        self.supply.length()
    }

    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    /// The results so far.
    pub fn recap(&self) -> &Recap {
        &self.recap
    }

    /// What the player has not yet been told, such as a puzzle that was not solved in time.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Work that is wanted now. Each job is handed out once.
    pub fn job(&mut self, progress: &Progress) -> Option<Job> {
        if self.over { None } else { self.supply.job(progress) }
    }

    /// Takes the result of a job. One from another session is ignored.
    pub fn deliver(&mut self, prepared: Prepared) {
        self.supply.deliver(prepared);
    }

    /// Moves to the next puzzle. One that is still unanswered is skipped and leaves no record,
    /// unless a hint was taken: then it is given up.
    pub fn advance(&mut self, trainer: &mut Trainer, now: Now) -> Next {
        if self.open_round().is_some_and(|round| round.hint.is_some()) {
            self.give_up(trainer, now);
        }
        trainer.record_abandoned();
        if self.round.take().is_some_and(|round| round.feedback.is_none()) {
            self.recap.skipped += 1;
        }
        if self.tick(trainer, now) {
            return Next::Finished;
        }
        match self.supply.take(trainer.progress(), &mut self.notices) {
            Ok((exercise, number)) => {
                let (hint, steps, feedback, shown) = (None, None, None, now.steady);
                self.round = Some(Round { exercise, number, hint, steps, feedback, shown });
                self.started.get_or_insert(shown);
                Next::Puzzle
            }
            Err(next) => {
                self.over = next != Next::Waiting;
                next
            }
        }
    }

    /// [`Session::advance`] for a front end that can wait: it does the jobs on this thread.
    pub fn advance_and_wait(&mut self, trainer: &mut Trainer, clock: impl Fn() -> Now) -> Next {
        loop {
            let next = self.advance(trainer, clock());
            if next != Next::Waiting {
                return next;
            }
            let Some(job) = self.job(trainer.progress()) else { return next };
            self.deliver(job.run(&Cancel::default()));
        }
    }

    /// What is left of a sprint.
    pub fn time_left(&self, now: Now) -> Option<Duration> {
        let used = self.started.map_or(Duration::ZERO, |start| now.steady.saturating_sub(start));
        matches!(self.plan, Plan::Sprint).then(|| SPRINT.saturating_sub(used))
    }

    /// To be called after every event. It sees that a hint is not forgotten if the player leaves,
    /// and ends and records a sprint whose time is up. True once the session is over.
    pub fn tick(&mut self, trainer: &mut Trainer, now: Now) -> bool {
        if let Some(round) = self.open_round().filter(|round| round.hint.is_some()) {
            trainer.if_abandoned = Some(Record::Attempt(round.attempt(None, Mark::GaveUp, now)));
        }
        if !self.over && self.time_left(now) == Some(Duration::ZERO) {
            self.over = true;
            self.recap.finish_sprint(trainer.progress());
            let (score, attempts) = (self.recap.right, self.recap.attempts);
            let Now { time, offset, .. } = now;
            trainer.record(Record::Sprint(Sprint { time, offset, score, attempts }));
        }
        self.over
    }

    fn open_round(&mut self) -> Option<&mut Round> {
        self.round.as_mut().filter(|round| round.feedback.is_none())
    }

    /// Fills in [`Round::hint`]. The puzzle will then come back in review.
    pub fn take_hint(&mut self) {
        if let Some(round) = self.open_round() {
            round.hint = Some(round.exercise.hint());
        }
    }

    /// A sprint is never guided.
    pub fn set_guided(&mut self, guided: bool) {
        self.guided = guided;
    }

    /// Whether guided mode is waiting for both distances.
    pub fn wants_steps(&self) -> bool {
        self.round.as_ref().is_some_and(|round| {
            let has_time = !matches!(self.plan, Plan::Sprint);
            let is_race = matches!(round.exercise.ask(), Ask::Verdict | Ask::Projected);
            self.guided && has_time && is_race && round.steps.is_none() && round.feedback.is_none()
        })
    }

    /// Takes the distances of guided mode. Nothing is said of them until the answer is in.
    pub fn give_steps(&mut self, steps: PerSide<u8>) {
        if let Some(round) = self.open_round() {
            round.steps = Some(steps);
        }
    }

    /// Marks an answer, saves it, and only then fills in [`Round::feedback`].
    /// Does nothing to a puzzle that is marked already.
    pub fn answer(
        &mut self,
        answer: Answer,
        trainer: &mut Trainer,
        now: Now,
    ) -> Result<(), Objection> {
        if let Some(round) = self.open_round() {
            let mark = marking::mark(&round.exercise, &answer)?;
            self.close(Some(answer), mark, trainer, now);
        }
        Ok(())
    }

    pub fn give_up(&mut self, trainer: &mut Trainer, now: Now) {
        self.close(None, Mark::GaveUp, trainer, now);
    }

    fn close(&mut self, answer: Option<Answer>, mark: Mark, trainer: &mut Trainer, now: Now) {
        if self.tick(trainer, now) {
            return;
        }
        let Some(round) = self.round.as_mut().filter(|it| it.feedback.is_none()) else { return };
        let attempt = round.attempt(answer, mark, now);
        trainer.if_abandoned = None;
        let rating_before = trainer.progress().rating();
        let missed_before =
            trainer.progress().book().get(attempt.id).is_some_and(|it| it.misses > 0);
        let is_first = !trainer.progress().has_seen(attempt.id);
        trainer.record(Record::Attempt(attempt.clone()));

        let rated_from = is_first.then_some(rating_before);
        round.feedback =
            Some(Feedback::new(&round.exercise, &attempt, rated_from, trainer.progress()));
        self.recap.add(round.number, &attempt, trainer.progress());
        if missed_before && !mark.is_right() && matches!(attempt.mode, Mode::Review | Mode::Retry) {
            self.supply.follow_up(&attempt);
        }
    }
}
