//! What each move gave away, and what that is called.

use serde::Serialize;

use super::JudgedGame;
use crate::game::Side;

/// With a smaller chance a side has nothing left to give away, so its moves say nothing of its skill.
const HOPELESS: f64 = 0.05;
/// An allowance for the error of an estimated loss, at an effort of 1.
const DOUBT: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Grade {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub const ALL: [Grade; 3] = [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];

    /// The least chance that a move with this grade gives away, by estimate.
    pub const fn least_loss(self) -> f64 {
        [0.1, 0.25, 0.45][self as usize]
    }

    pub const fn glyph(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    pub const fn with_article(self) -> &'static str {
        ["an inaccuracy", "a mistake", "a blunder"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Graded {
    pub grade: Grade,
    pub is_proved: bool,
}

impl Graded {
    /// "??" if it is proved, and "≈??" if it is not.
    pub fn glyph(self) -> String {
        format!("{}{}", if self.is_proved { "" } else { "≈" }, self.grade.glyph())
    }
}

impl JudgedGame {
    /// The chance that the mover gave away with a ply, from 0 to 1.
    pub fn loss(&self, ply: usize) -> f64 {
        let mover = self.game.mover_at(ply);
        let chances = self.chance(ply, mover).zip(self.chance(ply + 1, mover));
        chances.map_or(0.0, |(before, after)| (1000.0 * (before - after).max(0.0)).round() / 1000.0)
    }

    /// A mistake is asked again and again, so it has to clear its bar by what a search may be off.
    fn least_loss(&self, grade: Grade) -> f64 {
        let doubt = if grade == Grade::Mistake { DOUBT } else { 0.0 };
        grade.least_loss() + doubt / f64::from(self.effort).sqrt()
    }

    /// By proof, a win that becomes a loss is a blunder, and half of that a mistake. By estimate
    /// neither is given until a deep look has confirmed it.
    pub fn graded(&self, ply: usize) -> Option<Graded> {
        self.played(ply).and(self.better_line(ply))?;
        let (loss, is_proved) = (self.loss(ply), self.is_proved(ply));
        let grade = match is_proved {
            true if loss > 0.5 => Grade::Blunder,
            true => Grade::Mistake,
            false => Grade::ALL.into_iter().rfind(|&grade| loss >= self.least_loss(grade))?,
        };
        let is_sure = grade == Grade::Inaccuracy || self.lacking_depth(ply).next().is_none();
        is_sure.then_some(Graded { grade, is_proved })
    }

    /// Of the positions that the loss of a ply rests on, those that have had no deep look: its own,
    /// the next, and the one whose other move gives the next its estimate.
    pub(super) fn lacking_depth(&self, ply: usize) -> impl Iterator<Item = usize> {
        let source =
            (ply + 1..self.proved_from()).find(|&later| self.better_other(later).is_some());
        let is_shallow = |&ply: &usize| !self.is_proved(ply) && !self.looks[ply].is_deep;
        [ply, ply + 1].into_iter().chain(source).filter(is_shallow)
    }

    /// The plies of the mistakes and the blunders, and that of the turning point.
    pub fn errors(&self) -> Vec<usize> {
        let turn = self.turning_point().map(|turn| turn.ply);
        let is_error = |&ply: &usize| {
            Some(ply) == turn || self.graded(ply).is_some_and(|it| it.grade >= Grade::Mistake)
        };
        (0..self.game.moves().len()).filter(is_error).collect()
    }

    fn plies_of(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.game.moves().len()).filter(move |&ply| self.game.mover_at(ply) == side)
    }

    /// How many moves of a side have each grade.
    pub fn counts(&self, side: Side) -> [usize; 3] {
        let has = |grade, ply| self.graded(ply).is_some_and(|it| it.grade == grade);
        Grade::ALL.map(|grade| self.plies_of(side).filter(|&ply| has(grade, ply)).count())
    }

    /// From 0 to 100: the mean of what each move kept, to the fourth power so that an error counts.
    pub fn accuracy(&self, side: Side) -> u8 {
        let open = self.plies_of(side).filter(|&ply| self.chance(ply, side) >= Some(HOPELESS));
        let squares =
            Vec::from_iter(open.map(|ply| (1.0 - self.loss(ply)) * (1.0 - self.loss(ply))));
        let lost: f64 = squares.iter().map(|square| 1.0 - square * square).sum();
        (100.0 * (1.0 - lost / squares.len().max(1) as f64)).round() as u8
    }
}
