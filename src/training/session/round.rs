//! One puzzle of a session, from when it is shown until the player moves on.

use std::time::Duration;

use crate::game::{PerSide, Position};
use crate::puzzle::Ask;
use crate::solver::Jobs;
use crate::training::{
    Answer, Attempt, Exercise, Feedback, Identity, Mark, Now, Playout, diagnosis,
};

pub(crate) struct Round {
    pub exercise: Exercise,
    /// Counted from one. In a pack, its place there.
    pub number: usize,
    /// The hint, once it has been taken.
    pub hint: Option<String>,
    /// The distances that the player gave first, in guided mode.
    pub steps: Option<PerSide<u8>>,
    /// The game of a `play` question. It goes on after the mark, so that a mistake can be undone.
    pub playout: Option<Playout>,
    /// There once the puzzle is answered or given up, and the attempt is in the log.
    pub feedback: Option<Feedback>,
    is_guided: bool,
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
            playout: (exercise.ask() == Ask::Play).then(|| Playout::new(exercise.position(), jobs)),
            is_guided: guided && matches!(exercise.ask(), Ask::Verdict | Ask::Projected),
            exercise,
            number,
            hint: None,
            steps: None,
            feedback: None,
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

    pub(super) fn attempt(&self, answer: Option<Answer>, mark: Mark, now: Now) -> Attempt {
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
            known: solved.analysis.known,
            mark,
            slips: slips.unwrap_or_default(),
            hint: self.hint.is_some(),
            seconds: (now.steady.saturating_sub(self.shown).as_millis() / 100) as f32 / 10.0,
            motifs: solved.motifs.clone(),
            difficulty: solved.difficulty,
        }
    }
}
