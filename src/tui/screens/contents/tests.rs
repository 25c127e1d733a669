use std::fs;
use std::path::PathBuf;

use crate::game::testing::position;
use crate::puzzle::Question;
use crate::puzzle::pack::Pack;
use crate::tui::frame::Key;
use crate::tui::testing::Harness;

const PACK: &str = "# Mine
title = 'Club'

[[puzzle]]
title = 'One' # first
white = 'e3'
black = 'e7'
to_move = 'white'
answer = 'Black by 1'
note = \"Two\\nlines\"

[[puzzle]]
title = 'Two'
position = '/ / a3 e7 / 0 0 / 1'
tags = 'Easy, count'
";

fn listing() -> (Harness, PathBuf) {
    let mut harness = Harness::new(|_| {});
    let path = harness.cx().home.packs().join("club.toml");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, PACK).unwrap();
    harness.write("2").press(Key::End).write("v");
    (harness, path)
}

#[test]
fn any_puzzle_is_tried_and_leads_back_to_the_list() {
    let (mut harness, _) = listing();
    insta::assert_snapshot!(harness.write("j").screen());
    harness.write("\n").expect("puzzle 2 of 2").write("w1\n").expect("Right").expect("Tags: Easy");
    harness.write("\n").expect("Puzzles · Club").write("ff").expect("tagged easy").expect("1 of 1");
}

#[test]
fn a_move_and_a_removal_are_written_and_can_be_undone() {
    let (mut harness, path) = listing();
    let titles =
        || Vec::from_iter(Pack::read(&path).unwrap().puzzles.into_iter().filter_map(|it| it.title));
    harness.write("J").expect("2 of 2");
    assert_eq!(titles(), ["Two", "One"]);
    harness.write("d").expect("Removed puzzle 2").write("d").expect("a pack cannot lose");
    assert_eq!(titles(), ["Two"]);
    harness.write("uu").expect("1 of 2");
    assert_eq!(fs::read_to_string(&path).unwrap(), PACK);
    harness.write("d").press(Key::Esc).expect("0/1 ");
}

#[test]
fn an_edit_keeps_what_was_left_alone_and_the_answer_follows_the_position() {
    let (mut harness, path) = listing();
    harness.write("e").press(Key::Tab).write("!").press(Key::Tab).write("Look.\n").expect("One!");
    let expected =
        PACK.replace("'One'", "\"One!\"").replace("lines\"", "lines\"\nhint = \"Look.\"");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);

    harness.write("aa3\n").write("S").expect("Answer: White wins by 1.").press(Key::Right);
    harness.press(Key::Right).write("\n").expect("Puzzles · Club").expect("If nobody places");
    let edited = Pack::read(&path).unwrap().puzzles.remove(0);
    assert_eq!(
        (edited.position, edited.question),
        (position("/ / a3 e7 / 0 0 / 1"), Question::Projected)
    );
    assert_eq!(edited.claim.unwrap().short(), "White by 1");
    assert_eq!(edited.note.as_deref(), Some("Two\nlines"));
}

#[test]
fn a_course_pack_is_listed_and_cannot_be_changed() {
    let mut harness = Harness::new(|_| {});
    let listed = harness.write("2v").expect("1 of ").screen();
    assert_eq!(harness.write("dJe").screen(), listed);
}

#[test]
fn an_edit_says_what_it_drops_and_is_undone_like_the_changes_before_it() {
    let (mut harness, path) = listing();
    let text = format!("{PACK}solution = 'a4'\n");
    fs::write(&path, &text).unwrap();
    harness.write("d").write("e").press(Key::Right).expect("Saving drops its solution");
    harness.press(Key::Enter).settle().expect("Saved puzzle 1");
    assert!(!fs::read_to_string(&path).unwrap().contains("solution"));
    harness.write("uu").expect("1 of 2");
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn an_edited_note_keeps_its_lines() {
    let (mut harness, path) = listing();
    harness.write("e").press(Key::Up).press(Key::Up).write("!").expect("Two↵lines!");
    harness.press(Key::Enter).settle().expect("Saved puzzle 1");
    assert_eq!(Pack::read(&path).unwrap().puzzles[0].note.as_deref(), Some("Two\nlines!"));
}
