//! Cheap signs that a candidate is worth solving. They only turn candidates away: whatever is
//! said of a puzzle comes from the solver.

use crate::analysis::ledger::Ledger;
use crate::analysis::line::advances;
use crate::evaluation::likeliest_move;
use crate::game::{Move, Position, Side, Wall};
use crate::solver::{self, Count, Verdict};

/// The most turns that one wall of `side` would gain at once, by its ledger.
pub(super) fn best_gain(race: &Position, side: Side) -> i16 {
    let armed = if race.mover() == side { *race } else { race.passed() }.with_hand(side, 1);
    armed.legal_walls().map(|wall| Ledger::of(&armed, wall).turns()).max().unwrap_or(-1)
}

/// Whether the mover does better by some other move than by any that gets nearer home.
pub(super) fn wants_to_sidestep(race: &Position, verdict: Verdict) -> bool {
    let mut advances = advances(race).peekable();
    advances.peek().is_some() && advances.all(|ply| solver::projected(&ply.after()) != verdict)
}

/// Whether the move that the network likes best keeps the outcome of a race.
pub(super) fn is_first_thought_right(race: &Position, verdict: Verdict) -> bool {
    solver::projected(&race.after(likeliest_move(race))).winner() == verdict.winner()
}

/// Whether `side`, which loses the race, would win it by passing at its next turn.
pub(super) fn wants_to_pass(race: &Position, side: Side) -> bool {
    let wins_by_passing = |at: &Position| solver::projected(&at.passed()).winner() == Some(side);
    if race.mover() == side {
        return wins_by_passing(race);
    }
    race.pawn_moves().into_iter().all(|to| wins_by_passing(&race.after(Move::Pawn(to))))
}

/// Whether, by the count, the mover loses its lead to a wall after any step, and has a wall of
/// its own that stops this by crossing it.
pub(super) fn needs_a_gate(race: &Position) -> bool {
    let side = race.mover();
    let armed = race.with_hand(side, 1).with_hand(side.other(), 1);
    let feared: Vec<Wall> = threats(armed.passed()).collect();
    let stops = |wall: Wall| {
        let after = armed.after(Move::Wall(wall));
        feared.iter().any(|threat| threat.crosses(wall))
            && Ledger::of(&armed, wall).turns() < 0
            && leads(&after, side)
            && threats(after).next().is_none()
    };
    let escapes = |to| {
        let after = armed.after(Move::Pawn(to));
        leads(&after, side) && threats(after).next().is_none()
    };
    !feared.is_empty()
        && !armed.pawn_moves().into_iter().any(escapes)
        && armed.legal_walls().any(stops)
}

/// The walls after which the mover leads the count.
fn threats(position: Position) -> impl Iterator<Item = Wall> {
    let side = position.mover();
    position.maze().free_walls().filter(move |&wall| {
        position.shut_in_by(wall).is_none() && leads(&position.after(Move::Wall(wall)), side)
    })
}

fn leads(position: &Position, side: Side) -> bool {
    Count::of(position).finish().winner() == Some(side)
}
