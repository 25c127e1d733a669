//! A line of play, move by move: what each one is, and what it does to the count.

use super::ledger::Ledger;
use super::threat::Threat;
use crate::game::{Bits, Move, Position, Side, Square};
use crate::text::spaced;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlyKind {
    Step,
    Jump,
    DiagonalJump,
    Wall(Ledger),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ply {
    pub before: Position,
    pub mv: Move,
    pub kind: PlyKind,
    /// The turns gained against a plain step toward home. Each is worth two plies of margin.
    pub tempo: i16,
}

impl Ply {
    /// A legal move, described.
    pub fn new(before: &Position, mv: Move) -> Ply {
        let mover = before.mover();
        let (kind, tempo) = match mv {
            Move::Wall(wall) => {
                let ledger = Ledger::of(before, wall);
                (PlyKind::Wall(ledger), ledger.turns())
            }
            Move::Pawn(to) => {
                let from = before.pawn(mover);
                let kind = match from.apart(to) {
                    1 => PlyKind::Step,
                    _ if from.row() == to.row() || from.column() == to.column() => PlyKind::Jump,
                    _ => PlyKind::DiagonalJump,
                };
                let steps = |position: &Position| i16::from(position.steps_home(mover));
                (kind, steps(before) - steps(&before.after(mv)) - 1)
            }
        };
        Ply { before: *before, mv, kind, tempo }
    }

    pub const fn mover(&self) -> Side {
        self.before.mover()
    }

    pub fn after(&self) -> Position {
        self.before.after(self.mv)
    }

    /// `None` for a pawn move.
    pub fn threat(&self) -> Option<Threat> {
        let PlyKind::Wall(ledger) = self.kind else { return None };
        Some(Threat { before: self.before, wall: self.mv.wall()?, ledger })
    }

    pub const fn is_jump(&self) -> bool {
        matches!(self.kind, PlyKind::Jump | PlyKind::DiagonalJump)
    }

    /// A jump that gains a tempo.
    pub const fn is_leap(&self) -> bool {
        self.is_jump() && self.tempo > 0
    }

    pub fn is_leap_of(&self, side: Side) -> bool {
        self.is_leap() && self.mover() == side
    }

    /// Anything but a plain step toward home.
    pub fn is_event(&self) -> bool {
        self.kind != PlyKind::Step || self.tempo != 0
    }

    /// No pawn move would have brought the mover nearer home.
    pub fn is_held_up(&self) -> bool {
        advances(&self.before).next().is_none()
    }

    /// A pawn move that loses ground, since none would have gained any.
    pub fn is_blocked(&self) -> bool {
        self.mv.wall().is_none() && self.is_held_up()
    }

    /// Where the mover's pawn stands afterwards.
    pub fn landing(&self) -> Square {
        self.after().pawn(self.mover())
    }

    /// Where the other pawn stands.
    pub fn other_pawn(&self) -> Square {
        self.before.pawn(self.mover().other())
    }
}

pub(crate) fn plies(start: &Position, line: &[Move]) -> Vec<Ply> {
    start.along(line).iter().zip(line).map(|(before, &mv)| Ply::new(before, mv)).collect()
}

/// Whether the pawns stand side by side with no wall between them.
pub(crate) fn in_contact(position: &Position) -> bool {
    let white = Bits::of(position.pawn(Side::White));
    position.maze().neighbours(white).contains(position.pawn(Side::Black))
}

/// The colour rule: the side whose turn it will be if steps bring the pawns side by side. Each step
/// changes a pawn's colour and the turn, so only a wall or a jump can alter it.
pub(crate) fn side_with_the_jump(position: &Position) -> Side {
    if are_on_one_colour(position) { position.mover().other() } else { position.mover() }
}

pub(crate) fn are_on_one_colour(position: &Position) -> bool {
    position.pawn(Side::White).is_dark() == position.pawn(Side::Black).is_dark()
}

pub(crate) fn colours_in_words(position: &Position) -> &'static str {
    if are_on_one_colour(position) { "the same colour" } else { "different colours" }
}

/// The mover's pawn moves, described.
pub(crate) fn pawn_plies(position: &Position) -> impl Iterator<Item = Ply> {
    position.pawn_moves().into_iter().map(|to| Ply::new(position, Move::Pawn(to)))
}

/// The pawn moves that bring the mover nearer home.
pub(crate) fn advances(position: &Position) -> impl Iterator<Item = Ply> {
    pawn_plies(position).filter(|ply| ply.tempo >= 0)
}

/// The line as players write it: "1. e4 e6 2. e5", or "1... e6 2. e5" if Black starts.
pub(crate) fn numbered(start: &Position, line: &[Move]) -> String {
    numbered_from(start, 0, line)
}

/// The same for moves that begin `played` plies into a line from `start`.
pub(crate) fn numbered_from(start: &Position, played: usize, moves: &[Move]) -> String {
    let first = played + usize::from(start.mover() == Side::Black);
    spaced((first..).zip(moves).map(|(ply, mv)| match ply {
        _ if ply % 2 == 0 => format!("{}. {mv}", ply / 2 + 1),
        _ if ply == first => format!("{}... {mv}", ply / 2 + 1),
        _ => mv.to_string(),
    }))
}
