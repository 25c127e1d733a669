use std::time::Duration;

use proptest::prelude::*;

use strum::VariantArray;

use super::check::{Finding, TimeAllowed, check};
use super::*;
use crate::game::Side;
use crate::game::testing::{position, positions, seeded};
use crate::puzzle::{Ask, Question};
use crate::solver::Finish;

const HEAD: &str = "[[puzzle]]\nwhite = \"e3\"\nblack = \"e7\"\nto_move = \"white\"\n";
const AMPLE: TimeAllowed =
    TimeAllowed { in_all: Duration::from_secs(3600), each: Duration::from_secs(3600) };

fn parsed(text: &str) -> Pack {
    Pack::parse("p", text).unwrap_or_else(|faults| panic!("{faults}"))
}

fn checked(text: &str, budget: TimeAllowed) -> (Vec<Finding>, String) {
    let source = Source::new("p", text);
    let checked = check(&source, &Reading::of(&source).with_puzzles(), budget, || {});
    (checked.findings, checked.faults.located(&source).map_or(String::new(), |all| all.to_string()))
}

/// The cases of a data file: a line `=== name`, then its text.
fn cases(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.split("=== ").skip(1).map(|case| case.split_once('\n').unwrap())
}

#[test]
fn each_fault_is_located_and_has_a_cause_and_a_fix() {
    let mut report = String::new();
    for (name, text) in cases(include_str!("../../../tests/data/faulty-packs.txt")) {
        let (_, faults) = checked(text, AMPLE);
        let count = |part| faults.matches(part).count();
        assert!(count("--> p:") > 0 && count("--> p:") == count("= help: "), "{name}\n{faults}");
        report += &format!("=== {name}\n{faults}\n\n");
    }
    insta::assert_snapshot!(report);
}

#[test]
fn untidy_packs_read_as_the_clean_one() {
    let mut cases = cases(include_str!("../../../tests/data/untidy-packs.txt"));
    let clean = parsed(cases.next().unwrap().1);
    let [puzzle] = clean.puzzles() else { panic!() };
    assert_eq!(puzzle.position, position("a2 / h6 / e3 e7 / 1 0 / 2"));
    assert_eq!(
        (puzzle.title(), puzzle.claim),
        (Some("Déjà vu 終盤"), Finish::new(Some(Side::White), 1))
    );
    for (name, text) in cases {
        assert_eq!(parsed(text), clean, "{name}");
    }
}

#[test]
fn moves_start_from_the_standard_game_and_hands_can_be_overridden() {
    let read =
        |lines: &str| parsed(&format!("[[puzzle]]\n{lines}")).puzzles[0].position.to_string();
    for moves in
        ["'1. e2 e8 2. e3h'", "['E2', 'e8', 'he3']", "'''\ne2 e8 {why?}\ne3h'''", "'e8 e2 e6h'"]
    {
        assert_eq!(read(&format!("moves = {moves}")), "e3 / / e2 e8 / 9 10 / 2");
    }
    assert_eq!(read("moves = 'e2'\nin_hand = { white = 1, black = 0 }"), "/ / e2 e9 / 1 0 / 2");
    assert_eq!(read("moves = 'e2'\nin_hand = { black = 2 }"), "/ / e2 e9 / 10 2 / 2");
}

#[test]
fn a_claim_about_the_projected_race_solves_nothing_deeper() {
    let text = format!(
        "{HEAD}in_hand = {{ white = 10, black = 10 }}\nask = 'projected'\nanswer = {{ winner = 'black', margin = 1 }}"
    );
    assert_eq!(checked(&text, AMPLE).1, "");
}

#[test]
fn a_position_past_reach_is_an_error_and_the_others_are_solved() {
    let budget = TimeAllowed { each: Duration::from_millis(20), ..AMPLE };
    let (findings, faults) = checked(&format!("[[puzzle]]\nmoves = 'e2'\n{HEAD}"), budget);
    assert!(matches!(findings[..], [Finding::PastReach(..), Finding::Solved(..)]));
    assert!(
        faults.starts_with(
            "error: with 20 walls in hand, this position is past the solver's reach\n --> p:2:9"
        ),
        "{faults}"
    );
}

#[test]
fn what_the_time_did_not_reach_is_listed() {
    let text = format!("{HEAD}[[puzzle]]\n{HEAD}{HEAD}{HEAD}");
    let (_, faults) = checked(&text, TimeAllowed { in_all: Duration::ZERO, ..AMPLE });
    assert!(faults.contains("did not reach puzzles 1 and 3 to 5\n"), "{faults}");
}

#[test]
fn input_of_a_hostile_size_gets_a_short_message() {
    let many = |piece: &str| piece.repeat(60_000);
    for (text, cause) in [
        (many("[[puzzle]]\n"), "a pack may hold 50,000 puzzles"),
        (format!("puzzle = {}", many("[")), "recursion"),
        (format!("puzzle = {}", many("{a=")), "recursion"),
        (format!("{}a = 1", many("a.")), "recursion"),
        (format!("{HEAD}walls = '{}'", many("a1h ")), "more walls here than fit"),
        (format!("{HEAD}walls = '{}'", many("x ")), "is not a wall"),
        (
            format!("[[puzzle]]\nposition = '{}//e1 e9/0 0/1'", many("a1")),
            "more walls here than fit",
        ),
        (format!("[[puzzle]]\nmoves = '{}'", many("d1 d9 e1 e9 ")), "more than 10000 moves"),
        (format!("{HEAD}{} = 1", many("k")), "unknown key"),
        (many("oops\n"), "more errors not shown"),
    ] {
        let message = Pack::parse("p", &text).unwrap_err().to_string();
        assert!(message.contains(cause), "{cause}: {}", &message[..message.len().min(600)]);
        assert!(message.len() < 100_000, "{cause}");
    }
}

fn words() -> impl Strategy<Value = String> {
    r#"(["'\\\n\r\t \x00\x1b\x7f\u{9b}\u{202e}\u{2028}\u{feff}#]|\PC){0,12}"#
}

fn prose() -> impl Strategy<Value = Option<String>> {
    words().prop_map(|text| (!text.trim().is_empty()).then_some(text))
}

prop_compose! {
    fn puzzles()(
        position in positions(11, 20),
        ask in prop::sample::select(Ask::VARIANTS.to_vec()),
        (winner, margin) in (prop::option::of(prop::sample::select(Side::BOTH.to_vec())), 0..5_u8),
        [title, hint, note] in [prose(), prose(), prose()],
        tags in prop::collection::vec(words(), 0..3),
    ) -> Puzzle {
        let question = Question::new(ask, position.legal_walls().next()).unwrap_or(Question::Verdict);
        let claim = Finish::new(winner, margin);
        Puzzle { title, claim, hint, note, tags, ..Puzzle::new(position, question) }
    }
}

/// A line of a pack, or of something much like one.
fn lines() -> impl Strategy<Value = String> {
    let value = r#""?(e[0-9]{1,2}[hv]? ?|[0-9/ x,-]|white|draw|wall|[\[\]{}"'\\“]|winner=|margin=|white=|\PC){0,6}"?"#;
    let key = prop::sample::select([&entry::KEYS[..], &["puzzle", "format", "a.b"]].concat());
    prop_oneof![
        2 => Just(HEAD.to_owned()),
        1 => Just("[[puzzle]]".to_owned()),
        1 => r"\[{0,2}puzzle(\.answer|\.in_hand)?\]{0,2}",
        6 => (key, value).prop_map(|(key, value)| format!("{key} = {value}")),
        1 => words(),
    ]
}

fn is_printable(text: &str) -> bool {
    crate::text::printable(text) == text
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_written_pack_reads_back_equal(
        title in prose(), lesson in prose(), puzzles in prop::collection::vec(puzzles(), 1..3),
    ) {
        let pack = Pack { title, lesson, puzzles, ..Pack::default() };
        let text = pack.to_toml();
        prop_assert!(is_printable(&text));
        prop_assert_eq!(parsed(&text), pack);
    }

    #[test]
    fn no_text_makes_the_reader_panic_or_lose_a_puzzle(lines in prop::collection::vec(lines(), 0..8)) {
        let source = Source::new("p", &lines.join("\n"));
        let entries = Reading::of(&source).entries.len();
        match Pack::from_source(&source) {
            Ok(pack) => prop_assert_eq!(pack.puzzles.len(), entries),
            Err(faults) => prop_assert!(is_printable(&faults.to_string())),
        }
    }

    #[test]
    fn no_bytes_make_the_reader_panic(mark in 0..3_usize, bytes in any::<Vec<u8>>()) {
        let bytes = [[&b""[..], b"\xff\xfe", b"\xfe\xff"][mark], &bytes].concat();
        let read = source::decode("p", &bytes).map_err(PackError).and_then(|source| Pack::from_source(&source));
        prop_assert!(is_printable(&read.unwrap_err().to_string()));
    }
}

const BOARD: &str =
    "[[board]]\nwhite = 'b1'\nblack = 'c5'\nto_move = 1\nsize = '5x5'\nwalls = 'b2h'\n";
const A_PUZZLE: &str = "\n[[puzzle]]\nposition = '/ / e3 e7 / 0 0 / 1'";

#[test]
fn a_lesson_board_is_read_as_people_type_it_and_written_back() {
    let read = |keys: &str| Pack::parse("club", &format!("{BOARD}{keys}{A_PUZZLE}")).unwrap();
    let clean = read("text = 'Go left.'\nmarks = 'a3 c3v b1-a1-a5'\nline = 'a1 c4 a2'");
    let untidy =
        "line = ['1. A1, c4', '2.a2']\nmarks = ['A3', 'vc3', 'b1–a1–a5']\ntext = 'Go left.'";
    assert_eq!(read(untidy), clean);
    assert_eq!(Pack::parse("club", &clean.to_toml()).unwrap(), clean);
    assert_eq!(
        crate::puzzle::lesson::in_words(clean.boards[0].scene.as_ref().unwrap()),
        [
            "Marked: the square a3, the wall c3v and White's route b1-a1-a5.",
            "Moves: 1. a1 c4 2. a2."
        ]
    );
}

#[test]
fn a_fault_in_a_lesson_board_has_its_place_and_its_cause() {
    for (keys, place, cause) in [
        ("marks = 'a3 z9'", ":7:13", "\"z9\" is no square, wall or route"),
        ("marks = 'f1'", ":7:10", "f1 is not on this board"),
        ("marks = 'b1-b5'", ":7:10", "no straight and open way from b1 to b5"),
        ("marks = 'a1-a5'", ":7:10", "none is on a1"),
        ("marks = 'b1-a1-b1'", ":7:10", "comes to a square twice"),
        ("line = 'b2 c4 b3'", ":7:15", "b3"),
        ("mark = 'a3'", ":7:1", "did you mean `marks`?"),
    ] {
        let fault =
            Pack::parse("club", &format!("{BOARD}{keys}{A_PUZZLE}")).unwrap_err().to_string();
        assert!(fault.contains(place) && fault.contains(cause), "{fault}");
    }
}
