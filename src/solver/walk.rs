//! A fast, one-sided proof: can a pawn get its result by just walking home?
//!
//! The *runner* places no wall and only heads for home. The *chaser* may do anything. Since the
//! runner's part is one of its legal strategies, a yes is a proof, while a no says nothing.
//!
//! Two things make this fast. Every square that the chaser might stand on is handled at once, as
//! a set. And each proof lists the steps that it relies on: a wall that closes none of them
//! leaves the proof standing, so all such walls are answered together, as one pass.

use rustc_hash::FxHashMap;

use super::edges::Edges;
use super::limits::{Budget, Share, Stop};
use crate::game::{Bits, Direction, Maze, Orientation, Position, SQUARE_SLOTS, Side, Square};

/// The chaser's squares against which the runner succeeds, in this maze and in any other that
/// has more walls but leaves `edges` open. More walls cannot help the chaser in another way: they
/// only lengthen its route and take away its moves, apart from jumps that they turn diagonal, and
/// the steps behind those are in `edges`.
#[derive(Clone, Copy, Default)]
struct Proof {
    against: Bits,
    edges: Edges,
}

/// What the flood fills say of one maze.
#[derive(Clone, Copy)]
struct Terrain {
    maze: Maze,
    /// For each direction, the squares from which it takes the runner one step nearer home.
    downhill: [Bits; 4],
    /// The squares from which the runner has a route.
    runner_area: Bits,
    /// Where the runner is near enough to home that it may lose the race.
    near: Bits,
    /// The squares from which the chaser has a route.
    chaser_area: Bits,
    /// Where the chaser is far enough out when the runner arrives.
    far: Bits,
}

impl Terrain {
    fn survey(maze: Maze, runner: Side, lead: i8) -> Terrain {
        let mut downhill = [Bits::EMPTY; 4];
        let (mut runner_area, mut near, mut nearer) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
        for (steps, ring) in (0..).zip(maze.rings(runner)) {
            for direction in Direction::ALL {
                downhill[direction as usize] |= ring & nearer.shifted(direction.opposite());
            }
            runner_area |= ring;
            if steps <= -i16::from(lead) {
                near = runner_area;
            }
            nearer = ring;
        }
        for direction in Direction::ALL {
            downhill[direction as usize] &= maze.exits(direction);
        }
        let (mut chaser_area, mut too_close) = (Bits::EMPTY, Bits::EMPTY);
        for (steps, ring) in (0..).zip(maze.rings(runner.other())) {
            chaser_area |= ring;
            if steps < i16::from(lead.max(1)) {
                too_close = chaser_area;
            }
        }
        Terrain { maze, downhill, runner_area, near, chaser_area, far: chaser_area - too_close }
    }

    #[inline]
    fn is_downhill(&self, from: Square, direction: Direction) -> bool {
        self.downhill[direction as usize].contains(from)
    }
}

/// The proofs for one maze and one number of walls in the chaser's hand.
struct Table {
    terrain: Terrain,
    walls: u8,
    /// The same maze with one wall fewer in hand, if `walls` is not zero.
    fewer: TableId,
    /// By the runner's square, one more than an index into `Walks::proofs`; zero if not yet known.
    runner_to_move: [u32; SQUARE_SLOTS],
    chaser_to_move: [u32; SQUARE_SLOTS],
}

type TableId = usize;

/// Proofs that one side, walking, gets at least one result.
pub(super) struct Walks {
    runner: Side,
    /// The loser's steps to go; negative if the runner may be that loser.
    lead: i8,
    ids: FxHashMap<(Bits, Bits, u8), u32>,
    tables: Vec<Table>,
    proofs: Vec<Proof>,
    /// The size before the walk that is under way.
    bytes_at_rest: usize,
}

impl Walks {
    pub fn new(runner: Side, lead: i8) -> Walks {
        Walks {
            runner,
            lead,
            ids: FxHashMap::default(),
            tables: Vec::new(),
            proofs: Vec::new(),
            bytes_at_rest: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        // The index doubles as it grows, and holds both copies for a moment.
        const INDEX_ENTRY: usize = 200;
        self.tables.len() * (size_of::<Table>() + INDEX_ENTRY)
            + self.proofs.len() * size_of::<Proof>()
    }

    /// If walking is enough in this unfinished position, the steps that it relies on.
    pub fn prove(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Edges>, Stop> {
        let (at, chaser) = (position.pawn(self.runner), self.runner.other());
        self.bytes_at_rest = self.bytes();
        let mut edges = None;
        // More walls never hurt the chaser, and fewer are far cheaper to try.
        for walls in 0..=position.walls_in_hand(chaser) {
            let table = self.table(position.maze(), walls, budget)?;
            let proof = if position.mover() == self.runner {
                self.runner_to_move(table, at, budget)?
            } else {
                self.chaser_to_move(table, at, budget)?
            };
            if !proof.against.contains(position.pawn(chaser)) {
                return Ok(None);
            }
            edges = Some(proof.edges);
        }
        Ok(edges)
    }

    /// The runner's move, if walking is enough. Each one gets nearer home, but for a forced jump,
    /// after which the next one does.
    pub fn next_move(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Square>, Stop> {
        if self.prove(position, budget)?.is_none() {
            return Ok(None);
        }
        let (at, chaser) = (position.pawn(self.runner), position.pawn(self.runner.other()));
        let table =
            self.table(position.maze(), position.walls_in_hand(self.runner.other()), budget)?;
        let mut jump = None;
        for direction in self.downhill_from(table, at) {
            let next = at.toward(direction);
            if next == chaser {
                jump = self.jump(table, next, direction, budget)?.map(|(landing, _)| landing);
            } else if self.chaser_to_move(table, next, budget)?.against.contains(chaser) {
                return Ok(Some(next));
            }
        }
        Ok(jump)
    }

    /// The steps of one shortest route for the runner.
    pub fn route(&mut self, position: &Position, budget: &mut Budget) -> Result<Edges, Stop> {
        let table = self.table(position.maze(), 0, budget)?;
        let (mut at, mut edges) = (position.pawn(self.runner), Edges::default());
        while let Some(direction) = self.downhill_from(table, at).next() {
            edges.insert(at, direction);
            at = at.toward(direction);
        }
        Ok(edges)
    }

    fn table(&mut self, maze: &Maze, walls: u8, budget: &mut Budget) -> Result<TableId, Stop> {
        let [horizontal, vertical] = Orientation::BOTH.map(|way| maze.anchors(way));
        if let Some(&id) = self.ids.get(&(horizontal, vertical, walls)) {
            return Ok(id as TableId);
        }
        budget.spend()?;
        let (terrain, fewer) = match walls {
            0 => (Terrain::survey(*maze, self.runner, self.lead), 0),
            _ => {
                let fewer = self.table(maze, walls - 1, budget)?;
                (self.tables[fewer].terrain, fewer)
            }
        };
        let id = self.tables.len();
        self.ids.insert((horizontal, vertical, walls), id as u32);
        let unknown = [0; SQUARE_SLOTS];
        self.tables.push(Table {
            terrain,
            walls,
            fewer,
            runner_to_move: unknown,
            chaser_to_move: unknown,
        });
        Ok(id)
    }

    #[inline]
    fn downhill_from(&self, table: TableId, at: Square) -> impl Iterator<Item = Direction> + use<> {
        let terrain = &self.tables[table].terrain;
        let open = Direction::ALL.map(|direction| terrain.is_downhill(at, direction));
        Direction::ALL.into_iter().filter(move |&direction| open[direction as usize])
    }

    fn store(&mut self, proof: Proof) -> u32 {
        self.proofs.push(proof);
        self.proofs.len() as u32
    }

    /// The edges always hold one whole shortest route, so they also vouch for the distance.
    fn runner_to_move(
        &mut self,
        table: TableId,
        at: Square,
        budget: &mut Budget,
    ) -> Result<Proof, Stop> {
        if let known @ 1.. = self.tables[table].runner_to_move[at.index()] {
            return Ok(self.proofs[known as usize - 1]);
        }
        let mut proof = Proof::default();
        for (nth, direction) in self.downhill_from(table, at).enumerate() {
            let next = at.toward(direction);
            let onward = self.chaser_to_move(table, next, budget)?;
            if nth == 0 || !(onward.against - proof.against).is_empty() {
                proof.against |= onward.against;
                proof.edges |= onward.edges;
                proof.edges.insert(at, direction);
            }
        }
        for direction in self.downhill_from(table, at) {
            let chaser = at.toward(direction);
            if !proof.against.contains(chaser)
                && let Some((_, edges)) = self.jump(table, chaser, direction, budget)?
            {
                proof.against |= Bits::of(chaser);
                proof.edges |= edges;
                proof.edges.insert(at, direction);
            }
        }
        proof.against -= Bits::of(at);
        self.tables[table].runner_to_move[at.index()] = self.store(proof);
        Ok(proof)
    }

    /// A landing that succeeds when the chaser stands on the runner's next square.
    fn jump(
        &mut self,
        table: TableId,
        chaser: Square,
        heading: Direction,
        budget: &mut Budget,
    ) -> Result<Option<(Square, Edges)>, Stop> {
        let maze = &self.tables[table].terrain.maze;
        let ways = match maze.step(chaser, heading) {
            Some(_) => [Some(heading), None],
            None => heading.sideways().map(|way| maze.step(chaser, way).map(|_| way)),
        };
        for way in ways.into_iter().flatten() {
            let landing = chaser.toward(way);
            let mut proof = if self.tables[table].terrain.is_downhill(landing, way.opposite()) {
                // Thrown off the route. The chaser must now leave the square, or spend a wall,
                // and the runner steps back onto it.
                let back_on_route = self.chaser_to_move(table, chaser, budget)?;
                self.survive(table, landing, back_on_route, Bits::of(chaser), budget)?
            } else {
                self.chaser_to_move(table, landing, budget)?
            };
            if proof.against.contains(chaser) {
                proof.edges.insert(chaser, way);
                return Ok(Some((landing, proof.edges)));
            }
        }
        Ok(None)
    }

    fn chaser_to_move(
        &mut self,
        table: TableId,
        at: Square,
        budget: &mut Budget,
    ) -> Result<Proof, Stop> {
        if let known @ 1.. = self.tables[table].chaser_to_move[at.index()] {
            return Ok(self.proofs[known as usize - 1]);
        }
        let terrain = &self.tables[table].terrain;
        if terrain.maze.size().goal(self.runner).contains(at) {
            return Ok(Proof { against: terrain.far - Bits::of(at), edges: Edges::default() });
        }
        let anywhere = terrain.chaser_area;
        let onward = self.runner_to_move(table, at, budget)?;
        let proof = self.survive(table, at, onward, anywhere, budget)?;
        self.tables[table].chaser_to_move[at.index()] = self.store(proof);
        Ok(proof)
    }

    /// Those of the chaser's squares `among` from which none of its moves stops the runner on
    /// `at`, who answers a pawn move with `onward`.
    fn survive(
        &mut self,
        table: TableId,
        at: Square,
        onward: Proof,
        among: Bits,
        budget: &mut Budget,
    ) -> Result<Proof, Stop> {
        let Table { ref terrain, walls, .. } = self.tables[table];
        let (maze, here) = (&terrain.maze, Bits::of(at));
        let chaser_home = maze.size().goal(self.runner.other());
        let mut escapes = terrain.chaser_area - onward.against - here;
        if terrain.near.contains(at) {
            escapes -= chaser_home;
        }
        let against = (among & terrain.chaser_area) - chaser_home - here - maze.neighbours(escapes);
        let mut proof = Proof { against, edges: onward.edges };

        let beside = maze.neighbours(here);
        if !(beside & against).is_empty() && !(beside & escapes).is_empty() {
            let neighbour = |direction| here.shifted(direction) & beside;
            for heading in Direction::ALL {
                let jumper = neighbour(heading.opposite()) & against;
                if jumper.is_empty() {
                    continue;
                }
                let straight = neighbour(heading);
                let diagonal = beside - straight - jumper;
                let landings = if straight.is_empty() { diagonal } else { straight };
                if !(landings & escapes).is_empty() {
                    proof.against -= jumper;
                } else if !(diagonal & escapes).is_empty() {
                    // A wall behind the runner would open the diagonal.
                    proof.edges.insert(at, heading);
                }
            }
        }
        if walls > 0 && !proof.against.is_empty() {
            self.survive_walls(table, at, &mut proof, budget)?;
        }
        Ok(proof)
    }

    /// Strikes from `proof` the chaser's squares from which a wall stops the runner on `at`.
    fn survive_walls(
        &mut self,
        table: TableId,
        at: Square,
        proof: &mut Proof,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.spend()?;
        if self.bytes() - self.bytes_at_rest > budget.memory(Share::WalkUnderWay) {
            return Err(Stop::Memory);
        }
        let Table { terrain: Terrain { maze, .. }, walls, fewer, .. } = self.tables[table];
        let after_pass = self.runner_to_move(fewer, at, budget)?;
        proof.against &= after_pass.against;
        proof.edges |= after_pass.edges;
        for wall in after_pass.edges.closers().walls(&maze) {
            if proof.against.is_empty() {
                break;
            }
            let walled = self.table(&maze.with(wall), walls - 1, budget)?;
            let Terrain { runner_area, chaser_area, .. } = self.tables[walled].terrain;
            // The wall is legal only with both pawns inside their areas.
            if runner_area.contains(at) && !(chaser_area & proof.against).is_empty() {
                let answer = self.runner_to_move(walled, at, budget)?;
                proof.against -= chaser_area - answer.against;
                proof.edges |= answer.edges;
            }
        }
        Ok(())
    }
}
