//! A judged game in lines of text.

use std::io::{self, Write};

use super::Numbered;
use crate::analysis::judged_game::JudgedGame;
use crate::cli::prose::paragraph;
use crate::cli::table;
use crate::game::{Charset, Side, diagram};
use crate::record::Scoresheet;
use crate::solver::{Knowledge, Verdict, projected};
use crate::text::{counted, one_line};

pub(super) fn page(
    out: &mut impl Write,
    Numbered { number, file, line, recorded }: &Numbered,
    names_file: bool,
    judged: &JudgedGame,
    charset: Charset,
) -> io::Result<()> {
    let file = if names_file { format!("{}, ", one_line(file)) } else { String::new() };
    let players = recorded.sheet.pairing().map(|it| format!(": {it}")).unwrap_or_default();
    writeln!(out, "Game {number} ({file}line {line}), read as {}{players}\n", recorded.notation)?;
    analysis(out, &recorded.sheet, judged)?;
    writeln!(out, "\nThe last position:\n{}", diagram(&judged.game.position(), None, charset))?;
    if let Some(other) = recorded.other_reading() {
        let advice = "If the walls above are a row off, add --notation upper-left.";
        writeln!(out, "\n{}", paragraph(&format!("{other} {advice}")))?;
    }
    if recorded.has_assumed_hands {
        let assumed = "Ten walls each were assumed at the start. For other hands, add --hands N.";
        writeln!(out, "\n{}", paragraph(assumed))?;
    }
    writeln!(out)
}

/// Why the game was lost, then every move, then the other moves that are faulted.
pub(in crate::cli) fn analysis(
    out: &mut impl Write,
    sheet: &Scoresheet,
    judged: &JudgedGame,
) -> io::Result<()> {
    let turn = judged.turning_point().map(|turn| turn.ply);
    writeln!(out, "{}", paragraph(&format!("{} {}", sheet.ending(), judged.story().join(" "))))?;
    if let Some(ply) = turn {
        writeln!(out, "  before it: {}", judged.positions[ply])?;
    }
    writeln!(out)?;
    let headings = ["Move", "In hand", "Projected", "Proved", "Estimate", ""];
    table::write(out, headings, (0..judged.game.moves().len()).map(|ply| row(judged, ply, turn)))?;
    writeln!(out)?;
    let standing = |side: Side| {
        let [a, b, c] = judged.counts(side).map(|count| count.to_string());
        [side.to_string(), judged.accuracy(side).to_string(), a, b, c]
    };
    table::write(
        out,
        ["", "Accuracy", "Inaccuracies", "Mistakes", "Blunders"],
        Side::BOTH.map(standing),
    )?;
    let cut = if judged.is_complete {
        ""
    } else {
        " The analysis was cut short, so grades may be missing."
    };
    writeln!(out, "\n{}", paragraph(&(reach(judged) + cut)))?;
    for ply in judged.errors().into_iter().filter(|&ply| Some(ply) != turn) {
        let (name, played) = (judged.game.move_name(ply), judged.game.moves()[ply]);
        let text = format!("{name}, {played}. {}", judged.criticism(ply).join(" "));
        writeln!(out, "\n{}\n  before it: {}", paragraph(&text), judged.positions[ply])?;
    }
    Ok(())
}

/// A move, and the position after it.
fn row(judged: &JudgedGame, ply: usize, turn: Option<usize>) -> [String; 6] {
    let dots = if judged.game.mover_at(ply) == Side::White { "." } else { "..." };
    let (position, known) = (&judged.positions[ply + 1], judged.knowledge[ply + 1]);
    let winner = || known.winner().map(|side| format!("{side} wins"));
    let estimate = match known {
        Knowledge::Estimated(estimate) => estimate.short(),
        _ => String::new(),
    };
    let doubt = if judged.is_proved(ply) { "" } else { "probable " };
    let grade = judged.graded(ply).map(|it| format!("{} {doubt}{}", it.grade.glyph(), it.grade));
    let marks = Vec::from_iter(
        grade.into_iter().chain((turn == Some(ply)).then(|| "turning point".to_owned())),
    );
    [
        format!("{:>2}{dots:<3} {}", judged.game.move_number(ply), judged.game.moves()[ply]),
        format!("{:>2} {:>2}", position.hands().white, position.hands().black),
        projected(position).short(),
        known.verdict().map(Verdict::short).or_else(winner).unwrap_or_default(),
        estimate,
        marks.join(", "),
    ]
}

/// How much of the game was judged by proof.
fn reach(judged: &JudgedGame) -> String {
    match judged.proved_from() {
        0 => "Every move was judged by proof.".to_owned(),
        from if from < judged.game.moves().len() => format!(
            "From {} on, every move was judged by proof. The moves before that are \
             past the solver's reach, and have only estimates.",
            judged.game.move_name(from)
        ),
        _ => "No move came within the solver's reach, so each has only an estimate.".to_owned(),
    }
}

/// The games that were judged, summed up.
#[derive(Default)]
pub(super) struct Tally {
    imported: usize,
    cut_short: usize,
    turning_points: usize,
    mistakes: usize,
    pub without_side: usize,
}

impl Tally {
    pub fn add(&mut self, judged: &JudgedGame, is_cut_short: bool, you: Option<Side>) {
        self.imported += 1;
        self.cut_short += usize::from(is_cut_short);
        self.turning_points += usize::from(judged.turning_point().is_some());
        self.mistakes += judged.mistakes().count();
        self.without_side += usize::from(you.is_none());
    }

    pub fn in_words(&self, all: &[Numbered]) -> String {
        let Tally { imported, cut_short, .. } = self;
        let not_begun = all.iter().filter(|it| it.recorded.fault.is_none()).count() - imported;
        let games = counted(all.len(), "game");
        let turns = counted(self.turning_points, "turning point");
        let mistakes = counted(self.mistakes, "proved mistake");
        let mut words =
            format!("Imported {imported} of {games}, and found {turns} and {mistakes}.");
        if not_begun + cut_short > 0 {
            words += &format!(" Ctrl-C cut {cut_short} short, and left {not_begun} out.");
        }
        words
    }
}
