//! A middlegame that either side could win, reached by plausible play.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;

use super::{Level, estimate, self_play};
use crate::game::{Position, Side};
use crate::jobs::Cancel;
use crate::solver;
use crate::solver::lookahead::First;

const MOST_GAMES: usize = 20_000;
const MOST_CANDIDATES: usize = 60;
const PLAYOUTS: u32 = 1500;
/// Each pawn has at least so many steps to go.
const LEAST_STEPS: u8 = 6;
/// An unevenness at which the search for a closer position ends.
const CLOSE_ENOUGH: f64 = 0.12;

/// A position with so many walls in both hands together, at most twenty. The same seed gives the
/// same one.
pub(crate) fn close_middlegame(walls: u8, seed: u64, cancel: &Cancel) -> Position {
    let rng = &mut Rng::seed_from_u64(seed);
    let unwalled = Position::start().with_hand(Side::White, walls.div_ceil(2));
    let mut closest = (f64::MAX, unwalled.with_hand(Side::Black, walls / 2));
    for position in (0..MOST_GAMES).filter_map(|_| played_down_to(walls, rng)).take(MOST_CANDIDATES)
    {
        let best = estimate(&position, First::ANY, PLAYOUTS, &|| cancel.is_cancelled());
        let chance = best.and_then(|best| best.known.chance_for(position.mover())).unwrap_or(0.0);
        // With few walls no position is level, and the mover should then have the narrow win.
        let unevenness =
            (chance - 0.55).abs() + 0.01 * f64::from(solver::projected(&position).margin());
        if unevenness < closest.0 {
            closest = (unevenness, position);
        }
        if closest.0 <= CLOSE_ENOUGH || cancel.is_cancelled() {
            break;
        }
    }
    closest.1
}

/// Where one game first has so many walls in hand, if they are evenly held and the race is long.
fn played_down_to(walls: u8, rng: &mut Rng) -> Option<Position> {
    let (start, is_enough) = (Position::start(), |it: &Position| it.walls_left() <= walls);
    let position = self_play(&start, |_, _| Level::MIDDLING, is_enough, rng).pop().unwrap_or(start);
    let is_long = Side::BOTH.into_iter().all(|side| position.steps_home(side) >= LEAST_STEPS);
    let is_even = position.hands().white.abs_diff(position.hands().black) <= 2;
    (position.walls_left() == walls && is_long && is_even).then_some(position)
}
