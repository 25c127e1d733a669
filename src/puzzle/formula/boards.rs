//! The boards on which Quoridor plays out a formula game.
//!
//! `boards.tsv` has them. A search by simulated annealing found each; nothing constructs one.

use itertools::Itertools;

use super::game::{Claims, UNCLAIMED, with};
use super::syntax::Variables;
use super::{Circuit, Formula};
use crate::game::{Move, Position, Side};

#[derive(Clone, Debug)]
pub(crate) struct FormulaBoard {
    pub circuit: Circuit,
    /// With all the circuit's gates free, and White to move.
    pub start: Position,
}

impl FormulaBoard {
    pub fn all() -> impl Iterator<Item = FormulaBoard> {
        let read = |line: &str| {
            let (formula, start, gates) = line.split('\t').next_tuple()?;
            let gate = |text: &str| {
                let (name, wall) = text.split_once('=')?;
                Some((name.to_owned(), wall.parse().ok()?))
            };
            let gates = gates.split(' ').map(gate).collect::<Option<_>>()?;
            let circuit = Circuit { formula: formula.parse().ok()?, gates };
            Some(FormulaBoard { circuit, start: start.parse().ok()? })
        };
        let lines = include_str!("boards.tsv").lines().skip(1);
        lines.map(move |line| read(line).expect("the tests read every board"))
    }

    /// A board with the formula's function: as it is if there is one, and else with the fewest
    /// gates fixed. A variable that never changes the value gets no gate.
    pub fn of(formula: &Formula) -> Option<FormulaBoard> {
        let essential = Some(formula.essential()).filter(|it| !it.is_empty())?;
        // Two boards may have one function, and then a formula gets the one that was made for it.
        let boards = FormulaBoard::all()
            .sorted_by_key(|it| (it.circuit.gates.len(), it.circuit.formula != *formula));
        boards.into_iter().find_map(|board| board.adapted_to(formula, &essential))
    }

    /// Every way in which some of the variables may be claimed.
    pub fn all_claims(&self) -> Vec<Claims> {
        let options =
            |claims, it| [claims, with(claims, Side::White, it), with(claims, Side::Black, it)];
        self.circuit.formula.free(UNCLAIMED).fold(vec![UNCLAIMED], |all, variable| {
            all.into_iter().flat_map(|claims| options(claims, variable)).collect()
        })
    }

    /// The position with these gates fixed. The hands hold a wall for each free gate, and the mover
    /// has the odd one.
    pub fn position(&self, claims: Claims, mover: Side) -> Position {
        let (names, mut position, mut free) = (self.circuit.formula.names(), self.start, 0_u8);
        for (name, gate) in self.circuit.gates() {
            let has = |&side: &Side| members(claims[side]).any(|index| names[index] == name);
            match Side::BOTH.into_iter().find(has) {
                Some(side) => {
                    position =
                        position.with_hand(position.mover(), 1).after(Move::Wall(gate.claim(side)));
                }
                None => free += 1,
            }
        }
        let position = if position.mover() == mover { position } else { position.passed() };
        position.with_hand(mover, free.div_ceil(2)).with_hand(mover.other(), free / 2)
    }

    fn adapted_to(&self, wanted: &Formula, essential: &[usize]) -> Option<FormulaBoard> {
        let own = &self.circuit.formula;
        let mut fixings = self.all_claims();
        fixings.retain(|&claims| own.free(claims).count() == essential.len());
        fixings.into_iter().find_map(|claims| {
            let agrees = |renaming: &Vec<usize>| {
                (0..1 << essential.len()).all(|truths| {
                    let set = |variables: &[usize]| {
                        members(truths).map(|it| 1 << variables[it]).sum::<Variables>()
                    };
                    wanted.holds(set(essential)) == own.holds(claims.white | set(renaming))
                })
            };
            let renaming = own.free(claims).permutations(essential.len()).find(agrees)?;
            let gates = essential.iter().zip(renaming).map(|(&new, old)| {
                (wanted.names()[new].clone(), self.circuit.gates[&own.names()[old]])
            });
            let circuit = Circuit { formula: wanted.clone(), gates: gates.collect() };
            Some(FormulaBoard { circuit, start: self.position(claims, Side::White) })
        })
    }
}

fn members(set: Variables) -> impl Iterator<Item = usize> {
    (0..Variables::BITS as usize).filter(move |index| set & 1 << index != 0)
}
