//! The results on one pack.

use std::path::Path;

use crate::cli::plain::warn;
use crate::cli::{Failure, input, pack};
use crate::puzzle::pack::Pack;
use crate::store::{Log, packs};
use crate::text::{counted, one_line};
use crate::training::{PackReport, Series};

pub(super) fn report(named: &Path, log: &Log) -> Result<PackReport, Failure> {
    let (mut report, missing) = match pack::locate(named) {
        Ok((name, source)) => {
            let read = Pack::from_source(&source).map_err(|fault| input::report(fault.0));
            (PackReport::of(&Series::new(&name, read?)), None)
        }
        // The log outlives a pack that was removed.
        Err(failure) => (PackReport::of_lost(&packs::name_of(named)), Some(failure)),
    };
    let read = log.read(|record| report.read(&record));
    warn(read.map_err(Failure::Fault)?);
    missing.filter(|_| report.attempts == 0).map_or(Ok(report), Err)
}

pub(super) fn in_text(report: &PackReport) -> String {
    let firsts = || report.puzzles.iter().filter_map(|puzzle| puzzle.first.as_ref());
    let at_first = firsts().filter(|first| first.mark.is_right() && !first.hint).count();
    let solved = report.puzzles.iter().filter(|puzzle| puzzle.solved).count();
    let mut lines = vec![
        one_line(&report.title),
        format!(
            "{} of {} tried: {at_first} right at the first attempt, {solved} solved by now.",
            firsts().count(),
            counted(report.puzzles.len(), "puzzle"),
        ),
        format!("{}, {} correct.", counted(report.attempts, "attempt"), report.correct),
    ];
    for (number, puzzle) in (1..).zip(&report.puzzles) {
        let name = one_line(puzzle.title.as_deref().unwrap_or(&puzzle.position));
        lines.push(format!("\n{number}. {name}"));
        let Some(first) = &puzzle.first else {
            lines.push("   Not tried.".to_owned());
            continue;
        };
        let hint = if first.hint { " with a hint" } else { "" };
        let result = format!(
            "   {}{hint}, in {:.0} s. {}",
            first.mark.name(),
            first.seconds,
            first.whole.comment()
        );
        lines.push(result.trim_end().to_owned());
        if puzzle.attempts > 1 {
            let state = match (first.mark.is_right() && !first.hint, puzzle.solved) {
                (true, _) => "",
                (false, true) => ", and fixed",
                (false, false) => ", and not fixed yet",
            };
            lines.push(format!("   {} attempts in all{state}.", puzzle.attempts));
        }
    }
    lines.join("\n")
}
