//! What the solver has found so far about the position on the board.

use std::cmp::Reverse;
use std::time::Duration;

use ratatui::text::{Line, Span};

use crate::analysis::Analysis;
use crate::analysis::explain::Explanation;
use crate::game::{Move, Position, Side};
use crate::jobs::{Cancel, Job, Jobs};
use crate::solver::{Count, Knowledge, Limits, Solver, Unsolved, Verdict, projected};
use crate::text::spaced;
use crate::tui::theme::Theme;
use crate::tui::widgets::paragraphs;

/// As many as a pawn can have, so that only walls are left out.
const MOVES_OF_A_LONG_LIST: usize = 5;
const TIME_LIMIT: Duration = Duration::from_secs(20);

pub(super) fn solver(cancel: &Cancel) -> Solver {
    Solver::new(Limits::default().time(TIME_LIMIT).on_every_core().cancel(cancel.clone()))
}

enum News {
    Knowledge(Knowledge),
    Explanation(Box<Explanation>),
    Value(Move, Verdict),
}

pub(super) struct LiveAnalysis {
    pub position: Position,
    /// `None` while the verdict is being searched for.
    knowledge: Option<Knowledge>,
    projected: Verdict,
    explanation: Option<Box<Explanation>>,
    values: Vec<(Move, Verdict)>,
    moves: usize,
    job: Job<News>,
}

fn search(position: &Position, solver: &mut Solver, emit: &dyn Fn(News)) -> Result<(), Unsolved> {
    let verdict = solver.verdict(position);
    emit(News::Knowledge(verdict.into()));
    if verdict.is_ok() && position.winner().is_none() {
        emit(News::Explanation(Box::new(Explanation::of(Analysis::of(position, solver)?, solver))));
        for mv in position.legal_moves() {
            emit(News::Value(mv, solver.verdict(&position.after(mv))?));
        }
    }
    Ok(())
}

/// Most walls change nothing and share one value, so a long list is cut. Typing or pointing at
/// any move shows its value.
fn named(group: &[(Move, Verdict)]) -> String {
    let shown =
        if group.len() > 2 * MOVES_OF_A_LONG_LIST { MOVES_OF_A_LONG_LIST } else { group.len() };
    let moves = spaced(group[..shown].iter().map(|value| value.0));
    match group.len() - shown {
        0 => moves,
        walls => format!("{moves} and {walls} more walls"),
    }
}

impl LiveAnalysis {
    pub fn start(position: Position, jobs: &Jobs) -> LiveAnalysis {
        let job = jobs.stream(move |cancel, emit| {
            // What the limits cut off stays unsaid, and the panel tells how much that is.
            let _ = search(&position, &mut solver(cancel), emit);
        });
        LiveAnalysis {
            position,
            knowledge: None,
            projected: projected(&position),
            explanation: None,
            values: Vec::new(),
            moves: position.legal_moves().len(),
            job,
        }
    }

    pub fn collect(&mut self) {
        while let Some(news) = self.job.poll() {
            match news {
                News::Knowledge(knowledge) => self.knowledge = Some(knowledge),
                News::Explanation(explanation) => self.explanation = Some(explanation),
                News::Value(mv, verdict) => self.values.push((mv, verdict)),
            }
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.knowledge?.verdict()
    }

    pub fn best_move(&self) -> Option<Move> {
        self.line().first().copied()
    }

    /// Empty until it is found.
    pub fn line(&self) -> &[Move] {
        self.explanation.as_ref().map_or(&[], |explanation| &explanation.analysis.line)
    }

    pub fn value_of(&self, mv: Move) -> Option<Verdict> {
        self.values.iter().find(|value| value.0 == mv).map(|value| value.1)
    }

    /// The verdict, the count and, with walls in hand, the projected race.
    pub fn summary(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let verdict = match self.knowledge {
            None => Line::styled("Solving...", theme.muted()),
            Some(Knowledge::Exact(verdict)) => Line::styled(verdict.to_string(), theme.accent()),
            Some(known) => Line::styled(
                known.winner().map_or("Not solved: past the solver's reach".to_owned(), |side| {
                    format!("{side} wins; the margin is not solved")
                }),
                theme.warning(),
            ),
        };
        let mut lines = vec![verdict];
        if self.position.winner().is_none() {
            let count = Count::of(&self.position);
            let [white, black] = Side::BOTH.map(|side| count.steps(side));
            let counted = format!("Count: {}", count.finish().short());
            let whole = Line::from(format!("{counted}, steps W {white} B {black}"));
            if whole.width() <= usize::from(width) {
                lines.push(whole);
            } else {
                lines.extend(
                    [counted, format!("Steps: White {white}, Black {black}")].map(Line::from),
                );
            }
            if self.position.walls_left() > 0 {
                lines.push(format!("Projected race: {}", self.projected.short()).into());
            }
        }
        lines
    }

    /// The moves, grouped by their verdict, the best first.
    pub fn values(&self, theme: &Theme) -> Vec<Line<'static>> {
        let mover = self.position.mover();
        let mut values = self.values.clone();
        values.sort_by_cached_key(|&(mv, verdict)| {
            (Reverse(verdict.score(mover)), mv.wall(), mv.to_string())
        });
        let group = |group: &[(Move, Verdict)]| {
            let verdict = group[0].1;
            let style =
                [theme.bad(), theme.warning(), theme.good()][verdict.outcome(mover) as usize];
            let name = verdict.winner().map_or("Draw".to_owned(), |_| verdict.short());
            Line::from(vec![Span::styled(format!("{name}: "), style), named(group).into()])
        };
        let mut lines: Vec<Line> = values.chunk_by(|a, b| a.1 == b.1).map(group).collect();
        let left = self.moves - values.len();
        if left > 0 && self.verdict().is_some() {
            let state = if !self.job.is_over() { "still to solve" } else { "not solved" };
            lines.push(Line::styled(format!("Moves {state}: {left}"), theme.muted()));
        }
        lines
    }

    pub fn reasons(&self, theme: &Theme) -> Vec<Line<'static>> {
        let entries = self.explanation.iter().flat_map(|explanation| explanation.as_list());
        entries.flat_map(|(number, text)| paragraphs(&(number + &text), theme.base())).collect()
    }
}
