//! The exact answer to one yes-or-no question: can the prover force a win with the loser at least
//! so many steps out?
//!
//! Walls are never taken back, so play can only cycle among the pawn moves of one maze. There the
//! answer is a least fixpoint, which makes endless play a no without a special case. A wall is an
//! exit into another maze, which is settled on its own.
//!
//! Each answer comes with a zone. Further walls outside it leave every move of the favoured side
//! legal, give the other side no new move, and keep every finish good enough, so the same play
//! still works.

use rustc_hash::FxHashMap;

use super::claim::{Answer, Claim};
use super::edges::Edges;
use super::limits::{Budget, Share, Stop};
use super::order::History;
use super::settled::Settled;
use super::walkers::Walkers;
use super::zone::Zone;
use crate::game::{Move, PerSide, Position, Side, Square, Wall};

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
    /// The provisional positions lean on each other, so they share one zone.
    zone: Zone,
    assumptions: u32,
    /// A position that was taken to be unproved has been proved since.
    spoiled: bool,
}

pub(super) struct Search {
    claim: Claim,
    pub walkers: Walkers,
    settled: Settled,
    history: History,
    /// The walls placed on the way to the position in hand.
    placed: Vec<Wall>,
}

impl Search {
    pub fn new(claim: Claim) -> Search {
        Search {
            claim,
            walkers: Walkers::new(claim),
            settled: Settled::default(),
            history: History::default(),
            placed: Vec::new(),
        }
    }

    /// Takes up another claim, and forgets whatever has outgrown `budget`.
    pub fn turn_to(&mut self, claim: Claim, budget: &Budget) {
        if self.settled.bytes() > budget.memory(Share::Settled) {
            self.settled = Settled::default();
        }
        self.claim = claim;
        self.walkers.turn_to(claim, budget);
    }

    /// Whether `side` gets its way: the prover by proving the claim, the other by denying it.
    pub fn favours(
        &mut self,
        side: Side,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let had_answers = !self.settled.is_empty();
        match self.answer(position, budget) {
            Err(Stop::Memory) => {
                self.settled = Settled::default();
                // Earlier questions may have taken the room that this one needs.
                if had_answers { self.favours(side, position, budget) } else { Err(Stop::Memory) }
            }
            answer => Ok(answer?.favours == side),
        }
    }

    /// The mover's legal walls, less some that are proved to fail.
    pub fn legal_walls_worth_trying<'a>(
        &mut self,
        position: &'a Position,
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = Wall> + use<'a>, Stop> {
        let walls = hopeful_walls(position, self.glance_at_pass(position, budget)?);
        Ok(walls.walls(position.maze()).filter(|&wall| position.shut_in_by(wall).is_none()))
    }

    pub fn answer(&mut self, position: &Position, budget: &mut Budget) -> Result<Answer, Stop> {
        loop {
            let mut sweep = Sweep::default();
            let answer = self.visit(position, &mut sweep, budget)?;
            let endless = Answer { favours: self.claim.prover.other(), zone: sweep.zone };
            if !sweep.spoiled {
                // The defender can keep the game among these positions for ever.
                sweep
                    .provisional
                    .iter()
                    .for_each(|it| self.settled.insert(it, self.claim, endless));
            }
            if answer.favours == self.claim.prover {
                return Ok(answer);
            }
            if !sweep.spoiled {
                return Ok(Answer { zone: answer.zone | endless.zone, ..endless });
            }
        }
    }

    fn visit(
        &mut self,
        position: &Position,
        sweep: &mut Sweep,
        budget: &mut Budget,
    ) -> Result<Answer, Stop> {
        if let Some(relied_on) = sweep.open.get_mut(&stance(position)) {
            *relied_on = true;
            sweep.assumptions += 1;
            return Ok(Answer { favours: self.claim.prover.other(), zone: Zone::default() });
        }
        if let Some(answer) = self.at_a_glance(position, budget)? {
            return Ok(answer);
        }
        sweep.open.insert(stance(position), false);
        let assumptions = sweep.assumptions;
        // A winding maze can take the search thousands of plies deep.
        let answer =
            stacker::maybe_grow(256 << 10, 4 << 20, || self.expand(position, sweep, budget))?;
        let proved = answer.favours == self.claim.prover;
        if proved || sweep.assumptions == assumptions {
            let relied_on = sweep.open.remove(&stance(position)) == Some(true);
            sweep.spoiled |= proved && relied_on;
            self.settled.insert(position, self.claim, answer);
        } else {
            sweep.provisional.push(*position);
            sweep.zone |= answer.zone;
        }
        Ok(answer)
    }

    /// The answer, if the game is over, the position is settled, or one side can just walk.
    fn at_a_glance(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Answer>, Stop> {
        if let Some(winner) = position.winner() {
            return self.at_the_finish(position, winner, budget).map(Some);
        }
        budget.spend()?;
        let without = |&wall| self.settled.get_without(position, wall, self.claim);
        let known = self.settled.get(position, self.claim);
        match known.or_else(|| self.placed.iter().rev().find_map(without)) {
            Some(answer) => Ok(Some(answer)),
            None => self.walkers.answer(position, budget),
        }
    }

    /// What is plain of the mover giving up a wall for a pass. With none in hand, that fails.
    fn glance_at_pass(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Answer>, Stop> {
        let mover = position.mover();
        match position.walls_in_hand(mover) {
            0 => Ok(Some(Answer { favours: mover.other(), zone: Zone::default() })),
            _ => self.at_a_glance(&position.after_pure_pass(), budget),
        }
    }

    /// More walls can only put the loser further out.
    fn at_the_finish(
        &mut self,
        position: &Position,
        winner: Side,
        budget: &mut Budget,
    ) -> Result<Answer, Stop> {
        let loser = winner.other();
        if i16::from(position.steps_home(loser)) >= self.claim.lead_of(winner).into() {
            return Ok(Answer { favours: winner, zone: Zone::default() });
        }
        let route = self.walkers.of(loser, budget).route(position, budget)?;
        Ok(Answer { favours: loser, zone: route.closers() })
    }

    fn expand(
        &mut self,
        position: &Position,
        sweep: &mut Sweep,
        budget: &mut Budget,
    ) -> Result<Answer, Stop> {
        if self.settled.bytes() > budget.memory(Share::Settled) {
            return Err(Stop::Memory);
        }
        let mover = position.mover();
        let mut pass = self.glance_at_pass(position, budget)?;
        let walls = hopeful_walls(position, pass);
        let routes = self.walkers.routes(position, budget)?;

        let mut zone = Edges::behind_a_jump(position).closers();
        for candidate in self.history.candidates(position, walls, routes) {
            let answer = match candidate.mv {
                Move::Pawn(_) => self.visit(&position.after(candidate.mv), sweep, budget)?,
                Move::Wall(wall) => {
                    // A search of the pass pays off once the likely walls have failed.
                    if pass.is_none() && candidate.is_quiet() {
                        pass = Some(self.answer(&position.after_pure_pass(), budget)?);
                    }
                    if zone_if_failed(pass, mover).is_some_and(|zone| !zone.contains(wall)) {
                        continue;
                    }
                    self.placed.push(wall);
                    let answer = self.answer(&position.after(candidate.mv), budget);
                    self.placed.pop();
                    answer?
                }
            };
            if answer.favours == mover {
                if let Move::Wall(wall) = candidate.mv {
                    self.history.credit(mover, wall);
                }
                let zone = answer.zone | self.forbidders(position, candidate.mv, budget)?;
                return Ok(Answer { favours: mover, zone });
            }
            zone |= answer.zone;
        }
        Ok(Answer {
            favours: mover.other(),
            zone: zone | zone_if_failed(pass, mover).unwrap_or_default(),
        })
    }

    /// The walls that could have a part in making a legal move illegal.
    fn forbidders(
        &mut self,
        position: &Position,
        mv: Move,
        budget: &mut Budget,
    ) -> Result<Zone, Stop> {
        Ok(match mv {
            Move::Pawn(to) => Edges::of_pawn_move(position, to).closers(),
            Move::Wall(wall) => {
                let routes = self.walkers.routes(&position.after(mv), budget)?;
                Zone::in_the_way_of(wall) | routes.white.closers() | routes.black.closers()
            }
        })
    }
}

/// A wall is a pass with one more wall on the board. So if the pass fails, every wall outside its
/// zone fails too.
fn hopeful_walls(position: &Position, pass: Option<Answer>) -> Zone {
    zone_if_failed(pass, position.mover()).unwrap_or_else(|| Zone::free_in(position.maze()))
}

fn zone_if_failed(pass: Option<Answer>, mover: Side) -> Option<Zone> {
    pass.filter(|pass| pass.favours != mover).map(|pass| pass.zone)
}
