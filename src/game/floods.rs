//! Routes in several mazes at once, each of which has one more wall.
//!
//! It is [`Maze::neighbours`] on arrays of words, which the compiler turns into vector instructions.

use super::Direction::{East, North};
use super::square::STRIDE;
use super::{Bits, Distances, Maze, Orientation, Side, Square, Wall};

/// The mazes that are flooded together: as many words as the widest vector holds.
pub(crate) const FLOODS: usize = 8;

/// One set of squares for each maze, by colour.
type Sets = [[u64; FLOODS]; 2];

#[inline(always)]
fn in_each(set: Bits) -> Sets {
    let [even, odd] = set.words();
    [[even; FLOODS], [odd; FLOODS]]
}

impl Maze {
    /// For each of up to [`FLOODS`] walls that fit, the steps home past that wall: from `pawn`,
    /// and from the square that comes with the wall. Either may be [`Distances::NO_ROUTE`].
    #[inline(always)]
    pub(crate) fn steps_home_past_each(
        &self,
        side: Side,
        pawn: Square,
        walls: &[(Wall, Square)],
    ) -> [[u8; FLOODS]; 2] {
        let (mut north, mut east) = (in_each(self.exits(North)), in_each(self.exits(East)));
        let (pawn, mut other) = (Bits::of(pawn).words(), in_each(Bits::of(pawn)));
        for (maze, &(wall, square)) in walls.iter().take(FLOODS).enumerate() {
            let (anchor, square) = (Bits::of(wall.anchor), Bits::of(square).words());
            let across = 0_u64.wrapping_sub((wall.orientation == Orientation::Horizontal).into());
            let (row, column) = (anchor | anchor.shifted(East), anchor | anchor.shifted(North));
            for colour in 0..2 {
                north[colour][maze] &= !(row.words()[colour] & across);
                east[colour][maze] &= !(column.words()[colour] & !across);
                other[colour][maze] = square[colour];
            }
        }
        const HALF: u8 = STRIDE / 2;
        let [mut even, mut odd] = in_each(self.size().goal(side));
        let (mut from_pawn, mut from_other) = ([0_u64; FLOODS], [0_u64; FLOODS]);
        let mut is_going = 1;
        while is_going != 0 {
            is_going = 0;
            for maze in 0..FLOODS {
                let (e, o) = (even[maze], odd[maze]);
                let ([ne, no], [ee, eo]) =
                    ([north[0][maze], north[1][maze]], [east[0][maze], east[1][maze]]);
                let lacks_pawn = (pawn[0] & !e) | (pawn[1] & !o);
                let lacks_other = (other[0][maze] & !e) | (other[1][maze] & !o);
                from_pawn[maze] += u64::from(lacks_pawn != 0);
                from_other[maze] += u64::from(lacks_other != 0);
                even[maze] |= (o & no) << (HALF + 1) | (o >> HALF & ne) | (o & eo) << 1 | (o & ee);
                odd[maze] |= (e & ne) << HALF | (e >> (HALF + 1) & no) | (e & ee) | (e >> 1 & eo);
                let grew = (even[maze] ^ e) | (odd[maze] ^ o);
                is_going |= if lacks_pawn | lacks_other != 0 { grew } else { 0 };
            }
        }
        let mut steps = [[0; FLOODS]; 2];
        for maze in 0..FLOODS {
            let unless_reached = |of_even: u64, of_odd: u64| {
                Distances::NO_ROUTE * u8::from((of_even & even[maze]) | (of_odd & odd[maze]) == 0)
            };
            steps[0][maze] = from_pawn[maze] as u8 | unless_reached(pawn[0], pawn[1]);
            steps[1][maze] =
                from_other[maze] as u8 | unless_reached(other[0][maze], other[1][maze]);
        }
        steps
    }
}
