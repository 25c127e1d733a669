//! Preparing a puzzle, which may take a while and so runs as a job.

use crate::jobs::Cancel;
use crate::puzzle::Puzzle;
use crate::puzzle::generator::{self, Request};
use crate::puzzle::solved::Solved;
use crate::solver::{Solver, Unsolved};
use crate::training::exercise::{Origin, patience};
use crate::training::{Exercise, find_better};

pub(super) enum Order {
    Solve(Box<Puzzle>),
    /// From the first request that can be met.
    Generate {
        requests: Vec<Request>,
        seed: u64,
    },
}

pub(super) enum Setback {
    Unsolved(Unsolved),
    NotFound(String),
}

pub(super) type Prepared = Result<Box<Exercise>, Setback>;

pub(super) fn prepare(order: Order, origin: Origin, cancel: &Cancel) -> Prepared {
    let solver = &mut Solver::new(patience(cancel));
    let solved = match order {
        Order::Solve(puzzle) if let Some(played) = puzzle.played => {
            let exercise = find_better::exercise(*puzzle, played, origin, cancel);
            return exercise.map(Box::new).map_err(Setback::Unsolved);
        }
        Order::Solve(puzzle) => Solved::new(*puzzle, solver).map_err(Setback::Unsolved)?,
        Order::Generate { requests, seed } => {
            let solved = generate(&requests, seed, cancel)?;
            solver.within(patience(cancel));
            solved
        }
    };
    Exercise::new(solved, origin, solver).map(Box::new).map_err(Setback::Unsolved)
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
