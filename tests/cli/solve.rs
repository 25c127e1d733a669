//! `qtempo solve`, and what all commands share.

use std::io::Write;

use serde_json::{Value, json};

use crate::support::Sandbox;

const GAP: &str = "/ / e3 e7 / 0 0 / 1";
const MIDDLEGAME: &str = "/ / e1 e9 / 10 10 / 1";

#[test]
fn json_has_the_promised_keys() {
    let run = Sandbox::new().run(&["solve", "--json", "//E3 e7/0 0/1"]).expect_status(0);
    let expected = json!({
        "position": GAP, "exact": true, "winner": "black", "margin": 1,
        "count": {"white_steps": 6, "black_steps": 6, "winner": "white", "margin": 1},
        "projected": {"winner": "black", "margin": 1},
        "best_moves": ["d3", "e4", "f3"],
        "line": ["e4", "e6", "e5", "e4", "e6", "e3", "e7", "e2", "e8", "e1"],
    });
    assert_eq!(run.json(), [expected]);
}

#[test]
fn a_person_gets_a_board_and_reasons() {
    let run = Sandbox::new().run(&["solve", "a5c4c5e4f5h5 / / d5 e5 / 0 0 / 1"]).expect_status(0);
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn a_bad_line_does_not_stop_the_others() {
    let long = "x".repeat(100_000);
    let mut input =
        format!("\u{feff}{GAP}\r\n\n/ / e9 e7 / 0 0 / 1\n{long}\n\u{9b}2J").into_bytes();
    input.extend(b"\xff\n/ / e3 e6 / 0 0 / 1");
    let run = Sandbox::new().feed(&["solve", "--json", "--brief"], input).expect_status(1);
    let objects = run.json();
    let winners: Vec<_> = objects.iter().map(|object| object["winner"].as_str()).collect();
    assert_eq!(winners, [Some("black"), None, None, None, Some("white")]);
    assert_eq!(objects[1]["error"], "White is already home on row 9, so the game is over");
    assert_eq!(objects[3]["position"], "\u{9b}2J\u{fffd}");
    assert!(!run.stdout.contains('\u{9b}') && objects[0].get("line").is_none());
}

#[test]
fn a_middlegame_is_not_solved_and_that_is_no_fault() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.run(&["solve", "--json", "--time-limit", "0.05", MIDDLEGAME]).expect_status(0);
    let object = &run.json()[0];
    assert_eq!(object["exact"], false);
    for key in ["winner", "margin", "best_moves", "line"] {
        assert_eq!(object.get(key), Some(&Value::Null));
    }
    assert_eq!(object["projected"], json!({"winner": "black", "margin": 1}));
    let page = sandbox.run(&["solve", "--time-limit", "0", MIDDLEGAME]).expect_status(0).stdout;
    assert!(
        page.contains("allow more with --time-limit")
            && page.contains("A projection, not a verdict")
    );
}

#[test]
fn wrong_usage_exits_with_2() {
    for limit in ["soon", "NaN", "-1"] {
        Sandbox::new().run(&["solve", &format!("--time-limit={limit}"), GAP]).expect_status(2);
    }
    Sandbox::new().run(&["solve", "--time-limit=1e300", GAP]).expect_status(0);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["solve"]).spawn().unwrap();
    drop(child.stdout.take());
    writeln!(child.stdin.take().unwrap(), "{GAP}").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Sandbox::new().run(&["completions", shell]).expect_status(0).stdout;
        assert!(script.contains("generate") && script.contains("time-limit"), "{shell}");
    }
}

#[test]
fn input_that_powershell_has_made_utf_16_is_read() {
    let input = format!("\u{feff}{GAP}\r\n");
    let input: Vec<u8> = input.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let run = Sandbox::new().feed(&["solve", "--json"], input).expect_status(0);
    assert_eq!(run.json()[0]["winner"], "black");
}

#[test]
fn a_drawn_board_is_as_wide_under_east_asian_settings() {
    use unicode_width::UnicodeWidthStr;
    let page = Sandbox::new().run(&["solve", "b2 / g6 / e3 e7 / 0 0 / 1"]).expect_status(0).stdout;
    assert!(
        !page.is_ascii() && page.lines().all(|line| line.width() == line.width_cjk()),
        "{page}"
    );
}

#[test]
fn the_winner_alone_is_proved_where_the_margin_is_out_of_reach() {
    let (sandbox, position) = (Sandbox::new(), "/ / e8 e5 / 10 10 / 1");
    let run =
        sandbox.run(&["solve", "--winner", "--threads", "2", "--json", position]).expect_status(0);
    let answer = run.json().remove(0);
    assert!(
        answer["winner"] == "white" && answer["margin"].is_null() && run.stderr.is_empty(),
        "{answer}"
    );
    assert!(sandbox.run(&["solve", "--winner", position]).stdout.contains("\nWhite wins.\n"));
}
