//! The count, exact verdicts, best moves and lines.

mod claim;
mod count;
mod edges;
mod finish;
mod job;
mod limits;
mod line;
mod order;
mod search;
mod settled;
mod verdict;
mod walk;
mod walkers;
mod zone;

#[cfg(test)]
mod tests;

pub(crate) use count::Count;
pub(crate) use finish::{Finish, Outcome};
pub(crate) use job::{Job, Jobs};
pub use limits::{Cancel, Limits, Stop, Unsolved};
use verdict::Bounds;
pub(crate) use verdict::Knowledge;
pub use verdict::Verdict;

use crate::game::{Move, Position, Side, Size};
use claim::Claim;
use limits::Budget;
use search::Search;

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
    /// With the board that it is about.
    search: Option<(Size, Search)>,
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
            budget: Budget::new(limits),
            unlimited: Budget::new(Limits::default().memory(usize::MAX / 2)),
            search: None,
        }
    }

    /// Gives the next questions limits of their own, from now. What was found so far is kept.
    pub(crate) fn within(&mut self, limits: Limits) -> &mut Solver {
        self.budget = Budget::new(limits);
        self
    }

    /// The result of best play on both sides, or of a finished game.
    ///
    /// # Errors
    /// If the search meets a limit, as below.
    pub fn verdict(&mut self, position: &Position) -> Result<Verdict, Unsolved> {
        let guess = Count::of(position).finish();
        if position.winner().is_some() {
            return Ok(Verdict(guess));
        }
        let side = guess.winner().unwrap_or(Side::White);
        let (mut bounds, mut asked) = (Bounds::NONE, guess.lead(side));
        loop {
            let known = Knowledge::from(bounds);
            if let Knowledge::Exact(verdict) = known {
                return Ok(verdict);
            }
            // Step from the count one at a time. Null-window searches cost most just above the
            // true value, and longer strides would make several of those.
            if self.reaches(position, side, asked).map_err(|stop| Unsolved { stop, known })? {
                (bounds, asked) = (bounds.raised(side, asked), asked + 1);
            } else {
                (bounds, asked) = (bounds.raised(side.other(), 1 - asked), asked - 1);
            }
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
        Ok(self.natural_line(position, verdict)?)
    }

    /// The winner or the draw, which is cheaper to prove than the verdict.
    pub(crate) fn winner(&mut self, position: &Position) -> Result<Knowledge, Unsolved> {
        let likely = Count::of(position).finish().winner().unwrap_or(Side::White);
        let mut bounds = Bounds::NONE;
        for side in [likely, likely.other()] {
            if self.reaches(position, side, 1)? {
                return Ok(bounds.raised(side, 1).into());
            }
            bounds = bounds.raised(side.other(), 0);
        }
        Ok(bounds.into())
    }

    pub(crate) fn outcome_for(
        &mut self,
        position: &Position,
        side: Side,
    ) -> Result<Outcome, Unsolved> {
        Ok(Outcome::of(self.winner(position)?.winner(), side))
    }

    /// Every move that keeps the win or the draw, sorted as text. In a lost position that is
    /// every move.
    pub(crate) fn holding_moves(&mut self, position: &Position) -> Result<Vec<Move>, Unsolved> {
        match self.outcome_for(position, position.mover())? {
            Outcome::Loss => Ok(sorted(position.legal_moves())),
            Outcome::Draw => Ok(self.moves_reaching(position, 0)?),
            Outcome::Win => Ok(self.moves_reaching(position, 1)?),
        }
    }

    /// A best move; `None` in a finished game. A winner who keeps to these gets home against any
    /// defence and never repeats a position, even if each comes from a new solver.
    pub(crate) fn perfect_move(&mut self, position: &Position) -> Result<Option<Move>, Unsolved> {
        if position.winner().is_some() {
            return Ok(None);
        }
        let verdict = self.verdict(position)?;
        Ok(Some(self.natural_move(position, verdict, line::Style::Progress)?))
    }

    fn moves_reaching(&mut self, position: &Position, lead: i8) -> Result<Vec<Move>, Stop> {
        let mover = position.mover();
        let (search, budget) = self.search(position, mover, lead);
        let mut moves: Vec<Move> = position.pawn_moves().into_iter().map(Move::Pawn).collect();
        if position.winner().is_none() {
            moves.extend(search.legal_walls_worth_trying(position, budget)?.map(Move::Wall));
        }
        let mut reaching = Vec::new();
        for mv in moves {
            if search.favours(mover, &position.after(mv), budget)? {
                reaching.push(mv);
            }
        }
        Ok(sorted(reaching))
    }

    /// Whether `side` can force a lead of at least `lead`.
    fn reaches(&mut self, position: &Position, side: Side, lead: i8) -> Result<bool, Stop> {
        let (search, budget) = self.search(position, side, lead);
        search.favours(side, position, budget)
    }

    /// The search that favours `side` where it can force `lead`, and the budget for `position`.
    fn search(&mut self, position: &Position, side: Side, lead: i8) -> (&mut Search, &mut Budget) {
        let (claim, size) = (Claim::that(side, lead), position.size());
        self.search.take_if(|(board, _)| *board != size);
        let (_, search) = self.search.get_or_insert_with(|| (size, Search::new(claim)));
        search.turn_to(claim, &self.budget);
        let budget =
            if position.walls_left() == 0 { &mut self.unlimited } else { &mut self.budget };
        (search, budget)
    }
}

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_cached_key(Move::to_string);
    moves
}
