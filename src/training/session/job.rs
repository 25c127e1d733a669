//! Preparing a puzzle, which may take a while and so belongs off the drawing thread.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::puzzle::Puzzle;
use crate::puzzle::generator::{self, Request};
use crate::puzzle::solved::Solved;
use crate::solver::Cancel;
use crate::training::Exercise;
use crate::training::exercise::{Origin, patient_solver};

/// Ties a result to its job, across all sessions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ticket(u64);

#[derive(Clone, Debug)]
pub(super) enum Work {
    Solve(Box<Puzzle>),
    /// From the first request that can be met.
    Generate {
        requests: Vec<Request>,
        seed: u64,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(super) ticket: Ticket,
    work: Work,
    origin: Origin,
}

#[derive(Clone, Debug)]
pub(super) enum Setback {
    NotSolvedInTime,
    NotFound(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Prepared {
    pub(super) ticket: Ticket,
    pub(super) outcome: Result<Box<Exercise>, Setback>,
}

impl Job {
    pub(super) fn new(work: Work, origin: Origin) -> Job {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Job { ticket: Ticket(ISSUED.fetch_add(1, Ordering::Relaxed)), work, origin }
    }

    pub fn run(self, cancel: &Cancel) -> Prepared {
        Prepared { ticket: self.ticket, outcome: self.prepare(cancel).map(Box::new) }
    }

    fn prepare(self, cancel: &Cancel) -> Result<Exercise, Setback> {
        let mut solver;
        let solved = match self.work {
            Work::Solve(puzzle) => {
                solver = patient_solver(cancel);
                Solved::new(*puzzle, &mut solver)
            }
            Work::Generate { requests, seed } => {
                let found = generate(&requests, seed, cancel)?;
                solver = patient_solver(cancel);
                Ok(found)
            }
        };
        let exercise = solved.and_then(|solved| Exercise::new(solved, self.origin, &mut solver));
        exercise.map_err(|_| Setback::NotSolvedInTime)
    }
}

fn generate(requests: &[Request], seed: u64, cancel: &Cancel) -> Result<Solved, Setback> {
    let mut cause = String::new();
    for request in requests {
        match generator::one(request, seed, cancel) {
            Ok(solved) => return Ok(solved),
            Err(gave_up) => cause = gave_up.to_string(),
        }
    }
    Err(Setback::NotFound(cause))
}
