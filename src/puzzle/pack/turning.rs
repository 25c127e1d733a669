//! A player's errors in a game, made into puzzles. Nothing is solved anew but races.

use crate::analysis::judged_game::JudgedGame;
use crate::game::Side;
use crate::puzzle::solved::Solved;
use crate::puzzle::{Puzzle, Question};
use crate::solver::{Limits, Solver};

/// The position before each proved mistake and before the turning point, as far as they are those
/// of `player`. With no player they are of both sides. `name` is what the titles call the game.
pub(crate) fn puzzles_of(judged: &JudgedGame, name: &str, player: Option<Side>) -> Vec<Puzzle> {
    let turn = judged.turning_point().map(|turn| turn.ply);
    let is_asked = |ply: &usize| {
        let is_own = player.is_none_or(|side| side == judged.game.mover_at(*ply));
        is_own && (judged.mistakes.contains_key(ply) || Some(*ply) == turn)
    };
    let titled = |ply: usize| {
        let you = player.map(|_| format!(": you played {}", judged.game.moves()[ply]));
        let title = format!("{name}, {}{}", judged.game.move_name(ply), you.unwrap_or_default());
        Puzzle { title: Some(title), ..puzzle(judged, ply) }
    };
    (0..judged.game.moves().len()).filter(is_asked).map(titled).collect()
}

/// Asks for the move where that is fair, and where most moves hold, to play the race out. What is
/// not proved, or not soon enough, is asked only through a wall's ledger or the projected race.
fn puzzle(judged: &JudgedGame, ply: usize) -> Puzzle {
    let (position, played) = (judged.positions[ply], judged.game.moves()[ply]);
    let told = format!("In the game {} played {played}", position.mover());
    match judged.mistakes.get(&ply).filter(|_| ply >= judged.askable_from) {
        Some(mistake) => {
            let has_few = 2 * mistake.holding.len() <= position.legal_moves().len();
            let question =
                if has_few && mistake.has_all_holding { Question::Move } else { Question::Play };
            Puzzle {
                claim: judged.knowledge[ply].verdict().map(|verdict| verdict.finish()),
                note: Some(format!("{told}, which {}.", mistake.effect())),
                ..Puzzle::new(position, question)
            }
        }
        None => {
            let is_fair = |puzzle: &Puzzle| {
                let solved = Solved::new(puzzle.clone(), &mut Solver::new(Limits::default()));
                solved.is_ok_and(|solved| solved.unfair.is_none())
            };
            let walls = [Some(played), judged.better(ply)].into_iter().filter_map(|mv| mv?.wall());
            let on_a_wall =
                walls.map(|wall| Puzzle::new(position, Question::Wall(wall))).find(is_fair);
            let note = format!("{told}. {}", judged.criticism(ply).join(" "));
            Puzzle {
                note: Some(note),
                ..on_a_wall.unwrap_or(Puzzle::new(position, Question::Projected))
            }
        }
    }
}
