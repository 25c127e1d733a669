//! The way from a pack to the club table and back, as a coach and a pupil would take it.

use serde_json::json;

use crate::support::Sandbox;

const RACE: &str = "/ / e3 e7 / 0 0 / 1";

fn pack_of(position: &str) -> String {
    format!("[[puzzle]]\nposition = '{position}'\n")
}

#[cfg(unix)]
#[test]
fn a_composed_position_and_a_folder_of_games_become_a_worksheet_and_a_report() {
    use crate::pty::{Pty, command};
    let coach = Sandbox::new();
    let board = command(env!("CARGO_BIN_EXE_qtempo"), &["analyse", RACE], &coach.home());
    let mut board = Pty::spawn(board, 80, 24);
    board.wait_for("Black wins by 1");
    board.send("Sown\t\tFace <to> face\tWho jumps?\r");
    board.wait_for("Added 1 puzzle");

    coach.write("games/a.txt", "[Position \"/ / a7 i4 / 0 0 / 1\"]\n1. a6 i3 2. a7 i2 3. a8 i1");
    coach.write("games/b.txt", "[Position \"/ / b7 i4 / 0 0 / 1\"]\n1. b6 i3 2. b7 i2 3. b8 i1");
    let added =
        coach.run(&["import", "games", "--side", "white", "--add-to", "own"]).expect_status(0);
    assert!(added.stderr.contains("now has 3"), "{}", added.stderr);
    let again =
        coach.run(&["import", "games", "--side", "white", "--add-to", "own"]).expect_status(0);
    assert!(again.stderr.contains("left out 2"), "{}", again.stderr);
    coach
        .run(&["generate", "--count", "4", "--seed", "1", "--add-to", "more.toml"])
        .expect_status(0);
    let merged = coach
        .run(&["pack", "merge", "own", "more.toml", "own", "--title", "Evening"])
        .expect_status(0);
    assert_eq!(merged.stderr, "Left out 3 repeated puzzles.\n");
    coach.write("evening.toml", &merged.stdout);

    coach.run(&["pack", "show", "evening.toml", "--output", "sheet.html"]).expect_status(0);
    let sheet = coach.read("sheet.html");
    let (puzzles, key) = sheet.split_once("<section class=\"key\">").unwrap();
    let cards = |page: &str| page.matches("<article>").count();
    assert_eq!(Vec::from_iter(puzzles.split("class=\"sheet\"").map(cards)), [0, 6, 1]);
    assert!(puzzles.contains("1. Face &lt;to&gt; face") && !puzzles.contains("wins by"));
    assert!(key.contains("<b>Black wins by 1.</b>") && key.contains("start is 1. a8."), "{key}");

    let pupil = Sandbox::new();
    pupil.write("evening.toml", merged.stdout);
    pupil
        .feed(&["play", "evening.toml", "--plain"], "hint\nb1\na8\na9\nb6\nquit\n")
        .expect_status(0);
    let report = pupil
        .run(&["stats", "--pack", "evening.toml", "--name", "A pupil"])
        .expect_status(0)
        .stdout;
    for part in [
        "Evening\nResults of A pupil on 20",
        "3 of 7 puzzles tried: 1 right at the first attempt, 1 solved by now.",
        "3 attempts: 1 right, and 1 more with a hint.",
        "1. Face <to> face\n   Needed a hint",
        "You played b6.",
    ] {
        assert!(report.contains(part), "{part}\n{report}");
    }
}

#[test]
fn a_puzzle_that_was_met_elsewhere_is_asked_and_reported_as_this_pack_has_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", pack_of(RACE));
    sandbox.write("b.toml", pack_of("/ / e3 e7 / 0 0 / 2") + &pack_of("/ / a3 e7 / 0 0 / 1"));
    sandbox.feed(&["play", "a.toml", "--plain", "--guided"], "5 6\nw1\n").expect_status(0);
    let report = sandbox.run(&["stats", "--pack", "b.toml"]).stdout;
    for part in [
        "You said Black by 1.",
        "Black has 6 steps to go, not 5",
        "Met elsewhere, in \"a\", with the sides swapped",
    ] {
        assert!(report.contains(part), "{part}\n{report}");
    }
    let report = sandbox.run(&["stats", "--pack", "b.toml", "--json"]).json().remove(0);
    let first = &report["puzzles"][0]["first"];
    assert_eq!(
        (&first["position"], &first["elsewhere"]),
        (&json!("/ / e3 e7 / 0 0 / 2"), &json!("a"))
    );
    assert_eq!(first["answer"]["verdict"], json!({"winner": "black", "margin": 1}));

    let play = |input| sandbox.feed(&["play", "b.toml", "--plain"], input).stdout;
    assert!(play("w1\nquit\n").contains("puzzle 1 of 2"));
    assert!(!play("quit\n").contains("puzzle 1 of 2"));
}

#[test]
fn a_posted_position_is_asked_without_its_answer() {
    let sandbox = Sandbox::new();
    let unquoted = ["play", "--plain"].into_iter().chain(RACE.split(' ')).collect::<Vec<_>>();
    for arguments in [&["play", "--plain", &format!("`{RACE}`")][..], &unquoted] {
        let run = sandbox.feed(arguments, "b1\n").expect_status(0).stdout;
        let (before, _) = run.split_once("Right. Black wins by 1").unwrap();
        assert!(before.contains("Who wins") && !before.contains("wins by"));
    }
    let run = sandbox.feed(&["play", "/ / a7 i4 / 0 0 / 1", "--ask", "move", "--plain"], "a8\n");
    assert!(run.stdout.contains("Right. White wins with a8"), "{}", run.stdout);
    assert!(sandbox.run(&["play", "/ / e3 e3 / 0 0 / 1"]).expect_status(1).stderr.contains("e3"));
}

#[test]
fn a_sheet_of_moves_explains_them_and_its_key_is_short_and_has_the_reason_and_the_solution() {
    let sandbox = Sandbox::new();
    let puzzle = "title = '漢字'\nposition = '/ / e3 e7 / 1 0 / 1'\nask = 'move'\nsolution = 'a1h'";
    sandbox.write("a.toml", format!("[[puzzle]]\n{puzzle}"));
    sandbox.run(&["pack", "show", "a.toml", "-o", "a.html"]).expect_status(0);
    let sheet = sandbox.read("a.html");
    let (puzzles, key) = sheet.split_once("<section class=\"key\">").unwrap();
    assert!(puzzles.contains("e3h lies above e3 and f3") && !puzzles.contains("a1h"));
    for part in ["other moves", "would like to pass", "solution: 1. a1h"] {
        assert!(key.contains(part), "{part} in {key}");
    }
    let picture = sandbox.run(&["pack", "show", "a.toml", "-o", "a.svg"]).expect_status(0);
    assert!(picture.stderr.contains("cannot write \"漢字\""), "{}", picture.stderr);
}

#[test]
fn a_picture_and_the_text_show_no_answer_unless_asked() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", pack_of("/ / a3 e7 / 0 0 / 1") + &pack_of(RACE) + "note = 'Secret.'");
    let show = |flags: &str| {
        sandbox.run(
            &["pack", "show", "a.toml"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>(),
        )
    };
    show("--puzzle 2 --output a.svg").expect_status(0);
    let bare = sandbox.read("a.svg");
    assert!(bare.contains(RACE) && !bare.contains("wins by") && !bare.contains("Secret"));
    show("--puzzle 2 --output a.svg --answers").expect_status(0);
    assert!(sandbox.read("a.svg").contains("Answer: Black wins by 1.\nSecret."));
    show("--puzzle 1 --output a.PNG").expect_status(0);
    assert!(std::fs::read(sandbox.dir().join("a.PNG")).unwrap().starts_with(b"\x89PNG"));
    assert!(show("--output b.png").expect_status(2).stderr.contains("--puzzle N"));
    assert!(show("--output b.pdf").expect_status(2).stderr.contains(".html"));
    assert!(show("--puzzle 3").expect_status(1).stderr.contains("has 2 puzzles"));
    let text = show("--key").stdout;
    assert!(text.contains(&format!("Position: {RACE}\n")) && !text.contains("Secret"));
    let key = text.split_once("Key\n\n  1. White wins by 1. ").unwrap().1;
    assert!(key.contains("\n  2. Black wins by 1. The routes meet on"), "{text}");
}

#[test]
fn credits_and_tags_are_shown_filtered_by_and_carried_through_a_merge() {
    let sandbox = Sandbox::new();
    let head = "author = 'The club'\ndescription = 'For beginners.'\n";
    let tagged =
        pack_of(RACE) + "tags = ['Jump']\nsource = 'Round 2'\ndescription = 'Look closely.'\n";
    sandbox.write("a.toml", format!("{head}{}{tagged}", pack_of("/ / a3 e7 / 0 0 / 1")));
    let whole = sandbox.feed(&["play", "a.toml", "--plain"], "quit\n").stdout;
    assert!(whole.contains("For beginners.\nBy The club"), "{whole}");
    let played = sandbox.feed(&["play", "a.toml", "--plain", "--tag", "jump"], "b1\n").stdout;
    for part in ["puzzle 2 of 2\nLook closely.", "Right.", "Source: Round 2\nTags: Jump"] {
        assert!(played.contains(part), "{part}\n{played}");
    }
    assert!(
        sandbox
            .run(&["play", "a.toml", "--tag", "x"])
            .expect_status(1)
            .stderr
            .contains("try \"Jump\"")
    );

    let merged = sandbox.run(&["pack", "merge", "a.toml", "contact"]).expect_status(0).stdout;
    assert_eq!(merged.matches("author = \"The club\"").count(), 2);
    let rows = sandbox.feed(&["pack", "check", "-", "--json"], merged).expect_status(0).json();
    assert!(rows.len() > 8 && rows[1]["tags"] == json!(["Jump"]));
}

#[test]
fn a_solution_is_checked_and_an_unknown_key_hides_no_other_fault() {
    let check = |rest: &str| {
        Sandbox::new().feed(&["pack", "check", "-"], pack_of("/ / a7 i4 / 0 0 / 1") + rest)
    };
    check("ask = 'move'\nsolution = '1. a8! i3 2. a9'").expect_status(0);
    for (rest, faults) in [
        ("solution = 'a6'", &["1. a6 turns a win into a loss", "White should play a8"][..]),
        ("solution = 'a8 i3 a7'", &["2. a7 turns a win into a loss"]),
        ("solution = 'c5'", &["c5", "1 error"]),
        ("solution = 'a8'\nask = 'steps'", &["has none to find"]),
        (
            "level = 3\nanswer = 'Black by 1'\nsolution = 'a6'",
            &["\"level\"", "verdict is White by 3", "3 errors"],
        ),
    ] {
        let said = check(rest).expect_status(1).stderr;
        assert!(faults.iter().all(|fault| said.contains(fault)), "{rest}\n{said}");
    }
}

#[test]
fn a_pack_that_is_removed_or_replaced_can_be_brought_back() {
    let sandbox = Sandbox::new();
    let first = format!("# The only copy\n{}", pack_of(RACE));
    sandbox.write("home/packs/own.toml", &first);
    let said = sandbox.run(&["pack", "remove", "own"]).expect_status(0).stdout;
    let (_, kept) = said.trim_end().split_once("qtempo pack add ").unwrap();
    sandbox.run(&["pack", "add", kept.trim_matches('"')]).expect_status(0);
    sandbox.write("own.toml", pack_of(RACE));
    sandbox.run(&["pack", "add", "own.toml", "--force"]).expect_status(0);
    assert_eq!([1, 2].map(|n| sandbox.read(&format!("home/removed/{n}/own.toml"))), [&*first; 2]);
}

#[test]
fn no_new_pack_hides_one_of_the_course_and_an_old_one_leaves_a_way_to_it() {
    let sandbox = Sandbox::new();
    sandbox.write("Contact.toml", pack_of(RACE));
    for arguments in [["pack", "add", "Contact.toml"], ["generate", "--add-to", "contact"]] {
        assert!(sandbox.run(&arguments).expect_status(1).stderr.contains("of the course"));
    }
    sandbox.write("home/packs/contact.toml", pack_of(RACE));
    assert!(sandbox.run(&["pack", "list"]).stdout.contains("\ncourse/contact "));
    let length = |name| sandbox.run(&["pack", "check", name, "--json"]).json().len();
    assert!(length("contact") == 1 && length("course/contact") > 5);
}

#[test]
fn a_board_that_its_formula_does_not_decide_gets_the_ordinary_reasons() {
    let pack = pack_of("/ g2 / e2 a4 / 3 0 / 1") + "formula = 'x'\ngates = { x = 'g2h' }";
    let shown = Sandbox::new().feed(&["pack", "show", "-", "--answers"], pack).expect_status(0);
    assert!(shown.stdout.contains("1) ") && !shown.stdout.contains("With the gates so"));
}

#[test]
fn the_hint_promises_no_claim_once_the_formula_is_decided() {
    let decided = "b1b2b3b5d6e1e2e3e4e5 / a2a4a6b4b6c2c4c6d1d4e6f2f5 / d3 g7 / 0 0 / 1 / 7x7";
    let sandbox = Sandbox::new();
    sandbox
        .write("a.toml", pack_of(decided) + "formula = 'x & y'\ngates = { x = 'c4h', y = 'd6h' }");
    let run = sandbox.feed(&["play", "a.toml", "--plain"], "hint\n").expect_status(0);
    assert!(
        run.stdout.contains("Hint: See what the gates make of the formula.\n"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_merge_carries_tables_over_whole_and_names_what_it_leaves_out() {
    let sandbox = Sandbox::new();
    let table = "# On the first\n[[puzzle]]\nmoves = '1. e2 e8' # the usual\nask = 'steps'\n[puzzle.in_hand]\nwhite = 1\n";
    sandbox.write(
        "a.toml",
        format!("# Opening\n\nauthor = 'A'\n\n{table}\n# Loose\n\n{}\n# End\n", pack_of(RACE)),
    );
    let inline = format!(
        "puzzle = [\n# Listed\n{{ moves = 'd1', ask = 'steps' }}, # beside\n{{ position = '{RACE}', hint = 'Look', tags = ['x'] }}]"
    );
    sandbox.write("b.toml", inline);
    sandbox.write("c.toml", "[[puzzle]] # last\nmoves = 'f1'\nnote = 'a\u{202e}b'");
    let merged = sandbox.run(&["pack", "merge", "a.toml", "b.toml", "c.toml"]).expect_status(0);
    let credited = table.replace("[[puzzle]]\n", "[[puzzle]]\nauthor = \"A\"\n");
    for part in [
        &credited,
        "# Opening",
        "# Loose",
        "# End",
        "# Listed\n# beside\n[[puzzle]]\nmoves = 'd1'",
        "moves = 'd1'",
        "# last",
        "a\\u202eb",
    ] {
        assert!(merged.stdout.contains(part), "{part}\n{}", merged.stdout);
    }
    let loss =
        "Left out with puzzle 2 of b.toml, which repeats puzzle 2 of a.toml: its hint and tags.";
    assert_eq!(merged.stderr, format!("Left out 1 repeated puzzle.\n{loss}\n"));
    assert_eq!(quoridor_tempo::Pack::parse("merged", &merged.stdout).unwrap().puzzles().len(), 4);
}
