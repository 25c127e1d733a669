//! What the engine has found so far about the position on the board.

use std::cmp::Reverse;
use std::time::Duration;

use ratatui::text::{Line, Span};

use crate::analysis::Analysis;
use crate::analysis::explain::Explanation;
use crate::engine::{self, Advice, ponder};
use crate::game::{Move, Position};
use crate::jobs::{Cancel, Job, Jobs};
use crate::solver::{Knowledge, Limits, Outcome, Solver, Unsolved, Verdict};
use crate::text::spaced;
use crate::tui::theme::Theme;
use crate::tui::widgets::paragraphs;

/// As many as a pawn can have, so that only walls are left out.
const MOVES_OF_A_LONG_LIST: usize = 5;
const USUAL_TIME: Duration = Duration::from_secs(16);

pub(super) fn limits(cancel: &Cancel) -> Limits {
    Limits::default().time(USUAL_TIME).on_every_core().cancel(cancel.clone())
}

/// While a game is being analysed, that has the greater need of the cores.
pub(super) fn time_for(is_busy: bool, is_dwelt_on: bool) -> Duration {
    match (is_busy, is_dwelt_on) {
        (true, _) => USUAL_TIME / 32,
        (_, true) => USUAL_TIME * 8,
        _ => USUAL_TIME,
    }
}

enum News {
    Advice(Advice),
    Explanation(Box<Explanation>),
    Value(Move, Verdict),
}

pub(super) struct Live {
    pub position: Position,
    time: Duration,
    advice: Option<Advice>,
    explanation: Option<Box<Explanation>>,
    values: Vec<(Move, Verdict)>,
    job: Job<News>,
}

/// What there is to say of a position that is solved.
fn explain(position: &Position, solver: &mut Solver, emit: &dyn Fn(News)) -> Result<(), Unsolved> {
    emit(News::Explanation(Box::new(Explanation::of(Analysis::of(position, solver)?, solver))));
    for mv in position.legal_moves() {
        emit(News::Value(mv, solver.verdict(&position.after(mv))?));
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

impl Live {
    /// Keeps `slot` at work on an unfinished position, and takes in its news. It starts again with
    /// more time only where there is more to find.
    pub fn follow(
        slot: &mut Option<Live>,
        position: Option<Position>,
        time: Duration,
        jobs: &Jobs,
    ) {
        slot.take_if(|live| Some(live.position) != position);
        let Some(position) = position else { return };
        let earlier = slot.take_if(|live| live.time < time && live.explanation.is_none());
        let live = slot.get_or_insert_with(|| {
            let job = jobs.stream(move |cancel, emit| {
                let threads = rayon::current_num_threads();
                let solver = ponder(&position, time, threads, cancel, |it| emit(News::Advice(it)));
                // What the limits cut off stays unsaid, and the panel tells how much that is.
                solver.map(|mut solver| explain(&position, solver.within(limits(cancel)), emit));
            });
            let advice = earlier.and_then(|it| it.advice);
            Live { position, time, advice, explanation: None, values: Vec::new(), job }
        });
        while let Some(news) = live.job.poll() {
            match news {
                // A proof from before it started again is not given up for an estimate.
                News::Advice(advice) if live.known().is_proved() && !advice.known.is_proved() => {}
                News::Advice(advice) => live.advice = Some(advice),
                News::Explanation(explanation) => live.explanation = Some(explanation),
                News::Value(mv, verdict) => live.values.push((mv, verdict)),
            }
        }
    }

    pub fn known(&self) -> Knowledge {
        self.advice.as_ref().map_or(Knowledge::NOTHING, |advice| advice.known)
    }

    pub fn lines(&self) -> &[engine::Line] {
        self.advice.as_ref().map_or(&[], |advice| &advice.lines)
    }

    /// What is known of the position after a move.
    pub fn after(&self, mv: Move) -> Option<Knowledge> {
        let value = self.values.iter().find(|value| value.0 == mv);
        let line = self.lines().iter().find(|line| line.mv() == mv);
        value.map(|value| Knowledge::Exact(value.1)).or(line.map(|line| line.known))
    }

    pub fn proves_sound(&self, mv: Move) -> bool {
        let mover = self.position.mover();
        let (before, after) =
            (self.known().outcome(mover), self.after(mv).and_then(|it| it.outcome(mover)));
        before == Some(Outcome::Loss)
            || after == Some(Outcome::Win)
            || before.is_some() && before == after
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
        let left = self.position.legal_moves().len() - values.len();
        if left > 0 && self.known().verdict().is_some() {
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
