//! A judgement as text, so that a stored game need not be judged again.
//!
//! It is only a copy of what can be worked out. One that is damaged, or is of other moves or of
//! another engine, is not taken.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::proofs::{Proofs, Refuted};
use super::{JudgedGame, Look};
use crate::analysis::judge::Mistake;
use crate::engine::Line;
use crate::evaluation::{Estimate, Network};
use crate::game::Move;
use crate::record::Scoresheet;
use crate::solver::Knowledge;
use crate::text::spaced;

#[derive(Serialize, Deserialize)]
struct Stored {
    effort: u16,
    proved: Vec<Knowledge>,
    askable_from: usize,
    /// The ply, whether all the moves that hold are known, those moves, and both lines.
    mistakes: Vec<(usize, bool, [String; 3])>,
    /// Whether each is deep, and its estimate with its line.
    looks: Vec<(bool, Option<(Estimate, String)>)>,
}

/// It changes with the text, the game, the version and the weights.
fn seal(text: &str, sheet: &Scoresheet) -> String {
    let game = (sheet.game().start(), sheet.game().moves());
    let engine = (env!("CARGO_PKG_VERSION"), Network::BUILT_IN_BYTES);
    format!("{:016x}", FxBuildHasher.hash_one((text, game, engine)))
}

impl JudgedGame {
    pub fn to_text(&self, sheet: &Scoresheet) -> String {
        let mistake = |(&ply, Refuted { mistake, better, refutation }): (&usize, &Refuted)| {
            (ply, mistake.has_all_holding, [&mistake.holding, better, refutation].map(spaced))
        };
        let look = |Look { other, is_deep }: &Look| match other {
            Some(Line { known: Knowledge::Estimated(estimate), moves }) => {
                (*is_deep, Some((*estimate, spaced(moves))))
            }
            _ => (*is_deep, None),
        };
        let stored = Stored {
            effort: self.effort,
            proved: self.proofs.known[self.proved_from()..].to_vec(),
            askable_from: self.proofs.askable_from,
            mistakes: self.proofs.mistakes.iter().map(mistake).collect(),
            looks: self.looks.iter().map(look).collect(),
        };
        let text = serde_json::to_string(&stored).expect("a judgement is plain data");
        format!("{}\n{text}\n", seal(&text, sheet))
    }

    pub fn from_text(text: &str, sheet: &Scoresheet) -> Option<JudgedGame> {
        let (sealed, text) = text.trim_end().split_once('\n')?;
        let stored: Stored =
            serde_json::from_str(text).ok().filter(|_| sealed == seal(text, sheet))?;
        let mut judged =
            JudgedGame { is_complete: true, ..JudgedGame::unjudged(sheet, stored.effort) };
        let moves =
            |text: &str| text.split(' ').map(|mv| mv.parse().ok()).collect::<Option<Vec<Move>>>();
        let mut known =
            vec![Knowledge::NOTHING; judged.positions.len().checked_sub(stored.proved.len())?];
        known.extend(stored.proved);
        let mistake =
            |(ply, has_all_holding, [holding, better, refutation]): (usize, bool, [String; 3])| {
                let mover = judged.positions.get(ply)?.mover();
                let outcome = |ply: usize| known.get(ply)?.outcome(mover);
                let (had, left, holding) = (outcome(ply)?, outcome(ply + 1)?, moves(&holding)?);
                let mistake = Mistake { had, left, holding, has_all_holding };
                Some((
                    ply,
                    Refuted { mistake, better: moves(&better)?, refutation: moves(&refutation)? },
                ))
            };
        let mistakes = stored.mistakes.into_iter().map(mistake).collect::<Option<_>>()?;
        judged.proofs = Proofs { known, mistakes, askable_from: stored.askable_from };
        for (look, (is_deep, other)) in judged.looks.iter_mut().zip(stored.looks) {
            let line = |(estimate, line): (Estimate, String)| {
                Some(Line { known: Knowledge::Estimated(estimate), moves: moves(&line)? })
            };
            *look = Look { other: other.and_then(line), is_deep };
        }
        judged.work_backwards();
        Some(judged)
    }
}
