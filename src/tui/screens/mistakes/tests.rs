use super::*;
use crate::puzzle::pack::Pack;
use crate::puzzle::{Played, Puzzle, Question};
use crate::training::testing::{DAY, GAP, attempt};
use crate::tui::frame::Input;
use crate::tui::testing::Harness;

/// Three mistakes, of which the oldest is fixed.
fn book() -> Harness {
    Harness::new(|cx| {
        for (day, position, typed) in [
            (0, "/ / a7 i6 / 0 0 / 1", "w3"),
            (0, "/ / a7 i6 / 0 0 / 1", "w7"),
            (1, "/ / a6 i6 / 0 0 / 1", "b9"),
            (2, GAP, "w1"),
        ] {
            attempt(&mut cx.trainer, position, typed, day * DAY);
        }
        cx.now.time += 2 * DAY as i64;
        Route::Mistakes
    })
}

#[test]
fn the_list_shows_the_board_and_the_answer_given() {
    let mut book = book();
    insta::assert_snapshot!(book.screen());
    book.press(Key::End).expect("Half right: White wins by 7").expect("Fixed");
}

#[test]
fn an_entry_opens_on_its_explanation_and_can_be_tried_or_retried() {
    let mut book = book();
    book.write("\n")
        .expect("best play")
        .expect("You said White by 1")
        .press(Key::Right)
        .expect("Ply 1/10");
    book.write("a").expect("Black").press(Key::Esc).write("t").expect("Retry").expect("Who wins");
}

#[test]
fn filters_go_through_what_the_book_holds() {
    let mut book = book();
    book.write("f")
        .expect("Plain count")
        .expect("1 of 2")
        .write("f")
        .expect("Mistakes · Jump")
        .expect("1 of 1");
    book.write("f")
        .expect("1 of 3")
        .write("FF")
        .expect("Mistakes · steps for plies")
        .expect("1 of 1");
}

#[test]
fn dismissing_asks_first() {
    let mut book = book();
    book.write("d").press(Key::Esc).expect("1 of 3");
    book.write("Fd\n").expect("1 of 2").write("d\nd\n").expect("The book is empty");
}

#[test]
fn an_export_holds_the_listed_puzzles_and_never_overwrites() {
    let mut book = book();
    let path = book.cx().home.dir().join("mine");
    let export = |book: &mut Harness| {
        book.write("S").input(Input::Paste(path.display().to_string())).write("\n").screen()
    };
    assert!(export(book.write("f")).contains("Saved 2 puzzles"));
    assert!(export(book.write("f")).contains("is there already"));
    assert_eq!(Pack::read(path.with_extension("toml")).unwrap().puzzles.len(), 2);
}

#[test]
fn an_export_says_that_it_leaves_out_an_estimated_error() {
    let mut book = Harness::new(|cx| {
        attempt(&mut cx.trainer, GAP, "w1", 0);
        let played = Some(Played { mv: "d1".parse().unwrap(), is_proved: false });
        let opening = Puzzle::new("/ / e1 e9 / 10 10 / 1".parse().unwrap(), Question::Move);
        cx.trainer.queue(&[Puzzle { played, ..opening }], cx.now);
        Route::Mistakes
    });
    let path = book.cx().home.dir().join("mine");
    book.write("S").input(Input::Paste(path.display().to_string())).write("\n");
    book.expect("Saved 1 puzzle").expect("proved");
    assert_eq!(Pack::read(path.with_extension("toml")).unwrap().puzzles.len(), 1);
}
