//! One sitting: a run of puzzles, their answers and the recap.
//!
//! A front end sends it each [`Command`] of the player's, and draws its [`Stage`]. In between, it
//! calls [`Session::update`] when a job or the clock wakes it, or else [`Session::wait`].

mod preparation;
mod recap;
mod round;
mod supply;
#[cfg(test)]
mod tests;
mod tour;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use itertools::Itertools;

pub(crate) use recap::Recap;
pub(crate) use round::Round;
use supply::{Shortage, Supply};

use super::feedback::Feedback;
use super::find_better::Tried;
use super::log_entry::{LogEntry, Mode, Sprint};
use super::{
    Answer, Attempt, Choice, Day, Identity, Mark, Now, Objection, Playout, Progress, Series,
    Trainer, marking,
};
use crate::analysis::explain::Explanation;
use crate::analysis::motif::Motif;
use crate::game::PerSide;
use crate::jobs::{Job, Jobs};
use crate::puzzle::Puzzle;
use crate::puzzle::course::Lesson;
use crate::puzzle::lesson::Page;

const SPRINT: Duration = Duration::from_secs(180);

/// What a session asks.
#[derive(Clone, Debug)]
pub(crate) enum Plan {
    /// The reviews that are due, then what is left of the day's new puzzles, or with `more` as many
    /// again.
    Today {
        more: bool,
    },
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
    /// The player's errors in one game.
    Errors(Vec<Puzzle>),
    /// One question in the middle of a sparring game.
    Check(Box<Puzzle>),
}

impl Plan {
    /// What was answered in an earlier sitting of this session, each with the rating before it.
    fn answered_before<'a>(&self, progress: &'a Progress, today: Day) -> &'a [(Attempt, i32)] {
        match self {
            Plan::Today { more: false } => progress.days_session(today),
            _ => &[],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// To what [`Round::asks`]. In a game, that is the player's next move or the result. After a
    /// miss it may be both distances, if [`Round::would_take_steps`].
    Answer(Answer),
    /// Takes back the player's last move in a game.
    Undo,
    /// The puzzle will then come back in review.
    Hint,
    /// Goes to the explanation, and gives the puzzle up if it is not marked yet.
    Reveal,
    /// A puzzle that is not marked is skipped, and leaves no entry unless a hint was taken.
    Next,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Preparing,
    /// In this stage and the next two there is a [`Session::round`].
    Asking,
    /// The answer is marked, and the solver is at work on what a wrong move leads to.
    Refuting,
    Explaining,
    /// Time for [`Session::recap`].
    Finished,
    /// No puzzle fits the player's choice, for this reason.
    Failed(String),
}

pub(crate) struct Session {
    /// Whether the next puzzles ask for both distances before a verdict. A sprint never does.
    pub guided: bool,
    plan: Plan,
    stage: Stage,
    supply: Supply,
    round: Option<Round>,
    recap: Recap,
    jobs: Jobs,
    /// When a sprint's first puzzle was shown.
    started: Option<Duration>,
    notices: Vec<String>,
    /// A puzzle that is skipped leaves no sign in the log that its idea was met.
    introduced: Vec<Lesson>,
}

impl Session {
    /// Solves nothing yet.
    pub fn new(plan: Plan, progress: &Progress, now: Now, seed: u64, jobs: &Jobs) -> Session {
        Session {
            guided: false,
            stage: Stage::Preparing,
            supply: Supply::new(&plan, progress, now.day(), seed),
            round: None,
            recap: Recap::new(&plan, progress, now.day()),
            plan,
            jobs: jobs.clone(),
            started: None,
            notices: Vec::new(),
            introduced: Vec::new(),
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

    /// The pages of a pack's lesson.
    pub fn lesson(&self) -> Vec<Page> {
        match &self.plan {
            Plan::Pack(series) => series.lesson(),
            _ => Vec::new(),
        }
    }

    /// The title and the pages of the lesson for the puzzle at hand: its pack's, or else the course's on
    /// its idea. That tells the idea, so an answer that is still to come is not rated.
    pub fn look_up(&mut self) -> Option<(String, Vec<Page>)> {
        if !self.lesson().is_empty() {
            return Some((self.title().to_owned(), self.lesson()));
        }
        let exercise = &mut self.round.as_mut()?.exercise;
        // Motifs are in teaching order, so the last is the one that a puzzle turns on.
        let of_habit = exercise.explanation.habit.and_then(|it| it.motif());
        let on_motif = || exercise.solved.motifs.last().copied().or(of_habit).map(Lesson::on);
        let lesson = Lesson::on_asking(exercise.ask())
            .or_else(on_motif)
            .unwrap_or(Lesson::on(Motif::StrikeNow));
        exercise.origin.told = true;
        Some((lesson.title.to_owned(), lesson.pages()))
    }

    /// The lessons on what the open puzzle needs and the player has not met. Each is given once.
    pub fn take_introduction(&mut self, progress: &Progress) -> Option<(String, Vec<Page>)> {
        let is_mixed =
            matches!(self.plan, Plan::Today { .. } | Plan::Train(_)) && !progress.is_a_regular();
        let exercise = &mut self
            .round
            .as_mut()
            .filter(|it| {
                is_mixed && it.feedback.is_none() && it.exercise.origin.mode != Mode::Review
            })?
            .exercise;
        // The primer has the count and the tie, and the lesson on striking has the last wall.
        let is_a_strike = exercise.solved.motifs.contains(&Motif::StrikeNow);
        let is_covered = |it| it == Motif::Tie || it == Motif::LastWall && is_a_strike;
        let motifs = exercise.solved.motifs.iter().filter(|&&it| !is_covered(it));
        let motifs = exercise.origin.chosen.iter().chain(motifs);
        let new = motifs.filter(|&&it| it != Motif::Count && !progress.skills.contains_key(&it));
        let on_asking =
            Lesson::on_asking(exercise.ask()).filter(|_| !progress.asked.contains(&exercise.ask()));
        let first = self.introduced.len();
        for lesson in new.sorted().copied().map(Lesson::on).chain(on_asking) {
            if !self.introduced.contains(&lesson) {
                self.introduced.push(lesson);
            }
        }
        let lessons = Some(&self.introduced[first..]).filter(|it| !it.is_empty())?;
        exercise.origin.told = true;
        Some((
            lessons.iter().map(|it| it.title).join(", "),
            lessons.iter().flat_map(Lesson::opening).collect(),
        ))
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

    /// What is left of a sprint.
    pub fn time_left(&self, now: Now) -> Option<Duration> {
        let used = self.started.map_or(Duration::ZERO, |start| now.steady.saturating_sub(start));
        matches!(self.plan, Plan::Sprint).then(|| SPRINT.saturating_sub(used))
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Does what the player asks, where that is possible now. After an objection they may try again.
    pub fn obey(
        &mut self,
        command: Command,
        trainer: &mut Trainer,
        now: Now,
    ) -> Result<(), Objection> {
        self.keep_time(trainer, now);
        let round = self.round.as_mut().filter(|_| self.stage == Stage::Asking);
        match (command, round) {
            (Command::Next, _) => self.leave_round(trainer, now),
            (Command::Answer(Answer::Steps(steps)), None) => self.take_steps(steps, trainer, now),
            (_, None) => {}
            (Command::Answer(answer), Some(Round { playout: Some(playout), .. })) => {
                playout.answer(answer)?;
            }
            (Command::Answer(Answer::Move(mv)), Some(Round { tries: Some(tries), .. })) => {
                tries.try_move(mv)?
            }
            (Command::Answer(Answer::Steps(steps)), Some(round)) if round.is_counting_steps() => {
                round.steps = Some(steps);
            }
            (Command::Answer(answer), Some(round)) => {
                let mark = marking::mark(&round.exercise, &answer)?;
                self.close(Some(answer), mark, trainer, now);
                self.stage = Stage::Refuting;
            }
            (Command::Undo, Some(round)) => round.playout.iter_mut().for_each(Playout::undo),
            (Command::Hint, Some(round)) => round.hint = Some(round.exercise.hint()),
            (Command::Reveal, Some(_)) => {
                self.close(None, Mark::GaveUp, trainer, now);
                self.stage = Stage::Refuting;
            }
        }
        self.allow_for_leaving(trainer, now);
        self.explain(Job::poll);
        Ok(())
    }

    fn take_steps(&mut self, steps: PerSide<u8>, trainer: &mut Trainer, now: Now) {
        if let Some(recount) =
            self.round.as_mut().and_then(|it| it.take_steps(steps, now, &self.jobs))
        {
            self.recap.misses.iter_mut().for_each(|(_, miss)| miss.amend(&recount));
            trainer.log(LogEntry::Recount(recount));
        }
    }

    fn explain(&mut self, take: fn(&mut Job<Explanation>) -> Option<Explanation>) {
        if self.stage == Stage::Refuting
            && self.round.as_mut().is_some_and(|it| it.is_explained(take))
        {
            self.stage = Stage::Explaining;
        }
    }

    /// Takes in what the jobs and the clock have brought, and keeps the next puzzle in the making.
    pub fn update(&mut self, trainer: &mut Trainer, now: Now) {
        self.supply.collect(Job::poll);
        self.playout().into_iter().for_each(Playout::update);
        self.judge_try(Job::poll, trainer, now);
        self.explain(Job::poll);
        self.move_on(trainer, now);
        self.look_ahead(trainer.progress());
    }

    /// Returns once there is something new to show: a puzzle, the reply to a move, or an explanation.
    pub fn wait(&mut self, trainer: &mut Trainer, clock: impl Fn() -> Now) {
        self.playout().and_then(Playout::wait);
        self.judge_try(Job::wait, trainer, clock());
        self.explain(Job::wait);
        self.move_on(trainer, clock());
        while self.stage == Stage::Preparing {
            self.supply.collect(Job::poll);
            self.look_ahead(trainer.progress());
            self.supply.collect(Job::wait);
            self.move_on(trainer, clock());
        }
        self.look_ahead(trainer.progress());
    }

    /// Marks the first try at a better move, and goes on to the explanation after a good one.
    fn judge_try(
        &mut self,
        take: fn(&mut Job<Tried>) -> Option<Tried>,
        trainer: &mut Trainer,
        now: Now,
    ) {
        let tries = self.round.as_mut().and_then(|round| round.tries.as_mut());
        let Some(tries) = tries.filter(|_| self.stage == Stage::Asking) else { return };
        tries.update(take);
        if let Some(Tried { mv, is_good, .. }) = tries.tried {
            self.close(Some(Answer::Move(mv)), Mark::of_whole(is_good), trainer, now);
            self.stage = if is_good { Stage::Refuting } else { Stage::Asking };
        }
    }

    /// Makes the next puzzle while the player is busy with this one.
    fn look_ahead(&mut self, progress: &Progress) {
        let awaits_answer = self.supply.is_touring() && self.open_round().is_some();
        if !matches!(self.stage, Stage::Finished | Stage::Failed(_)) && !awaits_answer {
            self.supply.prepare_next(progress, &self.jobs);
        }
        if self.stage == Stage::Preparing {
            self.supply.hurry(&self.jobs);
        }
    }

    fn playout(&mut self) -> Option<&mut Playout> {
        self.round.as_mut()?.playout.as_mut()
    }

    /// Marks a game that has come to its answer, or shows a puzzle that has become ready.
    fn move_on(&mut self, trainer: &mut Trainer, now: Now) {
        self.keep_time(trainer, now);
        self.allow_for_leaving(trainer, now);
        if let Some(round) = self.open_round()
            && let Some(answer) = round.playout.as_ref().and_then(|it| it.answer.clone())
            && let Ok(mark) = marking::mark(&round.exercise, &answer)
        {
            self.close(Some(answer), mark, trainer, now);
        } else if self.stage == Stage::Preparing {
            trainer.give_up_abandoned();
            self.stage = match self.supply.take(trainer.progress(), &mut self.notices) {
                Ok((exercise, number)) => {
                    let guided = self.guided && !matches!(self.plan, Plan::Sprint);
                    self.round = Some(Round::new(exercise, number, guided, now, &self.jobs));
                    self.started.get_or_insert(now.steady);
                    Stage::Asking
                }
                Err(Shortage::Waiting) => Stage::Preparing,
                Err(Shortage::Finished) => Stage::Finished,
                Err(Shortage::Failed(cause)) => Stage::Failed(cause),
            };
        }
    }

    /// Notes what a hinted puzzle comes to if the player walks away from it now, since that may
    /// happen without a word.
    fn allow_for_leaving(&self, trainer: &mut Trainer, now: Now) {
        if let Some(round) = self.open_round().filter(|round| round.hint.is_some()) {
            trainer.hold_hinted(&round.ticket, Some(round.attempt(None, Mark::GaveUp, now)));
        }
    }

    /// Ends and logs a sprint whose time is up.
    fn keep_time(&mut self, trainer: &mut Trainer, now: Now) {
        let is_over = matches!(self.stage, Stage::Finished | Stage::Failed(_));
        if !is_over && self.time_left(now) == Some(Duration::ZERO) {
            (self.stage, self.round) = (Stage::Finished, None);
            self.recap.finish_sprint(trainer.progress());
            let (score, attempts) = (self.recap.right, self.recap.attempts);
            let Now { time, offset, .. } = now;
            trainer.log(LogEntry::Sprint(Sprint { time, offset, score, attempts }));
        }
    }

    fn open_round(&self) -> Option<&Round> {
        self.round.as_ref().filter(|round| round.feedback.is_none())
    }

    fn leave_round(&mut self, trainer: &mut Trainer, now: Now) {
        match self.open_round().map(|round| round.hint.is_some()) {
            Some(true) => self.close(None, Mark::GaveUp, trainer, now),
            Some(false) => self.recap.skipped += 1,
            None => {}
        }
        if self.round.take().is_some() {
            self.stage = Stage::Preparing;
        }
    }

    /// Saves the attempt, and only then fills in [`Round::feedback`]. A puzzle is marked once.
    fn close(&mut self, answer: Option<Answer>, mark: Mark, trainer: &mut Trainer, now: Now) {
        let Some(round) = self.round.as_mut().filter(|it| it.feedback.is_none()) else { return };
        let attempt = round.attempt(answer, mark, now);
        trainer.hold_hinted(&round.ticket, None);
        let rating_before = trainer.progress().placed_rating();
        let missed_before =
            trainer.progress().book().get(attempt.id).is_some_and(|it| it.misses > 0);
        let is_rated = trainer.progress().would_rate(&attempt);
        trainer.log(LogEntry::Attempt(attempt.clone()));

        let rated_from = rating_before.filter(|_| is_rated);
        let mut feedback = Feedback::new(&round.exercise, &attempt, rated_from, trainer.progress());
        if let (None, Some(rating)) = (rating_before, trainer.progress().placed_rating()) {
            let news =
                format!("You now have a rating, {rating}, and puzzles are chosen to suit it.");
            feedback.comment = format!("{} {news}", feedback.comment).trim_start().to_owned();
        }
        round.feedback = Some(feedback);
        round.answer_error(&attempt, &self.jobs);
        self.recap.add(round.number, &attempt, trainer.progress());
        if missed_before && !mark.is_right() && matches!(attempt.mode, Mode::Review | Mode::Retry) {
            self.supply.follow_up(&attempt);
        }
    }
}
