//! A judged game as JSON.

use super::Numbered;
use crate::analysis::judge::Mistake;
use crate::analysis::judged_game::{Grade, JudgedGame, TurningPoint};
use crate::cli::json::{Object, names};
use crate::game::{Move, PerSide, Position};
use crate::record::Notation;
use crate::solver::{Knowledge, projected};

pub(super) fn of(numbered: &Numbered, judged: Option<&JudgedGame>) -> Object {
    let Numbered { number, file, line, recorded } = numbered;
    let object = Object::default()
        .with("game", number)
        .with("file", file)
        .with("line", line)
        .with("notation", recorded.notation.key())
        .with("also_legal_as", recorded.legal_as.map(Notation::key).as_slice())
        .with("hands_assumed", recorded.has_assumed_hands)
        .with("players", recorded.sheet.tags.players());
    match judged {
        Some(judged) => with_analysis(object, judged),
        None => object.with_error(recorded.numbered_fault(*number).map(|fault| fault.cause)),
    }
}

fn with_analysis(object: Object, judged: &JudgedGame) -> Object {
    let (game, moves) = (&judged.game, judged.game.moves());
    // The keys mean what they do in `solve --json` and `bot --json`.
    let position = |(position, &known): (&Position, &Knowledge)| {
        Object::default()
            .with("position", position.to_string())
            .with_proof(known)
            .with("projected", projected(position))
            .with("estimate", known.chance())
    };
    let turn = |ply: usize| Object::default().with("ply", ply + 1).with("side", game.mover_at(ply));
    let error = |ply: usize| {
        turn(ply)
            .with("position", judged.positions[ply].to_string())
            .with("played", moves[ply].to_string())
    };
    let mistake = |(ply, mistake): (usize, &Mistake)| {
        error(ply).with("holding_moves", names(&mistake.holding))
    };
    let doubt = |ply: usize| {
        judged.graded(ply).filter(|it| !it.is_proved && it.grade >= Grade::Mistake)?;
        Some(error(ply).with("better", judged.better_line(ply)?[0].to_string()))
    };
    let turning_point = |TurningPoint { ply, better, is_proved }| {
        error(ply).with("better", better.to_string()).with("proved", is_proved)
    };
    let grade = |(ply, played): (usize, &Move)| {
        turn(ply)
            .with("played", played.to_string())
            .with("best", judged.better_line(ply).map_or(played, |line| &line[0]).to_string())
            .with("loss", judged.loss(ply))
            .with("grade", judged.graded(ply).map(|it| it.grade))
            .with("proved", judged.is_proved(ply))
            .with("idea", judged.graded(ply).and_then(|_| judged.idea(ply)))
    };
    let after_each_move = judged.positions.iter().zip(&judged.knowledge).skip(1);
    object
        .with("start", game.start().to_string())
        .with("moves", names(moves))
        .with("positions", Vec::from_iter(after_each_move.map(position)))
        .with("mistakes", Vec::from_iter(judged.mistakes().map(mistake)))
        .with("doubts", Vec::from_iter(judged.errors().into_iter().filter_map(doubt)))
        .with("turning_point", judged.turning_point().map(turning_point))
        .with("grades", Vec::from_iter(moves.iter().enumerate().map(grade)))
        .with("accuracy", PerSide::from_fn(|side| judged.accuracy(side)))
        .with("complete", judged.is_complete)
}
