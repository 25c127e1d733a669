//! Thinking about one position for as long as anyone cares to wait.

use std::time::Duration;

use super::effort::{Effort, Spending};
use super::lines::{Line, MOST_LINES, proved_line};
use super::{Advice, bound_by, outlook};
use crate::evaluation::Network;
use crate::game::{Move, Position};
use crate::jobs::Cancel;
use crate::solver::lookahead::{First, Graph};
use crate::solver::{Knowledge, Limits, Solver, Stop, Unsolved, budget};

/// Each round is twice as long as the last.
const FIRST_ROUND: Duration = Duration::from_millis(60);
/// The part of a round by which the search of each line ends. The solver has the rest.
const LINES_BY: [f64; MOST_LINES] = [0.4, 0.5, 0.6];

/// Reports the three best lines of an unfinished position, and again whenever it knows more. It
/// ends when it has thought for about `time`, when it is cancelled, or when all is exact: it then
/// hands over the solver that knows.
pub(crate) fn ponder(
    position: &Position,
    time: Duration,
    threads: usize,
    cancel: &Cancel,
    report: impl Fn(Advice),
) -> Option<Solver> {
    let (mover, mut graph) = (position.mover(), Graph::new(Network::built_in()));
    let mut proofs = Proofs { position, known: Knowledge::NOTHING, lines: Vec::new() };
    let mut solver = Solver::new(Limits::default());
    graph.turn_to(position);
    for round in (0..20).map(|nth| FIRST_ROUND * (1 << nth)).take_while(|&round| 2 * round <= time)
    {
        let effort = Effort::timed(round, threads, cancel);
        let (mut spending, mut best) = (Spending::new(&effort), Vec::new());
        for part in LINES_BY {
            spending.search(&mut graph, First::Besides(&best), None, part);
            let next = graph.ranked(graph.root()).into_iter().find(|it| !best.contains(&it.mv));
            best.extend(next.map(|edge| edge.mv));
        }
        let advice = |proofs: &Proofs| {
            let guesses =
                best.iter().filter(|&&mv| proofs.lines.iter().all(|line| line.mv() != mv));
            let edges = graph.tried(graph.root());
            let guesses = guesses.filter_map(|&mv| edges.iter().find(|edge| edge.mv == mv));
            let mut guesses = Vec::from_iter(guesses.map(|&edge| Line::of(&graph, edge, mover)));
            bound_by(proofs.known, mover, &mut guesses);
            let mut lines = [proofs.lines.clone(), guesses].concat();
            lines.truncate(MOST_LINES);
            lines.sort_by_key(|line| std::cmp::Reverse(line.worth(mover)));
            let known = match lines[0].known {
                _ if !proofs.lines.is_empty() => proofs.known,
                Knowledge::Estimated(_) => lines[0].known,
                _ => outlook(&graph, &lines[0], mover),
            };
            Advice { mv: lines[0].mv(), known, lines }
        };
        report(advice(&proofs));
        let solved = spending.solve(&mut solver, 1.0, |solver| {
            proofs.extend(solver, &best, |proofs| report(advice(proofs)))
        });
        match solved.map_err(|unsolved| unsolved.stop()) {
            Ok(()) => return Some(solver),
            Err(Stop::Time) => {}
            Err(_) => break,
        }
    }
    None
}

/// What the solver has found so far.
struct Proofs<'a> {
    position: &'a Position,
    known: Knowledge,
    /// The first keeps the outcome, and also the margin once that is known.
    lines: Vec<Line>,
}

impl Proofs<'_> {
    /// The winner comes first, then those after the `likely` moves, and then the margins.
    fn extend(
        &mut self,
        solver: &mut Solver,
        likely: &[Move],
        report: impl Fn(&Self),
    ) -> Result<(), Unsolved> {
        let position = self.position;
        if self.lines.is_empty() {
            let known = solver.winner(position)?;
            let mv = solver.keeping_move(position, known)?.unwrap_or(likely[0]);
            let moves = proved_line(solver, position, mv, budget::BOTS_LINE);
            (self.known, self.lines) = (known, vec![Line { known: known.without_margin(), moves }]);
            report(self);
        }
        for &mv in likely {
            if self.lines.len() < MOST_LINES && self.lines.iter().all(|line| line.mv() != mv) {
                let known = solver.winner(&position.after(mv))?;
                self.lines.push(Line {
                    known,
                    moves: proved_line(solver, position, mv, budget::BOTS_LINE),
                });
                report(self);
            }
        }
        if self.known.verdict().is_none() || self.lines[0].known != self.known {
            let known = Knowledge::Exact(solver.verdict(position)?);
            let best = Line { known, moves: solver.line(position)? };
            self.lines.retain(|line| line.mv() != best.mv());
            self.lines.insert(0, best);
            self.lines.truncate(MOST_LINES);
            self.known = known;
            report(self);
        }
        for nth in 1..self.lines.len() {
            if self.lines[nth].known.verdict().is_none() {
                let mv = self.lines[nth].mv();
                let known = Knowledge::Exact(solver.verdict(&position.after(mv))?);
                self.lines[nth] =
                    Line { known, moves: proved_line(solver, position, mv, budget::BOTS_LINE) };
                report(self);
            }
        }
        Ok(())
    }
}
