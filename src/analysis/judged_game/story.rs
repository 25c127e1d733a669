//! A judged game in words. "Win" and "loss" are kept for what is proved, and all else is "probably".

use super::JudgedGame;
use crate::game::Side;
use crate::solver::Knowledge;

/// A turning point that costs less of the estimate than this is only the last of many small steps.
const GRADUAL: f64 = 0.15;

impl JudgedGame {
    /// The answer to "why was it lost?", as sentences.
    pub fn story(&self) -> Vec<String> {
        self.resigned
            .and_then(|side| self.early_resignation(side))
            .into_iter()
            .chain(self.decline())
            .collect()
    }

    /// What there is to say if the side that resigned did not stand lost.
    fn early_resignation(&self, side: Side) -> Option<String> {
        let end = self.game.moves().len();
        self.chance(end, side).filter(|&chance| chance >= 0.5)?;
        Some(match self.knowledge[end].outcome(side) {
            Some(outcome) => format!("{side} gave up a proved {outcome}."),
            None => format!("{side} gave up a game that was probably not lost."),
        })
    }

    /// How the side that stands lost at the end came to it.
    fn decline(&self) -> Vec<String> {
        let end = self.knowledge[self.game.moves().len()];
        let Some(loser) = self.loser() else {
            return vec![match end {
                Knowledge::Bounded(_) => "The game is not judged yet.".to_owned(),
                Knowledge::Exact(_) => {
                    "It ends in a proved draw, so there is no turning point.".to_owned()
                }
                Knowledge::Estimated(_) => format!(
                    "Neither side clearly stands lost at the end, so there is no turning point. {end}."
                ),
            }];
        };
        let Some(turn) = self.turning_point() else {
            let first =
                (0..self.positions.len()).find(|&ply| self.stands_lost(ply, loser)).unwrap_or(0);
            let when = if first == 0 { "at the start" } else { "before its first move" };
            return vec![match self.is_proved(first) {
                true => format!("The game was already lost for {loser} {when}."),
                false => format!("{loser} probably stood lost {when}, which is an estimate."),
            }];
        };
        let name = format!("{}, {}", self.game.move_name(turn.ply), self.game.moves()[turn.ply]);
        let is_gradual = self.loss(turn.ply) < GRADUAL;
        let mut sentences = vec![match turn.is_proved {
            true => format!("The game turned at {name}."),
            false if is_gradual => {
                format!("The game slipped away in small steps, and probably for good at {name}.")
            }
            false => format!("The game probably turned at {name}."),
        }];
        sentences.extend(self.criticism(turn.ply));
        let too_late = (self.proved_from()..self.game.moves().len())
            .find(|&ply| self.game.mover_at(ply) == loser);
        if let Some(ply) = too_late.filter(|_| !turn.is_proved) {
            sentences.push(format!(
                "By {} it was already lost: that is proved.",
                self.game.move_name(ply)
            ));
        }
        sentences
    }

    /// What is wrong with a move, the better one and the cause. Empty if no move is better.
    pub fn criticism(&self, ply: usize) -> Vec<String> {
        let (Some(comparison), Some(better)) = (self.comparison(ply), self.better_line(ply)) else {
            return Vec::new();
        };
        let remedy = match self.mistake(ply) {
            Some(mistake) => mistake.remedy(),
            None => format!("{} was probably better", better[0]),
        };
        vec![format!("It is {}: {remedy}.", self.judgement(ply)), comparison.cause().text]
    }

    /// "a blunder that turns a win into a loss", or "probably a mistake, from 61% to 30%".
    pub fn judgement(&self, ply: usize) -> String {
        let grade = self.graded(ply).map_or("a slip", |it| it.grade.with_article());
        if let Some(mistake) = self.mistake(ply) {
            return format!("{grade} that {}", mistake.effect());
        }
        let side = self.game.mover_at(ply);
        let standing = |known: Knowledge| match (known, known.outcome(side)) {
            (Knowledge::Estimated(estimate), _) => format!("{}%", estimate.percent(side)),
            (_, Some(outcome)) => format!("a proved {outcome}"),
            (_, None) => "unknown".to_owned(),
        };
        let [before, after] = [ply, ply + 1].map(|ply| standing(self.knowledge[ply]));
        format!("probably {grade}, from about {before} to {after}")
    }
}
