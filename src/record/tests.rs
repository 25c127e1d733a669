use proptest::prelude::*;

use super::*;

use crate::game::testing::{drawn, recorded};
use crate::text::spaced;

const GAME: &str = "e2 e8 e3 e7 e3h g6v";
/// White walks home while Black shuffles.
const FINISHED: &str = "e2 d9 e3 c9 e4 d9 e5 c9 e6 d9 e7 c9 e8 d9 e9";

/// Each game's moves, with its fault after a `!`.
fn read(text: &str, given: Option<Notation>) -> Vec<String> {
    let games = read_games(text, given).unwrap_or_else(|fault| panic!("{text}: {fault:?}"));
    let shown = |game: Recorded| match game.fault {
        Some(fault) => format!("{} ! {}", spaced(game.game.moves()), fault.cause),
        None => spaced(game.game.moves()),
    };
    games.into_iter().map(shown).collect()
}

fn bga_event(mv: &str) -> String {
    format!(
        r#"{{"log":"${{quoridorstrats_notation}}","args":{{"quoridorstrats_notation" : "{mv}"}}}}"#
    )
}

fn bga_events(between: &str) -> String {
    GAME.split(' ').map(bga_event).collect::<Vec<_>>().join(between)
}

#[test]
fn every_form_is_detected_and_reads_as_the_same_game() {
    for (text, notation) in [
        ("1. e2 e8 2. e3 e7 3. e3h g6v", Notation::Modern),
        ("e2,e8,e3,e7,he3,vg6", Notation::Prefix),
        ("e8 e2 e7 e3 e6h g3v", Notation::Glendenning),
        (&format!("[{}]", bga_events(",")), Notation::Bga),
        (&format!("{{\"data\": {{\"logs\": [\n{}]}}}}", bga_events(",\n")), Notation::Bga),
        (&bga_events("\n"), Notation::Bga),
    ] {
        assert_eq!(read(text, None), [GAME]);
        assert_eq!(read(text, Some(notation)), [GAME]);
        assert_eq!(read_games(text, None).unwrap()[0].notation, notation);
    }
    assert_eq!(read("e2 e8 e3 e7 e4h g7v", Some(Notation::UpperLeft)), [GAME]);
    assert_eq!(read("e6h e2 e8", None), ["e3h e8 e2"]);
    assert_eq!(read("f1,f9,g1,g9,h1,hh6", None), ["f1 f9 g1 g9 h1 h6h"]);
}

#[test]
fn layout_numbers_comments_and_results_change_nothing() {
    for text in [
        "1.e2 e8;2.e3 e7;3.e3h g6v.",
        "1) E2, E8 2) E3, E7 3) E3H, G6V 1-0",
        "1 e2 e8\n2 e3 e7\n3 e3h g6v\n0-1\n",
        "e2\ne8\n\ne3\ne7\ne3h\ng6v",
        "e2\te8\ne3\te7\ne3h\tg6v\nWhite resigns.",
        "1. e2\n1... e8\n2. e3\n2... e7\n3. e3h\n3... g6v",
        "1. e2\n1. e8\n2. e3\n2. e7\n3. e3h\n3. g6v",
        "1. e2 2. e8 3. e3 4. e7 5. e3h 6. g6v *",
        "1. e2 e8 2. e3 e7\n\n3. e3h g6v 1/2-1/2",
        "1. e2 e8 2. e3\ne7 3. e3h\ng6v Black wins on time",
        "1. e2 e8 2. e3 e7 3.\ne3h g6v",
        "[White \"A\"]\n[Result \"1-0\"]\n\n1. e2 {or\nd1} e8 2. e3! (2. d2 (2. f2)) e7?! $2 3. e3h [%clk 0:10] g6v",
        "```text\ne2 e8 e3 e7 e3h g6v\n```",
        "[\"e2\", \"e8\", 'e3', 'e7', e3h, g6v]",
        "# last night\n{casual} e2 e8 e3 e7 e3h g6v // e4 next",
    ] {
        assert_eq!(read(text, None), [GAME], "{text}");
    }
}

#[test]
fn a_file_may_hold_many_games() {
    for text in [
        "e2 e8 e3 e7 e3h g6v\nd1 d9\n",
        "e8 e2 e7 e3 e6h g3v\n\nd1,d9",
        "1. e2 e8 2. e3 e7\n3. e3h g6v\n1. d1 d9",
        "1. e2 e8\n2. e3 e7\n3. e3h g6v\n1. d1 d9",
        "e2 e8\ne3 e7\ne3h g6v 1-0\nd1 d9",
        "[Recorded \"1\"]\ne2 e8\ne3 e7\ne3h g6v\n[Recorded \"2\"]\nd1 d9",
        "1. e2 e8 2. e3 e7 3. e3h g6v 1-0 1. d1 d9",
        &format!("[{}]\n[{},{}]", bga_events(","), bga_event("d1"), bga_event("d9")),
    ] {
        assert_eq!(read(text, None), [GAME, "d1 d9"], "{text}");
    }
}

#[test]
fn a_fault_has_its_number_cause_and_place_and_spoils_no_other_game() {
    for (line, place, cause) in [
        ("e2 e8 e4", "e4", "White's move 2, e4, is illegal: White cannot reach e4 from e2"),
        ("e2 e3h e3v", "e3v", "White's move 2, e3v, is illegal: walls e3h and e3v cross"),
        ("e8 e2 e7 e5", "e5", "Black's move 2, \"e5\" (e5 in modern algebraic), is illegal"),
        ("e2 e8 e33", "e33", "White's move 2 cannot be read: \"e33\" is off the board"),
        ("e2 e8 oops", "oops", "White's move 2 cannot be read: \"oops\" is not a move"),
        ("e2 e8 1-0 e3", "e3", "White's move 2, \"e3\", comes after the result"),
        (&format!("{FINISHED} b9"), "b9", "Black's move 8, b9, is illegal: the game is over"),
        ("7. e2 e8 e3", "7.", "does not start at White's move 1"),
        ("e2 e8 e3 {note", "{", "never closed"),
    ] {
        let text = format!("{line}\n{GAME} {{fine}}");
        let [bad, good] = &read_games(&text, None).unwrap()[..] else { panic!("{line}") };
        let fault = bad.fault.clone().unwrap();
        assert!(fault.cause.contains(cause), "{}", fault.cause);
        assert_eq!(&text[fault.span.unwrap()], place);
        assert_eq!((spaced(good.game.moves()), &good.fault), (GAME.to_owned(), &None));
    }
}

#[test]
fn a_heading_does_not_spoil_the_game_below_it() {
    let games = read("Club final, round two\ne2 e8\ne3 e7\ne3h g6v", None);
    assert!(games[0].contains("\"Club\" is not a move"));
    assert_eq!(games[1..], [GAME]);
}

#[test]
fn a_game_that_is_legal_in_another_form_says_so() {
    let legal_as = |text, given| read_games(text, given).unwrap()[0].legal_as;
    assert_eq!(legal_as("e2 e8 a9h", None), Some(Notation::UpperLeft));
    assert_eq!(legal_as("e8 e2 e7", Some(Notation::Modern)), Some(Notation::Glendenning));
    assert_eq!(legal_as("e2 e8 he3", Some(Notation::Modern)), Some(Notation::Prefix));
    assert_eq!(legal_as("e2 e8 a1h", Some(Notation::UpperLeft)), Some(Notation::Modern));
    assert_eq!(legal_as("e2 e8 e5", None), None);
}

#[test]
fn a_file_without_games_or_with_too_many_is_refused() {
    let cause = |text: &str| read_games(text, None).unwrap_err().cause;
    assert_eq!(cause("# nothing\n\n1-0"), "there is no game here");
    assert!(cause("[{\"a\": 1}]").contains("no moves under the key"));
    assert!(cause(&format!("[{}", bga_events(","))).contains("EOF"));
    assert!(cause(&format!("// log\n[{}]", bga_events(","))).contains("not the JSON"));
    assert!(cause(&"[".repeat(1_000_000)).contains("EOF"));
    assert!(cause(&"e2 e8 e3\n".repeat(MAX_GAMES + 1)).contains("more than 100000 games"));
    assert!(read(&"d1 d9 e1 e9 ".repeat(MAX_MOVES), None)[0].ends_with("more than 10000 moves"));
}

#[test]
#[ignore = "needs the recorded games"]
fn every_recorded_game_is_read() {
    for name in ["human.txt", "engine.txt"] {
        let text = recorded(name);
        assert_eq!(read(&text, None), text.lines().collect::<Vec<_>>());
    }
    let log = recorded("bga-log.json");
    let [game] = &read_games(&log, None).unwrap()[..] else { panic!() };
    assert_eq!((game.game.moves().len(), &game.fault), (log.matches("_notation").count(), &None));
}

#[test]
fn no_text_makes_the_reader_panic_or_accept_an_illegal_move() {
    let texts = r#"(e2 e8 )?(e[1-9][hv]? |[a-l][0-9]{1,2}[hv]?|[hv]e3|[12]\.{0,3}|1-0|½|White |wins|[ ,;\n]|[\[\](){}"\#:!$/]|"quoridorstrats_notation":"|\PC){0,30}"#;
    let notations = prop::option::of(prop::sample::select(Notation::OF_TEXT.to_vec()));
    let (mut moves, mut faults) = (0, 0);
    for (text, given) in drawn((texts, notations), 2000) {
        let games = read_games(&text, given).unwrap_or_default();
        for Recorded { game, fault, .. } in games.into_iter().chain([read_game(&text)]) {
            let replayed = game.moves().iter().try_fold(Position::start(), |at, &mv| at.play(mv));
            assert_eq!(replayed, Ok(game.position()), "{text}");
            (moves, faults) = (moves + game.moves().len(), faults + usize::from(fault.is_some()));
            assert!(
                fault.and_then(|it| it.span).is_none_or(|span| text.get(span).is_some()),
                "{text}"
            );
        }
    }
    assert!(moves > 2000 && faults > 2000, "{moves} moves, {faults} faults");
}
