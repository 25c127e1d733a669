//! The formula game: two players in turn claim a variable, White to make it true and Black to make it
//! false. White wins if the formula ends true.

use rustc_hash::FxHashMap;

use super::syntax::{Formula, Variables};
use crate::game::{PerSide, Side};

/// The variables that each side has claimed.
pub(crate) type Claims = PerSide<Variables>;

pub(crate) const UNCLAIMED: Claims = PerSide::new(0, 0);

impl Formula {
    /// Who wins the game with best play, if White claims first.
    pub fn winner(&self) -> Side {
        self.winner_from(UNCLAIMED, Side::White)
    }

    pub(crate) fn winner_from(&self, claims: Claims, mover: Side) -> Side {
        self.minimax(claims, mover, &mut FxHashMap::default())
    }

    /// The variables by whose claim the mover wins.
    pub(crate) fn winning_claims(&self, claims: Claims, mover: Side) -> Vec<usize> {
        let wins = |&it: &usize| self.winner_from(with(claims, mover, it), mover.other()) == mover;
        self.free(claims).filter(wins).collect()
    }

    pub(crate) fn free(&self, claims: Claims) -> impl Iterator<Item = usize> + use<> {
        (0..self.names().len()).filter(move |index| (claims.white | claims.black) & 1 << index == 0)
    }

    /// The variables that can change its value.
    pub(crate) fn essential(&self) -> Vec<usize> {
        self.free(UNCLAIMED).filter(|&variable| self.turns_on(UNCLAIMED, variable)).collect()
    }

    /// Whether a free variable can change its value, after these claims.
    pub(crate) fn turns_on(&self, claims: Claims, variable: usize) -> bool {
        let mut truths = (0..1 << self.names().len()).map(|it| it & !claims.black | claims.white);
        truths.any(|it| self.holds(it) != self.holds(it ^ 1 << variable))
    }

    fn minimax(&self, claims: Claims, mover: Side, known: &mut FxHashMap<Claims, Side>) -> Side {
        if let Some(&winner) = known.get(&claims) {
            return winner;
        }
        let mut wins = |it| self.minimax(with(claims, mover, it), mover.other(), known) == mover;
        let winner = match self.free(claims).next() {
            None if self.holds(claims.white) => Side::White,
            None => Side::Black,
            Some(_) if self.free(claims).any(&mut wins) => mover,
            Some(_) => mover.other(),
        };
        known.insert(claims, winner);
        winner
    }
}

pub(crate) fn with(mut claims: Claims, side: Side, variable: usize) -> Claims {
    claims[side] |= 1 << variable;
    claims
}
