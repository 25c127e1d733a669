//! Both sides' walks for the claim in hand, and for recent ones. They are a cache: forgetting
//! them costs only time.

use super::claim::{Answer, Claim};
use super::edges::Edges;
use super::limits::{Budget, Share, Stop};
use super::walk::Walks;
use crate::game::{PerSide, Position, Side};

pub(super) struct Walkers {
    claim: Claim,
    walks: PerSide<Walks>,
    /// For each runner, the walls in the other hand that have made a walk too big to hold.
    too_many: PerSide<Option<u8>>,
    /// The most recently used comes last.
    idle: Vec<(Claim, PerSide<Walks>)>,
}

fn fresh(claim: Claim) -> PerSide<Walks> {
    PerSide::from_fn(|side| Walks::new(side, claim.lead_of(side)))
}

fn bytes(walks: &PerSide<Walks>) -> usize {
    walks.white.bytes() + walks.black.bytes()
}

impl Walkers {
    pub fn new(claim: Claim) -> Walkers {
        Walkers { claim, walks: fresh(claim), too_many: PerSide::default(), idle: Vec::new() }
    }

    pub fn turn_to(&mut self, claim: Claim, budget: &Budget) {
        self.too_many = PerSide::default();
        self.trim(budget);
        if claim == self.claim {
            return;
        }
        let known = self.idle.iter().position(|(idle, _)| *idle == claim);
        let walks = known.map_or_else(|| fresh(claim), |known| self.idle.remove(known).1);
        self.idle.push((self.claim, std::mem::replace(&mut self.walks, walks)));
        self.claim = claim;
        let allowed = budget.memory(Share::IdleWalks);
        while self.idle.iter().map(|(_, walks)| bytes(walks)).sum::<usize>() > allowed {
            self.idle.remove(0);
        }
    }

    fn trim(&mut self, budget: &Budget) {
        if bytes(&self.walks) > budget.memory(Share::WalksAtRest) {
            self.walks = fresh(self.claim);
        }
    }

    pub fn of(&mut self, runner: Side, budget: &Budget) -> &mut Walks {
        self.trim(budget);
        &mut self.walks[runner]
    }

    /// The answer, if a side is found to get its way by walking.
    pub fn answer(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Answer>, Stop> {
        // The side that has just moved has often just wasted a turn.
        for runner in [position.mover(), position.mover().other()] {
            let walls = position.walls_in_hand(runner.other());
            if self.too_many[runner].is_some_and(|too_many| walls >= too_many) {
                continue;
            }
            match self.of(runner, budget).prove(position, budget) {
                Ok(Some(edges)) => {
                    return Ok(Some(Answer { favours: runner, zone: edges.closers() }));
                }
                Ok(None) => {}
                // The search takes the first of these walls one by one, which leaves smaller walks.
                // If those are too big as well, it is hopeless, and saying so soon is best.
                Err(Stop::Memory) if self.too_many[runner].is_none() => {
                    self.too_many[runner] = Some(walls)
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }

    /// The steps of one shortest route for each side.
    pub fn routes(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<PerSide<Edges>, Stop> {
        let mut route = |side| self.of(side, budget).route(position, budget);
        Ok(PerSide::new(route(Side::White)?, route(Side::Black)?))
    }
}
