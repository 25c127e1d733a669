//! Puzzles for what games seldom offer: the pawns are tried on many squares of a simulated maze,
//! and the walls are dealt to suit.

use super::games::full_set;
use super::mix::{Race, Walls};
use super::placement::{Placement, Spread, placements};
use super::search::{Search, could_suit, effort};
use super::simulation;
use crate::analysis::motif::Motif;
use crate::game::{Position, Side};
use crate::puzzle::Ask;
use crate::puzzle::solved::Solved;
use crate::solver::Verdict;

/// Placements tried in one maze before another is simulated.
const TRIES_PER_MAZE: usize = 60;

impl Search<'_> {
    pub fn compose(&mut self) -> Option<Solved> {
        let patience = self.spent + self.patience();
        while self.spent < patience && !self.cancel.is_cancelled() {
            let (on_board, in_hand) = self.wall_counts();
            self.spent += effort::MAZE;
            let Some(game) = simulation::play(self.request.size, on_board, self.dice) else {
                continue;
            };
            let (target, ask) = (self.target, self.request.asks());
            let suits = |at: Placement| could_suit(target, ask, at.count.finish().score(at.mover));
            let all = placements(&game, self.spread(), suits, self.dice);
            for placement in all.into_iter().take(TRIES_PER_MAZE) {
                self.spent += effort::PLACEMENT;
                let find = placement.race(&game).and_then(|race| {
                    let projected = self.projected_if_suitable(&race)?;
                    let position = self.with_hands(&race, projected, in_hand)?;
                    self.examine(&position, projected)
                });
                if find.is_some() || self.spent >= patience {
                    return find;
                }
            }
        }
        None
    }

    fn spread(&self) -> Spread {
        match self.request.motif {
            _ if self.target.race == Race::Drawn => Spread::HeldUp,
            Some(Motif::Draw) => Spread::HeldUp,
            Some(Motif::Sidestep) => Spread::NearlyHeldUp,
            Some(Motif::Railroad) if self.request.look_alike => Spread::NearlyHeldUp,
            _ if self.wants_a_sidestep() => Spread::NearlyHeldUp,
            _ if self.must_be_good => Spread::Plausible,
            _ => Spread::Anywhere,
        }
    }

    /// The effort after which the target is given up.
    fn patience(&self) -> u32 {
        let usual = 60_000 + 30 * effort::SOLVE[self.depth(self.target.in_hand)];
        if self.request.has_common_motif() && !self.wants_a_sidestep() {
            usual
        } else {
            usual + 200_000
        }
    }

    /// The walls on the board, and those in both hands together.
    fn wall_counts(&mut self) -> (u8, u8) {
        let set = full_set(self.request.size);
        let in_hand = match (self.request.walls_in_hand, self.request.asks()) {
            (Some(walls), _) => walls,
            (None, Ask::Projected | Ask::Wall) => self.request.walls_of_a_middlegame(self.dice),
            _ => self.target.in_hand,
        };
        let full = set.saturating_sub(in_hand);
        // Easy puzzles need sparse mazes, and small boards need every maze that they have.
        let percent_sparse = match self.most_for_routes() {
            Some(..800) => 100,
            Some(..1100) => 60,
            _ if set < 8 || !self.must_be_good => 50,
            _ => 0,
        };
        if !self.dice.chance(percent_sparse) {
            return (full, in_hand);
        }
        let on_board = self.dice.between(0, full);
        // A middlegame keeps its whole set of walls.
        let is_middlegame =
            self.request.walls_in_hand.is_none() && self.target.walls == Walls::None;
        (on_board, if is_middlegame && in_hand > 0 { set - on_board } else { in_hand })
    }

    /// The race with the walls dealt to the two hands, if they may do what the target says.
    fn with_hands(&mut self, race: &Position, projected: Verdict, total: u8) -> Option<Position> {
        let mover = race.mover();
        let trailer = projected.winner().map_or(mover, Side::other);
        let (holder, least) = match self.target.walls {
            Walls::None if self.request.asks() == Ask::Wall => (mover, 1),
            Walls::None => (mover, 0),
            // In a move question the wall is there to tempt the mover.
            Walls::Idle if self.request.asks().is_played() => (mover, 1),
            Walls::Idle if self.target.leader_holds => (trailer.other(), 1),
            Walls::Idle | Walls::Decide | Walls::Defend => (trailer, 1),
        };
        if !self.could_do_their_part(race, projected, holder) {
            return None;
        }
        let each = full_set(race.size()) / 2;
        let most = each.min(total - u8::from(self.target.walls == Walls::Defend));
        let held = self.dice.between(total.saturating_sub(each).max(least), most);
        Some(race.with_hand(holder, held).with_hand(holder.other(), total - held))
    }
}
