//! What the player's stored games show: how well they were played, and which error recurs.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::Sparring;
use crate::analysis::judged_game::JudgedGame;
use crate::analysis::motif::Motif;
use crate::record::Scoresheet;

/// The losses that a habit is looked for in.
const LATEST_LOSSES: usize = 3;

/// Its fields are the keys of `games` in `qtempo stats --json`.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct GameFigures {
    /// The player's, in each game that is analysed, the oldest first.
    pub accuracy: Vec<u8>,
    pub levels: Vec<Score>,
    /// The idea to drill, and why, as a sentence.
    #[serde(skip)]
    pub habit: Option<(Motif, String)>,
}

/// Against one level of the bot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Score {
    pub level: u8,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl GameFigures {
    /// The games come newest first, each with its analysis if one is kept. Only those count in which
    /// the player's side is known.
    pub fn of(games: &[(Scoresheet, Option<JudgedGame>)]) -> GameFigures {
        let (mut figures, mut losses) = (GameFigures::default(), Vec::new());
        let mut levels = BTreeMap::<u8, Score>::new();
        for (sheet, judged) in games {
            let Some(you) = sheet.tags.you().filter(|_| !Sparring::can_resume(sheet)) else {
                continue;
            };
            if let Some(level) = sheet.tags.level() {
                let score = levels.entry(level).or_insert(Score { level, ..Score::default() });
                *match sheet.winner() {
                    Some(winner) if winner == you => &mut score.won,
                    Some(_) => &mut score.lost,
                    None => &mut score.drawn,
                } += 1;
            }
            let Some(judged) = judged else { continue };
            figures.accuracy.insert(0, judged.accuracy(you));
            let loser = sheet.winner().map(|it| it.other()).or(judged.loser());
            if loser == Some(you) && losses.len() < LATEST_LOSSES {
                let own = judged.errors().into_iter().filter(|&it| judged.game.mover_at(it) == you);
                losses.push(Vec::from_iter(own.filter_map(|ply| judged.idea(ply))));
            }
        }
        GameFigures { levels: levels.into_values().collect(), habit: habit(&losses), ..figures }
    }
}

/// The kind of error that most of the losses have. Most errors rest on an estimate, and what caused
/// one is always a guess.
fn habit(losses: &[Vec<Motif>]) -> Option<(Motif, String)> {
    let deeds = losses.iter().flat_map(|ideas| ideas.iter().unique_by(|&&it| deed(it)));
    let groups = deeds.copied().into_group_map_by(|&idea| deed(idea)).into_values();
    let commonest = groups.max_by_key(|ideas| (ideas.len(), ideas[0]))?;
    let (idea, times) = (commonest[0], commonest.len());
    let when = match losses.len() {
        1 => "In your last loss".to_owned(),
        all => format!("In {times} of your last {all} losses"),
    };
    (2 * times > losses.len()).then(|| (idea, format!("{when} you probably {}.", deed(idea))))
}

const fn deed(idea: Motif) -> &'static str {
    match idea {
        Motif::TakeTheSlot | Motif::Seal => "missed a defensive wall",
        Motif::StrikeNow => "missed the moment for a wall",
        Motif::KeepTheWall => "spent a wall too soon",
        Motif::TwoRoutes => "walked into a wall",
        Motif::OneTwo => "missed a one-two",
        _ => "missed a jump",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::judged_game::Care;
    use crate::training::statistics::Statistics;
    use crate::training::{Choice, Plan, Progress, testing};

    #[test]
    fn an_error_that_recurs_in_the_losses_leads_the_advice_and_each_level_has_its_score() {
        let game = |level: u8, position: &str, moves: &str| {
            let text =
                format!("[You \"White\"]\n[Level \"{level}\"]\n[Position \"{position}\"]\n{moves}");
            let sheet = Scoresheet::read(&text).unwrap();
            (sheet.clone(), Some(JudgedGame::new(&sheet, &Care::default())))
        };
        let sealable = "a2b8c2c6d1d8e2e5e7f1f6f8g5 / c1d6f7g6h4 / i4 d3 / 1 1 / 1";
        let games = [
            game(3, sealable, "i5 h6h White resigns"),
            game(2, "/ / a8 i7 / 0 0 / 1", "a9"),
            game(3, "/ / a5 i5 / 0 0 / 1", "b5 i4 White resigns"),
            game(3, sealable, "i5 h6h White resigns"),
            game(5, "/ / a5 i5 / 0 0 / 1", "a6"),
        ];
        let figures = GameFigures::of(&games);
        let scores =
            [(2, 1, 0), (3, 0, 3)].map(|(level, won, lost)| Score { level, won, drawn: 0, lost });
        assert_eq!(
            (&figures.levels[..], &figures.accuracy[..]),
            (&scores[..], &[0, 0, 100, 0][..])
        );
        let statistics = Statistics::of(&Progress::default(), figures, testing::now(0).day());
        assert_eq!(
            statistics.advice,
            "In 2 of your last 3 losses you probably missed a defensive wall."
        );
        assert!(
            matches!(statistics.advised, Plan::Train(it) if it == Choice::of_motif(Motif::Seal))
        );
        assert!(GameFigures::of(&games[1..4]).habit.is_none());
    }
}
