//! A judged game as JSON.

use serde::Serialize;

use super::Numbered;
use crate::analysis::judge::Mistake;
use crate::analysis::judged_game::{Grade, JudgedGame, TurningPoint};
use crate::analysis::motif::Motif;
use crate::cli::json;
use crate::game::{Move, PerSide, Position, Side};
use crate::record::Notation;
use crate::solver::{Knowledge, Verdict, projected};

#[derive(Serialize)]
pub(super) struct GameObject<'a> {
    game: usize,
    file: &'a str,
    line: usize,
    notation: &'static str,
    also_legal_as: Vec<&'static str>,
    hands_assumed: bool,
    players: PerSide<Option<String>>,
    #[serde(flatten)]
    judged: Option<JudgedObject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct JudgedObject {
    start: String,
    moves: Vec<String>,
    /// After each move.
    positions: Vec<PositionObject>,
    mistakes: Vec<MistakeObject>,
    doubts: Vec<DoubtObject>,
    turning_point: Option<TurningObject>,
    grades: Vec<GradeObject>,
    accuracy: PerSide<u8>,
    complete: bool,
}

#[derive(Serialize)]
struct GradeObject {
    /// Counted from one.
    ply: usize,
    side: Side,
    played: String,
    best: String,
    loss: f64,
    grade: Option<Grade>,
    proved: bool,
    idea: Option<Motif>,
}

/// The keys mean what they do in `solve --json` and `bot --json`.
#[derive(Serialize)]
struct PositionObject {
    position: String,
    #[serde(flatten)]
    proved: json::Proved,
    projected: Verdict,
    estimate: Option<f64>,
}

#[derive(Serialize)]
struct MoveObject {
    /// Counted from one.
    ply: usize,
    side: Side,
    /// Before the move.
    position: String,
    played: String,
}

#[derive(Serialize)]
struct MistakeObject {
    #[serde(flatten)]
    mv: MoveObject,
    holding_moves: Vec<String>,
}

#[derive(Serialize)]
struct DoubtObject {
    #[serde(flatten)]
    mv: MoveObject,
    better: String,
}

#[derive(Serialize)]
struct TurningObject {
    #[serde(flatten)]
    mv: MoveObject,
    better: String,
    proved: bool,
}

pub(super) fn of<'a>(numbered: &'a Numbered, judged: Option<&JudgedGame>) -> GameObject<'a> {
    let Numbered { number, file, line, recorded } = numbered;
    GameObject {
        game: *number,
        file,
        line: *line,
        notation: recorded.notation.key(),
        also_legal_as: recorded.legal_as.into_iter().map(Notation::key).collect(),
        hands_assumed: recorded.has_assumed_hands,
        players: recorded.sheet.tags.players(),
        judged: judged.map(judged_object),
        error: recorded.numbered_fault(*number).map(|fault| fault.cause),
    }
}

fn judged_object(judged: &JudgedGame) -> JudgedObject {
    let names = |moves: &[Move]| moves.iter().map(Move::to_string).collect();
    let position = |(position, &known): (&Position, &Knowledge)| PositionObject {
        position: position.to_string(),
        proved: known.into(),
        projected: projected(position),
        estimate: known.chance(),
    };
    let mv = |ply: usize| MoveObject {
        ply: ply + 1,
        side: judged.game.mover_at(ply),
        position: judged.positions[ply].to_string(),
        played: judged.game.moves()[ply].to_string(),
    };
    let mistake = |(ply, mistake): (usize, &Mistake)| MistakeObject {
        mv: mv(ply),
        holding_moves: names(&mistake.holding),
    };
    let doubt = |ply: usize| {
        judged.graded(ply).filter(|it| !it.is_proved && it.grade >= Grade::Mistake)?;
        Some(DoubtObject { mv: mv(ply), better: judged.better_line(ply)?[0].to_string() })
    };
    let grade = |(ply, played): (usize, &Move)| GradeObject {
        ply: ply + 1,
        side: judged.game.mover_at(ply),
        played: played.to_string(),
        best: judged.better_line(ply).map_or(played, |line| &line[0]).to_string(),
        loss: judged.loss(ply),
        grade: judged.graded(ply).map(|it| it.grade),
        proved: judged.is_proved(ply),
        idea: judged.graded(ply).and_then(|_| judged.idea(ply)),
    };
    let turning = |TurningPoint { ply, better, is_proved }| TurningObject {
        mv: mv(ply),
        better: better.to_string(),
        proved: is_proved,
    };
    JudgedObject {
        start: judged.game.start().to_string(),
        moves: names(judged.game.moves()),
        positions: judged.positions.iter().zip(&judged.knowledge).skip(1).map(position).collect(),
        mistakes: judged.mistakes().map(mistake).collect(),
        doubts: judged.errors().into_iter().filter_map(doubt).collect(),
        turning_point: judged.turning_point().map(turning),
        grades: judged.game.moves().iter().enumerate().map(grade).collect(),
        accuracy: PerSide::from_fn(|side| judged.accuracy(side)),
        complete: judged.is_complete,
    }
}
