//! A judged game, for people and as JSON.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::Numbered;
use crate::analysis::judge::Mistake;
use crate::analysis::judged_game::JudgedGame;
use crate::cli::json;
use crate::cli::prose::paragraph;
use crate::cli::table;
use crate::game::{Move, Position, Side};
use crate::record::{move_name, move_number};
use crate::solver::{Knowledge, Verdict, projected};
use crate::text::counted;

#[derive(Serialize)]
struct GameObject {
    game: usize,
    line: usize,
    notation: &'static str,
    #[serde(flatten)]
    judged: Option<JudgedObject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct JudgedObject {
    moves: Vec<String>,
    /// After each move.
    positions: Vec<PositionObject>,
    mistakes: Vec<MistakeObject>,
}

/// The keys mean what they do in `solve --json`.
#[derive(Serialize)]
struct PositionObject {
    position: String,
    #[serde(flatten)]
    proved: json::Proved,
    projected: Verdict,
}

#[derive(Serialize)]
struct MistakeObject {
    /// Counted from one.
    ply: usize,
    side: Side,
    /// Before the move.
    position: String,
    played: String,
    holding_moves: Vec<String>,
}

pub(super) fn json(
    out: &mut impl Write,
    numbered: &Numbered,
    judged: Option<&JudgedGame>,
) -> io::Result<()> {
    let object = GameObject {
        game: numbered.number,
        line: numbered.line,
        notation: numbered.recorded.notation.key(),
        judged: judged.map(judged_object),
        error: numbered.fault().map(|fault| fault.cause),
    };
    json::write_line(out, &object)
}

fn judged_object(judged: &JudgedGame) -> JudgedObject {
    let names = |moves: &[Move]| moves.iter().map(Move::to_string).collect();
    let position = |(position, &known): (&Position, &Knowledge)| PositionObject {
        position: position.to_string(),
        proved: known.into(),
        projected: projected(position),
    };
    let mistake = |(ply, mistake): (&usize, &Mistake)| MistakeObject {
        ply: ply + 1,
        side: mistake.position.mover(),
        position: mistake.position.to_string(),
        played: mistake.played.to_string(),
        holding_moves: names(&mistake.holding),
    };
    let positions = judged.game.positions();
    JudgedObject {
        moves: names(judged.game.moves()),
        positions: positions.iter().zip(&judged.knowledge).skip(1).map(position).collect(),
        mistakes: judged.mistakes.iter().map(mistake).collect(),
    }
}

pub(super) fn page(
    out: &mut impl Write,
    numbered: &Numbered,
    judged: &JudgedGame,
) -> io::Result<()> {
    let Numbered { number, line, .. } = numbered;
    writeln!(out, "Game {number} (line {line}), read as {}\n", numbered.recorded.notation)?;
    let headings = ["Move", "In hand", "Projected", "Exact", ""];
    let after = judged.game.positions().into_iter().skip(1).enumerate();
    table::write(out, headings, after.map(|(ply, position)| row(judged, ply, &position)))?;
    writeln!(out, "\n{}", paragraph(&reach(judged)))?;
    for (&ply, mistake) in &judged.mistakes {
        let (name, played) = (move_name(ply), mistake.played);
        let sentence = format!("{name}, {played}, {}: {}.", mistake.effect(), mistake.remedy());
        writeln!(out, "\n{}", paragraph(&sentence))?;
        writeln!(out, "  before it: {}", mistake.position)?;
    }
    writeln!(out)
}

/// A move, and the position after it.
fn row(judged: &JudgedGame, ply: usize, position: &Position) -> [String; 5] {
    let dots = if ply.is_multiple_of(2) { "." } else { "..." };
    let known = judged.knowledge[ply + 1];
    let winner = || known.winner().map(|side| format!("{side} wins"));
    [
        format!("{:>2}{dots:<3} {}", move_number(ply), judged.game.moves()[ply]),
        format!("{:>2} {:>2}", position.hands().white, position.hands().black),
        projected(position).short(),
        known.verdict().map(Verdict::short).or_else(winner).unwrap_or_default(),
        if judged.mistakes.contains_key(&ply) { "mistake" } else { "" }.to_owned(),
    ]
}

/// How the game ended, and how much of it was judged.
fn reach(judged: &JudgedGame) -> String {
    let last = judged.game.position();
    let ending = match last.winner() {
        Some(winner) => format!("{winner} got home."),
        None => format!("The record ends with {} in hand.", counted(last.walls_left(), "wall")),
    };
    let mistakes = match judged.mistakes.len() {
        0 => "no mistake".to_owned(),
        count => counted(count, "mistake"),
    };
    let reach = match judged.judged_from() {
        0 => format!("Every move was judged: {mistakes}."),
        from if from < judged.game.moves().len() => format!(
            "From {} on, every move was judged: {mistakes}. The moves before that are past the \
             solver's reach; a longer --time-limit may reach more of them.",
            move_name(from)
        ),
        _ if judged.knowledge.last() != Some(&Knowledge::NOTHING) => {
            "Only its last position came within the solver's reach, so no move was judged."
                .to_owned()
        }
        _ => "The game never came within the solver's reach, so no move was judged. The projected \
              race shows who would win if nobody placed another wall."
            .to_owned(),
    };
    format!("{ending} {reach}")
}

/// The games of a file, summed up.
#[derive(Default)]
pub(super) struct Tally {
    imported: usize,
    faulty: usize,
    out_of_reach: usize,
    pub mistakes: usize,
}

impl Tally {
    pub fn add(&mut self, judged: Option<&JudgedGame>) {
        let Some(judged) = judged else { return self.faulty += 1 };
        self.imported += 1;
        self.out_of_reach += usize::from(judged.judged_from() == judged.game.moves().len());
        self.mistakes += judged.mistakes.len();
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = counted(self.imported + self.faulty, "game");
        write!(
            f,
            "Imported {} of {games}, and found {}.",
            self.imported,
            counted(self.mistakes, "mistake")
        )?;
        if self.out_of_reach > 0 {
            write!(f, " No move could be judged in {}.", self.out_of_reach)?;
        }
        Ok(())
    }
}
