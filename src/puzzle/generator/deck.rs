//! The mix: what kind of puzzle each slot of a pack looks for.

use super::Request;
use super::dice::Dice;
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
    /// The leader must spend one to stop one.
    Defend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Card {
    pub race: Race,
    pub walls: Walls,
    /// The answer, as the mover's margin: negative for a loss. `None` for any close one.
    pub score: Option<i16>,
}

const fn card(race: Race, walls: Walls, score: i16) -> Card {
    Card { race, walls, score: Some(score) }
}

const fn race(race: Race, score: i16) -> Card {
    card(race, Walls::None, score)
}

const fn idle(score: i16) -> Card {
    card(Race::Counted, Walls::Idle, score)
}

const fn decide(score: i16) -> Card {
    card(Race::Counted, Walls::Decide, score)
}

const HAND: usize = 5;
type Deck = [[Card; HAND]; 4];

/// Each hand has five different answers, one wall in hand, and one or two puzzles where the count
/// is wrong. So even a small pack has the mix of a large one.
const VERDICTS: Deck = {
    use Race::{Apart, Contact, NearMiss};
    [
        [decide(1), race(Contact, -1), race(NearMiss, 3), race(NearMiss, -3), race(Apart, 5)],
        [decide(-1), race(Contact, 3), race(NearMiss, 1), race(NearMiss, -5), race(Apart, -3)],
        [idle(-1), race(Contact, 1), race(Contact, -3), race(NearMiss, 5), race(Apart, -7)],
        [idle(3), race(Contact, -5), race(NearMiss, -1), race(Apart, 1), race(Apart, 7)],
    ]
};

/// For `move` and `play`. The mover wins, and narrowly, or else every move would do.
const CHOICES: Deck = {
    use Race::{Contact, NearMiss};
    [
        [decide(1), decide(3), idle(1), race(Contact, 1), race(NearMiss, 1)],
        [decide(1), idle(1), race(Contact, 1), race(Contact, 1), race(NearMiss, 1)],
        [decide(1), decide(3), idle(1), race(Contact, 1), race(NearMiss, 1)],
        [decide(1), idle(1), race(Contact, 1), race(Contact, 1), race(NearMiss, 1)],
    ]
};

/// Slots use the streams from zero up, and shuffles those from here up.
const SHUFFLE_STREAMS: u64 = 1 << 62;
/// How often a deck of verdicts has a draw, in place of one of its contact cards.
const PERCENT_WITH_DRAW: u32 = 25;

/// The card of one slot of a seed's pack.
pub(super) fn deal(request: &Request, seed: u64, slot: u64) -> Card {
    let ask = request.asks();
    let mut deck = if matches!(ask, Ask::Move | Ask::Play) { CHOICES } else { VERDICTS };
    let cards = deck.as_flattened().len() as u64;
    let dice = &mut Dice::new(seed, SHUFFLE_STREAMS + slot / cards);
    let is_open = request.motif.is_none() && request.walls_in_hand.unwrap_or(0) == 0;
    if dice.chance(PERCENT_WITH_DRAW) && ask == Ask::Verdict && is_open {
        deck[3][1] = race(Race::Drawn, 0);
    }
    dice.shuffle(&mut deck);
    deck.iter_mut().for_each(|hand| dice.shuffle(hand));
    deck.as_flattened()[(slot % cards) as usize].for_walls(request).for_motif(request)
}

impl Card {
    /// The nearest card for the walls in hand and the kind of question that are asked for.
    fn for_walls(self, request: &Request) -> Card {
        let ask = request.asks();
        if ask == Ask::Steps {
            Card { race: Race::Counted, walls: Walls::None, score: None }
        } else if ask == Ask::Wall {
            Card { race: Race::Counted, walls: Walls::None, ..self }
        } else if ask == Ask::Projected || request.walls_in_hand == Some(0) {
            let race = if self.walls == Walls::Decide { Race::Contact } else { self.race };
            Card { race, walls: Walls::None, ..self }
        } else if request.walls_in_hand.is_some() && self.walls == Walls::None {
            let walls = if self.race == Race::Contact { Walls::Decide } else { Walls::Idle };
            Card { race: Race::Counted, walls, ..self }
        } else {
            self
        }
    }

    /// The nearest card that can show the motif that is asked for.
    fn for_motif(self, request: &Request) -> Card {
        let Some(motif) = request.motif else { return self };
        let quiet = match request.walls_in_hand {
            Some(1..) if !request.asks().is_about_projected_race() => Walls::Idle,
            _ => Walls::None,
        };
        let at_most = |widest: i16| self.score.map(|score| score.clamp(-widest, widest));
        let counted = if self.race == Race::Contact { Race::NearMiss } else { self.race };
        let (race, walls, score) = match motif {
            Motif::Detour => return self,
            Motif::Count => (counted, quiet, self.score),
            Motif::Tie => (counted, quiet, Some(1)),
            Motif::BlockedJump if self.race == Race::NearMiss => (self.race, quiet, self.score),
            Motif::Jump | Motif::BlockedJump => (Race::Contact, quiet, at_most(5)),
            Motif::Railroad => (Race::Contact, quiet, at_most(3)),
            Motif::Sidestep => (Race::Contact, quiet, None),
            Motif::Draw => (Race::Drawn, quiet, Some(0)),
            Motif::LastWall => (Race::Counted, Walls::Decide, at_most(3)),
            Motif::WaitingWall => (Race::Contact, Walls::Decide, at_most(1)),
            Motif::Seal | Motif::Gate => (Race::Counted, Walls::Defend, None),
        };
        Card { race, walls, score }
    }

    /// What the slot settles for when this card turns up nothing: first any close answer, and
    /// then any kind of position that the request allows.
    pub fn relaxed(self, request: &Request) -> Card {
        match self.score {
            Some(_) if self.race != Race::Drawn => Card { score: None, ..self },
            _ if request.motif.is_some_and(|motif| motif.walls_needed() > 0) => self,
            _ if request.motif == Some(Motif::Draw) => self,
            _ => {
                let walls = if request.walls_in_hand.is_some() { self.walls } else { Walls::None };
                Card { race: Race::Any, walls, score: None }
            }
        }
    }
}
