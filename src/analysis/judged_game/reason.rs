//! Why one move is better than another, in facts that can be counted on the board. They are exact
//! even where the judgement is an estimate.

use crate::analysis::judge::Mistake;
use crate::analysis::ledger::{Ledger, turns_in_words};
use crate::analysis::line::{Ply, PlyKind};
use crate::game::{Move, Position, Wall};
use crate::solver::projected;
use crate::text::counted;

/// The holding move whose point is easiest to see: one that leaves the best projected race, and
/// then a pawn move.
pub(super) fn clearest(Mistake { position, holding, .. }: &Mistake) -> Move {
    let race = |mv: &&Move| -projected(&position.after(**mv)).score(position.mover());
    *holding.iter().min_by_key(race).expect("a mistake has a move that holds")
}

/// Sentences that set `better` against `played`, to which the best answer is `reply`.
pub(super) fn compare(
    position: &Position,
    played: Move,
    better: Move,
    reply: Option<Move>,
) -> Vec<String> {
    let [worse, good] = [played, better].map(|mv| Ply::new(position, mv));
    let mut sentences = Vec::new();
    if good.tempo > worse.tempo {
        sentences.extend([good, worse].iter().filter_map(tempo));
    } else if played.wall().is_some() && better.wall().is_none() {
        let last = if position.walls_in_hand(position.mover()) == 1 { "the last" } else { "a" };
        sentences.push(format!("{played} spends {last} wall, and {better} keeps it in hand."));
    }
    let wall = reply.and_then(Move::wall);
    sentences.extend(wall.and_then(|it| threat(&worse, &good, it).or_else(|| answer(&worse, it))));
    let [bad_race, good_race] = [worse, good].map(|ply| projected(&ply.after()));
    let [bad, fine] = [bad_race, good_race].map(|race| race.short());
    let has_walls = worse.after().walls_left() + good.after().walls_left() > 0;
    let race = if has_walls { "If no more walls go down, it" } else { "It" };
    if good_race.score(position.mover()) > bad_race.score(position.mover()) {
        // A lead that is still there would seem to clear the move.
        let (other, walls) =
            (position.mover().other(), position.walls_in_hand(position.mover().other()));
        let peril = (bad_race.winner() == Some(position.mover()) && walls > 0)
            .then(|| format!(", a lead that must outlast {other}'s {}", counted(walls, "wall")));
        let peril = peril.unwrap_or_default();
        sentences
            .push(format!("{race} is {fine} after {better}, and {bad} after {played}{peril}."));
    } else if sentences.is_empty() && has_walls {
        let races = match bad_race == good_race {
            true => format!("{bad} after either move"),
            false => format!("{fine} after {better}, and {bad} after {played}"),
        };
        sentences.push(format!(
            "The point lies in the walls still in hand: without them it is {races}."
        ));
    }
    sentences
}

/// What a move does to the count, unless it is a plain step toward home.
fn tempo(ply: &Ply) -> Option<String> {
    let (mv, mover, worth) = (ply.mv, ply.mover(), turns_in_words(ply.tempo));
    let deed = match (ply.kind, ply.tempo) {
        (PlyKind::Wall(Ledger::IDLE), _) => "lengthens no route".to_owned(),
        (PlyKind::Wall(Ledger { theirs, own }), _) => {
            let own = if own > 0 { format!(" and {own} to {mover}'s own") } else { String::new() };
            format!("adds {} to {}'s route{own}", counted(theirs, "step"), mover.other())
        }
        (_, 0) => return None,
        (_, 1..) => "jumps toward home".to_owned(),
        (_, -1) => "comes no nearer home".to_owned(),
        _ => "moves away from home".to_owned(),
    };
    Some(format!("{mv} {deed}, so it {worth}."))
}

/// A wall that gains after the worse move, whatever it would do after the other.
fn answer(worse: &Ply, wall: Wall) -> Option<String> {
    let (after, victim) = (worse.after(), worse.mover());
    after.play(Move::Wall(wall)).ok()?;
    let steps = counted(Some(Ledger::of(&after, wall)).filter(|it| it.turns() > 0)?.theirs, "step");
    Some(format!("After {}, {wall} adds {steps} to {victim}'s route.", worse.mv))
}

/// A wall that hurts after the worse move, and less or not at all after the good one.
fn threat(worse: &Ply, good: &Ply, wall: Wall) -> Option<String> {
    let ledger =
        |ply: &Ply| ply.after().play(Move::Wall(wall)).ok().map(|_| Ledger::of(&ply.after(), wall));
    let allowed = ledger(worse).filter(|ledger| ledger.turns() >= 0)?;
    let otherwise = match ledger(good) {
        _ if good.mv == Move::Wall(wall) => "takes that very place".to_owned(),
        _ if good.after().winner().is_some() => return None,
        None => "makes that wall illegal".to_owned(),
        Some(less) if less.theirs < allowed.theirs => format!("would cut that to {}", less.theirs),
        Some(_) => return None,
    };
    let (steps, mover) = (counted(allowed.theirs, "step"), worse.mover());
    Some(format!(
        "After {}, {wall} adds {steps} to {mover}'s route; {} {otherwise}.",
        worse.mv, good.mv
    ))
}
