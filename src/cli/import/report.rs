//! A judged game, for people and as JSON.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::Numbered;
use crate::analysis::judge::{JudgedGame, Mistake, Moment, Proved};
use crate::cli::json;
use crate::cli::prose::paragraph;
use crate::cli::table;
use crate::game::record::{move_name, move_number};
use crate::game::{Move, Side};
use crate::solver::Verdict;
use crate::text::counted;

#[derive(Serialize)]
struct GameObject {
    game: usize,
    line: usize,
    notation: &'static str,
    #[serde(flatten)]
    judged: Option<Judgement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Judgement {
    moves: Vec<String>,
    /// After each move.
    positions: Vec<PositionObject>,
    mistakes: Vec<MistakeObject>,
}

/// The keys mean what they do in `solve --json`.
#[derive(Serialize)]
struct PositionObject {
    position: String,
    exact: bool,
    winner: Option<&'static str>,
    margin: Option<u8>,
    projected: Verdict,
}

#[derive(Serialize)]
struct MistakeObject {
    /// Counted from one.
    ply: usize,
    side: &'static str,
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
        notation: numbered.game.notation.key(),
        judged: judged.map(judgement),
        error: numbered.fault().map(|fault| fault.cause),
    };
    json::write_line(out, &object)
}

fn judgement(game: &JudgedGame) -> Judgement {
    let names = |moves: &[Move]| moves.iter().map(Move::to_string).collect();
    let position = |&Moment { position, projected, proved, .. }: &Moment| {
        let verdict = proved.and_then(Proved::verdict);
        PositionObject {
            position: position.to_string(),
            exact: verdict.is_some(),
            winner: proved.map(|proved| proved.winner().map_or("draw", Side::key)),
            margin: verdict.map(Verdict::margin),
            projected,
        }
    };
    let mistake = |(ply, mistake): (usize, &Mistake)| {
        let position = game.moments[ply].position;
        MistakeObject {
            ply: ply + 1,
            side: position.mover().key(),
            position: position.to_string(),
            played: mistake.played.to_string(),
            holding_moves: names(&mistake.holding),
        }
    };
    Judgement {
        moves: names(&game.moves),
        positions: game.moments[1..].iter().map(position).collect(),
        mistakes: game.mistakes().map(mistake).collect(),
    }
}

pub(super) fn page(out: &mut impl Write, numbered: &Numbered, game: &JudgedGame) -> io::Result<()> {
    let Numbered { number, line, .. } = numbered;
    writeln!(out, "Game {number} (line {line}), read as {}\n", numbered.game.notation)?;
    let headings = ["Move", "In hand", "Projected", "Exact", ""];
    table::write(out, headings, (0..game.moves.len()).map(|ply| row(game, ply)))?;
    writeln!(out, "\n{}", paragraph(&reach(game)))?;
    for (ply, mistake) in game.mistakes() {
        let (name, played) = (move_name(ply), mistake.played);
        let sentence = format!("{name}, {played}, {}: {}.", mistake.effect(), mistake.remedy());
        writeln!(out, "\n{}", paragraph(&sentence))?;
        writeln!(out, "  before it: {}", game.moments[ply].position)?;
    }
    writeln!(out)
}

/// A move, and the position after it.
fn row(game: &JudgedGame, ply: usize) -> [String; 5] {
    let Moment { position, projected, proved, .. } = &game.moments[ply + 1];
    let dots = if ply.is_multiple_of(2) { "." } else { "..." };
    let exact = match proved {
        Some(Proved::Verdict(verdict)) => verdict.short(),
        Some(Proved::Winner(side)) => format!("{side} wins"),
        None => String::new(),
    };
    [
        format!("{:>2}{dots:<3} {}", move_number(ply), game.moves[ply]),
        format!("{:>2} {:>2}", position.hands().white, position.hands().black),
        projected.short(),
        exact,
        game.moments[ply].mistake.as_ref().map_or(String::new(), |_| "mistake".to_owned()),
    ]
}

/// How the game ended, and how much of it was judged.
fn reach(game: &JudgedGame) -> String {
    let last = &game.moments[game.moves.len()].position;
    let ending = match last.winner() {
        Some(winner) => format!("{winner} got home."),
        None => format!("The record ends with {} in hand.", counted(last.walls_left(), "wall")),
    };
    let mistakes = match game.mistakes().count() {
        0 => "no mistake".to_owned(),
        count => counted(count, "mistake"),
    };
    let reach = match game.judged_from() {
        0 => format!("Every move was judged: {mistakes}."),
        from if from < game.moves.len() => format!(
            "From {} on, every move was judged: {mistakes}. The moves before that are past the \
             solver's reach; a longer --time-limit may reach more of them.",
            move_name(from)
        ),
        _ if game.moments[game.moves.len()].proved.is_some() => {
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
        let Some(game) = judged else { return self.faulty += 1 };
        self.imported += 1;
        self.out_of_reach += usize::from(game.judged_from() == game.moves.len());
        self.mistakes += game.mistakes().count();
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
