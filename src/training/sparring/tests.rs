use std::time::Duration;

use super::*;
use crate::engine::{Effort, Engine};
use crate::game::testing::{game, position};
use crate::game::{Position, Side};
use crate::jobs::Cancel;
use crate::puzzle::{Ask, Question};
use crate::training::Answer;
use crate::training::testing::now;

fn terms(start: Start, side: Option<Side>, level: u8) -> Scoresheet {
    Terms { start, side, level: Level::new(level).unwrap() }.scoresheet(
        now(0).day(),
        7,
        &Cancel::default(),
    )
}

fn from(start: &str, side: Side) -> Sparring {
    let mut sparring =
        Sparring::new(terms(Start::From(position(start)), Some(side), 3), 1, &Jobs::default());
    sparring.playout.wait();
    sparring
}

fn say(sparring: &mut Sparring, text: &str) -> Result<(), String> {
    let done = Answer::read(Ask::Play, text).and_then(|answer| sparring.playout.answer(answer));
    sparring.playout.wait();
    done.map_err(|objection| objection.to_string())
}

#[test]
fn a_middlegame_has_the_walls_that_were_asked_for_and_the_player_to_move() {
    for (walls, side) in [(0, Side::White), (3, Side::Black), (8, Side::White), (19, Side::Black)] {
        let sheet = terms(Start::Middlegame(walls), Some(side), 1);
        let start = sheet.game().start();
        assert_eq!(
            (start.walls_left(), start.mover(), sheet.tags.you()),
            (walls, side, Some(side))
        );
        assert_eq!(start.walls().len(), usize::from(20 - walls), "{start}");
    }
    assert_eq!(terms(Start::Middlegame(20), None, 1).game().start(), Position::start());
}

#[test]
fn undo_goes_back_to_the_players_turn_and_takes_back_a_resignation() {
    let mut sparring = from("/ / e2 e8 / 0 0 / 1", Side::Black);
    sparring.playout.undo();
    assert_eq!((sparring.playout.game.moves().len(), sparring.playout.is_waiting()), (1, false));
    say(&mut sparring, "e7").unwrap();
    assert!(say(&mut sparring, "a1").unwrap_err().contains("cannot reach"));
    sparring.playout.resign();
    assert_eq!(
        (sparring.sheet().winner(), Sparring::can_resume(sparring.sheet())),
        (Some(Side::White), false)
    );
    sparring.playout.undo();
    assert_eq!(
        (sparring.playout.game.moves().len(), Sparring::can_resume(sparring.sheet())),
        (1, true)
    );
}

#[test]
fn a_stored_game_goes_on_with_the_bots_move() {
    let mut sparring = from("/ / e2 e8 / 0 0 / 1", Side::White);
    sparring.playout.play("e3".parse().unwrap()).unwrap();
    let stored = Scoresheet::read(&sparring.sheet().to_text()).unwrap();
    let mut resumed = Sparring::new(stored, 2, &Jobs::default());
    assert!(
        resumed.playout.wait().is_some()
            && resumed.playout.game.moves().len() == 2
            && resumed.playout.player == Side::White
    );
}

#[test]
fn a_third_repetition_is_a_draw() {
    let after = |moves| {
        let sheet = Scoresheet {
            tree: crate::record::Tree::of(game("/ / a1 i9 / 0 0 / 1", moves)),
            ..terms(Start::Opening, None, 1)
        };
        Sparring::new(sheet, 1, &Jobs::default()).playout.result()
    };
    assert_eq!(after("b1 h9 a1 i9"), None);
    assert!(after("b1 h9 a1 i9 b1 h9 a1 i9").unwrap().ends_with("a draw."));
}

#[test]
fn the_right_result_skips_the_walk_and_a_wrong_one_has_no_second_try() {
    let walking = || {
        let mut sparring = from("/ / a4 i8 / 2 0 / 1", Side::White);
        assert!(say(&mut sparring, "white by 5").unwrap_err().contains("cannot be named"));
        say(&mut sparring, "a5").unwrap();
        sparring
    };
    let mut right = walking();
    say(&mut right, "White by 5").unwrap();
    assert_eq!(right.playout.result().unwrap(), "You are home, and win by 5.");
    let mut wrong = walking();
    assert!(
        say(&mut wrong, "w3").unwrap_err().starts_with("With no more walls it is not White by 3")
    );
    assert!(
        !wrong.playout.may_skip_walk()
            && say(&mut wrong, "w5").is_err()
            && !wrong.playout.is_over()
    );
}

#[test]
fn count_checks_come_a_few_times_a_game_and_apart() {
    let (progress, mut total) = (Progress::default(), 0);
    for seed in 0..6 {
        let sheet = Terms { level: Level::new(2).unwrap(), ..Terms::default() }.scoresheet(
            now(0).day(),
            seed,
            &Cancel::default(),
        );
        let (mut sparring, mut player) = (
            Sparring::new(sheet, seed, &Jobs::default()),
            Engine::new(Level::new(2).unwrap(), seed),
        );
        let (effort, mut asked) =
            (Effort::timed(Duration::from_secs(1), 1, &Cancel::default()), Vec::new());
        while !sparring.playout.is_over() {
            let position = sparring.playout.game.position();
            if let Some(Plan::Check(puzzle)) = sparring.take_check(&progress) {
                assert_eq!(
                    (puzzle.position, puzzle.question == Question::Verdict),
                    (position, position.walls_left() == 0)
                );
                assert!(sparring.take_check(&progress).is_none());
                asked.push(sparring.playout.game.moves().len());
            }
            sparring.playout.play(player.think(&position, &[], &effort).mv).unwrap();
            sparring.playout.wait();
        }
        assert!(asked.len() <= 3 && asked.windows(2).all(|it| it[1] >= it[0] + 6), "{asked:?}");
        total += asked.len();
    }
    assert!(total >= 6, "{total}");
}
