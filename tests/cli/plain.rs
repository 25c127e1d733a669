//! Training as lines of text.

use crate::support::{Run, Sandbox};

const GAP: &str = "[[puzzle]]\nposition = '/ / e3 e7 / 0 0 / 1'\n";

fn play(pack: &str, input: impl AsRef<[u8]>) -> (Sandbox, Run) {
    let sandbox = Sandbox::new();
    sandbox.write("club.toml", pack);
    let run = sandbox.feed(&["play", "club.toml", "--plain"], input).expect_status(0);
    (sandbox, run)
}

/// The attempts, and the correct ones.
fn totals(sandbox: &Sandbox) -> [u64; 2] {
    let stats = &sandbox.run(&["stats", "--json"]).expect_status(0).json()[0];
    ["attempts", "correct"].map(|key| stats[key].as_u64().unwrap())
}

#[track_caller]
fn expect_in_order(mut text: &str, parts: &[&str]) {
    for part in parts {
        text = text.split_once(part).unwrap_or_else(|| panic!("no {part:?} in\n{text}")).1;
    }
}

#[test]
fn a_miss_is_explained_replayed_and_counted() {
    let (sandbox, run) = play(GAP, "\nw2\nnonsense\nw1\nr\nw1\n");
    expect_in_order(
        &run.stdout,
        &[
            "White is on e3, runs to row 9",
            "Who wins, and by how much?",
            "Margins are odd",
            "\"nonsense\" is not an answer",
            "Wrong. Black wins by 1.",
            "contact missed",
            "back in review tomorrow",
            "Line: 1. e4 e6 2. e5 e4",
            "0 of 1 right",
            "Retry, puzzle 1 of 1",
            "Black is to move",
            "Right. White wins by 1.",
            "fixed",
        ],
    );
    assert_eq!((totals(&sandbox), &*run.stderr), ([2, 1], ""));
}

#[test]
fn every_kind_of_question_can_be_answered() {
    let pack = "\
        [[puzzle]]\nposition = '/ / a4 h7 / 0 0 / 1'\nask = 'steps'\n\
        [[puzzle]]\nposition = '/ / e3 e7 / 9 9 / 1'\nask = 'projected'\n\
        [[puzzle]]\nposition = '/ / a4 h7 / 1 0 / 1'\nask = 'wall'\nwall = 'h3h'\n\
        [[puzzle]]\nposition = '/ / a7 i2 / 1 0 / 1'\nask = 'move'\n\
        [[puzzle]]\nposition = '/ / a7 i3 / 0 0 / 1'\nask = 'play'\n\
        [[puzzle]]\nposition = 'f1h1 / / e8 e2 / 1 0 / 1'\n";
    let (sandbox, run) = play(pack, "5 6\r\nB 1\r\n0 y\r\nc3\r\nhh1\r\na8\r\na9\r\nw\r\n");
    let parts =
        ["cannot reach c3", "Black plays i2.", "White is home", "Only the winner", "6 of 6"];
    expect_in_order(&run.stdout, &parts);
    assert_eq!(totals(&sandbox), [6, 6]);
}

#[test]
fn a_mistake_in_play_is_told_at_once_and_stands_after_undo() {
    let pack = "[[puzzle]]\nposition = '/ / a7 i3 / 0 0 / 1'\nask = 'play'\n";
    let (sandbox, run) = play(pack, "b7\nundo\na8\na9\n");
    let parts =
        ["b7 is a mistake", "a8 would have kept the win", "Taken back", "is home", "Wrong."];
    expect_in_order(&run.stdout, &parts);
    assert_eq!(totals(&sandbox), [1, 0]);
}

#[test]
fn an_idea_can_be_tried_without_being_marked() {
    let pack = format!("{GAP}[[puzzle]]\nposition = '/ / a7 i3 / 0 0 / 1'\n");
    let (sandbox, run) = play(&pack, "try\nreveal\ntry\nd3\nskip\nhint\nw1\nquit\n");
    let parts =
        ["nothing to try", "Given up.", "You play White", "Black plays", "Hint: ", "Right."];
    expect_in_order(&run.stdout, &parts);
    assert_eq!(totals(&sandbox), [2, 1]);
}

#[test]
fn a_hint_is_not_forgotten_when_the_input_ends() {
    assert_eq!(totals(&play(GAP, "hint\n").0), [1, 0]);
}

#[test]
fn a_first_run_opens_with_the_primer_and_a_later_one_with_a_puzzle() {
    let sandbox = Sandbox::new();
    let first = sandbox.feed(&["--plain"], "reveal\n").expect_status(0);
    expect_in_order(&first.stdout, &["A ply is one move", "Train, puzzle 1", "Train, puzzle 2"]);
    assert!(!sandbox.run(&["--plain"]).expect_status(0).stdout.contains("A ply is one move"));
    assert!(sandbox.run(&["review", "--plain"]).stdout.contains("The next review is tomorrow"));
    let ahead = sandbox.feed(&["review", "--ahead", "--plain", "--ascii"], "reveal\n");
    expect_in_order(&ahead.stdout, &["Review, puzzle 1 of 1", "A fresh puzzle"]);
    assert!(ahead.stdout.is_ascii());
}

#[test]
fn guided_mode_comes_from_the_settings_and_a_faulty_file_gives_the_defaults() {
    let (sandbox, _) = play(GAP, "");
    sandbox.write("home/config.toml", "guided = true\n");
    let run = sandbox.feed(&["play", "club.toml", "--plain"], "6 7\nw3\n");
    expect_in_order(&run.stdout, &["First the distances", "Black has 6 steps to go, not 7"]);

    sandbox.write("home/config.toml", "\nguided = maybe\n");
    let run = sandbox.feed(&["play", "club.toml", "--plain"], "b1\n").expect_status(0);
    assert!(
        run.stderr.contains("config.toml:2:10") && run.stdout.contains("Right."),
        "{}",
        run.stderr
    );
}

#[test]
fn a_sprint_shows_its_clock_and_one_left_early_sets_no_best() {
    let sandbox = Sandbox::new();
    let run = sandbox.feed(&["train", "--sprint", "--plain"], "d\n").expect_status(0);
    expect_in_order(&run.stdout, &["Sprint, puzzle 1, 1", "seconds left", "Sprint, puzzle 2"]);
    assert!(sandbox.run(&["stats", "--json"]).json()[0]["best_sprint"].is_null());
}

#[test]
fn neither_a_pack_nor_the_input_can_send_escapes_or_flood_the_output() {
    let escape = r#""\u001b[2J""#;
    let pack = format!(
        "title = {escape}\nlesson = {escape}\n{GAP}title = {escape}\nhint = {escape}\nnote = {escape}"
    );
    let input = [&b"\x1b[2J\xff\n"[..], &[b'w'; 100_000], b"\nhint\nb1\n"].concat();
    let (sandbox, run) = play(&pack, input);
    let report = sandbox.run(&["stats", "--pack", "club.toml"]).expect_status(0).stdout;
    assert!(!run.stdout.contains('\x1b') && !report.contains('\x1b') && run.stdout.len() < 5000);
    assert_eq!(totals(&sandbox), [1, 1]);
}

#[test]
fn a_wrong_move_is_refuted() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", "[[puzzle]]\nposition = '/ / e3 e6 / 0 0 / 1'\nask = 'move'");
    let said = sandbox.feed(&["play", "p.toml", "--plain"], "d3\n").expect_status(0).stdout;
    assert!(said.contains("\n1) d3 loses by 3: it leaves the shortest route"), "{said}");
}

#[test]
fn a_move_is_asked_and_logged_where_only_the_winner_is_within_reach() {
    let pack = "[[puzzle]]\nposition = 'b3g5 / d8 / e8 e9 / 7 6 / 1'\nask = 'move'\n";
    let (sandbox, run) = play(pack, "f9\n");
    expect_in_order(&run.stdout, &["Right.", "1 of 1"]);
    let record: serde_json::Value =
        serde_json::from_str(&sandbox.read("home/progress.jsonl")).unwrap();
    assert_eq!(record["verdict"], serde_json::json!({"winner": "white"}));

    assert_eq!(totals(&sandbox), [1, 1]);
    sandbox.run(&["pack", "check", "club.toml"]).expect_status(0);
}
