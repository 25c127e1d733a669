//! A fast, one-sided proof: can a pawn get its result by just walking home?
//!
//! The *runner* places no wall and only heads for home. The *chaser* may do anything. Since the
//! runner's part is one of its legal strategies, a yes is a proof, while a no says nothing.
//!
//! Two things make this fast. Every square that the chaser might stand on is handled at once, as
//! a set. And the runner walks blind: it takes no notice of a new wall until that closes the step
//! which it is about to take. Until then the wall is *unseen*, and the walk only counts it. So each
//! wall is tried once, where the runner meets it, and not on every turn before that.
//!
//! A walk keeps one set of the chaser's squares for each number of unseen walls, from none up to
//! all that the chaser had in hand. `N` is the number of those sets.

use arrayvec::ArrayVec;

use super::claim::{Proof, decisive};
use super::edges::Edges;
use super::limits::{Budget, Stop};
use super::scope::{self, ChaserSteps};
use crate::game::{Bits, Direction, Maze, Move, Position, SQUARE_SLOTS, Side, Square};

/// Each further wall makes a walk about fifteen times the work, and a blind runner less likely to
/// get by. The search takes over from here.
pub(super) const MOST_WALLS: u8 = 5;

/// The chaser's squares, by the number of unseen walls.
type Squares<const N: usize> = [Bits; N];

/// The runner succeeds against these squares, in any maze with more walls that leaves `edges` open.
#[derive(Clone, Copy)]
struct Walk<const N: usize> {
    against: Squares<N>,
    edges: Edges,
}

impl<const N: usize> Walk<N> {
    const FAILED: Walk<N> = Walk { against: [Bits::EMPTY; N], edges: Edges::NONE };

    /// Those of `asked` that it does not succeed against.
    #[inline(always)]
    fn missing(&self, asked: Squares<N>) -> Squares<N> {
        std::array::from_fn(|unseen| asked[unseen] - self.against[unseen])
    }

    #[inline(always)]
    fn covers(&self, asked: Squares<N>) -> bool {
        is_empty(self.missing(asked))
    }

    #[inline(always)]
    fn add(&mut self, other: Walk<N>) {
        self.against = std::array::from_fn(|unseen| self.against[unseen] | other.against[unseen]);
        self.edges |= other.edges;
    }
}

/// As `map`, which the compiler does not inline in the walk's innermost loop.
#[inline(always)]
fn each<const N: usize>(mut squares: Squares<N>, change: impl Fn(Bits) -> Bits) -> Squares<N> {
    for set in &mut squares {
        *set = change(*set);
    }
    squares
}

#[inline(always)]
fn is_empty<const N: usize>(squares: Squares<N>) -> bool {
    union(squares).is_empty()
}

#[inline(always)]
fn union<const N: usize>(squares: Squares<N>) -> Bits {
    squares.into_iter().fold(Bits::EMPTY, |all, set| all | set)
}

#[derive(Clone, Copy)]
struct Goal {
    runner: Side,
    /// The loser's steps to go; negative if the runner may be that loser.
    lead: i8,
}

/// What came of a walk.
pub(super) enum Walked {
    Home(Proof),
    /// It failed with so many steps to go. The same runner will hardly do better from further out.
    Stopped(u8),
}

/// Tries to prove that `runner` gets `lead` by walking. The position must not be finished.
pub(super) fn prove(
    position: &Position,
    runner: Side,
    lead: i8,
    budget: &mut Budget,
) -> Result<Walked, Stop> {
    fn with<const N: usize>(
        position: &Position,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Walked, Stop> {
        let chaser = position.pawn(goal.runner.other());
        let asked =
            std::array::from_fn(|unseen| if unseen == 0 { Bits::of(chaser) } else { Bits::EMPTY });
        let mut walker = Walker::<N>::new(position.maze(), goal, budget);
        let walk =
            walker.start(position.pawn(goal.runner), position.mover() == goal.runner, asked)?;
        let (lead, against, zone) = (decisive(goal.lead), walk.against[0], walk.edges.closers());
        let mv = walker.only_step.filter(|_| position.mover() == goal.runner).map(Move::Pawn);
        Ok(match against.contains(chaser) {
            true => Walked::Home(Proof { favours: goal.runner, lead, against, zone, mv }),
            false => Walked::Stopped(walker.stopped_at.unwrap_or(walker.within.len()) as u8),
        })
    }
    let goal = Goal { runner, lead };
    match position.walls_in_hand(runner.other()) {
        0 => with::<1>(position, goal, budget),
        1 => with::<2>(position, goal, budget),
        2 => with::<3>(position, goal, budget),
        3 => with::<4>(position, goal, budget),
        4 => with::<5>(position, goal, budget),
        MOST_WALLS => with::<6>(position, goal, budget),
        _ => Ok(Walked::Stopped(0)),
    }
}

/// The walks in one maze. `steps` is always the runner's distance from home.
struct Walker<'a, const N: usize> {
    maze: &'a Maze,
    goal: Goal,
    /// The squares within 0, 1, 2… steps of the runner's home.
    within: ArrayVec<Bits, SQUARE_SLOTS>,
    /// Where the chaser is far enough out when the runner arrives.
    far: Bits,
    /// By the runner's square, one more than an index into `known`, or zero.
    places: [u8; SQUARE_SLOTS],
    /// With the runner to move: what was asked for, and what came of it.
    known: ArrayVec<(Squares<N>, Walk<N>), SQUARE_SLOTS>,
    /// The runner's steps to go where a wall or the chaser's homecoming stopped it. The walk is
    /// then given up: trying other routes as well has cost more than it has proved.
    stopped_at: Option<usize>,
    /// The first move of the walk that was last worked out, if it is one step against all squares.
    only_step: Option<Square>,
    budget: &'a mut Budget,
}

impl<'a, const N: usize> Walker<'a, N> {
    #[inline(always)]
    fn new(maze: &'a Maze, goal: Goal, budget: &'a mut Budget) -> Walker<'a, N> {
        let (within, known, far) = (ArrayVec::new(), ArrayVec::new(), maze.size().squares());
        Walker {
            maze,
            goal,
            within,
            far,
            places: [0; SQUARE_SLOTS],
            known,
            stopped_at: None,
            only_step: None,
            budget,
        }
    }

    /// Walks from `at`. It aims at the chaser's squares that are `asked` for, and may cover others.
    fn start(&mut self, at: Square, is_to_move: bool, asked: Squares<N>) -> Result<Walk<N>, Stop> {
        self.budget.spend()?;
        let (maze, Goal { runner, lead }) = (self.maze, self.goal);
        let mut reached = maze.size().goal(runner);
        while !reached.contains(at) {
            self.within.push(reached);
            let wider = reached | maze.neighbours(reached);
            if wider == reached {
                // The wall that made this maze shuts the runner in, so the chaser may not place it.
                return Ok(Walk { against: [maze.size().squares(); N], edges: Edges::NONE });
            }
            reached = wider;
        }
        let steps = self.within.len();
        if self.is_near_enough(steps) {
            return Ok(self.staying_near(at, steps));
        }

        // The chaser must end up `lead` steps out. And one that starts nearer than `hopeless` is
        // not worth a walk, even if the runner should gain a step by a jump.
        let lead = i32::from(lead);
        let hopeless = steps as i32 + lead - i32::from(lead > 0) - i32::from(is_to_move);
        let mut near = maze.size().goal(runner.other());
        for distance in 0..hopeless.max(lead).max(1) {
            if distance < lead.max(1) {
                self.far -= near;
            }
            if distance < hopeless && !(near & union(asked)).is_empty() {
                return Ok(Walk::FAILED);
            }
            near |= maze.neighbours(near);
        }
        match (N == 1).then(|| self.without_contact(at, is_to_move)) {
            Some(walk) if walk.covers(asked) => Ok(walk),
            _ if is_to_move => self.runner_to_move(at, steps, asked),
            _ => self.chaser_to_move(at, steps, asked),
        }
    }

    /// Against no walls, a runner can always stay as near home as it is: where the chaser blocks
    /// its step, a jump lands next to that square. Only a dead end on the goal row can turn it
    /// back, and then to two steps out. So a runner that may lose by that much need not go on.
    #[inline(always)]
    fn is_near_enough(&self, steps: usize) -> bool {
        N == 1 && steps.max(2) as i32 <= -i32::from(self.goal.lead)
    }

    fn staying_near(&self, at: Square, steps: usize) -> Walk<N> {
        let (size, chaser) = (self.maze.size(), self.goal.runner.other());
        let (edges, _) = Edges::downhill(self.maze, at, &self.within[..steps], |_| {});
        Walk { against: [size.squares() - size.goal(chaser) - Bits::of(at); N], edges }
    }

    /// The walk along one route, against the squares from which the chaser cannot come next to the
    /// runner. It takes no account of walls. Most walks need no more, and it is far quicker.
    #[inline(always)]
    fn without_contact(&self, at: Square, is_to_move: bool) -> Walk<N> {
        let (maze, home) = (self.maze, self.maze.size().goal(self.goal.runner.other()));
        let mut route = ArrayVec::<Bits, SQUARE_SLOTS>::new();
        let (edges, here) = Edges::downhill(maze, at, &self.within, |square| route.push(square));
        // Going backwards, with the squares from which the chaser would spoil the walk.
        let mut spoilers = (maze.size().squares() - self.far) | here;
        for (steps, &here) in (1..).zip(route.iter().rev()) {
            if self.is_near_enough(steps as usize) {
                spoilers = here | home;
                continue;
            }
            if steps == route.len() as i32 && is_to_move {
                spoilers |= here;
                break;
            }
            let ends_badly =
                if steps <= -i32::from(self.goal.lead) { spoilers - home } else { spoilers | home };
            spoilers = maze.neighbours(ends_badly | here) | here | home;
        }
        Walk { against: [maze.size().squares() - spoilers; N], edges }
    }

    fn runner_to_move(
        &mut self,
        at: Square,
        steps: usize,
        mut asked: Squares<N>,
    ) -> Result<Walk<N>, Stop> {
        // While a square's walk is under way it counts as failed, so that jumps cannot go in circles.
        let under_way = ([self.maze.size().squares(); N], Walk::FAILED);
        let place = match usize::from(self.places[at.index()]).checked_sub(1) {
            Some(place) => {
                let (earlier, walk) = self.known[place];
                let is_new = walk
                    .missing(asked)
                    .into_iter()
                    .zip(earlier)
                    .any(|(set, old)| !(set - old).is_empty());
                if !is_new {
                    return Ok(walk);
                }
                asked = std::array::from_fn(|unseen| {
                    asked[unseen] | (earlier[unseen] & walk.against[unseen])
                });
                self.known[place] = under_way;
                self.budget.spend()?;
                place
            }
            None => {
                self.known.push(under_way);
                self.places[at.index()] = self.known.len() as u8;
                self.known.len() - 1
            }
        };
        let (mut walk, mut only_step) = (Walk::FAILED, None);
        let downhill = self.maze.neighbours(Bits::of(at)) & self.within[steps - 1];
        for next in downhill {
            let way = at.heading(next);
            let wanted = each(walk.missing(asked), |set| set - Bits::of(next));
            if !is_empty(wanted) {
                let onward = self.take(at, Edges::of_step(at, way), next, steps - 1, wanted)?;
                if onward.missing(wanted) != wanted {
                    only_step = is_empty(walk.against).then_some(next);
                    walk.add(onward);
                    if walk.covers(asked) {
                        break;
                    }
                }
            }
        }
        for over in downhill & union(walk.missing(asked)) {
            let wanted = each(walk.missing(asked), |set| set & Bits::of(over));
            walk.add(self.jump(at, at.heading(over), steps, wanted)?);
            only_step = None;
        }
        self.only_step = only_step;
        walk.against = each(walk.against, |set| set - Bits::of(at));
        self.known[place] = (asked, walk);
        Ok(walk)
    }

    /// Jumps over the chaser, which stands on the runner's next square.
    fn jump(
        &mut self,
        at: Square,
        way: Direction,
        steps: usize,
        asked: Squares<N>,
    ) -> Result<Walk<N>, Stop> {
        let over = at.toward(way);
        for landing in self.maze.jumps(over, way) {
            // A diagonal jump may gain only one step, and a straight one may lead off the route.
            let left = self.within[..steps].iter().take_while(|it| !it.contains(landing)).count();
            let mut edges = Edges::of_step(at, way);
            edges.insert(over, over.heading(landing));
            let mut walk = self.take(at, edges, landing, left, asked)?;
            walk.against = each(walk.against, |set| set & Bits::of(over));
            if walk.covers(asked) {
                return Ok(walk);
            }
        }
        Ok(Walk::FAILED)
    }

    /// Moves from `at` to `to` over `edges`, unless an unseen wall turns out to close one of them.
    #[inline(always)]
    fn take(
        &mut self,
        at: Square,
        edges: Edges,
        to: Square,
        steps: usize,
        asked: Squares<N>,
    ) -> Result<Walk<N>, Stop> {
        if N > 1 && self.stopped_at.is_some() {
            return Ok(Walk::FAILED);
        }
        // The rest of the walk goes first, and so the walls nearest home. They are the cheapest to
        // try, and most walks fail.
        let mut walk = self.chaser_to_move(to, steps, asked)?;
        walk.edges |= edges;
        if N > 1 {
            let asked = std::array::from_fn(|unseen| asked[unseen] & walk.against[unseen]);
            if self.stopped_at.is_some() || is_empty(asked) {
                return Ok(Walk::FAILED);
            }
            if !self.meet_walls(edges, at, asked, &mut walk)? {
                self.stopped_at = Some(steps + 1);
                return Ok(Walk::FAILED);
            }
        }
        Ok(walk)
    }

    /// Carries the runner's walk back over the chaser's move, with the runner on `at`.
    ///
    /// ```text
    /// chaser to move, u walls unseen --- a step or a jump --> runner to move, u walls unseen
    ///                                \-- a wall -----------> runner to move, u + 1 walls unseen
    /// ```
    ///
    /// So a square is safe if every pawn move from it lands on a square that is safe for u, and
    /// it is itself safe for u + 1. The pawn moves are those of the maze without the unseen walls.
    /// Those only take moves away, with one exception: a wall behind the runner turns a jump
    /// diagonal. So while any is unseen, the chaser may jump to every side.
    #[inline(always)]
    fn chaser_to_move(
        &mut self,
        at: Square,
        steps: usize,
        asked: Squares<N>,
    ) -> Result<Walk<N>, Stop> {
        let (maze, here) = (self.maze, Bits::of(at));
        if steps == 0 {
            return Ok(Walk { against: [self.far - here; N], edges: Edges::NONE });
        }
        if self.is_near_enough(steps) {
            return Ok(self.staying_near(at, steps));
        }
        let home = maze.size().goal(self.goal.runner.other());
        let mut next = each(asked, |set| {
            let stepped = maze.neighbours(set);
            if (stepped & here).is_empty() {
                stepped
            } else {
                (stepped - here) | maze.jumps_over(at, set)
            }
        });
        // The chaser may get home first if the runner is near enough to lose by no more than it may.
        // But an unseen wall could have put the runner further out.
        let may_lose = steps as i32 <= -i32::from(self.goal.lead);
        if (usize::from(may_lose)..N).any(|unseen| !(next[unseen] & home).is_empty()) {
            self.stopped_at.get_or_insert(self.within.len());
            return Ok(Walk::FAILED);
        }
        for unseen in 0..N {
            next[unseen] =
                (next[unseen] - home) | if unseen > 0 { asked[unseen - 1] } else { Bits::EMPTY };
        }
        let onward = self.runner_to_move(at, steps, next)?;
        let mut walk = onward;
        // The runner is that near only while a shortest route is open. A walk that goes on by a
        // step guards one already, but one that only jumps may leave it.
        if may_lose && (onward.against[0] - maze.neighbours(here)).is_empty() {
            walk.edges |= Edges::downhill(maze, at, &self.within[..steps], |_| {}).0;
        }
        for unseen in 0..N {
            let safe =
                onward.against[unseen] | if may_lose && unseen == 0 { home } else { Bits::EMPTY };
            let ChaserSteps { mut against, diagonal, behind } =
                scope::before_chaser_steps(maze, at, safe);
            if unseen == 0 {
                walk.edges |= behind;
            } else {
                against -= diagonal;
            }
            let after_a_wall = onward.against.get(unseen + 1).copied().unwrap_or(against);
            walk.against[unseen] = (against & after_a_wall) - home;
        }
        Ok(walk)
    }

    /// Lets each wall that closes one of `edges` be an unseen one, and walks on from
    /// `at` with that wall in sight. False if that fails against a square that is `asked` for.
    fn meet_walls(
        &mut self,
        edges: Edges,
        at: Square,
        asked: Squares<N>,
        walk: &mut Walk<N>,
    ) -> Result<bool, Stop> {
        for wall in edges.closers().walls(self.maze) {
            if asked[1..].iter().all(|set| set.is_empty()) {
                walk.against[1..].fill(Bits::EMPTY);
                break;
            }
            let maze = &self.maze.with(wall);
            match N {
                2 => self.see::<1>(maze, at, asked, walk)?,
                3 => self.see::<2>(maze, at, asked, walk)?,
                4 => self.see::<3>(maze, at, asked, walk)?,
                5 => self.see::<4>(maze, at, asked, walk)?,
                _ => self.see::<5>(maze, at, asked, walk)?,
            }
            if !walk.covers(asked) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Walks in a maze with one of the unseen walls in sight. `FEWER` is one less than `N`.
    fn see<const FEWER: usize>(
        &mut self,
        maze: &Maze,
        at: Square,
        asked: Squares<N>,
        walk: &mut Walk<N>,
    ) -> Result<(), Stop> {
        let asked = std::array::from_fn(|unseen| asked[unseen + 1]);
        let seen = Walker::<FEWER>::new(maze, self.goal, self.budget).start(at, true, asked)?;
        walk.against[1..].iter_mut().zip(seen.against).for_each(|(set, seen)| *set &= seen);
        walk.edges |= seen.edges;
        Ok(())
    }
}
