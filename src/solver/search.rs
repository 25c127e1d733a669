//! The exact answer to one claim, by depth-first search. `README.md` here argues why it is sound.

use super::busy::Busy;
use super::claim::{Claim, Proof, decisive};
use super::edges::Edges;
use super::guide::{GUIDED_WALLS, Guide};
use super::key::PositionKey;
use super::limits::{Budget, Stop};
use super::order::{Candidate, candidates, pawns_go_first};
use super::refuted::Refuted;
use super::scope;
use super::sweep::Sweep;
use super::table::{Probe, Table};
use super::walk::{self, Walked};
use crate::game::{Bits, Move, PerSide, Position, Side, Wall, WallSet};

/// A probe lifts one of so many of the chaser's latest walls.
const LIFTED_WALLS: usize = 4;
/// A walk that took fewer nodes is cheaper to do again than to keep.
const WALK_WORTH_STORING: u64 = 4;
/// The guide has no node for most smaller proofs, and would soon find them itself.
const WORTH_TELLING: u64 = 20;
/// With fewer walls in hand, a subtree is too small to share out among threads.
const SHARED_WALLS: u8 = 3;
/// A search that starts with fewer walls in hand is quicker without trying every pawn move first,
/// and needs the guide only to find the winner. The tests take fewer for deep, since the referee
/// can check so many only on the smallest boards.
const DEEP_WALLS: u8 = if cfg!(test) { 2 } else { 4 };

/// Where each side's last walk through this maze stopped: its steps to go there, and the slack
/// that it had set out with.
type FailedWalks = PerSide<Option<(u8, i32)>>;

/// The moves that a search tries in one go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Among {
    PawnMoves,
    All,
}

/// What came of a move.
enum Tried {
    Proved(Proof),
    /// The proof of another refutes it too.
    Covered,
    /// Another thread is at it.
    Busy,
}

/// One thread's search.
pub(super) struct Search<'a> {
    claim: Claim,
    table: &'a Table,
    /// There if other threads search the same position.
    busy: Option<&'a Busy>,
    guide: &'a mut Guide,
    budget: &'a mut Budget,
    /// The key of the maze in hand.
    maze: PositionKey,
    /// The walls that each side has placed on the way to it.
    placed: PerSide<Vec<Wall>>,
    /// It started with [`DEEP_WALLS`] or more in hand.
    is_deep: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        claim: Claim,
        table: &'a Table,
        busy: Option<&'a Busy>,
        guide: &'a mut Guide,
        budget: &'a mut Budget,
    ) -> Search<'a> {
        guide.turn_to(claim);
        Search {
            claim,
            table,
            busy,
            guide,
            budget,
            maze: PositionKey::default(),
            placed: PerSide::default(),
            is_deep: false,
        }
    }

    /// The `latest` walls of the position may have been put down since it was last searched.
    pub fn prove(mut self, position: &Position, latest: &[Wall]) -> Result<Proof, Stop> {
        (self.maze, self.placed) =
            (PositionKey::of_maze(position.maze()), PerSide::from_fn(|_| latest.to_vec()));
        self.is_deep = position.walls_left() >= DEEP_WALLS;
        self.enter(position)
    }

    fn is_guided(&self, position: &Position) -> bool {
        position.walls_left() >= GUIDED_WALLS && (self.is_deep || self.claim.lead == 1)
    }

    /// Proves a position that no cycle leads back from: the root, or one with a wall less in hand.
    fn enter(&mut self, position: &Position) -> Result<Proof, Stop> {
        let mut failed = FailedWalks::default();
        let hint = match self.probe(position, &mut failed)? {
            Probe::Hit(proof) => return Ok(proof),
            Probe::Miss(hint) => hint,
        };
        let mut sweep = Sweep::default();
        loop {
            let proof = self.open(position, hint, failed, &mut sweep)?;
            let is_proved = proof.favours == self.claim.prover;
            if let Some((denials, zone)) = sweep.finish() {
                for (position, denial, nodes) in denials {
                    self.store(&position, Proof { zone, ..denial }, nodes)?;
                }
                return Ok(if is_proved {
                    proof
                } else {
                    Proof { zone: proof.zone | zone, ..proof }
                });
            } else if is_proved {
                return Ok(proof);
            }
        }
    }

    /// Proves the position after a pawn move.
    fn visit(
        &mut self,
        position: &Position,
        mut failed: FailedWalks,
        sweep: &mut Sweep,
    ) -> Result<Proof, Stop> {
        if let Some(proof) = sweep.recall(position, self.claim) {
            return Ok(proof);
        }
        match self.probe(position, &mut failed)? {
            Probe::Hit(proof) => Ok(proof),
            Probe::Miss(hint) => self.open(position, hint, failed, sweep),
        }
    }

    fn open(
        &mut self,
        position: &Position,
        hint: Option<Move>,
        failed: FailedWalks,
        sweep: &mut Sweep,
    ) -> Result<Proof, Stop> {
        let (opened, before) = (sweep.open(position), self.budget.nodes());
        // A winding maze can take the search thousands of plies deep, and a walk hundreds more.
        let proof =
            stacker::maybe_grow(1 << 20, 8 << 20, || self.expand(position, hint, failed, sweep))
                .inspect_err(|_| sweep.leave_unfinished(position))?;
        let nodes = self.budget.nodes() - before;
        if nodes > WORTH_TELLING {
            self.guide.learn(position, proof.favours);
        }
        if sweep.close(position, opened, proof, nodes, self.claim) {
            self.store(position, proof, nodes)?;
        }
        Ok(proof)
    }

    fn store(&self, position: &Position, proof: Proof, nodes: u64) -> Result<(), Stop> {
        self.table.store(self.maze ^ PositionKey::of_rest(position, proof.favours), proof, nodes)
    }

    /// The proof without a search: if the game is over, the table has one, or a side can walk.
    fn probe(&mut self, position: &Position, failed: &mut FailedWalks) -> Result<Probe, Stop> {
        if let Some(winner) = position.winner() {
            return Ok(Probe::Hit(self.at_the_finish(position, winner)));
        }
        self.budget.spend()?;
        // A side's slack is the steps that it could lose and still get its way by the count.
        let (Claim { prover, lead }, steps) =
            (self.claim, PerSide::from_fn(|side| position.steps_home(side)));
        let ahead = i32::from(steps[prover.other()]) - i32::from(steps[prover]);
        let slack = ahead + i32::from(prover == position.mover()) - i32::from(lead);
        let mut sides = [(prover, slack), (prover.other(), -1 - slack)];
        sides.sort_by_key(|&(_, slack)| -slack);
        let chasers_walls = |runner: Side| position.walls_in_hand(runner.other());

        // Against no walls, a walk is cheaper than the table. A jump may make up for one step.
        for (runner, _) in
            sides.into_iter().filter(|&(it, slack)| slack >= -1 && chasers_walls(it) == 0)
        {
            if let Walked::Home(proof) =
                walk::prove(position, runner, self.claim.lead_of(runner), self.budget)?
            {
                return Ok(Probe::Hit(proof));
            }
        }
        let mut hint = None;
        for (favours, _) in sides {
            match self.look_up(position, favours) {
                Probe::Miss(mv) => hint = hint.or(mv),
                hit => return Ok(hit),
            }
        }
        // Against walls, a runner needs a step to spare. One that only limits its loss is left to
        // the search, since an unseen wall could put it further out at the last moment.
        let ((runner, slack), lead) = (sides[0], self.claim.lead_of(sides[0].0));
        let would_fail_again =
            failed[runner].is_some_and(|(at, had)| steps[runner] >= at && slack <= had);
        if slack > 0 && lead >= 0 && chasers_walls(runner) > 0 && !would_fail_again {
            let before = self.budget.nodes();
            match walk::prove(position, runner, lead, self.budget)? {
                Walked::Stopped(at) => failed[runner] = Some((at, slack)),
                Walked::Home(proof) => {
                    let nodes = self.budget.nodes() - before;
                    if nodes > WALK_WORTH_STORING {
                        self.store(position, proof, nodes)?;
                    }
                    return Ok(Probe::Hit(proof));
                }
            }
        }
        Ok(Probe::Miss(hint))
    }

    /// Looks for a proof of this position, or of one without one of the chaser's latest walls. A
    /// null move leaves such a position, and its proof holds if that wall is outside its zone.
    fn look_up(&self, position: &Position, favours: Side) -> Probe {
        let (key, lead) =
            (self.maze ^ PositionKey::of_rest(position, favours), self.claim.lead_of(favours));
        let probe = |key| self.table.probe(key, favours, lead, position.pawn(favours.other()));
        let mut hint = match probe(key) {
            Probe::Miss(hint) => hint,
            hit => return hit,
        };
        for &wall in self.placed[favours.other()].iter().rev().take(LIFTED_WALLS) {
            match probe(key ^ PositionKey::of_wall(wall)) {
                Probe::Hit(proof) if !proof.zone.contains(wall) => return Probe::Hit(proof),
                Probe::Hit(Proof { mv, .. }) | Probe::Miss(mv) => hint = hint.or(mv),
            }
        }
        Probe::Miss(hint)
    }

    fn at_the_finish(&self, position: &Position, winner: Side) -> Proof {
        let (maze, loser) = (position.maze(), winner.other());
        let lead = self.claim.lead_of(winner).max(1);
        let too_near =
            maze.rings(loser).take(lead as usize).fold(Bits::EMPTY, |near, ring| near | ring);
        if too_near.contains(position.pawn(loser)) {
            // The loser stays that near while its route stays open.
            let zone =
                Edges::of_route(maze, position.pawn(loser), maze.size().goal(loser)).closers();
            let lead = decisive(self.claim.lead_of(loser));
            Proof { favours: loser, lead, against: maze.size().goal(winner), zone, mv: None }
        } else {
            // More walls can only put the loser further out.
            let against = maze.size().squares() - too_near;
            Proof { favours: winner, lead, against, zone: WallSet::default(), mv: None }
        }
    }

    /// Tries the mover's moves until one works, or all are refuted.
    fn expand(
        &mut self,
        position: &Position,
        hint: Option<Move>,
        failed: FailedWalks,
        sweep: &mut Sweep,
    ) -> Result<Proof, Stop> {
        let mut refuted = Refuted::new(position);
        // Where a pawn move works, the walls need be neither made nor weighed.
        let do_walls_wait = self.is_deep
            && pawns_go_first(position, hint)
            && !(self.is_guided(position) && self.guide.knows(position));
        for among in do_walls_wait.then_some(Among::PawnMoves).into_iter().chain([Among::All]) {
            if let Some(proof) =
                self.try_each(position, among, hint, failed, &mut refuted, sweep)?
            {
                return Ok(proof);
            }
        }
        Ok(refuted.into_proof(position))
    }

    /// The proof of a move that works. Without one, `Among::All` has refuted every move.
    #[inline(always)]
    fn try_each(
        &mut self,
        position: &Position,
        among: Among,
        hint: Option<Move>,
        failed: FailedWalks,
        refuted: &mut Refuted,
        sweep: &mut Sweep,
    ) -> Result<Option<Proof>, Stop> {
        let mover = position.mover();
        let with_walls = among == Among::All && position.walls_in_hand(mover) > 0;
        // The null move: the mover gives up a wall for a pass. Unless a probe settles it, it is
        // searched only once the likely moves have failed.
        let mut null_move = with_walls.then(|| position.after_pure_pass());
        if let Some(passed) = null_move
            && let Probe::Hit(proof) = self.probe(&passed, &mut FailedWalks::default())?
        {
            refuted.add_null_move(proof);
            null_move = None;
        }
        let walls = if with_walls { refuted.walls_left } else { WallSet::default() };
        let mut candidates = candidates(position, self.claim, walls, hint);
        let (first_round, mut nth) = (candidates.len(), 0);
        let is_guided = self.is_guided(position);
        let mut allowance =
            if is_guided { self.guide.order(position, &mut candidates) } else { u64::MAX };
        let mut since = self.budget.nodes();
        while let Some(&candidate @ Candidate { mv, is_quiet, .. }) = candidates.get(nth) {
            let may_wait = (1..first_round).contains(&nth);
            let (checkpoint, before) = (sweep.checkpoint(), self.budget.nodes());
            let allowed = self.budget.narrow(allowance.saturating_sub(before - since));
            let mut try_move = || {
                if let Some(passed) = null_move.filter(|_| is_quiet) {
                    refuted.add_null_move(self.enter(&passed)?);
                    null_move = None;
                }
                match mv {
                    _ if refuted.covers(mv) => Ok(Tried::Covered),
                    Move::Pawn(_) => {
                        self.visit(&position.after(mv), failed, sweep).map(Tried::Proved)
                    }
                    Move::Wall(wall) => self.place(position, wall, may_wait),
                }
            };
            let tried = try_move();
            self.budget.restore(allowed);
            match tried {
                Ok(Tried::Proved(proof)) if proof.favours == mover => {
                    return Ok(Some(by_move(position, mv, proof)));
                }
                Ok(Tried::Proved(proof)) => {
                    refuted.add(mv, proof);
                    if mv.wall().is_none() && position.walls_in_hand(mover) == 1 {
                        refuted.postpone_last_wall(position);
                    }
                }
                Ok(Tried::Covered) => {}
                Ok(Tried::Busy) => candidates.push(candidate),
                Err(Stop::Nodes) if is_guided => {
                    // It may have been an allowance further up that ran out.
                    self.budget.spend()?;
                    sweep.give_up(checkpoint);
                    self.guide.reconsider(
                        position,
                        mv,
                        self.budget.nodes() - since,
                        self.budget,
                    )?;
                    if among == Among::PawnMoves {
                        break;
                    }
                    allowance = self
                        .guide
                        .order(position, &mut candidates[nth..])
                        .max(allowance.saturating_add(allowance / 4));
                    since = self.budget.nodes();
                    continue;
                }
                Err(stop) => return Err(stop),
            }
            nth += 1;
        }
        Ok(None)
    }

    /// Proves the position after a wall. If it `may_wait`, not while another thread is at it.
    fn place(&mut self, position: &Position, wall: Wall, may_wait: bool) -> Result<Tried, Stop> {
        let (next, maze) = (position.after(Move::Wall(wall)), self.maze);
        let busy = self.busy.filter(|_| position.walls_left() >= SHARED_WALLS);
        let mark = busy.map(|busy| busy.mark(PositionKey::of(&next)));
        if may_wait && matches!(mark, Some(None)) {
            return Ok(Tried::Busy);
        }
        self.maze = maze ^ PositionKey::of_wall(wall);
        self.placed[position.mover()].push(wall);
        let proof = self.enter(&next);
        self.placed[position.mover()].pop();
        self.maze = maze;
        proof.map(Tried::Proved)
    }
}

/// The proof that starts with the mover's `mv`, and goes on as `rest`.
fn by_move(position: &Position, mv: Move, rest: Proof) -> Proof {
    let (against, zone) = scope::before_own_move(position, mv, rest.against, rest.zone);
    Proof { against, zone, mv: Some(mv), ..rest }
}
