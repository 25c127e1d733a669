//! A pack held against the solver: its claims, its fairness and its repeats.

use std::collections::HashMap;
use std::convert::Infallible;
use std::time::{Duration, Instant};

use super::Reading;
use super::entry::Entry;
use super::solution::{self, Standing};
use super::workers::in_order;
use crate::analysis::line::numbered;
use crate::jobs::Cancel;
use crate::puzzle::solved::Solved;
use crate::puzzle::{Ask, Puzzle};
use crate::solver::{Limits, Solver, Stop, Unsolved, Verdict};
use crate::source::{Diagnostic, Diagnostics, Source};
use crate::text::{counted, listed};

/// How long one puzzle may take. A player cannot be kept waiting for longer.
pub(crate) const REACH: Duration = Duration::from_secs(10);

/// What came of one puzzle.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every finding is of the largest kind")]
pub(crate) enum Finding {
    Solved(Solved, Standing),
    /// It had all the time that one puzzle may have.
    PastReach(Puzzle, Unsolved),
    /// The time for the whole pack ran out first.
    NotReached(Puzzle),
    /// It cannot be read, for this reason.
    Unreadable(String),
}

impl Finding {
    pub const fn puzzle(&self) -> Option<&Puzzle> {
        match self {
            Finding::Solved(Solved { puzzle, .. }, _)
            | Finding::PastReach(puzzle, _)
            | Finding::NotReached(puzzle) => Some(puzzle),
            Finding::Unreadable(_) => None,
        }
    }

    pub const fn solved(&self) -> Option<&Solved> {
        if let Finding::Solved(solved, _) = self { Some(solved) } else { None }
    }

    /// Why the puzzle is not known to be sound.
    pub fn error(&self) -> Option<String> {
        match self {
            Finding::Solved(solved, Standing::Refuted { cause, .. }) => {
                refutation(solved).or(Some(cause.clone()))
            }
            Finding::Solved(solved, _) => refutation(solved),
            Finding::PastReach(puzzle, _) => {
                let walls = counted(puzzle.position.walls_left(), "wall");
                Some(format!("with {walls} in hand, this position is past the solver's reach"))
            }
            Finding::NotReached(_) => Some("not reached within the time limit".to_owned()),
            Finding::Unreadable(cause) => Some(cause.clone()),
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
        let Some(puzzle) = finding.puzzle() else { continue };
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
        faults_of(entry, finding).for_each(|fault| faults.push(fault));
    }
    if let Some(fault) = not_reached(&reading.entries, &findings) {
        faults.push(fault);
    }
    Checked { findings, faults }
}

/// The cheap puzzles go first, so that a hard one cannot use up their time.
fn solve_all(entries: &[Entry], time: TimeAllowed, tick: impl Fn() + Sync) -> Vec<Finding> {
    let began = Instant::now();
    let mut queue: Vec<(usize, &Entry)> = entries.iter().enumerate().collect();
    queue.sort_by_key(|(_, entry)| {
        entry.puzzle.as_ref().map_or(0, |puzzle| puzzle.subject().walls_left())
    });
    let solve = |(_, entry): &(usize, &Entry), limits: &Limits| {
        let time_left = time.in_all.saturating_sub(began.elapsed());
        let finding = match &entry.puzzle {
            Ok(puzzle) => solve(puzzle, time_left, time.each, limits),
            Err(cause) => Finding::Unreadable(cause.clone()),
        };
        tick();
        finding
    };
    let mut findings = Vec::new();
    let Ok(()) = in_order(&queue, &Cancel::default(), solve, |&(index, _), finding| {
        findings.push((index, finding));
        Ok::<(), Infallible>(())
    });
    findings.sort_by_cached_key(|&(index, _)| index);
    findings.into_iter().map(|(_, finding)| finding).collect()
}

fn solve(puzzle: &Puzzle, time_left: Duration, each: Duration, limits: &Limits) -> Finding {
    if time_left.is_zero() {
        return Finding::NotReached(puzzle.clone());
    }
    let solver = &mut Solver::new(limits.clone().time(time_left.min(each)));
    match Solved::new(puzzle.clone(), solver) {
        Ok(solved) => Finding::Solved(solved, solution::check(puzzle, solver)),
        Err(unsolved) if unsolved.stop() == Stop::Time && time_left < each => {
            Finding::NotReached(puzzle.clone())
        }
        Err(unsolved) => Finding::PastReach(puzzle.clone(), unsolved),
    }
}

fn faults_of(entry: &Entry, finding: &Finding) -> impl Iterator<Item = Diagnostic> {
    let error = finding.error().and_then(|cause| match finding {
        Finding::Solved(solved, _) => {
            let cause = refutation(solved)?;
            let line = numbered(&solved.puzzle.subject(), &solved.analysis.line);
            let fix = match solved.analysis.known.verdict() {
                Some(verdict) => format!("best play goes {line}; {}", correction(verdict)),
                None => format!(
                    "one way to win is {line}; change the position, or leave the answer out"
                ),
            };
            Some(Diagnostic::error(entry.answer_span.clone(), cause).fix(fix))
        }
        Finding::PastReach(..) => Some(Diagnostic::error(entry.span.clone(), cause).fix(
            "leave fewer walls in hand, or ask about the race without them: ask = \"projected\"",
        )),
        Finding::NotReached(_) | Finding::Unreadable(_) => None,
    });
    let warning = match finding {
        Finding::Solved(Solved { puzzle, unfair: Some(reason), .. }, _) => {
            let cause = format!("the question is not fair: {reason}");
            Some(Diagnostic::warning(entry.span.clone(), cause).fix(fairer(puzzle.question.ask())))
        }
        _ => None,
    };
    let unchecked =
        finding.solved().filter(|it| it.analysis.known.verdict().is_none() && error.is_none());
    let unchecked = unchecked.and(entry.answer_span.clone()).map(|span| {
        Diagnostic::warning(span, "the winner is right, but the margin is past the solver's reach")
            .fix("leave the answer out: only the winner matters here")
    });
    let of_solution = match finding {
        Finding::Solved(_, Standing::Refuted { cause, fix }) => {
            Some(Diagnostic::error(entry.solution_span.clone(), cause).fix(fix))
        }
        Finding::Solved(_, Standing::PastReach) => Some(
            Diagnostic::warning(
                entry.solution_span.clone(),
                "the solution could not be checked in time",
            )
            .fix("shorten it, or leave it out"),
        ),
        _ => None,
    };
    [error, warning, unchecked, of_solution].into_iter().flatten()
}

fn refutation(Solved { puzzle, analysis, .. }: &Solved) -> Option<String> {
    let claim = puzzle.claim.filter(|&claim| !analysis.known.allows(claim))?;
    let subject = if puzzle.question.ask().is_about_projected_race() {
        "the projected race"
    } else {
        "the verdict"
    };
    Some(format!("the answer says {}, but {subject} is {}", claim.short(), analysis.known.short()))
}

fn correction(verdict: Verdict) -> String {
    format!("change the position, or write {}", super::write::answer(verdict.finish()))
}

const fn fairer(ask: Ask) -> &'static str {
    match ask {
        Ask::Verdict => {
            "as it is, only the winner will be marked; to ask for a margin, use ask = \"projected\""
        }
        Ask::Wall => "choose a wall or a position where the pawns do not meet",
        _ => "choose a position where few moves hold, or use ask = \"verdict\"",
    }
}

/// One error for all the puzzles that the time did not reach, placed at the first.
fn not_reached(entries: &[Entry], findings: &[Finding]) -> Option<Diagnostic> {
    const LISTED: usize = 30;
    let missed =
        entries.iter().zip(findings).filter(|(_, it)| matches!(it, Finding::NotReached(_)));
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
