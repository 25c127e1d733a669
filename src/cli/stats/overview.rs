//! The statistics as text.

use crate::cli::Look;
use crate::game::Charset;
use crate::text::{counted, listed, spaced};
use crate::training::statistics::{Statistics, percent};
use crate::training::{Day, Plan};

/// How many of the days practised are listed.
const LATEST_DAYS: usize = 7;
const LATEST_GAMES: usize = 10;

pub(super) fn in_text(statistics: &Statistics, today: Day, look: Look) -> String {
    let command = match &statistics.advised {
        Plan::Review { .. } => "qtempo review".to_owned(),
        Plan::Train(choice) => {
            choice.motif.map_or("qtempo".to_owned(), |it| format!("qtempo train --motif {it}"))
        }
        _ => "qtempo".to_owned(),
    };
    let blocks = [
        vec![
            statistics.headline(),
            match statistics.is_placed {
                true => {
                    format!("Rating {}, give or take {}.", statistics.rating, statistics.deviation)
                }
                false => "No rating yet: it takes eight new puzzles.".to_owned(),
            },
        ],
        motifs(statistics, look),
        slips(statistics),
        days(statistics),
        games(statistics),
        reviews(statistics, today),
        vec![format!("{} Run: {command}", statistics.advice)],
    ];
    let blocks = blocks.into_iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n"));
    blocks.collect::<Vec<_>>().join("\n\n")
}

/// A heading with its rows, or nothing if there are none.
fn table(heading: String, rows: impl Iterator<Item = String>) -> Vec<String> {
    let lines: Vec<String> = [heading].into_iter().chain(rows).collect();
    if lines.len() > 1 { lines } else { Vec::new() }
}

fn motifs(statistics: &Statistics, look: Look) -> Vec<String> {
    let block = match look.charset() {
        _ if look.plain => "",
        Charset::Unicode => "█",
        Charset::Ascii => "#",
    };
    let rows = statistics.motifs.iter().map(|row| {
        let (name, right) = (row.motif.name(), percent(row.correct, row.attempts));
        let bar = block.repeat(right as usize / 5);
        let (attempts, seconds, rating) = (row.attempts, row.seconds, row.rating);
        format!("{name:<13}{attempts:>9}{seconds:>9.1}{rating:>8}{right:>6}% {bar}")
            .trim_end()
            .to_owned()
    });
    table(format!("{:<13} attempts  seconds  rating  right", "Motif"), rows)
}

fn slips(statistics: &Statistics) -> Vec<String> {
    let rows = statistics.slips.iter();
    let rows = rows.map(|row| format!("{:<24}{:>7}{:>26}", row.slip.name(), row.count, row.recent));
    table(format!("{:<24}  times  in the last 100 attempts", "Slip"), rows)
}

fn days(statistics: &Statistics) -> Vec<String> {
    let latest = statistics.days.iter().skip(statistics.days.len().saturating_sub(LATEST_DAYS));
    let rows = latest.map(|row| format!("{}{:>10}{:>8}", row.day, row.attempts, row.rating));
    table("Day         attempts  rating".to_owned(), rows)
}

fn games(Statistics { games, .. }: &Statistics) -> Vec<String> {
    let latest = &games.accuracy[games.accuracy.len().saturating_sub(LATEST_GAMES)..];
    let accuracy =
        format!("Estimated accuracy in your games, the latest last: {}.", spaced(latest));
    let rows = games
        .levels
        .iter()
        .map(|it| format!("{:<5}{:>5}{:>7}{:>6}", it.level, it.won, it.drawn, it.lost));
    let accuracy = Vec::from_iter((!latest.is_empty()).then_some(accuracy));
    [accuracy, table("Level  won  drawn  lost".to_owned(), rows)].concat()
}

fn reviews(statistics: &Statistics, today: Day) -> Vec<String> {
    let Statistics { mistakes, fixed, .. } = *statistics;
    if mistakes == 0 {
        return Vec::new();
    }
    let days = statistics.due.iter().zip(0..).filter(|(count, _)| **count > 0);
    let due = days.map(|(count, ahead)| format!("{count} {}", today.plus(ahead).seen_from(today)));
    let due = Some(listed(due, "and")).filter(|due| !due.is_empty());
    vec![
        format!("Mistakes: {}, {fixed} fixed.", counted(mistakes, "puzzle")),
        format!("Reviews due: {}.", due.as_deref().unwrap_or("none in the next two weeks")),
    ]
}
