//! Positions in which only walking is left.

use itertools::Itertools;

use crate::game::{Move, Position, Side};
use crate::solver::{Outcome, Solver, Unsolved};

/// What a player does without thinking: the pawn moves that leave the mover nearest home.
pub(crate) fn natural_moves(position: &Position) -> Vec<Move> {
    let distances = position.maze().distances(position.mover());
    let nearest = position.pawn_moves().into_iter().min_set_by_key(|&to| distances[to]);
    nearest.into_iter().map(Move::Pawn).collect()
}

/// Whether only walking is left for `walker`: it wins without a wall of its own, and against the
/// best defence every natural move keeps that win.
pub(crate) fn is_a_walk(
    position: &Position,
    walker: Side,
    solver: &mut Solver,
) -> Result<bool, Unsolved> {
    let unarmed = position.with_hand(walker, 0);
    // The line costs more than all the rest, and most positions fail at once.
    if !natural_moves_win(&unarmed, walker, solver)? {
        return Ok(false);
    }
    let line = solver.line(&unarmed)?;
    for turn in &unarmed.along(&line)[..line.len()] {
        if turn.mover() == walker && !natural_moves_win(turn, walker, solver)? {
            return Ok(false);
        }
    }
    Ok(solver.outcome_for(&unarmed, walker)? == Outcome::Win)
}

fn natural_moves_win(
    position: &Position,
    side: Side,
    solver: &mut Solver,
) -> Result<bool, Unsolved> {
    for mv in natural_moves(position) {
        if solver.outcome_for(&position.after(mv), side)? != Outcome::Win {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{position, random_position};
    use crate::solver::Limits;

    fn walker(position: &Position) -> Option<Side> {
        let solver = &mut Solver::new(Limits::default());
        Side::BOTH.into_iter().find(|&side| is_a_walk(position, side, solver).unwrap())
    }

    #[test]
    fn a_win_that_needs_a_wall_or_a_sidestep_is_no_walk() {
        for text in ["/ / a4 i7 / 3 0 / 1", "/ / a5 i7 / 0 0 / 2", "/ / e6 b5 / 0 1 / 1"] {
            assert_eq!(walker(&position(text)), Some(Side::White), "{text}");
        }
        let sidestep = "a3a5b4b6c3c5d6e1e4f6g1g4g5h7 / c4d3d5e7h2h4 / f5 f6 / 0 0 / 1";
        for text in ["/ / c5 a4 / 1 0 / 1", sidestep] {
            assert_eq!(walker(&position(text)), None, "{text}");
        }
    }

    #[test]
    fn the_walker_is_the_proved_winner() {
        let mut walks = 0;
        for position in (0..2000).map(|seed| random_position(seed, 7, 1)) {
            let Some(walker) = walker(&position) else { continue };
            let proved = Solver::new(Limits::default()).winner(&position).unwrap().winner();
            assert_eq!(proved, Some(walker), "{position}");
            walks += 1;
        }
        assert!(walks > 1000, "{walks}");
    }
}
