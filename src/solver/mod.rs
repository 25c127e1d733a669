//! The count, exact verdicts, best moves and lines.

pub(crate) mod budget;
mod busy;
mod claim;
mod count;
mod countdown;
mod edges;
mod finish;
mod guide;
mod key;
mod knowledge;
mod limits;
mod line;
pub(crate) mod lookahead;
mod moves;
mod order;
mod refuted;
mod scope;
mod search;
mod sweep;
mod table;
mod team;
mod verdict;
mod walk;

#[cfg(test)]
#[path = "../../tests/referee/plain.rs"]
pub(crate) mod referee;
#[cfg(test)]
mod tests;

pub(crate) use count::Count;
pub(crate) use finish::{Finish, Outcome};

pub use limits::{Limits, Stop, Unsolved};

pub(crate) use knowledge::Knowledge;
pub use verdict::Verdict;

use crate::evaluation::{Handicap, Network, evaluate};
use crate::game::{Maze, Move, Position, Side, Wall};
use claim::{Claim, Proof};

use guide::Guide;
use limits::Budget;
pub(crate) use moves::Holding;

use table::Table;

/// With fewer walls in hand, the count is as good a guess at the winner as the evaluation.
const GUESSED_WALLS: u8 = 3;

/// The exact solver. It remembers its work, so questions about related positions get cheaper.
///
/// Each side plays for the best result that it can force: a larger win, a smaller win, a draw, a
/// smaller loss, a larger loss.
///
/// ```
/// use quoridor_tempo::{Limits, Position, Solver};
/// let position: Position = "/ / e3 e7 / 0 0 / 1".parse()?;
/// let mut solver = Solver::new(Limits::default());
/// assert_eq!(solver.verdict(&position)?.to_string(), "Black wins by 1");
/// assert_eq!(solver.best_moves(&position)?, ["d3".parse()?, "e4".parse()?, "f3".parse()?]);
/// assert_eq!(solver.line(&position)?.len(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    budget: Budget,
    /// For positions with no walls in hand, which are small and always solved.
    unlimited: Budget,
    memory: Memory,
}

/// What a solver keeps from one question to the next.
struct Memory {
    table: Table,
    /// One for each thread that has searched.
    guides: Vec<Guide>,
    guides_bytes: usize,
    lately: Lately,
}

/// The maze that was last asked about, and those of its walls that earlier ones lacked. In a game
/// the proof of one position is often that of the last, with the new wall outside its zone.
#[derive(Default)]
struct Lately {
    maze: Option<Maze>,
    walls: Vec<Wall>,
}

impl Lately {
    fn turn_to(&mut self, maze: &Maze) {
        if let Some(last) = self.maze.replace(*maze).filter(|last| last != maze) {
            self.walls.retain(|&wall| maze.has(wall));
            self.walls.extend(maze.walls().into_iter().filter(|&wall| !last.has(wall)));
        }
    }
}

/// The verdict with both hands emptied: who wins if nobody places another wall.
pub(crate) fn projected(position: &Position) -> Verdict {
    let verdict = Solver::new(Limits::default()).verdict(&position.with_empty_hands());
    verdict.expect("a race without walls in hand meets no limit")
}

impl Solver {
    /// A solver that knows nothing yet. Its time starts now.
    pub fn new(limits: Limits) -> Solver {
        Solver {
            memory: Memory {
                table: Table::new(limits.memory - limits.memory / 8),
                guides_bytes: limits.memory / 8,
                guides: Vec::new(),
                lately: Lately::default(),
            },
            budget: Budget::new(limits),
            unlimited: Budget::new(Limits::default()),
        }
    }

    /// Gives the next questions limits of their own, from now. The table is kept, and its size.
    pub(crate) fn within(&mut self, limits: Limits) -> &mut Solver {
        self.budget = Budget::new(limits);
        self
    }

    /// About the nodes that all its threads have spent within the present limits.
    pub(crate) fn nodes_spent(&self) -> u64 {
        self.budget.nodes() * self.budget.threads() as u64
    }

    /// Does some work that may spend only so many nodes. `None` if it needs more.
    pub(crate) fn spending<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Solver) -> Result<T, Unsolved>,
    ) -> Result<Option<T>, Unsolved> {
        let allowed = self.budget.narrow(nodes);
        let result = work(self);
        self.budget.restore(allowed);
        match result {
            // It may have been the solver's own limit that ran out.
            Err(unsolved) if unsolved.stop == Stop::Nodes => {
                Ok(self.budget.spend().map(|()| None)?)
            }
            result => result.map(Some),
        }
    }

    /// The result of best play on both sides, or of a finished game.
    ///
    /// # Errors
    /// If the search meets a limit, as below.
    pub fn verdict(&mut self, position: &Position) -> Result<Verdict, Unsolved> {
        let count = Count::of(position).finish();
        if position.winner().is_some() {
            return Ok(Verdict(count));
        }
        // The winner comes first, so that a search which stops can at least name that.
        let mut known =
            if position.walls_left() > 0 { self.winner(position)? } else { Knowledge::NOTHING };
        let side = known.winner().or(count.winner()).unwrap_or(Side::White);
        let mut asked = count.lead(side);
        loop {
            let bounds = match known {
                Knowledge::Exact(verdict) => return Ok(verdict),
                _ => known.bounds(),
            };
            // Step from the count one at a time. Null-window searches cost most just above the
            // true value, and longer strides would make several of those.
            asked = asked.clamp(bounds.least_lead(side) + 1, -bounds.least_lead(side.other()));
            let proof = self
                .prove(position, Claim::that(side, asked))
                .map_err(|stop| Unsolved { stop, known })?;
            known = bounds.raised(proof.favours, proof.lead).into();
        }
    }

    /// Every move that keeps the verdict, margin included, sorted as text.
    ///
    /// # Errors
    /// If the search meets a limit.
    pub fn best_moves(&mut self, position: &Position) -> Result<Vec<Move>, Unsolved> {
        let lead = self.verdict(position)?.0.lead(position.mover());
        Ok(self.moves_reaching(position, lead)?)
    }

    /// Best moves up to the goal row or, in a draw, to the first repetition. A wall that the
    /// verdict needs goes down as early as it can, a wall that it does not need stays in hand,
    /// and a pawn walks forward where that is as good as waiting. Which of several such lines
    /// is given may change between versions.
    ///
    /// # Errors
    /// If the search meets a limit.
    pub fn line(&mut self, position: &Position) -> Result<Vec<Move>, Unsolved> {
        let verdict = self.verdict(position)?;
        Ok(self.line_of(position, Knowledge::Exact(verdict))?)
    }

    /// The winner or the draw, which is cheaper to prove than the verdict.
    pub(crate) fn winner(&mut self, position: &Position) -> Result<Knowledge, Unsolved> {
        let mover = position.mover();
        let likely = if position.walls_left() < GUESSED_WALLS || position.winner().is_some() {
            Count::of(position).finish().winner().unwrap_or(mover)
        } else if evaluate(Network::built_in(), position, Handicap::NONE).log_odds > 0.0 {
            mover
        } else {
            mover.other()
        };
        let mut known = Knowledge::NOTHING;
        for prover in [likely, likely.other()] {
            if known.winner().is_none() {
                let proof = self
                    .prove(position, Claim { prover, lead: 1 })
                    .map_err(|stop| Unsolved { stop, known })?;
                known = known.bounds().raised(proof.favours, proof.lead).into();
            }
        }
        Ok(known)
    }

    pub(crate) fn outcome_for(
        &mut self,
        position: &Position,
        side: Side,
    ) -> Result<Outcome, Unsolved> {
        Ok(Outcome::of(self.winner(position)?.winner(), side))
    }

    /// Whether `side` can force a lead of at least `lead`.
    fn reaches(&mut self, position: &Position, side: Side, lead: i8) -> Result<bool, Stop> {
        Ok(self.prove(position, Claim::that(side, lead))?.favours == side)
    }

    fn prove(&mut self, position: &Position, claim: Claim) -> Result<Proof, Stop> {
        self.memory.table.begin_search();
        self.memory.lately.turn_to(position.maze());
        let budget =
            if position.walls_left() == 0 { &mut self.unlimited } else { &mut self.budget };
        team::prove(position, claim, &mut self.memory, budget)
    }
}
