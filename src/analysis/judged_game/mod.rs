//! A game judged move by move: by proof as far back as the solver reaches, and by estimate before.

mod grade;
mod judging;
mod proofs;
mod stored;
mod story;

#[cfg(test)]
mod tests;

use super::cause::Comparison;
use super::judge::Mistake;
use super::motif::Motif;
use crate::engine::Line;
use crate::game::{Game, Move, Position, Side};
use crate::record::Scoresheet;
use crate::solver::{Knowledge, Outcome};
pub(crate) use grade::{Grade, Graded};
pub(crate) use judging::{Care, DEEP_LOOK, Judging};
use proofs::Proofs;

/// With an estimate below this, a side stands lost.
const LOST: f64 = 1.0 / 3.0;
/// Where the record names no loser, a side is taken for one only with an estimate below this.
const CLEARLY_LOST: f64 = 0.1;
/// With more walls in hand, such a record is a fragment of an opening, whatever the estimate.
const MOST_WALLS_AT_AN_END: u8 = 16;
/// A line that follows the game is given for so many plies at most.
const LONGEST_LINE: usize = 12;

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
    pub effort: u16,
    /// It is judged to the end of its effort. Neither a time limit nor Ctrl-C came first.
    pub is_complete: bool,
    proofs: Proofs,
    looks: Vec<Look>,
}

/// What a search has made of a position that is not proved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Look {
    /// The best line that starts with another move than the one that was played.
    other: Option<Line>,
    is_deep: bool,
}

/// The move with which the loser gave most away for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurningPoint {
    /// The plies played before it.
    pub ply: usize,
    pub better: Move,
    pub is_proved: bool,
}

impl JudgedGame {
    fn unjudged(sheet: &Scoresheet, effort: u16) -> JudgedGame {
        let (game, positions) = (sheet.game().clone(), sheet.game().positions());
        JudgedGame {
            knowledge: vec![Knowledge::NOTHING; positions.len()],
            looks: vec![Look::default(); positions.len()],
            proofs: Proofs::none(positions.len()),
            winner: sheet.winner(),
            resigned: sheet.resigned(),
            is_complete: false,
            effort,
            game,
            positions,
        }
    }

    /// A position is worth the better of the move that was played, which we see with hindsight, and
    /// the best other one. So an estimate falls only at a move of the side that suffers.
    fn work_backwards(&mut self) {
        self.knowledge.clone_from(&self.proofs.known);
        for ply in (0..self.proved_from()).rev() {
            let played = self.knowledge.get(ply + 1).and_then(|known| known.as_estimate());
            let other = self.better_other(ply).map(|line| line.known);
            self.knowledge[ply] = other.or(played).unwrap_or(Knowledge::NOTHING);
        }
    }

    /// In a position that is not proved, a line that looks better than the game's.
    fn better_other(&self, ply: usize) -> Option<&Line> {
        let mover = self.positions[ply].mover();
        let played = self.knowledge.get(ply + 1).and_then(|it| it.as_estimate()?.chance_for(mover));
        let other = self.looks[ply].other.as_ref().filter(|_| !self.is_proved(ply));
        other.filter(|other| other.known.chance_for(mover) > played)
    }

    pub fn is_proved(&self, ply: usize) -> bool {
        self.proofs.known[ply].is_proved()
    }

    /// The first ply from which every position is proved. It is past the end if none is.
    pub fn proved_from(&self) -> usize {
        self.proofs.known.partition_point(|known| !known.is_proved())
    }

    /// The proved ones, by the number of plies played before each.
    pub fn mistakes(&self) -> impl Iterator<Item = (usize, &Mistake)> {
        self.proofs.mistakes.iter().map(|(&ply, it)| (ply, &it.mistake))
    }

    pub fn mistake(&self, ply: usize) -> Option<&Mistake> {
        self.proofs.mistakes.get(&ply).map(|it| &it.mistake)
    }

    /// Whether a proof was cheap enough for a puzzle to repeat it.
    pub fn is_askable(&self, ply: usize) -> bool {
        ply >= self.proofs.askable_from
    }

    /// The chance of `side` after so many plies, by proof or by estimate.
    pub fn chance(&self, ply: usize, side: Side) -> Option<f64> {
        self.knowledge.get(ply)?.chance_for(side)
    }

    /// The move that was played after so many plies.
    pub fn played(&self, ply: usize) -> Option<Move> {
        self.game.moves().get(ply).copied()
    }

    /// A line that holds where the played move is a mistake, or else one with a higher estimate.
    pub fn better_line(&self, ply: usize) -> Option<&[Move]> {
        let proved = self.proofs.mistakes.get(&ply).map(|it| &it.better[..]);
        proved.or_else(|| Some(&self.better_other(ply)?.moves))
    }

    /// The played move, and the best play that is known after it.
    pub fn played_line(&self, ply: usize) -> Vec<Move> {
        if let Some(proved) = self.proofs.mistakes.get(&ply) {
            return proved.refutation.clone();
        }
        let mut line = Vec::from_iter(self.played(ply));
        for later in (ply + 1..self.positions.len()).take(LONGEST_LINE) {
            match self.better_line(later) {
                Some(better) => return [&line, better].concat(),
                None => line.extend(self.played(later)),
            }
        }
        line
    }

    /// The played move against a better one, if there is one.
    pub fn comparison(&self, ply: usize) -> Option<Comparison> {
        let better = self.played(ply).and(self.better_line(ply))?;
        Some(Comparison::new(&self.positions[ply], &self.played_line(ply), better))
    }

    /// The idea that a move probably missed, where one fits.
    pub fn idea(&self, ply: usize) -> Option<Motif> {
        self.comparison(ply)?.cause().habit.motif()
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

    /// Of the loser's moves after which it never stood level again, the one that gave most away. If
    /// it stood lost before that too, only a graded one counts.
    pub fn turning_point(&self) -> Option<TurningPoint> {
        let loser = self.loser()?;
        let is_behind = |&ply: &usize| self.chance(ply + 1, loser) < Some(0.5);
        let for_good = (0..self.game.moves().len()).rev().take_while(is_behind);
        let is_open =
            |ply| !self.stands_lost(ply, loser) || self.loss(ply) >= Grade::Inaccuracy.least_loss();
        let open = for_good.filter(|&ply| self.game.mover_at(ply) == loser && is_open(ply));
        let ply = open.max_by(|&a, &b| self.loss(a).total_cmp(&self.loss(b)))?;
        Some(TurningPoint {
            ply,
            better: self.better_line(ply)?[0],
            is_proved: self.is_proved(ply),
        })
    }
}
