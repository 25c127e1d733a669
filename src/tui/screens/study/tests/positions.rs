use super::super::*;
use crate::game::testing::position;
use crate::puzzle::pack::Pack;
use crate::tui::frame::Input;
use crate::tui::frame::{Effect, Key};
use crate::tui::testing::{Harness, PLAIN};

const GAP: &str = "/ / e3 e7 / 0 0 / 1";

fn on(text: &str) -> Harness {
    Harness::new(|_| Route::Position { position: position(text), flipped: false })
}

#[test]
fn the_verdict_and_each_move_follow_the_play() {
    let mut harness = on(GAP);
    insta::assert_snapshot!(harness.screen());
    harness.write("e4\nd7").expect("d7_  loses by 3").write("\n").expect("White wins by 3");
    harness.write("e9\n").expect("cannot reach e9").write("uu").expect("Black wins by 1");
    harness.write("u").expect("nothing to undo").press(Key::Left).expect("This is the start");
    harness.write(" ").press(Key::End).expect("Black ▼ is home").write(" ").expect("no such line");
}

#[test]
fn a_position_is_set_up_by_keys_and_may_be_illegal_on_the_way() {
    let mut harness = on("/ / e1 e9 / 0 0 / 1");
    harness.write("a1\na1h\nb1v\n").expect("White has no route to row 9");
    insta::assert_snapshot!(harness.screen());
    harness.write("b1v\nOc4\n.]}}{<<((y");
    assert_eq!(
        harness.effects().last(),
        Some(&Effect::Copy("a1 / / a1 c4 / 1 1 / 2 / 7x7".into()))
    );
}

#[test]
fn hands_mover_and_size_are_set_by_mouse() {
    let mut harness = on("/ / e1 e9 / 0 0 / 1");
    for (text, offset) in [
        ("] White's", 0),
        ("} Black's", 0),
        ("} Black's", 0),
        ("{ }", 0),
        (".   mover", 6),
        ("< >", 0),
        ("( )", 2),
        ("[ ]", 1),
    ] {
        let screen = harness.screen();
        let mut rows = (0..).zip(screen.lines());
        let point = rows
            .find_map(|(y, row)| Some((row[..row.find(text)?].chars().count() as u16 + offset, y)));
        harness.input(Input::Click(point.unwrap().into()));
    }
    harness.write("y");
    assert_eq!(harness.effects().last(), Some(&Effect::Copy("/ / e1 e9 / 1 1 / 2 / 8x10".into())));
}

#[test]
fn a_pasted_string_is_set_up_or_refused() {
    let mut harness = on(GAP);
    harness.input(Input::Paste("/ / e3 k7 / 0 0 / 1".into())).expect("k7 is off the 9x9 board");
    harness.input(Input::Paste("e3 / / e4 e5 / 0 0 / 2\n".into())).expect("Black wins by 3");
    harness.write("/").press(Key::Backspace).write("1\n").expect("White ▲ to move");
}

#[test]
fn leaving_the_board_keeps_what_was_set_up() {
    on("/ / e1 e9 / 0 0 / 1")
        .write("e3h\n")
        .press(Key::Esc)
        .write("5B")
        .expect("1 wall placed")
        .write("u")
        .expect("0 walls placed");
}

#[test]
fn the_overlay_names_the_winner_on_each_square() {
    insta::assert_snapshot!(on(GAP).write("o").screen());
}

#[test]
fn a_middlegame_leaves_the_screen_responsive() {
    let mut harness = Harness::hurried(PLAIN, |_| Route::Position {
        position: position("/ / e2 e8 / 10 10 / 1"),
        flipped: false,
    });
    harness
        .expect("Try a move")
        .write("o")
        .expect("shows the projected")
        .write("e3\n")
        .expect("Black ▼ to move");
}

#[test]
fn saving_adds_to_a_pack_and_keeps_its_comments() {
    let mut harness = on(GAP);
    let path = harness.cx().home.packs().join("my-puzzles.toml");
    harness.write("S").press(Key::Tab).press(Key::Tab).write("The \"gap\"?");
    harness.press(Key::Tab).press(Key::Tab).write("Jump.");
    insta::assert_snapshot!(harness.screen());
    harness.write("\n");
    std::fs::write(&path, format!("# Mine\n{}", std::fs::read_to_string(&path).unwrap())).unwrap();
    harness.write("e4\nS\n");
    let pack = Pack::read(&path).unwrap();
    assert_eq!(
        pack.puzzles.iter().map(Puzzle::title).collect::<Vec<_>>(),
        [Some("The \"gap\"?"), None]
    );
    assert_eq!(
        (pack.puzzles[0].position, pack.puzzles[0].note.as_deref()),
        (position(GAP), Some("Jump."))
    );
    assert!(std::fs::read_to_string(&path).unwrap().starts_with("# Mine\n"));
}

#[test]
fn any_question_is_saved_with_its_hint_and_the_pack_is_remembered() {
    let mut harness = on("/ / e3 e7 / 1 0 / 1");
    harness.write("SContact\n").expect("a pack of the course is called").press(Key::Esc);
    harness.write("Sclub").press(Key::Tab).write("   \n").expect("Name the wall");
    harness.press(Key::Tab).write("e6h").expect("Answer: e6h").press(Key::Tab).press(Key::Tab);
    harness.write("Count.\n").expect("Added 1 puzzle");
    harness.write("S").press(Key::Tab).press(Key::Left).press(Key::Left).write("\n");
    harness
        .write("S")
        .press(Key::Tab)
        .press(Key::Left)
        .press(Key::Left)
        .write("\n")
        .expect("already");
    let puzzles = Pack::read(harness.cx().home.packs().join("club.toml")).unwrap().puzzles;
    let questions = puzzles.iter().map(|it| (it.question, it.hint.as_deref()));
    assert_eq!(
        Vec::from_iter(questions),
        [(Question::Wall("e6h".parse().unwrap()), Some("Count.")), (Question::Play, None)]
    );
}

#[test]
fn a_picture_has_the_verdict_only_on_request_and_replaces_nothing_unasked() {
    let mut harness = on(GAP);
    let path = harness.cx().home.dir().join("a.svg");
    let picture = || std::fs::read_to_string(&path).unwrap();
    harness.write("@").input(Input::Paste(path.display().to_string())).write("\n").expect("Wrote");
    harness.write("@").input(Input::Paste(path.display().to_string())).press(Key::Tab);
    harness.write("\n").expect("again");
    assert!(picture().contains(GAP) && !picture().contains("wins"));
    harness.write("\n");
    assert!(picture().contains("Black wins by 1"));
}

#[test]
fn a_list_of_moves_opens_as_a_game_and_the_bot_plays_on_from_there() {
    let mut harness = on("/ / e1 e9 / 0 0 / 1");
    harness
        .input(Input::Paste("[Position \"/ / e3 e7 / 0 0 / 1\"]\n1. e4 d7".into()))
        .press(Key::End)
        .expect("White wins by 3");
    harness.write("P").expect("this position").write("\n").expect("Play · you are White");
    harness
        .press(Key::Esc)
        .press(Key::Home)
        .expect("Black wins by 1")
        .press(Key::Esc)
        .expect("Study board");
}

#[test]
fn one_key_hides_all_that_the_engine_has_found() {
    let mut harness = on(GAP);
    let hidden = harness.write("X").screen();
    assert!(["wins", "loses", "◆", "░"].iter().all(|it| !hidden.contains(it)), "{hidden}");
    harness.write(" ").expect("lines are hidden").write("X").expect("Black wins by 1");
}

#[test]
fn a_long_text_scrolls_and_types_no_move() {
    let mut harness = on("a6b7c1c3d6e2e3f1f6h1 / a7b2b4c5c7f2g6 / i5 c6 / 1 2 / 2");
    let top = harness.expect("pgdn: more").screen();
    assert_ne!(harness.press(Key::Down).expect("Try a move › _").screen(), top);
    assert_eq!(harness.press(Key::PgUp).screen(), top);
}
