//! Races in which only walking is left.

use rustc_hash::FxHashSet;

use crate::game::{Move, PerSide, Position, Side, Square};
use crate::solver::Count;

/// The side that gets home first by any moves that bring it nearer, whatever the other does. The
/// other has no wall in hand.
pub(crate) fn sure_walker(position: &Position) -> Option<Side> {
    let walker = Count::of(position).finish().winner()?;
    let is_unopposed = position.walls_in_hand(walker.other()) == 0;
    (is_unopposed && walks_home(position, walker, &mut FxHashSet::default())).then_some(walker)
}

/// The walker gets nearer with each move, so a state that is met again has been found safe.
fn walks_home(
    position: &Position,
    walker: Side,
    seen: &mut FxHashSet<(PerSide<Square>, Side)>,
) -> bool {
    if let Some(winner) = position.winner() {
        return winner == walker;
    }
    if !seen.insert((position.pawns(), position.mover())) {
        return true;
    }
    let mut next: Vec<Position> =
        position.pawn_moves().into_iter().map(|to| position.after(Move::Pawn(to))).collect();
    if position.mover() == walker {
        next.retain(|next| next.steps_home(walker) < position.steps_home(walker));
    }
    !next.is_empty() && next.iter().all(|next| walks_home(next, walker, seen))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{position, random_position};
    use crate::solver::{Limits, Solver};

    #[test]
    fn a_race_that_contact_or_a_wall_could_turn_is_no_plain_walk() {
        assert_eq!(sure_walker(&position("/ / a4 i7 / 3 0 / 1")), Some(Side::White));
        assert_eq!(sure_walker(&position("/ / a4 i7 / 0 1 / 1")), None);
        assert_eq!(sure_walker(&position("/ / e3 e7 / 0 0 / 1")), None);
    }

    #[test]
    fn the_walker_is_the_proved_winner() {
        let mut walks = 0;
        for position in (0..2000).map(|seed| random_position(seed, 7, 1)) {
            let Some(walker) = sure_walker(&position) else { continue };
            let proved = Solver::new(Limits::default()).winner(&position).unwrap().winner();
            assert_eq!(proved, Some(walker), "{position}");
            walks += 1;
        }
        assert!(walks > 1000, "{walks}");
    }
}
