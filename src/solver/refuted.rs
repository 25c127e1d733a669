//! Gathering the proofs that each of the mover's moves fails, into one proof for the other side.

use super::claim::Proof;
use super::edges::Edges;
use super::scope;
use crate::game::{Bits, Move, Position, Side, Square, WallSet};

/// The mover's moves that are proved to fail. Once that is all of them, it is a proof for the other.
pub(super) struct Refuted {
    favours: Side,
    /// The least lead of all the proofs.
    lead: i8,
    /// The squares on which a pawn move fails.
    landings: Bits,
    /// Where the last reply to a pawn move went, if it was by the pawn, and the landings that it is proved to answer.
    reply: Option<(Square, Bits)>,
    /// The walls that fit and are not known to fail, whether or not they are legal.
    pub walls_left: WallSet,
    /// The mover's squares from which every refuted wall fails.
    against: Bits,
    zone: WallSet,
}

impl Refuted {
    pub fn new(position: &Position) -> Refuted {
        let has_walls = position.walls_in_hand(position.mover()) > 0;
        Refuted {
            favours: position.mover().other(),
            lead: i8::MAX,
            landings: Bits::EMPTY,
            reply: None,
            walls_left: if has_walls {
                WallSet::free_in(position.maze())
            } else {
                WallSet::default()
            },
            against: position.size().squares(),
            zone: WallSet::default(),
        }
    }

    pub fn covers(&self, mv: Move) -> bool {
        match mv {
            Move::Pawn(to) => self.landings.contains(to),
            Move::Wall(wall) => !self.walls_left.contains(wall),
        }
    }

    pub fn add(&mut self, mv: Move, proof: Proof) {
        (self.lead, self.zone) = (self.lead.min(proof.lead), self.zone | proof.zone);
        match mv {
            Move::Pawn(_) => {
                self.landings |= proof.against;
                if let Some(Move::Pawn(to)) = proof.mv {
                    let earlier = self.reply.filter(|it| it.0 == to).map_or(Bits::EMPTY, |it| it.1);
                    self.reply = Some((to, earlier | proof.against));
                }
            }
            Move::Wall(wall) => {
                self.against &= proof.against;
                self.walls_left = self.walls_left - WallSet::of(wall);
            }
        }
    }

    /// A wall is a null move with one more wall on the board. So if the null move fails, every
    /// wall outside its zone fails too.
    pub fn add_null_move(&mut self, proof: Proof) {
        if proof.favours == self.favours {
            (self.lead, self.zone) = (self.lead.min(proof.lead), self.zone | proof.zone);
            self.against &= proof.against;
            self.walls_left = self.walls_left & proof.zone;
        }
    }

    /// The transposition cut, for a mover with one wall left. If one reply answers each of its
    /// steps, then wall, reply, step gives the same position as step, reply, wall, which is
    /// refuted already. So only the walls that close the reply's step are left to try.
    pub fn postpone_last_wall(&mut self, position: &Position) {
        let (maze, chaser, at) = (position.maze(), position.mover(), position.pawn(self.favours));
        let is_step = |&(to, _): &(Square, Bits)| at.apart(to) == 1;
        let Some((to, answered)) = self.reply.filter(is_step) else { return };
        // The two orders are the same only while the step is no jump and does not end the game.
        let in_the_way = Bits::of(at) | Bits::of(to);
        let others = (maze.size().squares() - answered) | maze.size().goal(chaser) | in_the_way;
        let against = self.against - maze.neighbours(others) - in_the_way;
        if against.contains(position.pawn(chaser)) {
            self.against = against;
            self.walls_left = self.walls_left & Edges::of_step(at, at.heading(to)).closers();
        }
    }

    pub fn into_proof(self, position: &Position) -> Proof {
        let (maze, at, chaser) = (position.maze(), position.pawn(self.favours), position.mover());
        let scope::ChaserSteps { mut against, behind, .. } =
            scope::before_chaser_steps(maze, at, self.landings);
        against &= self.against - maze.size().goal(chaser);
        // The walls that were never tried are illegal. One that shuts in only the mover would be
        // legal with the mover elsewhere.
        for wall in self.walls_left.walls(maze) {
            let walled = maze.with(wall);
            if walled.steps_home(self.favours, at).is_some() {
                against &= scope::shut_in(&walled, chaser);
            }
        }
        debug_assert!(against.contains(position.pawn(chaser)), "{position}");
        Proof {
            favours: self.favours,
            lead: self.lead,
            against,
            zone: self.zone | behind.closers(),
            mv: None,
        }
    }
}
