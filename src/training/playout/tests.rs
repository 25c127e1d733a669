use proptest::prelude::*;

use super::*;
use crate::game::testing::{position, positions, seeded};
use crate::solver::{Limits, Solver, Stop};
use crate::text::spaced;

const TIE: &str = "/ / a7 i3 / 0 0 / 1";

fn play(playout: &mut Playout, moves: &str) {
    for mv in moves.split(' ') {
        playout.play(mv.parse().unwrap()).unwrap();
        playout.wait();
    }
}

fn played(start: &str, moves: &str) -> Playout {
    let mut playout = Playout::new(position(start), &Jobs::default());
    play(&mut playout, moves);
    playout
}

fn held(playout: &Playout) -> Option<bool> {
    playout.answer.as_ref().map(|answer| matches!(answer, Answer::Play { held: true, .. }))
}

#[test]
fn a_clean_win_is_the_answer() {
    let mut playout = played(TIE, "a8");
    assert_eq!((held(&playout), playout.remark.as_ref(), playout.ending()), (None, None, None));
    play(&mut playout, "a9");
    assert_eq!(spaced(playout.game.moves()), "a8 i2 a9");
    assert_eq!(
        (held(&playout), playout.result().unwrap()),
        (Some(true), "White is home, and wins by 1.".into())
    );
}

#[test]
fn a_mistake_is_told_at_once_and_undo_does_not_unmark_it() {
    let mut playout = played(TIE, "b7");
    let text = "b7 is a mistake: now it is Black by 1. a8 would have kept the win.".to_owned();
    assert_eq!(playout.remark.as_ref(), Some(&Remark { is_mistake: true, text }));
    playout.undo();
    playout.undo();
    assert_eq!(playout.game.position(), position(TIE));
    play(&mut playout, "a8 a9");
    assert_eq!((playout.ending(), held(&playout)), (Some(Ending::Home(Side::White)), Some(false)));
}

#[test]
fn a_tempo_given_away_is_only_a_remark() {
    let playout = played("/ / a7 i6 / 0 0 / 1", "b7");
    let text = "b7 gives away 2 plies: now it is White by 5.".to_owned();
    assert_eq!(
        (playout.remark.as_ref(), held(&playout)),
        (Some(&Remark { is_mistake: false, text }), None)
    );
}

#[test]
fn stepping_home_gets_no_remark_though_a_wall_would_win_by_more() {
    let playout = played("f1h1 / / e8 e2 / 1 0 / 1", "e9");
    assert_eq!((playout.remark.as_ref(), held(&playout)), (None, Some(true)));
}

#[test]
fn a_reply_to_a_move_that_was_undone_is_ignored() {
    let mut playout = Playout::new(position(TIE), &Jobs::default());
    playout.play("b7".parse().unwrap()).unwrap();
    assert!(playout.play("b8".parse().unwrap()).unwrap_err().to_string().starts_with("wait"));
    playout.undo();
    play(&mut playout, "a8");
    assert_eq!((spaced(playout.game.moves()), playout.answer), ("a8 i2".into(), None));
}

#[test]
fn a_move_that_the_solver_cannot_judge_is_taken_back_unmarked() {
    let mut playout = Playout::new(Position::start(), &Jobs::default());
    playout.play("e2".parse().unwrap()).unwrap();
    playout.take(Err(Stop::Time.into()));
    assert!(playout.game.moves().is_empty() && playout.answer.is_none());
    assert!(playout.remark.as_ref().unwrap().text.contains("in time"));
}

/// Plays to the end, with `choose` for the player.
fn finished(start: Position, mut choose: impl FnMut(&Position) -> Move) -> Playout {
    let mut playout = Playout::new(start, &Jobs::default());
    while playout.ending().is_none() {
        let mv = choose(&playout.game.position());
        play(&mut playout, &mv.to_string());
    }
    playout
}

fn perfect(position: &Position) -> Move {
    Solver::new(Limits::default()).perfect_move(position).unwrap()
}

#[test]
fn a_draw_that_is_held_ends_by_repetition() {
    let drawn = position("a2b1b6d5f8g1h3 / a1a4b3c5c8e3e8f2f5f7g4h2h4 / h3 h2 / 0 0 / 1");
    let playout = finished(drawn, perfect);
    assert_eq!((playout.ending(), held(&playout)), (Some(Ending::Repetition), Some(true)));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn perfect_play_is_never_faulted(start in positions(6, 1)) {
        let verdict = Solver::new(Limits::default()).verdict(&start).unwrap();
        let playout = finished(start, perfect);
        prop_assert_eq!(held(&playout), Some(true));
        prop_assert_eq!(playout.ending(), Some(verdict.winner().map_or(Ending::Repetition, Ending::Home)));
    }

    #[test]
    fn the_solver_finishes_a_won_game_however_the_player_stalls(start in positions(6, 1), mut turn in 0..9usize) {
        let solver = start.mover().other();
        let is_won = Solver::new(Limits::default()).outcome_for(&start, solver) == Ok(Outcome::Win);
        let playout = finished(start, |position| {
            turn += 1;
            let moves = position.legal_moves();
            moves[turn * turn % moves.len()]
        });
        prop_assert!(!is_won || playout.ending() == Some(Ending::Home(solver)));
    }
}

#[test]
fn a_margin_that_a_wall_would_give_is_refused_only_as_the_result_on_foot() {
    let start = position("a2a8b7c2c8d7e1f7g2h4h6 / b3c4c6d2f1f3f5g6 / d3 e4 / 1 0 / 1");
    let mut playout = Playout::new(start, &Jobs::default());
    playout.play("c3".parse().unwrap()).unwrap();
    playout.wait();
    let refusal = playout.answer(Answer::win(Side::White, 7).unwrap()).unwrap_err();
    assert!(
        refusal.to_string().starts_with("With no more walls it is not White by 7"),
        "{refusal}"
    );
}

const TWO_WALLS: &str = "/ / i4 a3 / 2 0 / 1";

#[test]
fn a_sequence_is_won_once_only_walking_is_left() {
    let mut playout = Playout::sequence(position(TWO_WALLS), &Jobs::default());
    let solver = &mut Solver::new(Limits::default());
    while !playout.is_over() {
        assert_eq!(held(&playout), None);
        let mv = solver.best_moves(&playout.game.position()).unwrap()[0];
        play(&mut playout, &mv.to_string());
        assert_eq!(playout.remark.as_ref().unwrap().text, format!("{mv} holds."));
    }
    assert_eq!((held(&playout), playout.ending()), (Some(true), None));
    assert_eq!(playout.result().unwrap(), "From here White wins by walking.");
    assert_eq!(playout.game.position().walls_left(), 0);
    playout.undo();
    assert!(!playout.is_over());
}

#[test]
fn a_sequence_is_missed_at_its_first_move_that_does_not_hold() {
    let mut playout = Playout::sequence(position(TWO_WALLS), &Jobs::default());
    play(&mut playout, "a1h");
    assert_eq!(
        (held(&playout), playout.has_erred(), playout.is_over()),
        (Some(false), true, false)
    );
}
