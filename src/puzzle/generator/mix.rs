//! The mix: what kind of puzzle each slot of a pack looks for.

use super::dice::Dice;
use super::games::full_set;
use super::request::{Request, SLOTS_OF_A_MIX};
use super::thumb::{Sought, Thumb};
use crate::analysis::motif::Motif;
use crate::puzzle::Ask;

/// What the pawns do to each other if nobody places a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Race {
    /// They never meet.
    Apart,
    /// They can meet, and the count holds all the same.
    NearMiss,
    /// The count holds, whether they meet or not.
    Counted,
    /// Contact changes the count.
    Contact,
    Drawn,
    Any,
}

/// What the walls in hand do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Walls {
    /// There are none, or the question leaves them out.
    None,
    /// They change nothing.
    Idle,
    /// They change the winner.
    Decide,
    /// The leader must spend one on a gate. The other defences are mined as choices.
    Defend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Target {
    pub race: Race,
    pub walls: Walls,
    /// The walls in hand that the solver has to reckon with.
    pub in_hand: u8,
    /// The answer, as the mover's margin: negative for a loss. `None` for any close one.
    pub score: Option<i16>,
    /// Where one wall decides, the margin of the count that it overturns. It is drawn apart from the
    /// answer, so that the one does not give the other away.
    pub overturned: Option<i16>,
    /// Idle walls are the leader's, and not as usual the trailer's.
    pub leader_holds: bool,
    /// The pawns of a contact start near each other.
    pub is_at_close_quarters: bool,
    /// In a race that is played, the network's first thought fails.
    pub is_a_surprise: bool,
}

type Kind = (Race, Walls);

const APART: Kind = (Race::Apart, Walls::None);
const NEAR_MISS: Kind = (Race::NearMiss, Walls::None);
const CONTACT: Kind = (Race::Contact, Walls::None);
const IDLE: Kind = (Race::Counted, Walls::Idle);
const DECIDE: Kind = (Race::Counted, Walls::Decide);

const GROUP: usize = 5;
const GROUPS: usize = SLOTS_OF_A_MIX / GROUP;

/// Each group has five different answers, a wall in hand, and one or two puzzles where the count is
/// wrong. So even a small pack has the mix of a large one. All but the last answer of a group are
/// shuffled among its kinds, so that no kind gives its answer away.
const VERDICTS: [([Kind; GROUP], [i16; GROUP]); GROUPS] = [
    ([DECIDE, CONTACT, IDLE, NEAR_MISS, APART], [5, -1, 3, -3, 1]),
    ([DECIDE, CONTACT, NEAR_MISS, APART, APART], [1, 3, -5, -3, -1]),
    ([DECIDE, CONTACT, IDLE, NEAR_MISS, APART], [-1, 1, -3, 5, -7]),
    ([DECIDE, IDLE, NEAR_MISS, APART, APART], [3, -5, -1, 1, 7]),
];

/// The walls in hand of a target that has any, each as likely as the others.
const WALLS: [u8; 8] = [1, 1, 1, 1, 2, 2, 2, 3];

const OVERTURNED: [i16; 5] = [1, 1, 3, 3, 5];

/// Slots use the streams from zero up, and shuffles those from here up.
const SHUFFLE_STREAMS: u64 = 1 << 62;
/// How often a mix of verdicts has a draw, in place of one of its contact targets.
const PERCENT_WITH_DRAW: u32 = 25;

const PERCENT_HELD_BY_LEADER: u32 = 25;
const PERCENT_AT_CLOSE_QUARTERS: u32 = 93;

/// The target of one slot of a seed's pack.
pub(super) fn target_of(request: &Request, seed: u64, slot: u64) -> Target {
    let (ask, targets) = (request.asks(), SLOTS_OF_A_MIX as u64);
    let dice = &mut Dice::new(seed, SHUFFLE_STREAMS + slot / targets);
    let mut mix = VERDICTS.map(|(kinds, mut scores)| {
        dice.shuffle(&mut scores[..GROUP - 1]);
        std::array::from_fn::<Target, GROUP, _>(|index| match ask.is_played() {
            true => Target::new(CONTACT, None, request, dice),
            false => Target::new(kinds[index], Some(scores[index]), request, dice),
        })
    });
    let is_open = request.motif.is_none() && request.walls_in_hand.unwrap_or(0) == 0;
    if dice.chance(PERCENT_WITH_DRAW) && ask == Ask::Verdict && is_open {
        mix[0][1] = Target { race: Race::Drawn, score: Some(0), ..mix[0][1] };
    }
    dice.shuffle(&mut mix);
    mix.iter_mut().for_each(|group| dice.shuffle(group));
    let target = mix.as_flattened()[(slot % targets) as usize].for_walls(request);
    let is_a_surprise = request.insists_on_a_move_to_find()
        && request.difficulty.is_none()
        && sought_in(seed, slot).defeats.contains(&Thumb::FirstThought);
    let target = Target { is_a_surprise, ..target };
    match request.motif {
        Some(motif) if request.look_alike => target.like(motif, request),
        Some(motif) => target.for_motif(motif, request),
        None => target,
    }
    .with_its_walls(request)
}

/// What one slot of a seed's pack wants of the moves that hold.
pub(super) fn sought_in(seed: u64, slot: u64) -> Sought {
    let (mut mix, group) = (Sought::MIX, GROUP as u64);
    Dice::new(seed, SHUFFLE_STREAMS + slot / group).shuffle(&mut mix);
    mix[(slot % group) as usize]
}

impl Target {
    fn new((race, walls): Kind, score: Option<i16>, request: &Request, dice: &mut Dice) -> Target {
        Target {
            race,
            walls,
            score,
            in_hand: dice.pick(&WALLS).unwrap_or(1),
            overturned: dice.pick(&OVERTURNED),
            is_a_surprise: false,
            leader_holds: dice.chance(PERCENT_HELD_BY_LEADER),
            is_at_close_quarters: dice.chance(PERCENT_AT_CLOSE_QUARTERS) && request.motif.is_none(),
        }
    }

    /// The nearest target for the walls in hand and the kind of question that are asked for.
    fn for_walls(self, request: &Request) -> Target {
        let (race, walls) = match (request.asks(), request.walls_in_hand, self.walls) {
            (Ask::Steps, ..) => {
                return Target { race: Race::Counted, walls: Walls::None, score: None, ..self };
            }
            (Ask::Wall, ..) => (Race::Counted, Walls::None),

            (Ask::Move | Ask::Play, Some(0), _) => CONTACT,
            (Ask::Move | Ask::Play, Some(1), _) => DECIDE,
            (Ask::Projected, _, Walls::Decide) | (_, Some(0), Walls::Decide) => CONTACT,
            (Ask::Projected, ..) | (_, Some(0), _) => (self.race, Walls::None),
            (_, Some(_), Walls::None) if self.race == Race::Apart => IDLE,
            (_, Some(_), Walls::None) => DECIDE,
            _ => (self.race, self.walls),
        };
        Target { race, walls, ..self }
    }

    /// The nearest target that can show the motif.
    fn for_motif(self, motif: Motif, request: &Request) -> Target {
        let at_most = |widest: i16| self.score.map(|score| score.clamp(-widest, widest));
        let counted = if self.race == Race::Contact { Race::NearMiss } else { self.race };
        let quiet = quiet_walls(request);
        let (race, walls, score) = match motif {
            Motif::Detour => return self,

            Motif::Count => (counted, quiet, self.score),
            Motif::Tie => (counted, quiet, Some(1)),
            Motif::BlockedJump if self.race == Race::NearMiss => (self.race, quiet, self.score),
            Motif::Jump | Motif::BlockedJump => (Race::Contact, quiet, at_most(5)),
            Motif::Railroad => (Race::Contact, quiet, at_most(3)),
            Motif::Sidestep => (Race::Contact, quiet, None),
            Motif::Draw => (Race::Drawn, quiet, Some(0)),
            Motif::LastWall => (Race::Counted, Walls::Decide, at_most(5)),
            Motif::WaitingWall => (Race::Contact, Walls::Decide, at_most(1)),
            _ => (Race::Counted, Walls::Defend, None),
        };
        Target { race, walls, score, ..self }
    }

    /// A target that looks as if it had the motif, and where the idea fails.
    fn like(self, motif: Motif, request: &Request) -> Target {
        let (race, walls) = match motif {
            _ if request.asks().is_played() || request.asks() == Ask::Steps => return self,
            Motif::Detour => return self,
            Motif::Count | Motif::Tie | Motif::BlockedJump => (Race::Contact, quiet_walls(request)),
            Motif::Jump => (Race::NearMiss, quiet_walls(request)),
            Motif::Sidestep | Motif::Railroad | Motif::Draw => (Race::Any, quiet_walls(request)),
            Motif::WaitingWall => (Race::NearMiss, Walls::Idle),
            _ => IDLE,
        };
        Target { race, walls, score: None, ..self }
    }

    fn with_its_walls(self, request: &Request) -> Target {
        let in_hand = match (self.walls, request.walls_in_hand, request.motif) {
            (Walls::None, ..) => 0,
            (_, Some(walls), _) => walls,

            (_, None, Some(motif)) if motif != Motif::LastWall => motif.walls_needed().max(1),
            _ => self.in_hand,
        };
        let overturned = self.overturned.filter(|_| in_hand == 1);
        Target { in_hand: in_hand.min(full_set(request.size)), overturned, ..self }
    }

    /// What the slot settles for when this target turns up nothing: first any close answer with the
    /// fewest walls in hand, and then any kind of position that the request allows.
    pub fn relaxed(self, request: &Request) -> Target {
        let fewest =
            Target { in_hand: 1, is_a_surprise: false, score: None, overturned: None, ..self }
                .with_its_walls(request);
        match self.race {
            Race::Drawn if request.motif == Some(Motif::Draw) => self,
            _ if self.race != Race::Drawn && fewest != self => fewest,
            _ if request.motif.is_some_and(|motif| motif.walls_needed() > 0) => self,

            _ => {
                let walls = if request.walls_in_hand.is_some() { self.walls } else { Walls::None };
                Target { race: Race::Any, walls, ..fewest }.with_its_walls(request)
            }
        }
    }
}

/// The walls in hand that are asked for, where the motif is not about them.
fn quiet_walls(request: &Request) -> Walls {
    match request.walls_in_hand {
        Some(1..) if !request.asks().is_about_projected_race() => Walls::Idle,
        _ => Walls::None,
    }
}
