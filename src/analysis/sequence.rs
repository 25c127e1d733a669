//! A win that takes more than walking: the moves that have to be found on the way.

use super::walk::{is_a_walk, natural_moves};
use crate::game::{Move, Position};
use crate::solver::{Solver, Unsolved};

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
        if is_a_walk(position, position.mover(), solver)? {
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
    use crate::game::testing::random_position_on;
    use crate::solver::Limits;
    use crate::solver::referee::Plain;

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
