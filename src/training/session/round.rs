//! One puzzle of a session, from when it is shown until the player moves on.

use std::time::Duration;

use crate::analysis::explain::Explanation;
use crate::game::{PerSide, Position};
use crate::jobs::{Job, Jobs};
use crate::puzzle::Ask;
use crate::solver::{Knowledge, Solver};
use crate::training::clock::DAY_STARTS;
use crate::training::exercise::patience;
use crate::training::log_entry::Recount;
use crate::training::trainer::Ticket;
use crate::training::{
    Answer, Attempt, Exercise, Feedback, FindBetter, Identity, Mark, Now, Playout, diagnosis, slip,
};

/// The player is waiting for it, and the explanation can do without.
const FOR_A_REPLY: Duration = Duration::from_secs(2);

pub(crate) struct Round {
    pub exercise: Exercise,
    /// Counted from one. In a pack, its place there.
    pub number: usize,
    /// The hint, once it has been taken.
    pub hint: Option<String>,
    /// The distances that the player gave: first in guided mode, or else after a miss.
    pub steps: Option<PerSide<u8>>,
    /// The game of a `play` or a `sequence`. It goes on after the mark, so that a mistake can be undone.
    pub playout: Option<Playout>,
    /// The tries at an error of the player's own. The first is marked, and they go on until one is good.
    pub tries: Option<FindBetter>,
    /// There once the puzzle is answered or given up, and the attempt is in the log.
    pub feedback: Option<Feedback>,
    /// The attempt, while the player's distances could still tell which slip it was.
    in_doubt: Option<Attempt>,
    /// Brings the explanation, with what the player's move leads to.
    replying: Option<Job<Explanation>>,
    is_guided: bool,
    pub(super) ticket: Ticket,
    shown: Duration,
}

impl Round {
    pub(super) fn new(
        exercise: Exercise,
        number: usize,
        guided: bool,
        now: Now,
        jobs: &Jobs,
    ) -> Round {
        Round {
            playout: match exercise.ask() {
                Ask::Play => Some(Playout::new(exercise.position(), jobs)),
                Ask::Sequence => Some(Playout::sequence(exercise.position(), jobs)),
                Ask::Verdict | Ask::Steps | Ask::Projected | Ask::Wall | Ask::Move => None,
            },
            tries: FindBetter::of(&exercise, jobs),
            is_guided: guided && exercise.ask().asks_who_wins(),
            exercise,
            number,
            hint: None,
            steps: None,
            feedback: None,
            in_doubt: None,
            replying: None,
            ticket: Ticket::default(),
            shown: now.steady,
        }
    }

    /// Guided mode asks for both distances before a verdict.
    pub fn is_counting_steps(&self) -> bool {
        self.is_guided && self.steps.is_none()
    }

    /// What is to be answered now.
    pub fn asks(&self) -> Ask {
        if self.is_counting_steps() { Ask::Steps } else { self.exercise.ask() }
    }

    /// The position on the board.
    pub fn position(&self) -> Position {
        self.playout.as_ref().map_or(self.exercise.position(), |playout| playout.game.position())
    }

    /// Whether both distances would now be taken, to settle which slip a miss was.
    pub fn would_take_steps(&self) -> bool {
        self.in_doubt.is_some()
    }

    /// Makes the explanation start with what answers the player's error.
    pub(super) fn answer_error(&mut self, attempt: &Attempt, jobs: &Jobs) {
        let explanation = &mut self.exercise.explanation;
        attempt.likeliest_slip().inspect(|slip| explanation.lead_with(slip.topic()));
        self.in_doubt = (attempt.ask.asks_who_wins() && attempt.guess && self.steps.is_none())
            .then(|| attempt.clone());
        self.replying = attempt.moves_to_reply_to().map(|moves| {
            let mut explanation = explanation.clone();
            jobs.spawn(move |cancel| {
                explanation.reply_to(&moves, &mut Solver::new(patience(cancel).time(FOR_A_REPLY)));
                explanation
            })
        });
    }

    /// Whether the explanation is complete, once `take` has had the job that was adding to it.
    pub(super) fn is_explained(
        &mut self,
        take: fn(&mut Job<Explanation>) -> Option<Explanation>,
    ) -> bool {
        if let Some(explanation) = self.replying.as_mut().and_then(take) {
            (self.exercise.explanation, self.replying) = (explanation, None);
        }
        self.replying.take_if(|job| job.is_over());
        self.replying.is_none()
    }

    /// Diagnoses the miss again, and gives the log entry for that.
    pub(super) fn take_steps(
        &mut self,
        steps: PerSide<u8>,
        now: Now,
        jobs: &Jobs,
    ) -> Option<Recount> {
        let mut attempt = self.in_doubt.take()?;
        let slips = diagnosis::diagnose(&self.exercise, attempt.answer.as_ref()?, Some(steps));
        let Now { time, offset, .. } = now;
        let recount = Recount { time, offset, id: attempt.id, attempt: attempt.time, steps, slips };
        attempt.amend(&recount);
        self.steps = Some(steps);
        self.feedback.as_mut()?.comment = attempt.comment();
        self.answer_error(&attempt, jobs);
        Some(recount)
    }

    pub(super) fn attempt(&self, answer: Option<Answer>, mark: Mark, now: Now) -> Attempt {
        let Exercise { solved, origin, .. } = &self.exercise;
        let slips = answer.as_ref().filter(|_| !mark.is_right() && self.tries.is_none());
        let slips = slips.map(|answer| diagnosis::diagnose(&self.exercise, answer, self.steps));
        let slips = slips.unwrap_or_default();
        let sure = slip::established(&slips, self.exercise.ask(), self.steps.is_some());
        let is_estimated = self.tries.iter().flat_map(|it| &it.tried).any(|it| !it.is_proved);
        Attempt {
            time: now.time,
            offset: now.offset,
            day_starts: DAY_STARTS,
            id: Identity::of(&solved.puzzle),
            mode: origin.mode,
            source: origin.source.clone(),
            told: origin.told || is_estimated,
            chosen: origin.chosen,
            position: solved.puzzle.position.to_string(),
            ask: self.exercise.ask(),
            wall: solved.puzzle.question.wall(),
            circuit: solved.puzzle.circuit.clone(),
            played: solved.puzzle.played.map(|it| it.mv),
            steps: self.steps,
            answer,
            known: Some(solved.analysis.known)
                .filter(Knowledge::is_proved)
                .unwrap_or(Knowledge::NOTHING),
            mark,
            guess: !slips.is_empty() && sure.is_none(),
            slips,
            hint: self.hint.is_some(),
            seconds: (now.steady.saturating_sub(self.shown).as_millis() / 100) as f32 / 10.0,
            motifs: solved.motifs.clone(),
            difficulty: solved.difficulty,
        }
    }
}
