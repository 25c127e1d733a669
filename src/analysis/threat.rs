//! The walls with which each side could hurt the other most: where to look first on any board.

use itertools::Itertools;

use super::ledger::{Ledger, turns_in_words};
use super::route::first_shut;
use super::scene::Highlight;
use super::walk::natural_moves;
use crate::game::{Move, Position, Side, Square, Wall};
use crate::solver::Count;

/// A wall, with what it does if it goes down at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Threat {
    /// With the wall's side to move.
    pub before: Position,
    pub wall: Wall,
    pub ledger: Ledger,
}

impl Threat {
    /// Of a wall that is legal for the mover.
    pub fn new(before: &Position, wall: Wall) -> Threat {
        Threat { before: *before, wall, ledger: Ledger::of(before, wall) }
    }

    /// All of `side`'s that lengthen the other's route, whoever is to move.
    pub fn all(position: &Position, side: Side) -> Vec<Threat> {
        let before = if position.mover() == side { *position } else { position.passed() };
        let all = before.legal_walls().map(|wall| Threat::new(&before, wall));
        all.filter(|it| it.ledger.theirs > 0).collect()
    }

    /// Those that gain the most turns.
    pub fn hardest(position: &Position, side: Side) -> Vec<Threat> {
        Threat::all(position, side).into_iter().max_set_by_key(|it| it.turns())
    }

    pub fn best(position: &Position, side: Side) -> Option<Threat> {
        Threat::hardest(position, side).into_iter().min_by_key(|it| it.ledger.own)
    }

    /// The best, if that gains a turn or more.
    pub fn gaining(position: &Position, side: Side) -> Option<Threat> {
        Threat::best(position, side).filter(|it| it.turns() > 0)
    }

    pub fn turns(&self) -> i16 {
        self.ledger.turns()
    }

    pub fn victim(&self) -> Side {
        self.before.mover().other()
    }

    pub fn after(&self) -> Position {
        self.before.after(Move::Wall(self.wall))
    }

    /// The route that it leaves the other pawn.
    pub fn detour(&self) -> Vec<Square> {
        self.after().maze().route(self.victim(), self.before.pawn(self.victim()))
    }

    /// The step of the other pawn's route that it shuts.
    pub fn gap(&self) -> Option<[Square; 2]> {
        first_shut(self.before.maze(), self.after().maze(), self.victim(), &self.before)
    }

    /// Where its detour is furthest from the old one. `None` if the way is much the same.
    pub fn way_round(&self) -> Option<Square> {
        let short = self.before.maze().route(self.victim(), self.before.pawn(self.victim()));
        let aside = |square: &Square| short.iter().map(|it| it.apart(*square)).min();
        self.detour().into_iter().rev().max_by_key(aside).filter(|it| aside(it) > Some(1))
    }

    /// "sends Black round by a5 and gains 5 turns", or only the gain.
    pub fn deed(&self) -> String {
        let gain = turns_in_words(self.turns());
        match self.way_round() {
            Some(square) => format!("sends {} round by {square} and {gain}", self.victim()),
            None => gain,
        }
    }

    /// A shortest step and reply after which it is worse.
    pub fn too_late(&self) -> Option<[Move; 2]> {
        let replies =
            |step| natural_moves(&self.before.after(step)).into_iter().map(move |it| [step, it]);
        let mut delays = natural_moves(&self.before).into_iter().flat_map(replies);
        delays.find(|delay| self.is_worse_in(&self.before.after_all(delay)))
    }

    /// Whether in a later position it gains less, or cannot be placed.
    pub fn is_worse_in(&self, later: &Position) -> bool {
        later.play(Move::Wall(self.wall)).is_err()
            || Ledger::of(later, self.wall).turns() < self.turns()
    }

    /// Whether by the count it leaves its side behind.
    pub fn falls_short(&self) -> bool {
        turns_behind(&self.before) > self.turns().max(0)
    }

    /// Whether by the count it gains, and gains enough to lead.
    pub fn turns_the_race(&self) -> bool {
        self.turns() > 0 && !self.falls_short()
    }

    pub fn marks(&self, kind: fn(Wall) -> Highlight) -> Vec<Highlight> {
        vec![kind(self.wall), Highlight::Lane(self.victim(), self.detour())]
    }
}

/// What the mover has to gain, to lead by the count.
pub(crate) fn turns_behind(position: &Position) -> i16 {
    (1 - Count::of(position).finish().score(position.mover())) / 2
}

/// The best wall against `own` and then its own best, a sentence each, and both on the board.
pub(crate) fn best_walls(position: &Position, own: Side) -> (String, Vec<Highlight>) {
    let (mut sentences, mut marks) = (Vec::new(), Vec::new());
    for (side, kind) in [(own.other(), Highlight::Feared as fn(_) -> _), (own, Highlight::Wall)] {
        let best = Threat::best(position, side).filter(|it| it.turns() >= 0);
        marks.extend(best.iter().flat_map(|it| it.marks(kind)));
        sentences.push(match best {
            _ if position.walls_in_hand(side) == 0 => format!("{side} has no wall left."),
            Some(it) if it.turns() == 0 => {
                format!("{side}'s best wall now, {}, only breaks even.", it.wall)
            }
            Some(it) => format!("{side}'s best wall now, {}, {}.", it.wall, it.deed()),
            None => format!("Any wall of {side}'s would cost a turn or more now."),
        });
    }
    (sentences.join(" "), marks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{position, random_position};

    #[test]
    fn no_legal_wall_gains_more_than_the_best_and_the_detour_is_the_route_that_is_left() {
        let mut found = 0;
        for position in (0..300).map(|seed| random_position(seed, 9, 3)) {
            let (mover, other) = (position.mover(), position.mover().other());
            let lead =
                |at: &Position| i16::from(at.steps_home(other)) - i16::from(at.steps_home(mover));
            let gain = |wall| lead(&position.after(Move::Wall(wall))) - lead(&position) - 1;
            let most = position.legal_walls().map(gain).max().filter(|&it| it >= 0);
            let best = Threat::best(&position, mover).filter(|it| it.turns() >= 0);
            assert_eq!(best.map(|it| it.turns()), most, "{position}");
            assert!(best.is_none_or(|it| it.detour().len() == usize::from(it.after().steps_home(other))));
            found += usize::from(best.is_some());
        }
        assert!(found > 100, "{found}");
    }

    #[test]
    fn the_other_sides_wall_is_told_first() {
        let (text, marks) = best_walls(&position("/ / c5 a4 / 1 0 / 1"), Side::White);
        assert!(text.starts_with("Black has no wall left. White's best wall now, a"), "{text}");
        assert!(text.ends_with("gains 1 turn.") && marks.len() == 2, "{text}");
    }
}
