//! The exact answer to one yes-or-no question: can the prover force a win with the loser at least
//! so many steps out?
//!
//! Walls are never taken back, so play can only cycle among the pawn moves of one maze. There the
//! answer is a least fixpoint, which makes endless play a no without a special case. A wall is an
//! exit into another maze, which is settled on its own.

use rustc_hash::FxHashMap;

use super::limits::{Budget, Stop};
use super::settled::Settled;
use super::walk::Walks;
use crate::game::{Move, PerSide, Position, SQUARE_SLOTS, Side, Square, Wall};

// The order of moves: by steps gained, with a little extra for a pawn move, and for each doubling
// of a wall's past successes. It affects only the speed.
const STEP_WEIGHT: i32 = 16;
const PAWN_BONUS: i32 = 6;
const HISTORY_WEIGHT: i32 = 2;

/// "`prover` wins with the loser at least `lead` steps out", where `lead` is at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub prover: Side,
    pub lead: i8,
}

/// The part of a position that pawn moves change.
pub(super) type Stance = (PerSide<Square>, Side);

pub(super) fn stance(position: &Position) -> Stance {
    (position.pawns(), position.mover())
}

/// One sweep through a maze, in which a position met again is taken to be unproved.
#[derive(Default)]
struct Sweep {
    /// The positions that are under way or provisionally unproved, and whether that was relied on.
    open: FxHashMap<Stance, bool>,
    provisional: Vec<Position>,
    assumptions: u32,
    /// A position that was taken to be unproved has been proved since.
    spoiled: bool,
}

pub(super) struct Search {
    pub claim: Claim,
    pub walks: PerSide<Walks>,
    settled: Settled,
    /// How often each wall has worked for each side.
    history: PerSide<[[u16; SQUARE_SLOTS]; 2]>,
}

impl Search {
    pub fn new(claim: Claim) -> Search {
        Search {
            claim,
            walks: Search::fresh_walks(claim),
            settled: Settled::default(),
            history: PerSide::from_fn(|_| [[0; SQUARE_SLOTS]; 2]),
        }
    }

    fn fresh_walks(claim: Claim) -> PerSide<Walks> {
        PerSide::from_fn(|side| {
            Walks::new(side, if side == claim.prover { claim.lead } else { 1 - claim.lead })
        })
    }

    fn walk_bytes(&self) -> usize {
        self.walks.white.bytes() + self.walks.black.bytes()
    }

    pub fn bytes(&self) -> usize {
        self.walk_bytes() + self.settled.bytes()
    }

    /// Whether `side` gets its way: the prover by proving the claim, the other by denying it.
    pub fn favours(
        &mut self,
        side: Side,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        Ok(self.holds(position, budget)? == (side == self.claim.prover))
    }

    fn holds(&mut self, position: &Position, budget: &mut Budget) -> Result<bool, Stop> {
        loop {
            let mut sweep = Sweep::default();
            let proved = self.visit(position, &mut sweep, budget)?;
            if !sweep.spoiled {
                // The defender can keep the game among these positions for ever.
                sweep.provisional.iter().for_each(|position| self.settled.insert(position, false));
                return Ok(proved);
            }
            if proved {
                return Ok(true);
            }
        }
    }

    fn visit(
        &mut self,
        position: &Position,
        sweep: &mut Sweep,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        if let Some(proved) = self.at_a_glance(position, budget)? {
            return Ok(proved);
        }
        if let Some(relied_on) = sweep.open.get_mut(&stance(position)) {
            *relied_on = true;
            sweep.assumptions += 1;
            return Ok(false);
        }
        sweep.open.insert(stance(position), false);
        let assumptions = sweep.assumptions;
        // A winding maze can take the search thousands of plies deep.
        let proved =
            stacker::maybe_grow(256 << 10, 4 << 20, || self.expand(position, sweep, budget))?;
        if proved || sweep.assumptions == assumptions {
            let relied_on = sweep.open.remove(&stance(position)) == Some(true);
            sweep.spoiled |= proved && relied_on;
            self.settled.insert(position, proved);
        } else {
            sweep.provisional.push(*position);
        }
        Ok(proved)
    }

    /// The answer, if the game is over, the position is settled, or one side can just walk.
    fn at_a_glance(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<bool>, Stop> {
        let Claim { prover, lead } = self.claim;
        if let Some(winner) = position.winner() {
            return Ok(Some(winner == prover && position.steps_home(prover.other()) >= lead as u8));
        }
        budget.spend()?;
        if let Some(proved) = self.settled.get(position) {
            return Ok(Some(proved));
        }
        if self.walk_bytes() > budget.memory() / 8 {
            // The walks are a cache: forgetting them costs only time.
            self.walks = Search::fresh_walks(self.claim);
        }
        // The side that has just moved has often just wasted a turn.
        for side in [position.mover(), position.mover().other()] {
            if self.walks[side].prove(position, budget)?.is_some() {
                return Ok(Some(side == prover));
            }
        }
        Ok(None)
    }

    fn expand(
        &mut self,
        position: &Position,
        sweep: &mut Sweep,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        if self.settled.bytes() > budget.memory() / 5 * 2 {
            return Err(Stop::Memory);
        }
        let mover = position.mover();
        let wanted = mover == self.claim.prover;
        for (_, mv) in self.candidates(position, budget)? {
            let next = position.after(mv);
            let proved = match mv {
                Move::Pawn(_) => self.visit(&next, sweep, budget)?,
                Move::Wall(_) => self.holds(&next, budget)?,
            };
            if proved == wanted {
                if let Move::Wall(wall) = mv {
                    let successes = self.successes(mover, wall);
                    *successes = successes.saturating_add(1);
                }
                return Ok(wanted);
            }
        }
        Ok(!wanted)
    }

    fn successes(&mut self, side: Side, wall: Wall) -> &mut u16 {
        &mut self.history[side][wall.orientation as usize][wall.anchor.index()]
    }

    /// Every move that might work, the most promising first.
    fn candidates(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Vec<(i32, Move)>, Stop> {
        let (mover, maze) = (position.mover(), position.maze());
        let routes = PerSide::new(
            self.walks.white.route(position, budget)?,
            self.walks.black.route(position, budget)?,
        );
        let added = |side: Side, steps: u8| i32::from(steps) - routes[side].len() as i32;
        let mut moves = Vec::new();
        for to in position.pawn_moves() {
            let gain = -added(mover, maze.steps_home(mover, to).unwrap_or(u8::MAX));
            moves.push((gain * STEP_WEIGHT + PAWN_BONUS, Move::Pawn(to)));
        }
        for wall in self.walls_worth_trying(position, budget)? {
            // A wall that leaves one shortest route open leaves the distance as it is.
            let detour = |side| match routes[side].are_cut_by(wall) {
                true => Some(added(side, maze.with(wall).steps_home(side, position.pawn(side))?)),
                false => Some(0),
            };
            if let (Some(theirs), Some(own)) = (detour(mover.other()), detour(mover)) {
                let past = (u32::from(*self.successes(mover, wall)) + 1).ilog2() as i32;
                moves
                    .push(((theirs - own) * STEP_WEIGHT + past * HISTORY_WEIGHT, Move::Wall(wall)));
            }
        }
        moves.sort_by_key(|&(promise, _)| -promise);
        Ok(moves)
    }

    /// The mover's legal walls, less some that are proved to fail.
    pub fn legal_walls_worth_trying<'a>(
        &mut self,
        position: &'a Position,
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = Wall> + use<'a>, Stop> {
        let walls = self.walls_worth_trying(position, budget)?;
        Ok(walls.into_iter().filter(|&wall| position.shut_in_by(wall).is_none()))
    }

    /// The walls that fit, less some that are proved to fail. Legality is not checked.
    fn walls_worth_trying(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Vec<Wall>, Stop> {
        let (mover, maze) = (position.mover(), position.maze());
        if position.walls_in_hand(mover) == 0 {
            return Ok(Vec::new());
        }
        // If the opponent can answer a pass by walking, it answers every wall that leaves the
        // steps of that walk open.
        let passed = position.after_pure_pass();
        Ok(match self.walks[mover.other()].prove(&passed, budget)? {
            Some(edges) => edges.closers(maze).collect(),
            None => maze.free_walls().collect(),
        })
    }
}
