//! A pack held against the solver: its claims, its fairness and its repeats.

use std::collections::HashMap;
use std::convert::Infallible;
use std::time::{Duration, Instant};

use super::entry::Entry;
use super::workers::in_order;
use super::{Reading, solution, write};
use crate::analysis::line::numbered;
use crate::jobs::Cancel;
use crate::puzzle::solved::Solved;
use crate::puzzle::{Ask, Puzzle};
use crate::solver::{Limits, Solver, Stop, Unsolved};
use crate::source::{Diagnostic, Diagnostics, Severity, Source};
use crate::text::{counted, listed};

/// How long one puzzle may take. A player cannot be kept waiting for longer.
pub(crate) const REACH: Duration = Duration::from_secs(10);

/// What came of one puzzle.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every finding is of the largest kind")]
pub(crate) enum Finding {
    /// With the fault of its author's `solution`, if that has one.
    Solved(Solved, Option<Diagnostic>),
    /// It had all the time that one puzzle may have.
    PastReach(Unsolved),
    /// The time for the whole pack ran out first.
    NotReached,
    Unreadable,
}

impl Finding {
    pub const fn solved(&self) -> Option<&Solved> {
        if let Finding::Solved(solved, _) = self { Some(solved) } else { None }
    }

    /// Why the puzzle of `entry` is not known to be sound.
    pub fn error(&self, entry: &Entry) -> Option<String> {
        if let Finding::NotReached = self {
            return Some("not reached within the time limit".to_owned());
        }
        let error = self.faults(entry).into_iter().find(|it| it.severity == Severity::Error);
        error.map(|fault| fault.cause).or(entry.flaw.clone())
    }

    fn faults(&self, entry: &Entry) -> Vec<Diagnostic> {
        let span = entry.span.clone();
        match (self, &entry.puzzle) {
            (Finding::Solved(solved, of_solution), _) => {
                let unfair = solved.unfair.as_ref().map(|reason| {
                    let cause = format!("the question is not fair: {reason}");
                    Diagnostic::warning(span, cause).fix(fairer(solved.puzzle.question.ask()))
                });
                [unfair, answer_fault(entry, solved), of_solution.clone()]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            (Finding::PastReach(_), Some(puzzle)) => {
                let walls = counted(puzzle.position.walls_left(), "wall");
                let cause =
                    format!("with {walls} in hand, this position is past the solver's reach");
                let fix = "leave fewer walls in hand, or ask about the race without them: ask = \"projected\"";
                vec![Diagnostic::error(span, cause).fix(fix)]
            }
            _ => Vec::new(),
        }
    }
}

pub(crate) struct Checked {
    /// One for each puzzle of the file, in its order.
    pub findings: Vec<Finding>,
    /// Those of the reading as well.
    pub faults: Diagnostics,
}

#[derive(Clone, Copy)]
pub(crate) struct TimeAllowed {
    pub in_all: Duration,
    pub each: Duration,
}

/// Solves every puzzle that can be read, and calls `tick` after each.
pub(crate) fn check(
    source: &Source,
    reading: &Reading,
    time: TimeAllowed,
    tick: impl Fn() + Sync,
) -> Checked {
    let findings = solve_all(&reading.entries, time, tick);
    let mut faults = reading.faults.clone();
    let mut first_seen: HashMap<String, (&Entry, &Puzzle)> = HashMap::new();
    for (entry, finding) in reading.entries.iter().zip(&findings) {
        let Some(puzzle) = &entry.puzzle else { continue };
        let (first, original) = *first_seen.entry(puzzle.identity()).or_insert((entry, puzzle));
        if first.place != entry.place {
            let line = source.line_number(first.span.start);
            let how = if original.position == puzzle.position {
                ""
            } else {
                ", mirrored or with the sides swapped"
            };
            let cause = format!(
                "puzzle {} repeats puzzle {} (line {line}){how}",
                entry.place + 1,
                first.place + 1
            );
            faults.push(
                Diagnostic::warning(entry.span.clone(), cause)
                    .fix("delete one of them, or change it"),
            );
        }
        finding.faults(entry).into_iter().for_each(|fault| faults.push(fault));
    }
    if let Some(fault) = not_reached(&reading.entries, &findings) {
        faults.push(fault);
    }
    Checked { findings, faults }
}

/// The cheap puzzles go first, so that a hard one cannot use up their time.
fn solve_all(entries: &[Entry], time: TimeAllowed, tick: impl Fn() + Sync) -> Vec<Finding> {
    let began = Instant::now();
    let mut queue = Vec::from_iter(0..entries.len());
    queue.sort_by_key(|&index| entries[index].puzzle.as_ref().map(|it| it.subject().walls_left()));
    let solve = |&index: &usize, limits: &Limits| {
        let time_left = time.in_all.saturating_sub(began.elapsed());
        let finding = solve(&entries[index], time_left, time.each, limits);
        tick();
        finding
    };
    let mut findings = Vec::from_iter(entries.iter().map(|_| Finding::NotReached));
    let Ok(()) = in_order(&queue, &Cancel::default(), solve, |&index, finding| {
        findings[index] = finding;
        Ok::<(), Infallible>(())
    });
    findings
}

fn solve(entry: &Entry, time_left: Duration, each: Duration, limits: &Limits) -> Finding {
    let Some(puzzle) = &entry.puzzle else { return Finding::Unreadable };
    if time_left.is_zero() {
        return Finding::NotReached;
    }
    let solver = &mut Solver::new(limits.clone().time(time_left.min(each)));
    match Solved::new(puzzle.clone(), solver) {
        Ok(solved) => {
            Finding::Solved(solved, solution::fault(puzzle, entry.solution_span.clone(), solver))
        }
        Err(unsolved) if unsolved.stop() == Stop::Time && time_left < each => Finding::NotReached,
        Err(unsolved) => Finding::PastReach(unsolved),
    }
}

/// An error if the author's answer is wrong, and a warning if only its winner is proved.
fn answer_fault(entry: &Entry, Solved { puzzle, analysis, .. }: &Solved) -> Option<Diagnostic> {
    let (span, known) = (entry.answer_span.clone()?, analysis.known);
    let Some(claim) = puzzle.claim.filter(|&claim| !known.allows(claim)) else {
        let cause = "the winner is right, but the margin is past the solver's reach";
        let fix = "leave the answer out: only the winner matters here";
        return known.verdict().is_none().then(|| Diagnostic::warning(span, cause).fix(fix));
    };
    let is_projected = puzzle.question.ask().is_about_projected_race();
    let subject = if is_projected { "the projected race" } else { "the verdict" };
    let cause = format!("the answer says {}, but {subject} is {}", claim.short(), known.short());
    let line = numbered(&puzzle.subject(), &analysis.line);
    let fix = match known.verdict().map(|verdict| write::answer(verdict.finish())) {
        Some(answer) => format!("best play goes {line}; change the position, or write {answer}"),
        None => format!("one way to win is {line}; change the position, or leave the answer out"),
    };
    Some(Diagnostic::error(span, cause).fix(fix))
}

const fn fairer(ask: Ask) -> &'static str {
    match ask {
        Ask::Verdict => {
            "as it is, only the winner will be marked; to ask for a margin, use ask = \"projected\""
        }
        Ask::Wall => "choose a wall or a position where the pawns do not meet",
        Ask::Steps | Ask::Projected | Ask::Move | Ask::Play | Ask::Sequence => {
            "choose a position where few moves hold, or use ask = \"verdict\""
        }
    }
}

/// One error for all the puzzles that the time did not reach, placed at the first.
fn not_reached(entries: &[Entry], findings: &[Finding]) -> Option<Diagnostic> {
    const LISTED: usize = 30;
    let missed = entries.iter().zip(findings).filter(|(_, it)| matches!(it, Finding::NotReached));
    let span = missed.clone().next()?.0.span.clone();
    let missed: Vec<usize> = missed.map(|(entry, _)| entry.place).collect();
    let runs = missed.chunk_by(|index, next| index + 1 == *next);
    let mut numbers: Vec<String> = (runs.clone().take(LISTED))
        .map(|run| match run {
            [first, .., last] => format!("{} to {}", first + 1, last + 1),
            _ => (run[0] + 1).to_string(),
        })
        .collect();
    let unlisted: usize = runs.skip(LISTED).map(<[usize]>::len).sum();
    if unlisted > 0 {
        numbers.push(format!("{unlisted} more"));
    }
    let noun = if missed.len() == 1 { "puzzle" } else { "puzzles" };
    let cause = format!(
        "the time limit ran out, and the check did not reach {noun} {}",
        listed(numbers, "and")
    );
    let fix = "allow more with --time-limit SECONDS, or leave fewer walls in hand";
    Some(Diagnostic::error(span, cause).fix(fix))
}
