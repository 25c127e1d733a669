//! A position as the network sees it: which inputs are on, and which outputs score each move.
//!
//! The board is turned so that the mover runs north. Any other size is stretched to 9×9, which
//! blurs the squares and leaves the distances and detours as they are.

use arrayvec::ArrayVec;

use super::Handicap;
use super::routes::{Routes, Threat, touching};
use crate::game::{Move, Orientation, Position, SQUARE_SLOTS, Side, Size, Square, Wall};

/// Names consecutive blocks of a layer by where each starts, and then the layer's length.
macro_rules! blocks {
    ($total:ident = $start:expr;) => { pub(crate) const $total: usize = $start; };
    ($total:ident = $start:expr; $(#[$doc:meta])* $name:ident: $length:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: usize = $start;
        blocks!($total = $name + $length; $($rest)*);
    };
}

const SQUARES: usize = 81;
const WALLS: usize = 128;
const HANDS: usize = 11;
const LEADS: usize = 25;
/// The squares within two columns and two rows of a pawn, and one more for all the rest.
const OFFSETS: usize = 26;

// A block of twice a length has the mover's half first.
blocks! {
    INPUTS = 0;
    ALWAYS: 1,
    PAWN: 2 * SQUARES,
    WALL: WALLS,
    BOTH_HANDS: HANDS * HANDS,
    STEPS: 2 * 32,
    LEAD_BY_HAND: 2 * LEADS * HANDS,
    LANE: 2 * SQUARES,
    AREA: 2 * 21,
    /// A wall that adds one or two steps, more, or is illegal.
    THREAT_BY_PLACE: 2 * 3 * WALLS,
    THREAT_BY_DISTANCE: 2 * 6 * 5,
    WORST_THREAT_BY_HAND: 2 * 16 * 4,
    LEAD_AFTER_WORST_THREAT: 2 * LEADS,
    /// Who has the jump, whether the lanes cross, and a close lead.
    CONTACT: 2 * 2 * 7,
    OTHER_PAWN_OFFSET: OFFSETS,
}

blocks! {
    SCORES = VALUE + 1;
    PAWN_MOVE_OFFSET: OFFSETS,
    PAWN_MOVE_GAIN: 5,
    WALL_PLACE: WALLS,
    /// What a wall does to the other's route, by what it does to the mover's.
    WALL_LEDGER: 7 * 5,
    WALL_TOUCHES: 2 * 3,
    WALL_OFFSET: 2 * 2 * 17,
}

/// The output that values the position.
pub(crate) const VALUE: usize = 0;
/// An output that is always zero, for a move that has fewer terms than it might.
pub(crate) const NOTHING: usize = SCORES;
pub(crate) const OUTPUTS: usize = (NOTHING + 1).next_multiple_of(8);

/// The largest board has 200 places for a wall, and a pawn has five moves at most.
pub(crate) const MOST_MOVES: usize = 205;
/// Each square and each wall can turn on a few inputs, and none a dozen.
const MOST_INPUTS: usize = 12 * SQUARE_SLOTS;

/// The outputs whose sum is a move's score.
pub(crate) type Terms = [u16; 5];

pub(crate) struct Features {
    pub inputs: ArrayVec<u16, MOST_INPUTS>,
    /// Every legal move.
    pub moves: ArrayVec<(Move, Terms), MOST_MOVES>,
    /// The other's steps to go, less the mover's.
    pub lead: i32,
}

/// Where each square and wall of a board lies for the network.
struct View {
    columns: [u8; Size::MAX as usize],
    rows: [u8; Size::MAX as usize],
    wall_columns: [u8; Size::MAX as usize],
    wall_rows: [u8; Size::MAX as usize],
    /// 1 if the mover runs north already, and otherwise -1.
    forward: i32,
}

impl View {
    #[inline(always)]
    fn of(position: &Position) -> View {
        /// By a line's length and a place in it, that place in a line of `TO`.
        const fn stretched<const TO: usize>(reversed: bool) -> [[u8; 11]; 12] {
            let (mut table, mut cell) = ([[0; 11]; 12], 0);
            while cell < 12 * 11 {
                let (length, place) = (cell / 11, cell % 11);
                if place < length && length > 1 {
                    let at = if reversed { length - 1 - place } else { place };
                    table[length][place] =
                        ((at * (TO - 1) + (length - 1) / 2) / (length - 1)) as u8;
                }
                cell += 1;
            }
            table
        }
        static SQUARE: [[[u8; 11]; 12]; 2] = [stretched::<9>(false), stretched::<9>(true)];
        static GROOVE: [[[u8; 11]; 12]; 2] = [stretched::<8>(false), stretched::<8>(true)];
        let (width, height) = (usize::from(position.width()), usize::from(position.height()));
        let turned = usize::from(position.mover() == Side::Black);
        View {
            columns: SQUARE[0][width],
            rows: SQUARE[turned][height],
            wall_columns: GROOVE[0][width - 1],
            wall_rows: GROOVE[turned][height - 1],
            forward: 1 - 2 * turned as i32,
        }
    }

    #[inline(always)]
    fn square(&self, square: Square) -> usize {
        usize::from(9 * self.rows[square.row() as usize] + self.columns[square.column() as usize])
    }

    #[inline(always)]
    fn wall(&self, Wall { anchor, orientation }: Wall) -> usize {
        let row = self.wall_rows[anchor.row() as usize];
        64 * orientation as usize
            + usize::from(8 * row + self.wall_columns[anchor.column() as usize])
    }

    #[inline(always)]
    fn offset(&self, from: Square, to: Square) -> usize {
        let (across, ahead) = difference(from, to);
        match (across + 2, self.forward * ahead + 2) {
            (across @ 0..5, ahead @ 0..5) => (5 * ahead + across) as usize,
            _ => OFFSETS - 1,
        }
    }

    /// One of the sixteen crossings around a pawn, or a seventeenth for all the rest.
    #[inline(always)]
    fn wall_offset(&self, pawn: Square, wall: Wall) -> usize {
        let (across, ahead) = difference(pawn, wall.anchor);
        let ahead = if self.forward > 0 { ahead + 2 } else { 1 - ahead };
        let near = match (across + 2, ahead) {
            (across @ 0..4, ahead @ 0..4) => (4 * ahead + across) as usize,
            _ => 16,
        };
        17 * wall.orientation as usize + near
    }
}

#[inline(always)]
fn difference(from: Square, to: Square) -> (i32, i32) {
    let apart = |from: u8, to: u8| i32::from(to) - i32::from(from);
    (apart(from.column(), to.column()), apart(from.row(), to.row()))
}

/// `value` as an index from 0 to `2 * reach`, with zero in the middle.
#[inline(always)]
fn centred(value: i32, reach: i32) -> usize {
    (value.clamp(-reach, reach) + reach) as usize
}

impl Features {
    /// The position must not be finished.
    #[inline(always)]
    pub fn of(position: &Position, handicap: Handicap) -> Features {
        let view = View::of(position);
        let routes = [
            Routes::of(position, position.mover()),
            Routes::of(position, position.mover().other()),
        ];
        let extra = if handicap.side == position.mover() {
            [handicap.steps, 0]
        } else {
            [0, handicap.steps]
        };
        let steps = [0, 1].map(|whose| routes[whose].steps + extra[whose]);
        let lead = i32::from(steps[1]) - i32::from(steps[0]);
        let mut features = Features { inputs: ArrayVec::new(), moves: ArrayVec::new(), lead };
        features.add_inputs(position, &view, &routes, steps);
        features.add_pawn_moves(position, &view, &routes[0]);
        if position.walls_in_hand(position.mover()) > 0 {
            features.add_walls(position, &view, &routes);
        }
        features
    }

    #[inline(always)]
    fn add_inputs(
        &mut self,
        position: &Position,
        view: &View,
        routes: &[Routes; 2],
        steps: [u8; 2],
    ) {
        let sides = [position.mover(), position.mover().other()];
        let pawns = sides.map(|side| position.pawn(side));
        let hands = sides.map(|side| usize::from(position.walls_in_hand(side)).min(HANDS - 1));
        let lead = self.lead;
        let mut on = |input: usize| self.inputs.push(input as u16);

        on(ALWAYS);
        on(BOTH_HANDS + HANDS * hands[0] + hands[1]);
        on(OTHER_PAWN_OFFSET + view.offset(pawns[0], pawns[1]));
        let has_jump = usize::from(pawns[0].apart(pawns[1]) % 2);
        let lanes_cross = usize::from(!(routes[0].lanes & routes[1].lanes).is_empty());
        on(CONTACT + 7 * (2 * has_jump + lanes_cross) + centred(lead, 3));
        for orientation in Orientation::BOTH {
            for anchor in position.maze().anchors(orientation) {
                on(WALL + view.wall(Wall::new(anchor, orientation)));
            }
        }
        for (whose, routes) in routes.iter().enumerate() {
            on(PAWN + SQUARES * whose + view.square(pawns[whose]));
            on(STEPS + 32 * whose + usize::from(steps[whose]).min(31));
            on(LEAD_BY_HAND + HANDS * (LEADS * whose + centred(lead, 12)) + hands[whose]);
            on(AREA + 21 * whose + (routes.area as usize / 4).min(20));
            for square in routes.lanes {
                on(LANE + SQUARES * whose + view.square(square));
            }
            let mut worst = 0;
            for &Threat { wall, added, ahead } in &routes.threats {
                let (kind, size) = match added {
                    Threat::SHUTS_IN => (2, 5),
                    1 | 2 => (0, usize::from(added) - 1),
                    3 | 4 => (1, 2),
                    5..=7 => (1, 3),
                    _ => (1, 4),
                };
                let distance = [0, 1, 2, 3, 3, 4][usize::from(ahead.min(5))];
                on(THREAT_BY_PLACE + WALLS * (3 * whose + kind) + view.wall(wall));
                on(THREAT_BY_DISTANCE + 5 * (6 * whose + size) + distance);
                worst = if added == Threat::SHUTS_IN { worst } else { worst.max(added) };
            }
            let attacker = hands[1 - whose].min(3);
            on(WORST_THREAT_BY_HAND + 4 * (16 * whose + usize::from(worst.min(15))) + attacker);
            if attacker > 0 {
                let change = if whose == 0 { -i32::from(worst) } else { i32::from(worst) };
                on(LEAD_AFTER_WORST_THREAT + LEADS * whose + centred(lead + change, 12));
            }
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, position: &Position, view: &View, own: &Routes) {
        for to in position.pawn_moves() {
            let offset = PAWN_MOVE_OFFSET + view.offset(position.pawn(position.mover()), to);
            let gain = PAWN_MOVE_GAIN + centred(own.gain(to), 2);
            let terms = [offset, gain, NOTHING, NOTHING, NOTHING];
            self.moves.push((Move::Pawn(to), terms.map(|term| term as u16)));
        }
    }

    #[inline(always)]
    fn add_walls(&mut self, position: &Position, view: &View, routes: &[Routes; 2]) {
        let (maze, mover) = (position.maze(), position.mover());
        let pawns = [position.pawn(mover), position.pawn(mover.other())];
        let (touches, crossed) = (touching(maze), [routes[0].crossed(), routes[1].crossed()]);
        // For each route: 0 for a wall beside its lanes, 1 for one across some of them, and from
        // 2 up for one that adds steps.
        let mut effects = [[[0; 2]; SQUARE_SLOTS]; 2];
        for whose in 0..2 {
            for way in 0..2 {
                for anchor in crossed[whose][way] {
                    effects[way][anchor.index()][whose] = 1;
                }
            }
            for Threat { wall, added, .. } in &routes[whose].threats {
                effects[wall.orientation as usize][wall.anchor.index()][whose] =
                    added.saturating_add(1);
            }
        }
        for orientation in Orientation::BOTH {
            let way = orientation as usize;
            for anchor in maze.free_anchors(orientation) {
                let (wall, [own, theirs]) =
                    (Wall::new(anchor, orientation), effects[way][anchor.index()]);
                if own.max(theirs) == Threat::SHUTS_IN {
                    continue;
                }
                let theirs = [0, 1, 2, 3, 4, 5, 5, 6][usize::from(theirs.min(7))];
                let touched = touches[way].iter().filter(|it| it.contains(anchor)).count();
                let terms = [
                    WALL_PLACE + view.wall(wall),
                    WALL_LEDGER + 5 * theirs + usize::from(own.min(4)),
                    WALL_TOUCHES + 3 * way + touched,
                    WALL_OFFSET + view.wall_offset(pawns[0], wall),
                    WALL_OFFSET + 2 * 17 + view.wall_offset(pawns[1], wall),
                ];
                self.moves.push((Move::Wall(wall), terms.map(|term| term as u16)));
            }
        }
    }
}
