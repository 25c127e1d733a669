//! The plain solver: a full table for every maze that the walls in hand can make, and no pruning.
//!
//! It is the referee in tests and the baseline in benchmarks, so it has its own copy of the rules
//! and takes only the facts of a position from the library.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Position, Side};

const NO_ROUTE: i8 = i8::MAX;

/// Column, row, and whether it is horizontal.
type Wall = (usize, usize, bool);

/// By state: the loser's steps to go, positive if White wins.
type Table = Rc<Solved>;

struct Solved {
    leads: Vec<i8>,
    distances: [Vec<i8>; 2],
}

pub struct Plain {
    width: usize,
    height: usize,
    tables: HashMap<(Vec<Wall>, [u8; 2]), Table>,
}

impl Plain {
    /// A solver for boards of this position's size.
    pub fn new(position: &Position) -> Plain {
        let (width, height) = (position.width().into(), position.height().into());
        Plain { width, height, tables: HashMap::new() }
    }

    /// The margin: positive if White wins, negative if Black does.
    pub fn score(&mut self, position: &Position) -> i16 {
        let walls = position.walls().into_iter().map(|wall| {
            (wall.square().column().into(), wall.square().row().into(), wall.is_horizontal())
        });
        let sides = [Side::White, Side::Black];
        let table = self.table(walls.collect(), sides.map(|side| position.walls_in_hand(side)));
        let pawns = sides.map(|side| position.pawn(side));
        let pawns = pawns.map(|at| usize::from(at.row()) * self.width + usize::from(at.column()));
        let lead =
            i16::from(table.leads[self.state(pawns, usize::from(position.mover() == Side::Black))]);
        2 * lead - lead.signum()
    }

    fn state(&self, pawns: [usize; 2], mover: usize) -> usize {
        (pawns[0] * self.width * self.height + pawns[1]) * 2 + mover
    }

    /// For each square, the next one to the north, south, east and west, where that is open.
    fn steps(&self, walls: &[Wall]) -> Vec<[Option<usize>; 4]> {
        let (width, height) = (self.width, self.height);
        let mut steps: Vec<_> = (0..width * height)
            .map(|at| {
                let (column, row) = (at % width, at / width);
                [
                    (row + 1 < height).then(|| at + width),
                    (row > 0).then(|| at - width),
                    (column + 1 < width).then(|| at + 1),
                    (column > 0).then(|| at - 1),
                ]
            })
            .collect();
        for &(column, row, horizontal) in walls {
            let (along, across, way) = if horizontal { (1, width, 0) } else { (width, 1, 2) };
            for at in [row * width + column, row * width + column + along] {
                steps[at][way] = None;
                steps[at + across][way + 1] = None;
            }
        }
        steps
    }

    fn distances(&self, steps: &[[Option<usize>; 4]], goal_row: usize) -> Vec<i8> {
        let mut distances = vec![NO_ROUTE; steps.len()];
        let mut queue: Vec<usize> = (goal_row * self.width..(goal_row + 1) * self.width).collect();
        queue.iter().for_each(|&at| distances[at] = 0);
        let mut next = 0;
        while let Some(&at) = queue.get(next) {
            for to in steps[at].into_iter().flatten() {
                if distances[to] == NO_ROUTE {
                    distances[to] = distances[at] + 1;
                    queue.push(to);
                }
            }
            next += 1;
        }
        distances
    }

    /// The tables that `mover` can reach with a wall.
    fn walled(&mut self, walls: &[Wall], mut hands: [u8; 2], mover: usize) -> Vec<Table> {
        let mut tables = Vec::new();
        if hands[mover] == 0 {
            return tables;
        }
        hands[mover] -= 1;
        for slot in 0..(self.width - 1) * (self.height - 1) * 2 {
            let (column, row, horizontal) =
                (slot / 2 % (self.width - 1), slot / 2 / (self.width - 1), slot % 2 == 0);
            let clashes = |&(c, r, h): &Wall| match (h, horizontal) {
                (true, true) => r == row && c.abs_diff(column) <= 1,
                (false, false) => c == column && r.abs_diff(row) <= 1,
                _ => (c, r) == (column, row),
            };
            if !walls.iter().any(clashes) {
                tables.push(self.table([walls, &[(column, row, horizontal)]].concat(), hands));
            }
        }
        tables
    }

    fn table(&mut self, mut walls: Vec<Wall>, hands: [u8; 2]) -> Table {
        walls.sort_unstable();
        if let Some(table) = self.tables.get(&(walls.clone(), hands)) {
            return table.clone();
        }
        let walled = [0, 1].map(|mover| self.walled(&walls, hands, mover));
        let steps = self.steps(&walls);
        let distances = [self.height - 1, 0].map(|goal_row| self.distances(&steps, goal_row));
        let mut graph = Graph::new(steps.len() * steps.len() * 2);
        for pawns in
            (0..steps.len()).flat_map(|white| (0..steps.len()).map(move |black| [white, black]))
        {
            let left = [distances[0][pawns[0]], distances[1][pawns[1]]];
            if pawns[0] == pawns[1] || left.contains(&NO_ROUTE) {
                continue;
            }
            for mover in 0..2 {
                let state = self.state(pawns, mover);
                if left.contains(&0) {
                    graph.exits[state] = Some(left[1] - left[0]);
                    continue;
                }
                let mut land = |to: usize| {
                    let mut moved = pawns;
                    moved[mover] = to;
                    graph.link(state, self.state(moved, 1 - mover));
                };
                for (way, to) in steps[pawns[mover]].into_iter().enumerate() {
                    match to {
                        Some(over) if over == pawns[1 - mover] => match steps[over][way] {
                            Some(behind) => land(behind),
                            None => [way ^ 2, way ^ 3]
                                .iter()
                                .filter_map(|&side| steps[over][side])
                                .for_each(&mut land),
                        },
                        Some(to) => land(to),
                        None => {}
                    }
                }
                let legal = |table: &&Table| {
                    (0..2).all(|side| table.distances[side][pawns[side]] != NO_ROUTE)
                };
                let leads = walled[mover].iter().filter(legal).map(|table| table.leads[state ^ 1]);
                graph.exits[state] = if mover == 0 { leads.max() } else { leads.min() };
            }
        }
        let table = Rc::new(Solved { leads: graph.leads(), distances });
        self.tables.insert((walls, hands), table.clone());
        table
    }
}

/// The pawn moves of one maze. In an even state White is to move.
struct Graph {
    parents: Vec<([u16; 7], u8)>,
    moves: Vec<u8>,
    /// The result of a finished game, or of the mover's best wall.
    exits: Vec<Option<i8>>,
}

impl Graph {
    fn new(states: usize) -> Graph {
        Graph {
            parents: vec![([0; 7], 0); states],
            moves: vec![0; states],
            exits: vec![None; states],
        }
    }

    fn link(&mut self, from: usize, to: usize) {
        let (parents, count) = &mut self.parents[to];
        parents[usize::from(*count)] = from as u16;
        *count += 1;
        self.moves[from] += 1;
    }

    /// Retrograde analysis for each side, from its largest win down. What is left is drawn.
    fn leads(&self) -> Vec<i8> {
        let mut leads = vec![0; self.moves.len()];
        for (winner, sign) in [(0, 1), (1, -1)] {
            let mut ready: Vec<Vec<usize>> = vec![Vec::new(); 128];
            let mut unrefuted = self.moves.clone();
            for (state, exit) in self.exits.iter().enumerate() {
                if let Some(lead) = exit {
                    unrefuted[state] += 1;
                    ready[(lead * sign).max(0) as usize].push(state);
                }
            }
            for lead in (1..128).rev() {
                // Each entry is a state with one more move that is known to give `lead`.
                let mut work = std::mem::take(&mut ready[lead]);
                while let Some(state) = work.pop() {
                    unrefuted[state] -= 1;
                    if leads[state] == 0 && (state % 2 == winner || unrefuted[state] == 0) {
                        leads[state] = lead as i8 * sign;
                        let (parents, count) = &self.parents[state];
                        work.extend(
                            parents[..usize::from(*count)]
                                .iter()
                                .map(|&parent| usize::from(parent)),
                        );
                    }
                }
            }
        }
        leads
    }
}
