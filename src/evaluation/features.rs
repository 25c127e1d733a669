//! A position as the network sees it: which inputs are on, and which outputs score each move.

use arrayvec::ArrayVec;

use super::Handicap;
use super::routes::{Outlook, Threat, size, touching};
use super::view::{CROSSINGS, OFFSETS, SQUARES, View, WALLS};
use crate::game::{Bits, Orientation, Position, Square, Wall, WallSet};

/// Names consecutive blocks of a layer by where each starts, and then the layer's length.
macro_rules! blocks {
    ($total:ident = $start:expr;) => { pub(crate) const $total: usize = $start; };
    ($total:ident = $start:expr; $(#[$doc:meta])* $name:ident: $length:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: usize = $start;
        blocks!($total = $name + $length; $($rest)*);
    };
}

const HANDS: usize = 11;
const LEADS: usize = 25;

// A block of twice a length has the mover's half first.
blocks! {
    INPUTS = 0;
    WIDTH: 12,
    HEIGHT: 12,
    PAWN: 2 * SQUARES,
    WALL: WALLS,
    BOTH_HANDS: HANDS * HANDS,
    STEPS: 2 * 32,
    /// The steps to go, by the other's hand.
    STEPS_BY_HAND: 2 * 12 * 5,
    LEAD_BY_HAND: 2 * LEADS * HANDS,
    LANE: 2 * SQUARES,
    /// A square that the way leads over only after the worst threat.
    DETOUR: 2 * SQUARES,
    /// A wall that is only a trap, adds one or two steps, adds more, or is illegal.
    THREAT_BY_PLACE: 2 * 4 * WALLS,
    THREAT_BY_DISTANCE: 2 * 7 * 3 * 5,
    WORST_BY_HAND: 2 * 16 * 4,
    WORST_WHEN_LATE: 2 * 12 * 5,
    LEAD_AFTER_WORST: 2 * LEADS,
    LEAD_AFTER_WORST_WHEN_LATE: 2 * LEADS,
    /// A wall off the lanes that adds three steps or more to the detour, or closes it.
    SECOND_THREAT_BY_PLACE: 2 * 2 * WALLS,
    SECOND_WORST_BY_HAND: 2 * 12 * 4,
    LEAD_AFTER_TWO: 2 * LEADS,
    /// How many walls would make the worst threat illegal, by its size and the pawn's own hand.
    SEALS: 2 * 3 * 6 * 3,
    /// Who has the jump, whether the lanes cross, and a close lead.
    CONTACT: 2 * 2 * 7,
    OTHER_PAWN_OFFSET: OFFSETS,
    /// A step that is open, by its offset.
    EXIT: 2 * OFFSETS,
}

blocks! {
    PAWN_TERMS = 0;
    PAWN_MOVE_OFFSET: OFFSETS,
    /// By whether the move keeps to the detour too.
    PAWN_MOVE_GAIN: 5 * 2,
    /// The steps to the other pawn afterwards.
    PAWN_MOVE_NEARNESS: 4,
}

blocks! {
    WALL_TERMS = WALLS;
    WALL_BY_PAWN: 2 * 2 * CROSSINGS,
    WALL_TOUCHES: 2 * 2,
    WALL_ACROSS_LANES: 2,
    WALL_ACROSS_DETOUR: 2,
    WALL_TAKES_WORST_SLOT: 2,
    WALL_IS_WORST: 2,
    WALL_ADDS: 2 * 7,
    WALL_ADDS_LATE: 2 * 3,
    WALL_DISTANCE: 2 * 5,
    WALL_ADDS_TO_DETOUR: 2 * 7,
}

/// Each free wall turns on six inputs at most, and each square two.
const MOST_INPUTS: usize = 1600;

pub(crate) struct Features<'a> {
    position: &'a Position,
    view: &'static View,
    outlook: Outlook,
    pub inputs: ArrayVec<u16, MOST_INPUTS>,
}

/// Takes the parts of the walls' scores. Each part is one output, which counts for some walls.
pub(crate) trait WallTerms {
    /// For each [`Wall::bit`] an output of its own.
    fn each(&mut self, outputs: &[u8; WallSet::BITS]);
    fn all_of(&mut self, walls: WallSet, output: usize);
    fn one(&mut self, bit: usize, output: usize);
}

/// `value` as an index from 0 to `2 * reach`, with zero in the middle.
#[inline(always)]
fn centred(value: i32, reach: i32) -> usize {
    (value.clamp(-reach, reach) + reach) as usize
}

/// How much more a threat adds at the last moment, in one of three classes.
#[inline(always)]
fn lateness(threat: Threat) -> usize {
    let more = threat.late.saturating_sub(threat.added);
    usize::from(more >= 2) + usize::from(more >= 6)
}

impl<'a> Features<'a> {
    /// None as yet: they are too large to move about once found.
    #[inline(always)]
    pub fn of(position: &'a Position) -> Features<'a> {
        let view = View::of(position);
        Features { position, view, outlook: Outlook::none(), inputs: ArrayVec::new() }
    }

    /// The position must not be finished.
    #[inline(always)]
    pub fn find(&mut self, handicap: Handicap) {
        let (position, view) = (self.position, self.view);
        self.outlook.find(position);
        let Outlook { routes, worst, detours, legal } = &self.outlook;
        let (maze, sides) = (position.maze(), [position.mover(), position.mover().other()]);
        let pawns = [position.pawn(sides[0]), position.pawn(sides[1])];
        let hand = |whose: usize| usize::from(position.walls_in_hand(sides[whose])).min(HANDS - 1);
        let steps = |whose: usize| {
            let extra = if handicap.side == sides[whose] { handicap.steps } else { 0 };
            usize::from(routes[whose].steps) + usize::from(extra)
        };
        let lead = steps(1) as i32 - steps(0) as i32;
        let mut on = |input: usize| self.inputs.push(input as u16);

        on(WIDTH + usize::from(position.width()));
        on(HEIGHT + usize::from(position.height()));
        on(BOTH_HANDS + HANDS * hand(0) + hand(1));
        on(OTHER_PAWN_OFFSET + view.offset(pawns[0], pawns[1]));
        let has_jump = usize::from(pawns[0].apart(pawns[1]) % 2);
        let lanes_cross = usize::from(!(routes[0].lanes & routes[1].lanes).is_empty());
        on(CONTACT + 7 * (2 * has_jump + lanes_cross) + centred(lead, 3));
        for way in Orientation::BOTH {
            maze.anchors(way).in_any_order(|anchor| on(WALL + view.wall(Wall::new(anchor, way))));
        }
        for whose in 0..2 {
            let (routes, detour, pawn) = (&routes[whose], &detours[whose], pawns[whose]);
            let attacker = hand(1 - whose);
            on(PAWN + SQUARES * whose + view.square(pawn));
            on(STEPS + 32 * whose + steps(whose).min(31));
            on(STEPS_BY_HAND + 5 * (12 * whose + steps(whose).min(11)) + attacker.min(4));
            on(LEAD_BY_HAND + HANDS * (LEADS * whose + centred(lead, 12)) + hand(whose));
            let exits = maze.neighbours(Bits::of(pawn));
            exits.in_any_order(|to| on(EXIT + OFFSETS * whose + view.offset(pawn, to)));
            routes.lanes.in_any_order(|square| on(LANE + SQUARES * whose + view.square(square)));
            // What walls would do to a pawn that has none to fear is of little interest.
            for &threat in routes.threats.iter().filter(|_| attacker > 0) {
                let kind = [0, 1, 1, 2, 2, 2, 3][threat.size()];
                on(THREAT_BY_PLACE + WALLS * (4 * whose + kind) + view.wall(threat.wall));
                let class = 3 * (7 * whose + threat.size()) + lateness(threat);
                on(THREAT_BY_DISTANCE + 5 * class + threat.distance());
            }
            let (added, late) = worst[whose].map_or((0, 0), |it| (it.added, it.late));
            on(WORST_BY_HAND + 4 * (16 * whose + usize::from(added.min(15))) + attacker.min(3));
            let Some(worst) = worst[whose] else { continue };
            let lead_after = |added: u8| {
                LEADS * whose + centred(lead + i32::from(added) * (2 * whose as i32 - 1), 12)
            };
            on(LEAD_AFTER_WORST + lead_after(added));
            on(LEAD_AFTER_WORST_WHEN_LATE + lead_after(late));
            on(WORST_WHEN_LATE
                + 5 * (12 * whose + usize::from(late / 2).min(11))
                + worst.distance());
            let aside = detour.lanes - routes.lanes;
            aside.in_any_order(|square| on(DETOUR + SQUARES * whose + view.square(square)));
            let (off_lanes, mut second, mut seals) = (*legal - routes.crossed(), 0, 0);
            for threat in &detour.threats {
                let closes = threat.added == Threat::SHUTS_IN;
                second = second.max(if closes { 0 } else { threat.added });
                if threat.added >= 3 && off_lanes.contains(threat.wall) {
                    let kind = 2 * whose + usize::from(closes);
                    on(SECOND_THREAT_BY_PLACE + WALLS * kind + view.wall(threat.wall));
                    seals += usize::from(closes);
                }
            }
            on(SEALS + 3 * (6 * (3 * whose + seals.min(2)) + size(late)) + hand(whose).min(2));
            if attacker > 1 {
                let size = 12 * whose + usize::from(second.min(11));
                on(SECOND_WORST_BY_HAND + 4 * size + (attacker - 2).min(3));
                on(LEAD_AFTER_TWO + lead_after(added.saturating_add(second)));
            }
        }
    }

    /// The walls that the mover may place.
    #[inline(always)]
    pub fn walls(&self) -> WallSet {
        let has_one = self.position.walls_in_hand(self.position.mover()) > 0;
        if has_one { self.outlook.legal } else { WallSet::default() }
    }

    /// The outputs whose sum is a pawn move's score.
    #[inline(always)]
    pub fn pawn_terms(&self, to: Square) -> [usize; 3] {
        let (position, Outlook { routes, detours, .. }) = (self.position, &self.outlook);
        let (own, other) =
            (position.pawn(position.mover()), position.pawn(position.mover().other()));
        let keeps_detour = usize::from(detours[0].lanes.contains(to));
        [
            PAWN_MOVE_OFFSET + self.view.offset(own, to),
            PAWN_MOVE_GAIN + 2 * centred(routes[0].gain(to), 2) + keeps_detour,
            PAWN_MOVE_NEARNESS + usize::from(to.apart(other).min(4)) - 1,
        ]
    }

    /// The same for all walls, whether or not they are legal.
    #[inline(always)]
    pub fn wall_terms(&self, terms: &mut impl WallTerms) {
        let (position, Outlook { routes, worst, detours, .. }) = (self.position, &self.outlook);
        terms.each(&self.view.walls);
        for (nth, WallSet([across, along])) in touching(position.maze()).into_iter().enumerate() {
            terms.all_of(WallSet([across, Bits::EMPTY]), WALL_TOUCHES + 2 * nth);
            terms.all_of(WallSet([Bits::EMPTY, along]), WALL_TOUCHES + 2 * nth + 1);
        }
        for (whose, side) in [position.mover(), position.mover().other()].into_iter().enumerate() {
            for (nth, &bit) in self.view.around(position.pawn(side)).iter().enumerate() {
                for way in 0..2 {
                    let output = WALL_BY_PAWN + CROSSINGS * (2 * whose + way) + nth;
                    terms.one(128 * way + usize::from(bit), output);
                }
            }
            terms.all_of(routes[whose].crossed(), WALL_ACROSS_LANES + whose);
            for &threat in &routes[whose].threats {
                terms.one(threat.wall.bit(), WALL_ADDS + 7 * whose + threat.size());
                terms.one(threat.wall.bit(), WALL_ADDS_LATE + 3 * whose + lateness(threat));
                terms.one(threat.wall.bit(), WALL_DISTANCE + 5 * whose + threat.distance());
            }
            let Some(Threat { wall: worst, .. }) = worst[whose] else { continue };
            terms.one(worst.bit(), WALL_IS_WORST + whose);
            terms.all_of(WallSet::in_the_way_of(worst), WALL_TAKES_WORST_SLOT + whose);
            terms.all_of(detours[whose].crossed(), WALL_ACROSS_DETOUR + whose);
            for &threat in &detours[whose].threats {
                terms.one(threat.wall.bit(), WALL_ADDS_TO_DETOUR + 7 * whose + threat.size());
            }
        }
    }
}
