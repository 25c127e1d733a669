use proptest::prelude::*;

use super::*;

use crate::game::testing::{drawn, game, position, recorded};
use crate::game::{PerSide, Position};
use crate::text::spaced;

const GAME: &str = "e2 e8 e3 e7 e3h g6v";
/// White walks home while Black shuffles.
const FINISHED: &str = "e2 d9 e3 c9 e4 d9 e5 c9 e6 d9 e7 c9 e8 d9 e9";

fn read_games(text: &str, notation: Option<Notation>) -> Result<Vec<Recorded>, Diagnostic> {
    super::read_games(text, Dialect { notation, hands: None })
}

fn read_position(text: &str) -> Result<Position, String> {
    super::read_position(text, Dialect::default()).map(|(position, _)| position)
}

/// Each game's moves, with its fault after a `!`.
fn read(text: &str, given: Option<Notation>) -> Vec<String> {
    let games = read_games(text, given).unwrap_or_else(|fault| panic!("{text}: {fault:?}"));
    let shown = |game: Recorded| match game.fault {
        Some(fault) => format!("{} ! {}", spaced(game.sheet.game().moves()), fault.cause),
        None => spaced(game.sheet.game().moves()),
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
        assert_eq!((spaced(good.sheet.game().moves()), &good.fault), (GAME.to_owned(), &None));
    }
}

#[test]
fn prose_around_a_game_changes_nothing() {
    for text in [
        "Club final, round two\ne2 e8\ne3 e7\ne3h g6v",
        "The e3h opening, as played in round 2\n\n1. e2 e8 2. e3 e7 3. e3h g6v\nThanks for the game!",
        "20.12.2026\nGame 2: e2 e8 e3 e7 e3h g6v",
        "Round 1, board b2: 1. e2 e8 2. e3 e7 3. e3h g6v X",
        "> “1. e2 e8 2. e3 e7\n> 3. e3h g6v”",
        "**Moves:** `e2 e8 e3 e7 e3h g6v`",
        "1. e2 e8 2. e3 e7\nNow the walls come.\n3. e3h g6v\nBetter: g6h",
        "e2 e8\ne3 e7\nNow the walls come.\ne3h g6v",
        "1. e2 e8 ± 2. e3⁉ e7 += 3. e3h↷ g6v * and so on, e4 next",
        "1. e2 0:05 e8 0:03 2. e3 1.5 e7 12 3. e3h g6v",
        "1. e2 e8 1. e3 e7 1. e3h g6v",
        "e2,e8,e3,\ne7,e3h,g6v",
        "e2 e8 e3 e7 \\\ne3h \\\ng6v",
        "1. e2 e8 2. e3 e7 3. H e3 v g6 4. -",
        "From https://example.org/game/12\ne2 e8 e3 e7 e3h g6v",
        "See <https://example.org/?a=1&moves=1.+e2+e8+2.%20e3,e7,he3,vg6>.",
        r#"{"games": [{"record": "e2 e8\ne3 e7 e3h g6v", "final": {"moves": "d1"}}]}"#,
        r#"[["e2", "e8", "e3", "e7", "he3", "vg6"]]"#,
    ] {
        assert_eq!(read(text, None), [GAME], "{text}");
    }
}

#[test]
fn a_comma_or_a_title_between_two_games_does_not_join_them() {
    assert_eq!(read("e2,e8,e3,e7,e3h,g6v,\nd1,d9,\n", None), [GAME, "d1 d9"]);
    assert_eq!(read("e2 e8\ne3 e7\ne3h g6v\nSecond game\nd1 d9", None), [GAME, "d1 d9"]);
}

#[test]
fn a_mistyped_move_is_not_taken_for_prose() {
    for text in
        ["e2\ne8\nee\ne7", "e2 e8\nr3 e7", "1. e2 e8\n2. oops", "oops e8 e3 e7", "e2 e8 and so on"]
    {
        let games = read(text, None);
        assert!(
            matches!(&games[..], [game] if game.contains("cannot be read")),
            "{text}: {games:?}"
        );
    }
}

#[test]
fn a_missing_move_is_found_by_the_numbers() {
    for (text, number) in [
        ("1. e2 e8 2. e3 3. e3h g6v", "3."),
        ("1. e2 2. a3h e3 3. c3h g6v", "2."),
        ("1. e2 e8 2... a3h 3. e7", "2..."),
        ("1. e2 e8 3. e3h g6v", "3."),
        ("1 e2 e8\n2 a3h\n3 e3h g6v", "3"),
        ("1. e2 2. e8 3. e3 5. e3h 6. g6v", "5."),
        ("1. e2 e8 2. e3 e7 a3h 3. e3h", "3."),
    ] {
        let fault = read_games(text, None).unwrap().remove(0).fault.expect(text);
        assert!(fault.cause.contains("missing"), "{text}: {}", fault.cause);
        assert_eq!(&text[fault.span.unwrap()], number);
    }
    let recorded = read_moves("1. e2 e8 2. e3 3. e3h g6v");
    assert_eq!((recorded.sheet.game().moves().len(), recorded.fault), (5, None));
    assert_eq!(recorded.warnings[0].severity, Severity::Warning);
}

#[test]
fn upper_left_walls_are_lowered_before_the_board_is_turned_over() {
    assert_eq!(read("e8 e2 e7 e3 e7h g4v", Some(Notation::UpperLeft)), [GAME]);
    assert_eq!(read("1. e8\n2. e2\n3. e7\n4. e3\n5. wall e7h\n6. wall g4v", None), [GAME]);
    assert_eq!(read("e2 e8 e3 e7 wall H @ e4, wall V @ g7", None), [GAME]);
    assert_eq!(read("1. e2 e8 2. e3 e7 3. wall e3h wall g6v", None), [GAME]);
    let other = |text| read_games(text, None).unwrap()[0].other_reading().is_some();
    assert_eq!(
        ["e8 e2 e4h", "e2 e8 e4h", "e2 e8 a1h", "e2 e8", "e2,e8,he4"].map(other),
        [true, true, false, false, false]
    );
}

#[test]
fn players_keep_their_names() {
    let event = |name, mv| {
        format!(r#"{{"args":{{"player_name":"{name}","quoridorstrats_notation":"{mv}"}}}}"#)
    };
    for text in [
        "[White \"Ho]me\"] [Black \"A way\"]\ne2 e8",
        "Club night: Ho]me vs. A way 1-0\n\ne2 e8",
        "Ho]me v A way, round 2: 1. e2 e8",
        r#"{"player1Username": "Ho]me", "player2Username": "A way", "moves": "e2,e8"}"#,
        &format!(
            "<script>g_gamelogs = [{},{}];\n</script>",
            event("Ho]me", "e2"),
            event("A way", "e8")
        ),
    ] {
        let players = read_games(text, None).unwrap().remove(0).sheet.tags.players();
        assert_eq!(players, PerSide::new(Some("Ho]me".into()), Some("A way".into())), "{text}");
    }
}

#[test]
fn a_stored_game_comes_back_as_it_was() {
    let sheets = [
        ("/ / e1 e9 / 10 10 / 1", GAME),
        ("b2 / / c2 c4 / 1 2 / 2 / 5x5", "c3 a3h b3"),
        ("/ / e8 e2 / 0 0 / 2", ""),
    ];
    for (start, moves) in sheets {
        let mut sheet = Scoresheet::of(game(start, moves));
        sheet.tags.set_player(Side::White, "\"]\n1. d1 \\ \u{1b}[2J\u{202e}x");
        sheet.tags.set("Level", 4);
        sheet.result = Some("Black resigns".into());
        let text = sheet.to_text();
        assert!(!text.contains(['\u{1b}', '\u{202e}']), "{text}");
        assert_eq!(Scoresheet::read(&text).as_ref(), Ok(&sheet), "{text}");
        assert!(read_games(&text, None).unwrap()[0].sheet == sheet, "{text}");
    }
}

#[test]
fn a_start_that_cannot_be_read_is_never_ignored() {
    for (text, cause) in [
        ("[QFEN \"e1 e9 1 1\"]\ne2 e8", "QFEN"),
        ("[Position \"/ / e1 e1 / 1 1 / 1\"]\ne2 e8", "start position"),
        (r#"{"boardSize": 7, "moves": "e2"}"#, "9x9"),
    ] {
        assert!(read(text, None)[0].contains(cause), "{text}");
    }
    assert!(read_moves("[QFEN \"e1 e9 1 1\"]\ne2 e8").warnings[0].cause.contains("ignored"));
}

#[test]
fn an_unreadable_file_gets_one_message() {
    for (text, cause) in [
        ("a55 b66 c77\nd88 e99 f55\nm1 m2 m3", "no game can be read"),
        ("Dear all,\nno game today.", "no game here"),
        ("<!DOCTYPE html>\n<h1>e2</h1>", "web page"),
        ("https://barricade.gg/game/abc12a", "holds no moves"),
        ("{\"moves\": [\"e2\", ", "JSON is damaged"),
    ] {
        let fault = read_games(text, None).unwrap_err().cause;
        assert!(
            fault.contains(cause) && !fault.contains("Arena") && !fault.contains("algebraic"),
            "{fault}"
        );
    }
}

#[test]
fn a_position_is_a_string_a_qf_code_or_moves() {
    let after = game("/ / e1 e9 / 10 10 / 1", "e2 d2h f2 e8 e7v e7").position();
    for text in [
        &format!("Try this: \"{after}\"!"),
        &format!("What about `{after}`, White to move?"),
        "QGCLJPRA",
        "https://example.org/board#QGCLJPRA",
        "1. e2 d2h 2. f2 e8 3. e7v e7",
        "e2,hd2,f2,e8,ve7,e7",
    ] {
        assert_eq!(read_position(text), Ok(after), "{text}");
    }
    assert_eq!(read_position("lRcUxeGodYEQ"), Ok(position("c6d3 / f7g4 / g5 f3 / 8 8 / 1")));
    for (text, cause) in [
        ("e2 e8 e4", "illegal"),
        ("/ / e3 / 0 0 / 1", "pawns"),
        (FINISHED, "already"),
        ("QGCLJP", "QF code"),
    ] {
        assert!(read_position(text).unwrap_err().contains(cause), "{text}");
    }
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
    assert!(cause(&format!("// log\n[{}]", bga_events(","))).contains("JSON is damaged"));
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
    assert_eq!(
        (game.sheet.game().moves().len(), &game.fault),
        (log.matches("_notation").count(), &None)
    );
}

#[test]
fn no_text_makes_the_reader_panic_or_accept_an_illegal_move() {
    let texts = r#"(e2 e8 )?(e[1-9][hv]? |[a-l][0-9]{1,2}[hv]?|[hv]e3|[12]\.{0,3}|1-0|½|White |wins|wall |v |@|[*\\>]|https://a\?moves=|QGCLJPRA|\[Position "|A v B: |[ ,;\n]|[\[\](){}"\#:!$/]|"quoridorstrats_notation":"|\PC){0,30}"#;
    let notations = prop::option::of(prop::sample::select(Notation::OF_TEXT.to_vec()));
    let (mut moves, mut faults) = (0, 0);
    for (text, given) in drawn((texts, notations), 2000) {
        let games = read_games(&text, given).unwrap_or_default();
        for Recorded { sheet, fault, .. } in games.into_iter().chain([read_moves(&text)]) {
            let game = sheet.game();
            let replayed = game.moves().iter().try_fold(game.start(), |at, &mv| at.play(mv));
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

#[test]
fn json_in_a_pasted_block_or_under_a_comment_is_read() {
    for text in ["```json\n{\"moves\": \"e2 e8\"}\n```\n", "// née\n{\"moves\": \"e2 e8\"}"] {
        assert_eq!(read_games(text, None).unwrap()[0].sheet.game().moves().len(), 2, "{text}");
    }
}

/// The causes of the warnings about a text that has no fault.
fn warnings(text: &str) -> Vec<String> {
    let games = read_games(text, None).unwrap();
    assert!(games.iter().all(|game| game.fault.is_none()), "{text}: {games:?}");
    games.into_iter().flat_map(|game| game.warnings).map(|warning| warning.cause).collect()
}

#[test]
fn a_record_is_written_with_all_that_it_held() {
    let text = "[Event \"Club\"]\n[Time_Control \"5+3\"]\n[White \"?\"]\n[Result \"1-0\"]\n\n\
                # note\n1. e2 e8 {idea}\n2. e3 e7!? ∓ $2 (2... d8 {aside} (2... e3h! 3. d3) 3. e4) (a remark)\n\
                3. e3h // slow\n3... g6v (4. f3)\n1-0\n";
    let sheet = Scoresheet::read(text).unwrap();
    assert_eq!(sheet.to_text(), text);
    assert_eq!(read_games(text, None).unwrap()[0].sheet, sheet);
    let tree::Note::Variation(line) = &sheet.tree.notes[&4][3] else { panic!("{sheet:?}") };
    assert_eq!(spaced(line.game.moves()), "d8 e4");
    assert!(matches!(&line.notes[&1][1], tree::Note::Variation(it) if it.game.moves().len() == 2));
    assert_eq!(sheet.winner(), Some(Side::White));
}

#[test]
fn prose_is_kept_as_comments_and_variations_follow_the_notation() {
    let text = "Club night\ne8 e2 e7 (e6h) *hm* [%clk 0:10] e3\nWell played";
    let written = read_games(text, None).unwrap()[0].sheet.to_text();
    assert_eq!(
        written,
        "\n# Club night\n1. e2 e8\n2. e3 (2. e3h) # hm\n{[%clk 0:10]} 2... e7 # Well played\n"
    );
}

#[test]
fn moves_that_are_taken_back_keep_their_notes() {
    let mut sheet = Scoresheet::read("1. e2 e8 2. e3 {idea} e7 3. e4").unwrap();
    [4, 2].into_iter().for_each(|plies| sheet.tree.follow(&sheet.game().up_to(plies)));
    assert_eq!(sheet.to_text(), "\n1. e2 e8 (2. e3 {idea} 2... e7)\n");
    sheet.tree.game.play("e3h".parse().unwrap()).unwrap();
    assert_eq!(Scoresheet::read(&sheet.to_text()), Ok(sheet));
}

#[test]
fn any_comment_survives_being_taken_back() {
    for comment in ["# oops :(\n", "// see 1) {x}\n", "{plans:\n1. run\n2. wall}", "(so)"] {
        let mut sheet = Scoresheet::read(&format!("1. e2 e8 2. e3 {comment} e7")).unwrap();
        sheet.tree.follow(&sheet.game().up_to(2));
        assert_eq!(Scoresheet::read(&sheet.to_text()).as_ref(), Ok(&sheet), "{comment}");
    }
}

#[test]
fn marks_of_direction_a_last_tag_and_prose_on_a_position_leave_one_game() {
    for text in [
        "\u{202a}1. e2\u{200e} e8\u{202c}",
        "1. e2 e8 1-0\n[Annotator \"Z\"]",
        "Position discussed at https://example.org/forum/t/12\n1. e2 e8",
    ] {
        let [Recorded { sheet, fault: None, .. }] = &read_games(text, None).unwrap()[..] else {
            panic!("{text}")
        };
        assert_eq!(
            (sheet.game().moves().len(), Scoresheet::read(&sheet.to_text()).as_ref()),
            (2, Ok(sheet))
        );
    }
}

#[test]
fn games_without_moves_are_read_as_they_are_stored() {
    let text =
        "[White \"You\"]\n\nWhite resigns\n[White \"A\"]\n\n[White \"B\"]\ne2\n[White \"C\"]\n";
    assert_eq!(read(text, None), ["", "", "e2", ""]);
}

#[test]
fn a_game_is_named_by_its_players_its_file_or_its_opening() {
    let name = |text| {
        let mut sheet = Scoresheet::read(text).unwrap();
        let bare = sheet.name();
        sheet.note_file("old/club.txt".as_ref());
        [bare, sheet.name()]
    };
    assert_eq!(name(GAME), ["e3h g6v opening", "club.txt: e3h g6v opening"]);
    assert_eq!(name("[Event \"Final\"]\ne2 e8"), ["Final: e2 e8 opening"; 2]);
    assert_eq!(name("[White \"A\"]\n[Date \"2026\"]\ne2"), ["A v Black, 2026"; 2]);
}

#[test]
fn a_line_that_could_not_start_a_game_goes_on_with_the_last() {
    for text in
        ["e2 e8 e3\ne7 e3h g6v", "1. e2 e8\n\nLater\ne3 e7 e3h g6v", "e2 e8 e3 e7 e3h\ng6v 1-0"]
    {
        let is_certain = !text.ends_with("1-0");
        assert_eq!(read(text, None) == [GAME], is_certain, "{text}");
        assert_eq!(warnings(text).is_empty(), is_certain, "{text}");
    }
    // The second line could do both, and the third settles it.
    let settled = "e2 e8 e3 e7\na3h c3h a6h c6h\ne4 e6 e5";
    assert_eq!(
        (read(settled, None), warnings(settled)),
        (vec![settled.replace('\n', " ")], vec![])
    );
    let both = "e2 e8 e3 e7\na3h c3h a6h c6h";
    assert!(read(both, None).len() == 2 && warnings(both)[0].contains("could go on with"));
    let faulty = read("e2 e8 e3 e7\ne4 e6 e9", None);
    assert!(matches!(&faulty[..], [game] if game.contains("White's move 4, e9")), "{faulty:?}");
}

#[test]
fn a_word_that_is_a_move_is_played_or_pointed_out() {
    for text in [
        "*e2* _e8_ __e3__ **e7** ***e3h*** *g6v*",
        "* 1. e2 e8\n* 2. e3 e7\n* 3. e3h g6v",
        "e2 e8 *slow* e3 e7 *e3h!* g6v ½—½",
        "```e2 e8 e3 e7 e3h g6v```",
    ] {
        assert_eq!((read(text, None), warnings(text)), (vec![GAME.to_owned()], vec![]), "{text}");
    }
    for text in [
        "1. e2 e8 * and then 2. e3 e7",
        "1. e2 e8\nand then he went on with e3 as usual",
        "1. e2 e8 https://example.org/?moves=d1",
    ] {
        assert!(warnings(text)[0].contains("not as a move"), "{text}");
    }
    assert_eq!(read("QGCLJPRA or https://example.org/?moves=d1", None).len(), 2);
    assert_eq!(read(r#"[["e2", "e8"], ["e2", "e5"]]"#, None).len(), 2);
}

#[test]
fn a_message_names_the_true_cause() {
    assert!(read("lRcUxeGodYEQ", None)[0].contains("holds only a position"));
    let cause = |text| read_games(text, None).unwrap_err().cause;
    let page = "<!-- saved -->\n<html><script>f(\"quoridorstrats_notation\")</script>";
    assert_eq!(cause(page), "this web page holds no game's log");
    assert!(
        cause(r#"{"id": 7, "plies": [{"to": "e2"}]}"#)
            .ends_with(r#"it has "id", "plies" and "to""#)
    );
}

#[test]
fn a_start_tag_does_not_break_a_game_that_e9_starts() {
    for start in ["/ / e1 e9 / 8 8 / 1", "/ / e9 e1 / 8 8 / 1"] {
        let tagged = |moves| format!("[Position \"{start}\"]\n{moves}");
        assert_eq!(read(&tagged("e8 e2 e7 e3 e6h g3v"), None), [GAME]);
        assert_eq!(read(&tagged("e8 e2 e7 e3 e7h g4v"), Some(Notation::UpperLeft)), [GAME]);
    }
    assert_eq!(read("[Position \"/ / e1 e9 / 8 8 / 2\"]\ne8 e2", None), ["e8 e2"]);
}

#[test]
fn a_position_may_be_in_another_notation_and_a_game_start_with_other_hands() {
    let read = |text, notation, hands| {
        super::read_position(text, Dialect { notation, hands }).map(|it| it.0.to_string())
    };
    let ours = Ok("a1 / b3 / c1 c4 / 1 2 / 2 / 5x5".to_owned());
    assert_eq!(read("a2 / b4 / c1 c4 / 1 2 / 2 / 5x5", Some(Notation::UpperLeft), None), ours);
    assert_eq!(read("a4 / b2 / c5 c2 / 1 2 / 2 / 5x5", Some(Notation::Glendenning), None), ours);
    assert!(
        read("a9 / / e3 e7 / 0 0 / 1", None, None).unwrap_err().contains("legal in upper-left")
    );
    assert_eq!(read("e2 a1h", None, Some(PerSide::new(7, 8))).unwrap(), "a1 / / e2 e9 / 7 7 / 1");
}

#[test]
fn a_move_that_is_joined_to_something_or_in_a_remark_is_never_taken_in_silence() {
    for rest in [
        "e4-e6",
        "c5h/g6v",
        "c5hg6v",
        "\u{441}5h",
        "3. <b>c5h</b> <b>g6v</b>",
        "*e4 wins*",
        "*e4 wins",
    ] {
        let text = format!("e2 e8 e3 e7\n{rest}");
        assert!(read(&text, None) == ["e2 e8 e3 e7"] && warnings(&text).len() == 1, "{text}");
    }
    for text in ["e2 e8 ~~c4h~~ c5h", "1. e2 e8 (1... d9\n2. e3 e7 :)"] {
        assert!(read(text, None)[0].contains(" ! "), "{text}");
    }
    assert_eq!(read("e2 e8*typo", None), ["e2 e8"]);
}

#[test]
fn moves_in_pairs_or_under_labels_are_one_game() {
    for text in [
        r#"{"moves": [["e2", "e8"], ["e3", "e7"], ["e3h", "g6v"]]}"#,
        "Part 1: e2 e8\nPart 2: e3 e7 e3h g6v",
    ] {
        assert_eq!(read(text, None), [GAME], "{text}");
    }
    assert!(warnings("Opening: e2 e8 e3 e7\nThen: e3h g6v")[0].contains("could go on"));
}

#[test]
fn a_start_is_read_however_it_is_quoted() {
    const START: &str = "/ / e2 e8 / 5 5 / 1";
    for line in
        ["[Position “@”]", "[Position '@']", "[Position @]", "[Position \"@]", "Position: @"]
    {
        let text = line.replace('@', START) + "\nc3h c6h";
        let games = read_games(&text, None).unwrap();
        assert_eq!(games[0].sheet.game(), &game(START, "c3h c6h"), "{text}");
    }
    let hands = Dialect { notation: None, hands: Some(PerSide::new(8, 8)) };
    assert_eq!(super::read_position(START, hands).unwrap().1, [HAS_HANDS]);
}

#[test]
fn a_stored_game_keeps_its_title_and_its_times_and_json_is_not_taken_for_a_comment() {
    let sheet = Scoresheet::read("Ann v Bob\n1. e2 0:03 e8 1:02:07 2. e3 12 e7").unwrap();
    let moves = "# Ann v Bob\n1. e2 {0:03} 1... e8 {1:02:07}\n2. e3 {12} 2... e7\n";
    assert_eq!(sheet.to_text(), format!("[White \"Ann\"]\n[Black \"Bob\"]\n\n{moves}"));
    let json = r#"{"moves": [{"move": "d1", "comment": "mine"}], "result": "1-0"}"#;
    assert_eq!(
        read_games(json, None).unwrap()[0].sheet.to_text(),
        "[Result \"1-0\"]\n\n1. d1 {mine}\n"
    );
    assert!(Scoresheet::read(json).unwrap_err().cause.contains("JSON"));
}
