//! The best few moves of a position, each with what is known of it and the play that follows.

use crate::game::{Move, Position, Side};
use crate::solver::lookahead::{Edge, First, Graph, search};
use crate::solver::{Knowledge, Solver};

pub(crate) const MOST_LINES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// Of the position after the first move.
    pub known: Knowledge,
    /// At least one. Those after the first are the likeliest, and need not be the best.
    pub moves: Vec<Move>,
}

impl Line {
    /// Of one of the root's edges, which is `mover`'s.
    pub(crate) fn of(graph: &Graph, edge: Edge, mover: Side) -> Line {
        let known = match edge {
            _ if edge.is_won() => Knowledge::won_by(mover),
            _ if edge.is_lost() => Knowledge::won_by(mover.other()),

            _ => edge.estimate(mover),
        };
        Line { known, moves: graph.line(edge) }
    }

    /// Higher for a line that is better for `mover`: by its chance, and then by its exact margin.
    pub(super) fn worth(&self, mover: Side) -> (u16, Option<i16>) {
        let chance = self.known.chance_for(mover).unwrap_or(0.0);
        ((1000.0 * chance).round() as u16, self.known.verdict().map(|it| it.score(mover)))
    }

    pub fn mv(&self) -> Move {
        self.moves[0]
    }
}

/// A search that is sure of one move may never try enough others to show.
pub(super) fn try_enough_moves(graph: &mut Graph) {
    const PLAYOUTS: u32 = 16;
    for _ in graph.tried(graph.root()).len()..MOST_LINES {
        let tried = Vec::from_iter(graph.tried(graph.root()).iter().map(|edge| edge.mv));
        if tried.len() < MOST_LINES && !graph.root().is_proved {
            search(graph, First::Besides(&tried), PLAYOUTS);
        }
    }
}

/// The lines of the moves that were searched most, of which `first` comes first if it is given.
pub(super) fn best_lines(graph: &Graph, mover: Side, first: Option<Line>) -> Vec<Line> {
    let ranked = graph.ranked(graph.root()).into_iter();
    let others = ranked.filter(|edge| first.as_ref().is_none_or(|first| first.mv() != edge.mv));
    let others = others.map(|edge| Line::of(graph, edge, mover));
    let mut lines = Vec::from_iter(first.iter().cloned().chain(others).take(MOST_LINES));
    lines[1..].sort_by_key(|line| std::cmp::Reverse(line.worth(mover)));
    lines
}

/// A move whose outcome the solver has proved, and the play that follows if so many nodes find it.
/// Best play tells more than a mere way to win does, so it is looked for first.
pub(crate) fn proved_line(
    solver: &mut Solver,
    position: &Position,
    mv: Move,
    nodes: u64,
) -> Vec<Move> {
    let after = position.after(mv);
    let any = |solver: &mut Solver| {
        let known = solver.winner(&after)?;
        Ok(solver.line_of(&after, known)?)
    };
    let best = solver.spending(nodes, |solver| solver.line(&after)).ok().flatten();
    [vec![mv], best.or_else(|| solver.spending(nodes, any).ok()?).unwrap_or_default()].concat()
}

/// The same for a reason to rest on. Where the solver finds no sequel, the likeliest play follows.
#[cfg(feature = "program")]
pub(crate) fn telling_line(solver: &mut Solver, position: &Position, mv: Move) -> Vec<Move> {
    const PLAYOUTS: u32 = 2000;
    let proved = proved_line(solver, position, mv, crate::solver::budget::TELLING_LINE);
    let likeliest = || super::estimate(&position.after(mv), First::ANY, PLAYOUTS, &|| false);
    let sequel = (proved.len() == 1).then(likeliest).flatten();
    [proved, sequel.map(|it| it.moves).unwrap_or_default()].concat()
}
