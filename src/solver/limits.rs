//! What a search may spend, and how it says that it ran out.

use std::fmt;

use std::time::{Duration, Instant};

use super::{Knowledge, Verdict};
use crate::game::Side;
use crate::jobs::Cancel;

/// `qtempo` never has more than five solvers at once, and so stays under 1 GB.
const DEFAULT_MEMORY: usize = 180_000_000;

/// Nodes between two looks at the clock: a fraction of a millisecond.
const NODES_BETWEEN_CHECKS: u64 = 256;

/// What a [`Solver`](super::Solver) may spend over its whole life. By default that is any time,
/// one thread and 180 MB. A position with no walls in hand is always solved, whatever the limits.
///
/// ```
/// use std::time::Duration;
/// use quoridor_tempo::{Limits, Position, Solver};
/// let limits = Limits::default().time(Duration::from_millis(20)).memory(50_000_000);
/// assert!(Solver::new(limits).verdict(&Position::start()).is_err());
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    time: Option<Duration>,
    nodes: u64,
    pub(super) memory: usize,
    threads: usize,
    cancel: Option<Cancel>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time: None, nodes: u64::MAX, memory: DEFAULT_MEMORY, threads: 1, cancel: None }
    }
}

impl Limits {
    /// Stops this long after the solver is made.
    #[must_use]
    pub fn time(self, time: Duration) -> Limits {
        Limits { time: Some(time), ..self }
    }

    /// Keeps the solver's table under about this many bytes. A full table replaces its entries, so
    /// a search stops for memory only once it has done that many times over.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Limits {
        Limits { memory: bytes, ..self }
    }

    /// Stops when the switch is thrown.
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Limits {
        Limits { cancel: Some(cancel), ..self }
    }

    /// Stops after so many nodes, which on one thread is at the same place on every machine. A node
    /// takes about a microsecond.
    pub(crate) fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes, ..self }
    }

    /// Searches on up to so many threads. The answers are the same on any number.
    #[must_use]
    pub fn threads(self, threads: usize) -> Limits {
        Limits { threads: threads.max(1), ..self }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads
    }

    #[cfg(feature = "program")]
    pub(crate) fn on_every_core(self) -> Limits {
        self.threads(rayon::current_num_threads())
    }
}

/// Which limit a search met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Its time ran out.
    Time,
    /// It did all the work that it was allowed. Only `qtempo` itself sets such a limit.
    Nodes,
    /// Its memory ran out.
    Memory,
    /// Its [`Cancel`] switch was thrown.
    Cancelled,
}

/// A search that met one of its [`Limits`] first.
///
/// ```
/// use std::time::Duration;
/// use quoridor_tempo::{Limits, Position, Solver};
/// let mut solver = Solver::new(Limits::default().time(Duration::ZERO));
/// let unsolved = solver.verdict(&Position::start()).unwrap_err();
/// assert_eq!(unsolved.to_string(), "not solved within the time limit");
/// assert_eq!((unsolved.stop(), unsolved.winner()), (quoridor_tempo::Stop::Time, None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unsolved {
    pub(super) stop: Stop,
    pub(crate) known: Knowledge,
}

impl Unsolved {
    /// The winner, if that much was proved.
    pub const fn winner(&self) -> Option<Side> {
        self.known.winner()
    }

    /// With what an earlier search has proved, unless this one got as far.
    pub(crate) fn knowing(self, known: Knowledge) -> Unsolved {
        if self.winner().is_some() { self } else { Unsolved { known, ..self } }
    }

    /// Why the search stopped.
    pub const fn stop(&self) -> Stop {
        self.stop
    }
}

impl From<Stop> for Unsolved {
    fn from(stop: Stop) -> Unsolved {
        Unsolved { stop, known: Knowledge::NOTHING }
    }
}

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.stop {
            Stop::Time => "not solved within the time limit",
            Stop::Nodes => "not solved within the search limit",
            Stop::Memory => "not solved within the memory limit",
            Stop::Cancelled => "not solved: the search was cancelled",
        })
    }
}

impl std::error::Error for Unsolved {}

/// What is left of the limits.
#[derive(Clone, Debug)]
pub(super) struct Budget {
    limits: Limits,
    deadline: Option<Instant>,
    /// Thrown when another thread has finished the same search.
    done: Option<Cancel>,
    nodes: u64,
    next_check: u64,
}

impl Budget {
    pub fn new(limits: Limits) -> Budget {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Budget { limits, deadline, done: None, nodes: 0, next_check: 0 }
    }

    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Allows no more than so many further nodes, until [`Budget::restore`] gets what this returns.
    pub fn narrow(&mut self, nodes: u64) -> u64 {
        let allowed = self.limits.nodes;
        self.limits.nodes = allowed.min(self.nodes.saturating_add(nodes));
        self.next_check = self.next_check.min(self.limits.nodes);
        allowed
    }

    pub fn restore(&mut self, allowed: u64) {
        self.limits.nodes = allowed;
    }

    pub const fn threads(&self) -> usize {
        self.limits.threads
    }

    /// A copy for one of several threads, which also stops when `done` is thrown.
    pub fn until(&self, done: &Cancel) -> Budget {
        Budget { done: Some(done.clone()), ..self.clone() }
    }

    /// Counts what such a copy has spent.
    pub fn catch_up(&mut self, copy: &Budget) {
        self.nodes = copy.nodes;
    }

    /// Counts one node: a position looked at, or a maze walked.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Stop> {
        self.nodes += 1;
        if self.nodes < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        if self.limits.cancel.iter().chain(&self.done).any(Cancel::is_cancelled) {
            return Err(Stop::Cancelled);
        }
        if self.nodes > self.limits.nodes {
            return Err(Stop::Nodes);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Time);
        }
        self.next_check = (self.nodes + NODES_BETWEEN_CHECKS).min(self.limits.nodes);
        Ok(())
    }
}

impl From<Result<Verdict, Unsolved>> for Knowledge {
    fn from(found: Result<Verdict, Unsolved>) -> Knowledge {
        found.map_or_else(|unsolved| unsolved.known, Knowledge::Exact)
    }
}
