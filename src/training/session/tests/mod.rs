mod answers;
mod review;
mod supply;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::analysis::explain::Topic;
use crate::analysis::motif::Motif;
use crate::game::testing::position;
use crate::game::{PerSide, Position, Side};
use crate::puzzle::generator::{Request, ready_made};
use crate::puzzle::pack::Pack;
use crate::puzzle::{Ask, Puzzle, Question};
use crate::solver::Stop;
use crate::training::testing::{DAY, GAP, Memory, attempt, now, series, trainer};
use crate::training::{Feedback, Filter, Mark, Slip};

/// White by 7, 5 and 3, and none is its own mirror image.
const RACES: [&str; 3] = ["/ / a7 i6 / 0 0 / 1", "/ / a6 i6 / 0 0 / 1", "/ / a5 i6 / 0 0 / 1"];

/// A trainer, its journal, a session and a clock.
struct Desk {
    trainer: Trainer,
    journal: Memory,
    session: Session,
    seconds: u64,
}

impl Desk {
    fn new(plan: Plan) -> Desk {
        let journal = Memory::default();
        let trainer = Trainer::new(Progress::default(), journal.clone());
        let session = Session::new(plan, trainer.progress(), now(0), 1, &Jobs::default());
        Desk { trainer, journal, session, seconds: 0 }
    }

    fn on(positions: &[&str]) -> Desk {
        let mut desk = Desk::new(Plan::Pack(series(positions)));
        desk.next();
        desk
    }

    fn start(&mut self, plan: Plan) -> Stage {
        let now = now(self.seconds);
        self.session =
            Session::new(plan, self.trainer.progress(), now, self.seconds, &Jobs::default());
        self.next()
    }

    fn review(&mut self) -> Stage {
        self.start(Plan::Review { ahead: false })
    }

    fn next(&mut self) -> Stage {
        self.obey(Command::Next, now(self.seconds));
        self.session.wait(&mut self.trainer, || now(self.seconds));
        self.session.stage().clone()
    }

    fn obey(&mut self, command: Command, now: Now) {
        self.session.obey(command, &mut self.trainer, now).unwrap();
    }

    fn round(&self) -> &Round {
        self.session.round().unwrap()
    }

    fn shown(&self) -> Position {
        self.round().exercise.position()
    }

    fn give(&mut self, answer: Answer) -> Feedback {
        self.seconds += 10;
        self.obey(Command::Answer(answer), now(self.seconds));
        self.round().feedback.clone().unwrap()
    }

    fn say(&mut self, typed: &str) -> Feedback {
        self.give(Answer::read(Ask::Verdict, typed).unwrap())
    }

    fn solve(&mut self) -> Feedback {
        let exercise = &self.round().exercise;
        self.give(match exercise.ask() {
            Ask::Move => Answer::Move(exercise.right_moves[0]),
            _ => Answer::Verdict(exercise.solved.analysis.verdict().finish()),
        })
    }

    fn due(&self) -> usize {
        self.trainer.progress().book().due_count(now(self.seconds).day())
    }
}
