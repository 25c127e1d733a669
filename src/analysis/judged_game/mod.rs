//! A game judged move by move: by proof as far back as the solver reaches, and by estimate before.

mod judging;
mod reason;
mod story;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::judge::Mistake;
use crate::engine::Candidate;
use crate::evaluation::Estimate;
use crate::game::{Game, Move, Position, Side};
use crate::record::Scoresheet;
use crate::solver::{Knowledge, Outcome};
pub(crate) use judging::{Judging, USUAL_TIME};

/// With an estimate below this, a side stands lost.
const LOST: f64 = 1.0 / 3.0;
/// Where the record names no loser, a side is taken for one only with an estimate below this.
const CLEARLY_LOST: f64 = 0.1;
/// With more walls in hand, such a record is a fragment of an opening, whatever the estimate.
const MOST_WALLS_AT_AN_END: u8 = 16;
/// A doubtful move takes its side's estimate from the first of these or more to the second or less.
/// Smaller falls are too often a win that is still there, by a line which the search has not found.
const DOUBTFUL: [f64; 2] = [0.9, 0.04];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct JudgedGame {
    pub game: Game,
    /// By the board, or by the result that the record gives.
    winner: Option<Side>,
    resigned: Option<Side>,
    /// The start, and the position after each move.
    pub positions: Vec<Position>,
    /// Of each of those.
    pub knowledge: Vec<Knowledge>,
    /// By the number of plies played before each.
    pub mistakes: BTreeMap<usize, Mistake>,
    /// The first ply from which the proofs were cheap enough for a puzzle to repeat them.
    pub askable_from: usize,
    /// In each position that is not proved, the best move besides the one that was played.
    alternatives: Vec<Option<Candidate>>,
}

/// What speaks against a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// Proved.
    Mistake,
    /// Estimated.
    Doubt,
}

/// The loser's last move from a position that was not yet lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurningPoint {
    /// The plies played before it.
    pub ply: usize,
    pub position: Position,
    pub played: Move,
    pub better: Move,
    pub is_proved: bool,
}

/// One step in the judging of a game.
#[derive(Clone)]
enum Finding {
    Proved { ply: usize, known: Knowledge, mistake: Option<Mistake>, was_cheap: bool },
    Alternative { ply: usize, best: Option<Candidate> },
}

impl JudgedGame {
    fn unjudged(sheet: &Scoresheet) -> JudgedGame {
        let (game, positions) = (sheet.game().clone(), sheet.game().positions());
        JudgedGame {
            knowledge: vec![Knowledge::NOTHING; positions.len()],
            alternatives: vec![None; positions.len()],
            askable_from: positions.len(),
            mistakes: BTreeMap::new(),
            winner: sheet.winner(),
            resigned: sheet.resigned(),
            game,
            positions,
        }
    }

    fn note(&mut self, finding: Finding) {
        let end = match finding {
            Finding::Proved { ply, known, mistake, was_cheap } => {
                self.knowledge[ply] = known;
                self.mistakes.extend(mistake.map(|mistake| (ply, mistake)));
                if was_cheap {
                    self.askable_from = self.askable_from.min(ply);
                }
                ply
            }
            Finding::Alternative { ply, best } => {
                self.alternatives[ply] = best;
                ply + 1
            }
        };
        // A position is worth the better of the move that was played, which we see with hindsight,
        // and the best other one. So an estimate falls only at a move of the side that suffers.
        for ply in (0..end).rev() {
            if ply + 1 < end && self.knowledge[ply] == Knowledge::NOTHING {
                break;
            }
            let mover = self.positions[ply].mover();
            let other = self.alternatives[ply].map(|it| it.estimate.chance(mover));
            let best = other.into_iter().chain(self.chance(ply + 1, mover)).reduce(f64::max);
            match best.map(|best| Knowledge::Estimated(Estimate::new(mover, best as f32))) {
                Some(known) if !self.is_proved(ply) && known != self.knowledge[ply] => {
                    self.knowledge[ply] = known
                }
                _ => break,
            }
        }
    }

    pub fn is_proved(&self, ply: usize) -> bool {
        self.knowledge[ply].outcome(Side::White).is_some()
    }

    /// The first ply from which every position is proved. It is past the end if none is.
    pub fn proved_from(&self) -> usize {
        (0..self.knowledge.len()).take_while(|&ply| !self.is_proved(ply)).count()
    }

    /// The chance of `side` after so many plies, by proof or by estimate.
    pub fn chance(&self, ply: usize, side: Side) -> Option<f64> {
        let for_white = self.knowledge.get(ply)?.chance()?;
        Some(if side == Side::White { for_white } else { 1.0 - for_white })
    }

    /// The mover's chance before a ply, and after it.
    fn chances_around(&self, ply: usize) -> Option<[f64; 2]> {
        let mover = self.game.mover_at(ply);
        Some([self.chance(ply, mover)?, self.chance(ply + 1, mover)?])
    }

    pub fn flaw(&self, ply: usize) -> Option<Flaw> {
        if self.mistakes.contains_key(&ply) {
            return Some(Flaw::Mistake);
        }
        // Where the estimate swings to and fro, the search has misjudged a move as often as the
        // players have.
        let is_alone =
            !self.swings(ply + 1) && ply.checked_sub(1).is_none_or(|last| !self.swings(last));
        (self.swings(ply) && is_alone).then_some(Flaw::Doubt)
    }

    /// Whether the mover's estimate falls far at a ply.
    fn swings(&self, ply: usize) -> bool {
        let chances = self.chances_around(ply).filter(|_| !self.is_proved(ply));
        chances.is_some_and(|[before, after]| before >= DOUBTFUL[0] && after <= DOUBTFUL[1])
    }

    /// The plies that have a flaw, and that of the turning point.
    pub fn noteworthy(&self) -> Vec<usize> {
        let turn = self.turning_point().map(|turn| turn.ply);
        (0..self.game.moves().len())
            .filter(|&ply| Some(ply) == turn || self.flaw(ply).is_some())
            .collect()
    }

    /// A move that holds where the played one is a mistake, or else one with a higher estimate.
    pub fn better(&self, ply: usize) -> Option<Move> {
        if let Some(mistake) = self.mistakes.get(&ply) {
            return Some(reason::clearest(mistake));
        }
        let [before, after] = self.chances_around(ply).filter(|_| !self.is_proved(ply))?;
        self.alternatives[ply].map(|it| it.mv).filter(|_| before > after)
    }

    fn stands_lost(&self, ply: usize, side: Side) -> bool {
        match self.knowledge[ply].outcome(side) {
            Some(outcome) => outcome == Outcome::Loss,
            None => self.chance(ply, side).is_some_and(|chance| chance < LOST),
        }
    }

    /// The side that stands lost at the end: clearly so, unless the record says that it lost.
    pub fn loser(&self) -> Option<Side> {
        let end = self.game.moves().len();
        let is_clear = |side| {
            let is_fragment = self.positions[end].walls_left() > MOST_WALLS_AT_AN_END;
            self.is_proved(end) || !is_fragment && self.chance(end, side) < Some(CLEARLY_LOST)
        };
        let lost = Side::BOTH.into_iter().find(|&side| self.stands_lost(end, side));
        lost.filter(|&side| self.winner == Some(side.other()) || is_clear(side))
    }

    pub fn turning_point(&self) -> Option<TurningPoint> {
        let loser = self.loser()?;
        let is_open =
            |&ply: &usize| self.game.mover_at(ply) == loser && !self.stands_lost(ply, loser);
        let ply = (0..self.game.moves().len()).rev().find(is_open)?;
        Some(TurningPoint {
            ply,
            position: self.positions[ply],
            played: self.game.moves()[ply],
            better: self.better(ply)?,
            is_proved: self.mistakes.contains_key(&ply),
        })
    }
}
