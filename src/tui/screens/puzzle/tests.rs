use insta::assert_snapshot;

use super::*;
use crate::game::Move;
use crate::puzzle::Question;
use crate::puzzle::pack::Pack;
use crate::solver::Count;
use crate::training::testing::{GAP, Memory, now};
use crate::training::{Progress, Series, Trainer};
use crate::tui::frame::Input;
use crate::tui::testing::Harness;

const RAILROAD: &str = "a5c4c5e4f5h5 / / d5 e5 / 0 0 / 1";

/// A pack of one puzzle and a spare, past the introduction. `keys` are further lines of the puzzle.
fn asked(position: &str, keys: &str) -> Harness {
    asked_with(position, keys, |_| {})
}

fn asked_with(position: &str, keys: &str, prepare: impl FnOnce(&mut Context)) -> Harness {
    let spare = "[[puzzle]]\nposition = '/ / a2 i5 / 0 0 / 1'";
    let text = format!("title = 'Sample'\n[[puzzle]]\nposition = '{position}'\n{keys}\n{spare}");
    let series = Series::new("sample", Pack::parse("sample", &text).unwrap());
    let mut harness = Harness::new(|cx| {
        prepare(cx);
        Route::Train(Plan::Pack(series))
    });
    harness.press(Key::Enter);
    harness
}

fn attempts(harness: &mut Harness) -> u32 {
    harness.cx().trainer.progress().attempts()
}

/// Clicks where a move is on a standard board.
fn click(harness: &mut Harness, mv: &str) {
    let board = Split::new(harness.cx().body, crate::game::Size::STANDARD, false).unwrap().board;
    let wanted: Move = mv.parse().unwrap();
    let point = board.area().positions().find(|&point| board.hit(point) == Some(wanted));
    harness.input(Input::Click(point.unwrap()));
}

#[test]
fn a_verdict_is_asked_marked_and_explained() {
    let mut harness = asked(RAILROAD, "note = 'A junction.'");
    assert_snapshot!("question", harness.write("w3").screen());
    assert_snapshot!("wrong", harness.press(Key::Enter).screen());
    harness.press(Key::PgDn).expect("A junction.").expect("tomorrow");
    harness.press(Key::Right).expect("Ply 1/10: White f5, a jump");
    harness.press(Key::End).expect("Ply 10/10: Black g1, home");
    harness.press(Key::Home).press('p').expect("▲ 5").expect("▼ 6");
    harness.press(Key::Enter).expect("puzzle 2 of 2").write("b7\n").expect("Half right");
    assert_snapshot!("recap", harness.press(Key::Enter).screen());
    harness.press('t').expect("Retry · puzzle 1");
}

#[test]
fn what_is_no_answer_is_not_marked() {
    let mut harness = asked(GAP, "");
    let before = harness.screen();
    assert_eq!(harness.press(Key::Enter).screen(), before);
    harness.write("3\n").expect("Say who wins").press(Key::Backspace);
    harness.write("b\n").write("2\n").expect("Margins are odd");
    assert_eq!(attempts(&mut harness), 0);
    harness.write("1\n").expect("✓ Right: Black wins by 1");
    assert_eq!(attempts(&mut harness), 1);
}

#[test]
fn a_hint_a_skip_and_giving_up() {
    let mut harness = asked(GAP, "hint = \"Count\\u001b the rows.\"");
    harness.press('!').expect("Hint: Count\u{fffd} the rows.").press('s').expect("puzzle 2");
    assert_eq!(attempts(&mut harness), 1);
    harness.press('r').expect("Answer: Black wins by 5");
    assert_eq!(attempts(&mut harness), 2);
    assert_eq!(attempts(asked(GAP, "").press('s').expect("puzzle 2")), 0);
}

#[test]
fn a_trace_keeps_to_the_maze_and_follows_the_flip() {
    let mut harness = asked(RAILROAD, "");
    harness.press('p').press(Key::Up).expect("White ▲ 0 steps").press(Key::Right);
    (0..5).fold(&mut harness, |it, _| it.press(Key::Up)).expect("White ▲ 5 steps, home");
    harness
        .press(Key::Down)
        .expect("White ▲ 4 steps")
        .write("Ox")
        .press(Key::Left)
        .press(Key::Left)
        .press(Key::Up);
    assert_snapshot!(harness.screen());
    harness.press('u').expect("Black ▲ 2 steps").write("b1\n").expect("✓ Right");
}

#[test]
fn guided_mode_asks_for_the_distances_first() {
    let mut harness = asked_with(GAP, "", |cx| cx.settings.guided = true);
    harness.expect("First: how many steps").write("6\n7\n").expect("You counted White 6, Black 7.");
    assert_eq!(attempts(&mut harness), 0);
    harness.write("w3\n").expect("✗ Wrong");
}

#[test]
fn guided_mode_from_the_menu_starts_with_the_next_puzzle() {
    let mut harness = asked(GAP, "");
    harness
        .press(Key::Esc)
        .write("83")
        .press(Key::Esc)
        .press(Key::Esc)
        .write("b1\n")
        .expect("✓ Right")
        .write("\n")
        .expect("First: how many");
}

#[test]
fn steps_projected_and_wall_questions() {
    asked(RAILROAD, "ask = 'steps'").write("5 6\n").expect("✓ Right");
    asked("/ / e3 e7 / 9 9 / 1", "ask = 'projected'")
        .expect("White 9, Black 9")
        .write("b1\n")
        .expect("✓ Right");
    let mut wall = asked("/ / e3 e7 / 2 2 / 1", "ask = 'wall'\nwall = 'a7h'");
    assert_snapshot!(wall.write("-1\n").screen());
    wall.write("y\n").expect("✓ Right");
}

#[test]
fn a_move_is_typed_pointed_at_or_clicked() {
    let ask = || asked("/ / e3 e7 / 1 0 / 1", "ask = 'move'");
    let mut typed = ask();
    typed.write("e5\n").expect("cannot reach e5");
    assert_eq!(attempts(&mut typed), 0);
    typed.write("D1H\n").expect("You played d1h");

    let mut pointed = ask();
    pointed.press(Key::Tab).press(Key::Down).write("  ").expect("Your move › e2v").expect("╏");
    pointed.press(Key::Enter).expect("You played e2v");

    for mv in ["e4", "c6h", "g2v"] {
        let mut clicked = ask();
        click(&mut clicked, mv);
        clicked.expect(&format!("You played {mv}"));
    }
}

#[test]
fn a_mistake_in_a_game_is_told_at_once_and_can_be_undone() {
    let mut harness = asked("/ / a7 i3 / 0 0 / 1", "ask = 'play'");
    assert_snapshot!(harness.write("b7\n").screen());
    assert_eq!(attempts(&mut harness), 1);
    harness.write("ua8\na9\n").expect("White is home").press(Key::Enter).expect("✗ Wrong");
    assert_eq!(attempts(&mut harness), 1);
}

#[test]
fn an_idea_is_tried_from_the_ply_on_the_board() {
    let mut harness = asked(GAP, "");
    harness
        .write("r")
        .press(Key::Right)
        .press(Key::Right)
        .write("a")
        .expect("Study board")
        .write("d4\n")
        .expect("Black wins by 1");
    harness.press(Key::Esc).expect("Ply 2/10").press('a').expect("Study board");
    assert_eq!(attempts(&mut harness), 1);
}

#[test]
fn the_menu_keeps_the_puzzle() {
    asked(GAP, "").write("b").press(Key::Esc).expect("Today").press(Key::Esc).expect("Black by _");
}

#[test]
fn a_sprint_ends_on_time_and_wakes_only_for_its_clock() {
    assert_eq!(asked(GAP, "").cx().alarm, None);
    let mut harness = Harness::new(|_| Route::Train(Plan::Sprint));
    harness.expect("Three minutes").press(Key::Enter).expect("score 0 · 3:00");
    assert_eq!(harness.cx().alarm, Some(Duration::from_secs(1)));
    harness.cx().now = now(175);
    harness.press('r').expect("0:05").cx().now = now(180);
    harness.settle().expect("Time is up").expect("try the misses again");
}

#[test]
fn a_failure_to_save_stays_in_sight() {
    let disk = Memory::default();
    disk.set_full(true);
    let mut harness =
        asked_with(GAP, "", |cx| cx.trainer = Trainer::new(Progress::default(), disk));
    harness
        .write("b1\n")
        .expect("not being saved")
        .write("\n")
        .expect("puzzle 2")
        .expect("not being saved");
}

#[test]
fn the_layout_follows_the_window() {
    let mut largest = asked("a5c4c5e4f5h5j8a10 / c9j1g7 / d5 e8 / 0 0 / 1 / 11x11", "");
    assert_snapshot!("eleven", largest.press('r').screen());
    let mut harness = asked(RAILROAD, "");
    assert_snapshot!("compact", harness.resize(60, 16).screen());
    assert_snapshot!("narrow", harness.resize(34, 22).screen());
    harness.resize(40, 12).expect("too small").write("w1\nr");
    assert_eq!(attempts(&mut harness), 0);
}

#[test]
fn keys_that_are_pressed_unseen_change_nothing() {
    let mut harness = asked(RAILROAD, "");
    let objected = harness.write("w2\n").expect("Margins are odd").screen();
    harness.resize(40, 12).write("b1p!");
    assert_eq!(harness.resize(80, 24).screen(), objected);
}

#[test]
fn the_reasons_come_one_at_a_time_and_the_distances_settle_a_doubt() {
    let mut harness = asked(GAP, "");
    assert_snapshot!("doubt", harness.write("w1\n").screen());
    harness.press(' ').expect("Reason 2 of 4 · a side line").expect("2. d4");
    harness.press(Key::Backspace).press(Key::Backspace).expect("Reason 4 of 4");
    harness.write("c").expect("What had you counted?").press(Key::Esc).expect("Press c");
    harness.write("c6\n7\n").expect("You miscounted").expect("White needs 6 steps");
    assert!(!harness.screen().contains("Press c"));
    assert_eq!(attempts(&mut harness), 1);
}

#[test]
fn a_wrong_move_is_refuted_first_in_a_question_and_in_a_game() {
    let fork = "a3a5a7b2b4b6c5d3d6d8e2f3f8g2h3 / c3e1e3e5e7 / d4 e5 / 0 0 / 1";
    asked(fork, "ask = 'move'").write("d5\n").expect("d5 loses by 1").expect("1. d5 c5↷");
    asked(fork, "ask = 'play'").write("d5\n").press('r').expect("d5 loses by 1");
}

#[test]
fn the_first_reason_of_each_course_puzzle_and_its_line_show_in_the_usual_window() {
    let mut shown = 0;
    for series in Series::course() {
        let mut harness = Harness::new(|_| Route::Train(Plan::Pack(series.clone())));
        harness.press('s');
        for puzzle in series.puzzles() {
            // A wrong answer takes the most room above the reason.
            let is_counted = matches!(puzzle.question, Question::Verdict | Question::Projected);
            let count = Count::of(&puzzle.position).finish();
            let near = format!("{}{}\n", &count.winner_key()[..1], count.margin() + 2);
            harness.write(if is_counted { &near } else { "r" });
            let screen = harness.expect("Reason").screen();
            let reason = screen.lines().skip_while(|row| !row.contains("Reason"));
            let panel = |row: &str| {
                row.chars()
                    .skip(
                        screen
                            .lines()
                            .find_map(|it| it.split_once("Reason"))
                            .unwrap()
                            .0
                            .chars()
                            .count(),
                    )
                    .collect::<String>()
            };
            let mut after = reason.map(panel).skip_while(|row| !row.is_empty()).skip(1);
            let is_whole =
                after.next().is_some_and(|row| row.starts_with(|c: char| c.is_ascii_digit()));
            assert!(puzzle.question == Question::Steps || is_whole, "{screen}");
            harness.press(Key::Enter);
            shown += 1;
        }
    }
    assert!(shown >= 120);
}

#[test]
fn a_lesson_has_pages_with_boards_to_step_through() {
    let contact = Series::course().nth(5).unwrap();
    let mut harness = Harness::new(|_| Route::Train(Plan::Pack(contact)));
    harness.expect("page 1 of 3").press(Key::Right).expect("Ply 1/6: White c2");
    assert_snapshot!("lesson", harness.press(' ').press(' ').screen());
    harness.press(Key::Backspace).expect("page 2 of 3").press('s').expect("puzzle 1 of");
}
