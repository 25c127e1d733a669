//! The search that estimates. It guides the solver's proofs, and is the engine's own search.

mod graph;
mod leaf;
mod search;
mod value;

pub(crate) use graph::{Edge, First, Graph, Node, NodeId};
pub(crate) use search::{search, search_until};
#[cfg(feature = "fit")]
pub(crate) use {leaf::winner_of_race, value::Value};
