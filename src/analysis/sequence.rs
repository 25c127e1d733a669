//! A win that takes more than walking: the moves that have to be found on the way.

use super::line::pawn_plies;
use crate::game::{Move, Position};
use crate::solver::{Outcome, Solver, Unsolved};

/// What a player does without thinking: the pawn moves that leave the mover nearest home.
pub(crate) fn natural_moves(position: &Position) -> Vec<Move> {
    let best = pawn_plies(position).map(|ply| ply.tempo).max();
    pawn_plies(position).filter(|ply| Some(ply.tempo) == best).map(|ply| ply.mv).collect()
}

/// Whether only walking is left for the mover: it wins without a wall of its own, and against the
/// best defence every natural move keeps that win.
pub(crate) fn is_a_walk(position: &Position, solver: &mut Solver) -> Result<bool, Unsolved> {
    let unarmed = position.with_hand(position.mover(), 0);
    if !natural_moves_all_win(&unarmed, solver)? {
        return Ok(false);
    }
    let line = solver.line(&unarmed)?;
    for turn in unarmed.along(&line)[..line.len()].iter().step_by(2) {
        if !natural_moves_all_win(turn, solver)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn natural_moves_all_win(position: &Position, solver: &mut Solver) -> Result<bool, Unsolved> {
    for mv in natural_moves(position) {
        if solver.outcome_for(&position.after(mv), position.mover())? != Outcome::Win {
            return Ok(false);
        }
    }
    Ok(true)
}

/// One of the winner's turns before the walk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    /// Every move that keeps the win.
    pub holding: Vec<Move>,
    /// No natural move is among them.
    pub takes_finding: bool,
}

/// The mover's turns in a line that it wins, until only walking is left.
pub(crate) fn turns(
    start: &Position,
    line: &[Move],
    solver: &mut Solver,
) -> Result<Vec<Turn>, Unsolved> {
    let mut turns = Vec::new();
    for position in start.along(line)[..line.len()].iter().step_by(2) {
        if is_a_walk(position, solver)? {
            break;
        }
        let holding = solver.holding_moves(position)?;
        let takes_finding = natural_moves(position).iter().all(|mv| !holding.contains(mv));
        turns.push(Turn { holding, takes_finding });
    }
    Ok(turns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Side;
    use crate::game::testing::{position, random_position_on};
    use crate::solver::Limits;
    use crate::solver::referee::Plain;

    #[test]
    fn a_win_that_needs_a_wall_or_a_sidestep_is_no_walk() {
        let walks = |text| is_a_walk(&position(text), &mut Solver::new(Limits::default())).unwrap();
        assert!(walks("/ / e6 b5 / 0 1 / 1"));
        assert!(!walks("/ / c5 a4 / 1 0 / 1"));
        assert!(!walks("a3a5b4b6c3c5d6e1e4f6g1g4g5h7 / c4d3d5e7h2h4 / f5 f6 / 0 0 / 1"));
    }

    #[test]
    fn the_turns_and_the_walk_after_them_are_the_referees() {
        let mut found = 0;
        for start in (0..400).map(|seed| random_position_on(seed, [4..=5, 4..=6], 2..=2)) {
            let (solver, mover) = (&mut Solver::new(Limits::default()), start.mover());
            let mut referee = Plain::new(&start);
            let sign = if mover == Side::White { 1 } else { -1 };
            let mut wins = |position: &Position| sign * referee.score(position) > 0;
            if !wins(&start) {
                continue;
            }
            let line = solver.line(&start).unwrap();
            let (along, turns) = (start.along(&line), turns(&start, &line, solver).unwrap());
            for (at, turn) in along.iter().step_by(2).zip(&turns) {
                for mv in at.legal_moves() {
                    assert_eq!(turn.holding.contains(&mv), wins(&at.after(mv)), "{at}: {mv}");
                }
                found += usize::from(turn.takes_finding);
            }
            assert!(wins(&along[2 * turns.len()].with_hand(mover, 0)), "{start}");
        }
        assert!(found >= 20, "{found}");
    }
}
