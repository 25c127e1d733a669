//! What the network is told of a pawn's way home: its length, its squares and its weak points.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::game::Direction::{self, East, North, South, West};
use crate::game::{
    Bits, Distances, FLOODS, Maze, Orientation, Position, SQUARE_SLOTS, Side, Square, Wall, WallSet,
};

/// The largest board has so many places for a wall.
pub(super) const MOST_WALLS: usize = 200;
/// Any wall right in front of a pawn costs it a step or two. From here up it is a trap.
const TRAP: u8 = 3;
const NO_ROUTE: u8 = Distances::NO_ROUTE;

/// A wall that fits, and that makes the way home longer: at once, or when the pawn has come to it.
#[derive(Clone, Copy)]
pub(super) struct Threat {
    pub wall: Wall,
    /// The steps that it adds now, or [`Threat::SHUTS_IN`].
    pub added: u8,
    /// The steps that it adds if it is placed at the last moment.
    pub late: u8,
    /// The steps that the pawn takes before it comes to the wall.
    pub ahead: u8,
}

impl Threat {
    pub const SHUTS_IN: u8 = u8::MAX;

    /// What it adds in one of seven classes, of which the last is to shut the pawn in.
    #[inline(always)]
    pub fn size(self) -> usize {
        size(self.added) + usize::from(self.added == Threat::SHUTS_IN)
    }

    /// How soon the pawn comes to it, in one of five classes.
    #[inline(always)]
    pub fn distance(self) -> usize {
        [0, 1, 2, 3, 3, 4][usize::from(self.ahead.min(5))]
    }
}

/// A number of steps in one of six classes.
#[inline(always)]
pub(super) fn size(steps: u8) -> usize {
    usize::from([0_u8, 1, 2, 3, 3, 4, 4, 4, 5][usize::from(steps.min(8))])
}

/// One pawn's shortest routes in one maze.
pub(super) struct Routes {
    pub steps: u8,
    /// The squares that are at most `steps - 2` from home, and so on up to `steps + 1`.
    near: [Bits; 4],
    /// The squares of all shortest routes.
    pub lanes: Bits,
    pub threats: ArrayVec<Threat, MOST_WALLS>,
}

impl Routes {
    #[inline(always)]
    fn none() -> Routes {
        Routes { steps: 0, near: [Bits::EMPTY; 4], lanes: Bits::EMPTY, threats: ArrayVec::new() }
    }

    /// Works in place, since the list of threats is too large to move about.
    #[inline(always)]
    fn find(&mut self, maze: &Maze, side: Side, pawn: Square, with_threats: bool) {
        let (mut within, mut reached) =
            (ArrayVec::<Bits, SQUARE_SLOTS>::new(), maze.size().goal(side));
        while !reached.contains(pawn) {
            within.push(reached);
            reached |= maze.neighbours(reached);
        }
        let steps = within.len();
        let two_nearer = steps.checked_sub(2).map_or(Bits::EMPTY, |it| within[it]);
        self.near = [two_nearer, within[steps - 1], reached, reached | maze.neighbours(reached)];
        (self.steps, self.lanes) = (steps as u8, Bits::of(pawn));

        // A wall that lengthens the way closes every shortest route, so any one shows them all.
        let (mut front, mut here, mut at) = (self.lanes, self.lanes, pawn);
        let mut untried = WallSet::free_in(maze).words();
        let mut walls = [(Wall::horizontal(pawn), pawn); MOST_WALLS + 1];
        let (mut aheads, mut count) = ([0; MOST_WALLS + 1], 0);
        for (ahead, &nearer) in within.iter().rev().enumerate() {
            front = maze.neighbours(front) & nearer;
            self.lanes |= front;
            let next = (maze.neighbours(here) & nearer).lowest();
            let to = next.first();
            let way = usize::from(at.index().abs_diff(to.index()) == 1);
            let corner = select_unpredictable(at.index() < to.index(), at, to);
            for anchor in [corner, corner.toward([West, South][way])] {
                // Written whether or not it fits, which is quicker than asking first.
                let wall = Wall::new(anchor, Orientation::BOTH[way]);
                (walls[count], aheads[count]) = ((wall, at), ahead as u8);
                let (word, bit) = (&mut untried[wall.bit() / 64], wall.bit() % 64);
                count += (*word >> bit & 1) as usize;
                *word &= !(1 << bit);
            }
            (here, at) = (next, to);
        }
        let walls = &walls[..if with_threats { count } else { 0 }];
        let mut threats =
            [Threat { wall: Wall::horizontal(pawn), added: 0, late: 0, ahead: 0 }; FLOODS];
        for (walls, aheads) in walls.chunks(FLOODS).zip(aheads.chunks(FLOODS)) {
            let ([now, late], mut count) = (maze.steps_home_past_each(side, pawn, walls), 0);
            for (nth, (&(wall, _), &ahead)) in walls.iter().zip(aheads).enumerate() {
                let (now, late) = (now[nth % FLOODS], late[nth % FLOODS]);
                let added =
                    select_unpredictable(now == NO_ROUTE, Threat::SHUTS_IN, now - self.steps);
                let late = select_unpredictable(
                    late == NO_ROUTE,
                    added,
                    late.wrapping_add(ahead).wrapping_sub(self.steps),
                );
                threats[count % FLOODS] = Threat { wall, added, late, ahead };
                count += usize::from((added > 0) | (late >= TRAP));
            }
            self.threats.try_extend_from_slice(&threats[..count]).expect("no wall is tried twice");
        }
    }

    /// How many steps nearer home a pawn move lands: from -2 to 2.
    #[inline(always)]
    pub fn gain(&self, to: Square) -> i32 {
        self.near.iter().map(|near| i32::from(near.contains(to))).sum::<i32>() - 2
    }

    /// The walls between two squares of the lanes.
    #[inline(always)]
    pub fn crossed(&self) -> WallSet {
        let pairs = |back: Direction| self.lanes & self.lanes.shifted(back);
        WallSet([
            pairs(South) | pairs(South).shifted(West),
            pairs(West) | pairs(West).shifted(South),
        ])
    }
}

/// What each side has to fear, the mover first.
pub(super) struct Outlook {
    pub routes: [Routes; 2],
    /// The legal wall that does it most harm, if the other has one in hand.
    pub worst: [Option<Threat>; 2],
    /// Its routes once that wall is there. A wall that lengthens these would be the second of two,
    /// and one that closes them makes the first illegal.
    pub detours: [Routes; 2],
    /// The walls that fit and shut nobody in.
    pub legal: WallSet,
}

impl Outlook {
    #[inline(always)]
    pub fn none() -> Outlook {
        Outlook {
            routes: [Routes::none(), Routes::none()],
            worst: [None; 2],
            detours: [Routes::none(), Routes::none()],
            legal: WallSet::default(),
        }
    }

    /// The position must not be finished.
    #[inline(always)]
    pub fn find(&mut self, position: &Position) {
        let (maze, sides) = (position.maze(), [position.mover(), position.mover().other()]);
        let (mut added, mut illegal) = ([[0; WallSet::BITS]; 2], WallSet::default());
        for (whose, side) in sides.into_iter().enumerate() {
            self.routes[whose].find(maze, side, position.pawn(side), position.walls_left() > 0);
            for threat in &self.routes[whose].threats {
                added[whose][threat.wall.bit()] = threat.added;
                illegal.insert_if(threat.wall, threat.added == Threat::SHUTS_IN);
            }
        }
        self.legal = WallSet::free_in(maze) - illegal;
        for (whose, side) in sides.into_iter().enumerate() {
            if position.walls_in_hand(side.other()) == 0 {
                continue;
            }
            let (threats, mut most) = (&self.routes[whose].threats, 0);
            for (nth, threat) in threats.iter().enumerate() {
                let to_other = i32::from(added[1 - whose][threat.wall.bit()]);
                let harm = 2 * i32::from(threat.added) + i32::from(threat.late) - 2 * to_other;
                // Of two that do the same harm, the nearer counts.
                let rank = harm * 256 + 255 - nth as i32;
                most = most.max(if illegal.contains(threat.wall) { 0 } else { rank });
            }
            if most >= 256 {
                let worst = threats[255 - most as usize % 256];
                self.worst[whose] = Some(worst);
                self.detours[whose].find(&maze.with(worst.wall), side, position.pawn(side), true);
            }
        }
    }
}

/// The walls that would touch another or the rim at no fewer than one, and than two, of their two
/// ends and their middle.
#[inline(always)]
pub(super) fn touching(maze: &Maze) -> [WallSet; 2] {
    let size = maze.size();
    let inside = Bits::rectangle(size.width() - 1, size.height() - 1);
    let span = |walls: Bits, ahead, behind| walls | walls.shifted(ahead) | walls.shifted(behind);
    let horizontal = span(maze.anchors(Orientation::Horizontal), East, West);
    let vertical = span(maze.anchors(Orientation::Vertical), North, South);
    let bare = inside - horizontal - vertical;
    let touches = |ahead, behind| {
        let (a, b, c) =
            (inside - bare.shifted(ahead), inside - bare, inside - bare.shifted(behind));
        (a | b | c, (a & b) | (a & c) | (b & c))
    };
    let (across, along) = (touches(East, West), touches(North, South));
    [WallSet([across.0, along.0]), WallSet([across.1, along.1])]
}
