//! From a pasted game, and from a sparring game, to its errors.

use crate::game::testing::position;
use crate::puzzle::pack::Pack;
use crate::training::{Start, Terms};
use crate::tui::frame::{Input, Key, Route};
use crate::tui::testing::Harness;

/// Black is handed a jump, and gives it back.
const RECORD: &str = "[White \"Home\"]\r[Black \"Away\"]\r[Position \"/ / e3 e7 / 0 0 / 1\"]\r\
                      e4 d7 e5 d6 e6 d5 e7 d4 e8 d3 e9";

fn pasted() -> Harness {
    let mut harness = Harness::new(|_| Route::Games);
    harness.expect("No games yet").input(Input::Paste(RECORD.into()));
    harness
}

fn sparring(start: &str) -> Harness {
    Harness::new(|_| Route::Spar(Terms { start: Start::From(position(start)), ..Terms::default() }))
}

#[test]
fn a_pasted_game_opens_on_its_turning_point() {
    let mut harness = pasted();
    insta::assert_snapshot!(harness.screen());
    harness.press(Key::End).expect("White ▲ is home").expect("Black ≈ 0: 1 blunder");
    harness.write("n").expect("1... d7 ??").write("n").expect("No other move has a grade");
    harness.write("w").expect("d7 comes no nearer home").write("w");
    harness.press(Key::Right).expect("White wins by 3").write("z").expect("nothing to refute");
    insta::assert_snapshot!(harness.write("n").resize(120, 40).screen());
}

#[test]
fn a_refutation_is_followed_where_it_leaves_the_game_and_esc_returns_to_the_error() {
    let mut harness = Harness::new(|_| Route::Games);
    let record = "[Position \"/ / a5 i5 / 0 0 / 1\"]\rb5 i4 b6 h4 b7 h3 c7 h2 c8 h1";
    harness.input(Input::Paste(record.into())).press(Key::Home).expect("White's 1. b5 ??");
    harness.write("z").press(Key::Right).press(Key::Right).expect("(2...i3");
    harness.press(Key::Esc).expect("White's 1. b5 ??");
}

#[test]
fn variations_and_comments_are_stored_and_the_analysis_is_kept() {
    let mut harness = pasted();
    harness.write(" ").expect("(1...e6").write("0").write("f7\n;too {slow}\n").expect("too (slow)");
    let stored = |harness: &mut Harness| harness.cx().shelf.list().0.remove(0);
    let text = stored(&mut harness).sheet.to_text();
    assert!(text.contains("d7 (1... e6 2.") && text.contains("(1... f7 {too (slow)})"), "{text}");
    harness.press(Key::Del).press(Key::Del).expect("The moves of the game stay");
    assert!(!stored(&mut harness).sheet.to_text().contains("slow"));
    harness.write("u");
    let game = stored(&mut harness);
    assert_eq!(game.sheet.to_text(), text);
    harness.app.go(Route::Game(game.into()));
    harness.expect("accuracy ≈ W 100 B 0");
}

#[test]
fn an_error_is_tried_until_a_better_move_is_found_and_then_comes_back_in_review() {
    let mut harness = pasted();
    harness.write("l").expect("Which side was yours?");
    assert!(["??", "◆", "wins"].iter().all(|it| !harness.screen().contains(it)));
    harness.write("b").expect("You played d7. Find better.").write("d7\n").expect("you played");
    insta::assert_snapshot!(harness.write("f7\n").screen());
    harness.write("e6\n").expect("✓ e6 wins.").write("\n").expect("turning\u{a0}point");
    let progress = harness.cx().trainer.progress();
    assert_eq!((progress.attempts(), progress.rating()), (1, 1000));
    let missed = progress.book().list(Default::default())[0].clone();
    assert_eq!((missed.misses, missed.puzzle().played.unwrap().mv.to_string()), (1, "d7".into()));
    harness.app.go(Route::Train(crate::training::Plan::Retry(vec![missed.id])));
    harness.settle().expect("Find better.");
}

#[test]
fn only_the_players_own_errors_become_puzzles_and_come_back_as_they_were() {
    let mut harness = pasted();
    harness.write("Z").expect("Which side was yours?").write("w").expect("You made no mistake");
    harness.write("YbZ").expect("Added 1 puzzle to your review queue").write("Q\n");
    let pack = Pack::read(harness.cx().home.packs().join("my-games.toml")).unwrap();
    assert_eq!(
        pack.puzzles[0].title(),
        Some("Game 1 (Home v Away), Black's move 1: you played d7")
    );
    assert_eq!(pack.puzzles[0].position, position("/ / e4 e7 / 0 0 / 2"));
    insta::assert_snapshot!(harness.press(Key::Esc).press(Key::Down).screen());
    harness.press(Key::Esc).write("6n").expect("You played d7").expect("Black ▼ to move");
    harness.write("e6\n").expect("✓ e6 wins.");
}

#[test]
fn a_game_is_added_once_and_a_known_name_tells_the_side() {
    let mut harness = pasted();
    harness
        .write("Yb")
        .press(Key::Esc)
        .input(Input::Paste(RECORD.into()))
        .press(Key::Esc)
        .expect("1 game");
    harness
        .input(Input::Paste(RECORD.replace("d3 e9", "d3")))
        .expect("you were Black")
        .press(Key::Esc);
    harness.expect("2 games").write("d").expect("Removed").expect("1 game");
    harness.write("Nnone.txt\n").expect("there is no such file").press(Key::Ctrl('u'));
    insta::assert_snapshot!(harness.write("1. e2 e8 2. e3 3. e3h\n").screen());
}

#[test]
fn a_sparring_game_stops_for_a_count_and_can_be_resumed() {
    let mut harness = sparring("/ / e2 e8 / 0 0 / 1");
    harness.write("e3\n").expect("Play · count check").write("w1\n").expect("Wrong");
    insta::assert_snapshot!(harness.write("\n").screen());
    assert_eq!(
        harness
            .cx()
            .trainer
            .progress()
            .book()
            .due_count(crate::training::testing::now(9 * 86_400).day()),
        1
    );
    harness
        .press(Key::Esc)
        .write("4")
        .expect("Game 1 (You v Level 3) is unfinished, after 2 plies");
    harness
        .write("g")
        .expect("1. e3 e7")
        .write("r")
        .press(Key::Esc)
        .expect("Your move")
        .write("r\n")
        .expect("already lost for White");
    harness.press(Key::Esc).write("5").expect("you lost");
}

#[test]
fn count_checks_can_be_turned_off_and_the_walk_skipped() {
    let mut harness = sparring("/ / e2 e8 / 0 0 / 1");
    harness.cx().settings.count_checks = false;
    harness.write("e3\n").expect("Your move");
    let mut harness = sparring("/ / a4 i8 / 0 0 / 1");
    harness.write("a5\n").expect("Only walking is left").write("=w2\n").expect("Margins are odd");
    harness.write("5\n").expect("You are home, and win by 5").write("\n").expect("White got home");
}

#[test]
fn a_game_that_cannot_be_stored_says_so_and_goes_on() {
    let mut harness = sparring("/ / a4 i8 / 0 0 / 1");
    let folder = harness.cx().home.games().dir().to_owned();
    std::fs::write(&folder, "a file, where the folder should be").unwrap();
    harness.write("a5\n").expect("A game is not being saved");
    std::fs::remove_file(&folder).unwrap();
    assert!(!harness.write("a6\n").screen().contains("not being saved"));
    assert_eq!(harness.cx().home.games().unfinished().unwrap().sheet.game().moves().len(), 4);
}

#[test]
fn saying_which_side_was_yours_deletes_nothing_of_a_stored_game() {
    let stored = "[Event \"Club\"]\n[Result \"1-0\"]\n[Position \"/ / e1 e9 / 0 0 / 1\"]\n\n# note\n1. e2 e8 {idea}\n2. e3 e7!?\n";
    let mut harness = Harness::new(|cx| {
        std::fs::create_dir(cx.shelf.dir()).unwrap();
        std::fs::write(cx.shelf.path(1), stored).unwrap();
        Route::Games
    });
    harness.expect("Club: e2 e8 e3 e7 opening").expect("White won").write("\nYw");
    let written = std::fs::read_to_string(harness.cx().shelf.path(1)).unwrap();
    assert_eq!(written, stored.replace("[Position", "[You \"White\"]\n[Position"));
}

#[test]
fn a_game_that_is_kept_twice_is_stored_once() {
    let sheet =
        crate::record::Scoresheet::read("[Position \"/ / e1 e9 / 0 0 / 1\"] e2 e8").unwrap();
    let mut harness = Harness::new(|_| ());
    for _ in 0..2 {
        harness.app.go(Route::Game(crate::store::Shelved::new(sheet.clone()).into()));
        harness.settle().write("M").expect("Game 1 (");
    }
    assert_eq!(harness.cx().shelf.list().0.len(), 1);
}

#[test]
fn a_copy_claims_no_more_than_is_known_and_other_hands_can_be_chosen() {
    let mut harness = Harness::new(|_| Route::Games);
    harness.write("N");
    (0..10).for_each(|_| _ = harness.press(Key::Down));
    harness.expect("‹ 0 each ›").write("e2 e8\n").press(Key::Esc).write("y");
    harness.expect("which some terminals ignore").expect("game-1.txt");
    assert_eq!(harness.cx().shelf.list().0[0].sheet.game().start().walls_left(), 0);
}

#[test]
fn games_that_are_there_already_are_not_said_to_be_added() {
    let mut harness = Harness::new(|_| Route::Games);
    for said in ["Added 2 new games.", "Added 0 new games of 2."] {
        harness.input(Input::Paste("1. e2 e8\n1. d1 d9".into())).expect(said);
    }
}
