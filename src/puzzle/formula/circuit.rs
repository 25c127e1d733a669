//! A formula laid out on a board, with a gate for each variable.

use std::collections::BTreeMap;

#[cfg(feature = "program")]
use serde_with::{As, DisplayFromStr, Same};

use super::Formula;
use crate::analysis::scene::{Legend, NamedSlot};
use crate::game::{Position, Side, Wall};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "program", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Circuit {
    #[cfg_attr(feature = "program", serde(with = "As::<DisplayFromStr>"))]
    pub formula: Formula,
    /// For each variable that has a gate, the wall that shuts it.
    #[cfg_attr(feature = "program", serde(with = "As::<BTreeMap<Same, DisplayFromStr>>"))]
    pub gates: BTreeMap<String, Wall>,
}

/// An opening of two squares by two, with room for one wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gate {
    pub shutting: Wall,
}

impl Circuit {
    /// Each gate with its variable's name, in the order of the formula.
    pub fn gates(&self) -> impl Iterator<Item = (&str, Gate)> {
        let gate = |name: &String| self.gates.get(name).map(|&shutting| Gate { shutting });
        self.formula.names().iter().filter_map(move |name| Some((name.as_str(), gate(name)?)))
    }

    /// The formula, and each gate as it stands in a position.
    pub fn legend(&self, position: &Position) -> Legend {
        let mut legend = Legend { heading: self.formula.to_string(), ..Legend::default() };
        legend.in_words.push(format!("Formula: {}", self.formula));
        for (name, gate) in self.gates() {
            let (slot, holder) = (gate.shutting, gate.holder(position));
            let state = holder.map_or("free", |side| ["open", "shut"][side as usize]);
            let choices = if holder.is_none() { gate.choices(position) } else { String::new() };
            legend.in_words.push(match holder {
                None => format!("Gate {name} is free: {choices}."),
                Some(_) => format!("Gate {name}, at {}, is {state}.", slot.square()),
            });
            legend.slots.push(NamedSlot { name: name.to_owned(), slot, holder, state, choices });
        }
        legend
    }

    pub fn fits(&self, position: &Position) -> bool {
        self.gates().all(|(_, gate)| gate.flaw(position).is_none())
    }
}

impl Gate {
    /// The wall along the way, which takes the place of the one across it.
    pub fn opening(self) -> Wall {
        Wall::new(self.shutting.anchor, self.shutting.orientation.turned())
    }

    /// The wall by which a side claims the gate's variable.
    pub fn claim(self, side: Side) -> Wall {
        if side == Side::White { self.opening() } else { self.shutting }
    }

    /// White, if it is open for good, and Black if it is shut.
    pub fn holder(self, position: &Position) -> Option<Side> {
        match position.maze() {
            maze if maze.has(self.shutting) => Some(Side::Black),
            maze => (!maze.fits(self.shutting)).then_some(Side::White),
        }
    }

    /// Why this is no gate in the position, if it is none. In one that is, nothing but its own wall
    /// can shut it.
    pub fn flaw(self, position: &Position) -> Option<String> {
        let (maze, opening) = (position.maze(), self.opening());
        if !self.shutting.is_on(position.size()) {
            return Some("it is not on this board".to_owned());
        } else if maze.has(self.shutting) || maze.has(opening) {
            return None;
        } else if let Some(wall) = maze.clash(self.shutting).or(maze.clash(opening)) {
            return Some(format!("{wall} is in the way"));
        }
        // One wall across half of the gate leaves the other half open for good. Two would shut it.
        let mut halves =
            maze.free_walls().filter(|&it| it != self.shutting && it.overlaps(self.shutting));
        Some(format!("{} and {} would shut it too", halves.next()?, halves.next()?))
    }

    /// The walls that claim a free gate. A wall beside it may have left no room for the opening one.
    fn choices(self, position: &Position) -> String {
        match position.maze().fits(self.opening()) {
            true => format!("open {}, shut {}", self.opening(), self.shutting),
            false => format!("shut {}", self.shutting),
        }
    }
}
