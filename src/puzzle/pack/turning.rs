//! A player's errors in a game, made into puzzles that ask for a better move.

use crate::analysis::judged_game::JudgedGame;
use crate::game::Side;
use crate::puzzle::{Played, Puzzle, Question};

/// What to ask about the errors of a game.
#[derive(Clone, Default)]
pub(crate) struct Errors {
    /// One for each error, for the mistake book.
    pub all: Vec<Puzzle>,
    /// Those that a pack can hold, since they are proved and soon enough.
    pub proved: Vec<Puzzle>,
}

impl Errors {
    /// The mistakes, the blunders and the turning point, as far as they are those of `player`. With
    /// no player they are of both sides. `name` is what the titles call the game.
    pub fn of(judged: &JudgedGame, name: &str, player: Option<Side>) -> Errors {
        let mut errors = Errors::default();
        let is_own = |ply: &usize| player.is_none_or(|side| side == judged.game.mover_at(*ply));
        for ply in judged.errors().into_iter().filter(is_own) {
            let (position, mv) = (judged.positions[ply], judged.game.moves()[ply]);
            let mistake = judged.mistake(ply).filter(|_| judged.is_askable(ply));
            let title = format!("{name}, {}", judged.game.move_name(ply));
            let puzzle =
                Puzzle { title: Some(title.clone()), ..Puzzle::new(position, Question::Move) };
            let played = Played { mv, is_proved: mistake.is_some() };
            errors.all.push(Puzzle { played: Some(played), ..puzzle.clone() });
            let Some(mistake) = mistake else { continue };
            // Where most moves hold, finding one is no puzzle, but playing on without a mistake is.
            let has_few = 2 * mistake.holding.len() <= position.legal_moves().len();
            let you = player.map(|_| format!(": you played {mv}")).unwrap_or_default();
            errors.proved.push(Puzzle {
                question: if has_few && mistake.has_all_holding {
                    Question::Move
                } else {
                    Question::Play
                },
                title: Some(title + &you),
                claim: judged.knowledge[ply].verdict().map(|verdict| verdict.finish()),
                note: Some(format!(
                    "In the game {} played {mv}, which {}.",
                    position.mover(),
                    mistake.effect()
                )),
                ..puzzle
            });
        }
        errors
    }

    pub fn extend(&mut self, more: Errors) {
        self.all.extend(more.all);
        self.proved.extend(more.proved);
    }

    /// What to say when the proved ones go into a pack, if that is not all.
    pub fn left_out(&self) -> Option<String> {
        let count = self.all.iter().filter(|it| it.played.is_some_and(|it| !it.is_proved)).count();
        let errors = crate::text::counted(count, "error");
        (count > 0).then(|| format!("A pack holds only what is proved, so it leaves out {errors}."))
    }
}
