//! A formula laid out on a board, with a gate for each variable.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr, Same};
use strum::Display;

use super::Formula;
use crate::game::{Position, Side, Wall};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Circuit {
    #[serde(with = "As::<DisplayFromStr>")]
    pub formula: Formula,
    /// For each variable that has a gate, the wall that shuts it.
    #[serde(with = "As::<BTreeMap<Same, DisplayFromStr>>")]
    pub gates: BTreeMap<String, Wall>,
}

/// An opening of two squares by two, with room for one wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gate {
    pub shutting: Wall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum GateState {
    Free,
    /// For good: its variable is true.
    Open,
    Shut,
}

impl Circuit {
    /// Each gate with its variable's name, in the order of the formula.
    pub fn gates(&self) -> impl Iterator<Item = (&str, Gate)> {
        let gate = |name: &String| self.gates.get(name).map(|&shutting| Gate { shutting });
        self.formula.names().iter().filter_map(move |name| Some((name.as_str(), gate(name)?)))
    }

    /// The formula and the state of each gate, as sentences.
    pub fn in_words(&self, position: &Position) -> Vec<String> {
        let gates = self.gates().map(|(name, gate)| match gate.state(position) {
            GateState::Free => format!("Gate {name} is free: {}.", gate.choices(position)),
            state => format!("Gate {name}, at {}, is {state}.", gate.shutting.square()),
        });
        [format!("Formula: {}", self.formula)].into_iter().chain(gates).collect()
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

    pub fn state(self, position: &Position) -> GateState {
        match position.maze() {
            maze if maze.has(self.shutting) => GateState::Shut,
            maze if maze.fits(self.shutting) => GateState::Free,
            _ => GateState::Open,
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
    pub fn choices(self, position: &Position) -> String {
        match position.maze().fits(self.opening()) {
            true => format!("open {}, shut {}", self.opening(), self.shutting),
            false => format!("shut {}", self.shutting),
        }
    }
}
