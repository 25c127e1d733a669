//! The results on one pack.

use std::path::Path;

use serde::Serialize;

use crate::cli::{Failure, dialect, pack};
use crate::game::Symmetry;
use crate::store::packs;
use crate::text::{counted, one_line, quoted};
use crate::training::{FirstAttempt, LogEntry, PackReport};

pub(super) fn report(named: &Path, log: &[LogEntry]) -> Result<PackReport, Failure> {
    let located = match pack::find(named, dialect::Args::default())? {
        Some(located) => located,
        // The log outlives a pack that was removed.
        None => match PackReport::of(&packs::name_of(named), None, log) {
            report if report.attempts > 0 => return Ok(report),
            _ => pack::locate(named)?,
        },
    };
    Ok(PackReport::of(&located.name, Some(&located.pack()?), log))
}

/// A report as it is handed in. Its fields are the keys of the JSON.
#[derive(Serialize)]
pub(super) struct Signed {
    pub name: Option<String>,
    pub date: String,
    #[serde(flatten)]
    pub report: PackReport,
}

pub(super) fn in_text(Signed { name, date, report }: &Signed) -> String {
    let firsts = || report.puzzles.iter().filter_map(|puzzle| puzzle.first.as_ref());
    let at_first = firsts().filter(|first| first.whole.is_success()).count();
    let solved = report.puzzles.iter().filter(|puzzle| puzzle.solved).count();
    let hinted = (report.hinted > 0).then(|| format!(", and {} more with a hint", report.hinted));
    let tried = match report.is_lost {
        true => format!(
            "The pack is gone, so only what was tried is listed, in that order.\n{}",
            counted(firsts().count(), "puzzle")
        ),
        false => format!("{} of {}", firsts().count(), counted(report.puzzles.len(), "puzzle")),
    };
    let mut lines = vec![
        one_line(&report.title),
        name.as_ref().map_or(format!("Results on {date}"), |it| {
            format!("Results of {} on {date}", one_line(it))
        }),
        format!("{tried} tried: {at_first} right at the first attempt, {solved} solved by now."),
        format!(
            "{}: {} right{}.",
            counted(report.attempts, "attempt"),
            report.correct - report.hinted,
            hinted.unwrap_or_default()
        ),
    ];
    for (number, puzzle) in (1..).zip(&report.puzzles) {
        let name = one_line(puzzle.title.as_deref().unwrap_or(&puzzle.position));
        lines.push(format!("\n{number}. {name}"));
        let Some(first) = &puzzle.first else {
            lines.push("   Not tried.".to_owned());
            continue;
        };
        let result = match (first.mark.is_right(), first.hint) {
            (true, true) => "Needed a hint".to_owned(),
            (false, true) => format!("{} with a hint", first.mark.name()),
            (_, false) => first.mark.name().to_owned(),
        };
        let time = match first.seconds {
            3600.0.. => "over an hour".to_owned(),
            seconds => format!("{seconds:.0} s"),
        };
        let comment = first.whole.comment();
        lines.push(
            format!("   {result}, in {time}, on {}. {comment}", first.date).trim_end().to_owned(),
        );
        lines.extend(where_met(first));
        if puzzle.attempts > 1 {
            let state = match (first.whole.is_success(), puzzle.solved) {
                (true, _) => "",
                (false, true) => ", and fixed",
                (false, false) => ", and not fixed yet",
            };
            lines.push(format!("   {} attempts in all{state}.", puzzle.attempts));
        }
    }
    lines.join("\n")
}

fn where_met(FirstAttempt { elsewhere, turn, .. }: &FirstAttempt) -> Option<String> {
    let place = elsewhere.as_ref().map(|source| format!(" elsewhere, in {}", quoted(source)));
    let how = match *turn {
        Symmetry::IDENTITY => return place.map(|place| format!("   Met{place}.")),
        Symmetry::MIRROR => "mirrored",
        Symmetry::SWAP => "with the sides swapped",
        Symmetry::HALF_TURN => "mirrored and with the sides swapped",
    };
    let place = place.map(|place| place + ",").unwrap_or_default();
    Some(format!("   Met{place} {how}. The answer is turned to fit this pack's board."))
}
