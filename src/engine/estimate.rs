//! Estimates alone, with no proof and nothing remembered. They are the same on every machine.

use super::lines::Line;
use crate::evaluation::Network;
use crate::game::Position;
use crate::solver::lookahead::{First, Graph, search, search_until};

/// From this result up, more search rarely changes anything.
const CLEAR: f32 = 0.98;

/// The line that looks best, if the game goes on and any starts as `first` asks.
pub(crate) fn estimate(
    position: &Position,
    first: First,
    playouts: u32,
    should_stop: &(impl Fn() -> bool + Sync),
) -> Option<Line> {
    if position.winner().is_some() {
        return None;
    }
    let mut graph = Graph::new(Network::built_in());
    graph.turn_to(position);
    let best =
        |graph: &Graph| graph.ranked(graph.root()).into_iter().find(|it| first.allows(it.mv));
    // However soon it must stop, it gets past a move that is barred.
    search(&mut graph, first, 2);
    search_until(&mut graph, first, playouts / 4, 1, should_stop);
    if best(&graph)?.value.result.abs() < CLEAR {
        search_until(&mut graph, first, playouts - playouts / 4, 1, should_stop);
    }
    best(&graph)
        .map(|edge| Line { known: edge.estimate(position.mover()), moves: graph.line(edge) })
}
