//! `qtempo bot`.

use quoridor_tempo::Position;
use serde_json::json;

use crate::support::Sandbox;

const RACE: &str = "/ / e3 e6 / 0 0 / 1";
const START: &str = "/ / e1 e9 / 10 10 / 1";

#[test]
fn a_proof_has_a_winner_and_a_certain_result() {
    let sandbox = Sandbox::new();
    let mut object = sandbox.run(&["bot", "--json", RACE]).expect_status(0).json().remove(0);
    let solved = sandbox.run(&["solve", "--json", RACE]).json().remove(0);
    let line = object["lines"][0].take();
    assert_eq!(
        (&line["move"], &line["line"][0], &line["winner"]),
        (&object["move"], &object["move"], &json!("white"))
    );
    assert!(solved["best_moves"].as_array().unwrap().contains(&object["move"].take()));
    let expected = json!({
            "position": RACE, "move": null, "estimate": 1.0, "winner": "white", "margin": solved["margin"],
    "lines": [null],
    });
    assert_eq!(object, expected);
    assert!(sandbox.run(&["bot", RACE]).stdout.contains("White wins by"));
}

#[test]
fn an_estimate_has_no_winner_and_says_what_it_is() {
    let sandbox = Sandbox::new();
    let object = sandbox.run(&["bot", "--json", "--time-limit", "0.05", START]).json().remove(0);
    assert!(object["winner"].is_null() && object["margin"].is_null());
    assert!(object["estimate"].as_f64().is_some_and(|chance| 0.0 < chance && chance < 1.0));
    assert!(Position::start().play(object["move"].as_str().unwrap().parse().unwrap()).is_ok());
    let words = sandbox.run(&["bot", "--time-limit", "0.05", START]).expect_status(0).stdout;
    assert!(words.contains("an estimate") && !words.contains("wins"), "{words}");
}

#[test]
fn a_bad_or_finished_position_does_not_stop_the_others() {
    let input = format!("nonsense\r\n/ / e9 e7 / 0 0 / 1\r\n\r\n{RACE}");
    let objects = Sandbox::new().feed(&["bot", "--json"], input).expect_status(1).json();
    let errors: Vec<bool> = objects.iter().map(|object| object["error"].is_string()).collect();
    assert_eq!(errors, [true, true, false]);
}

#[test]
fn a_seed_decides_the_moves_of_a_careless_level() {
    let moves = |seed| {
        let args = ["bot", "--json", "--level", "1", "--time-limit", "60", "--seed", seed];
        Sandbox::new().feed(&args, "/ / e4 e6 / 10 10 / 1\n".repeat(20)).expect_status(0).stdout
    };
    assert_eq!(moves("7"), moves("7"));
    assert_ne!(moves("7"), moves("8"));
}

#[test]
fn a_wrong_flag_is_named() {
    for (flag, value) in [("--level", "6"), ("--threads", "0"), ("--time-limit", "soon")] {
        let run = Sandbox::new().run(&["bot", flag, value, START]).expect_status(2);
        assert!(run.stderr.contains(flag), "{}", run.stderr);
    }
}

#[test]
fn an_estimate_does_not_depend_on_earlier_lines() {
    let lines = "/ / e7 e8 / 10 10 / 1\n/ / e4 e6 / 9 9 / 2\n".repeat(2);
    let args = ["bot", "--json", "--level", "3", "--time-limit", "60"];
    let answers = Sandbox::new().feed(&args, lines).expect_status(0).json();
    assert_eq!(answers[0], answers[2]);
    assert_eq!(answers[1]["estimate"], answers[3]["estimate"]);
}

#[test]
fn a_budget_in_nodes_gives_three_lines_that_are_the_same_on_any_number_of_threads() {
    let run = |threads| {
        Sandbox::new().run(&["bot", "--json", "--nodes", "800", "--threads", threads, START]).json()
    };
    let (one, four) = (run("1"), run("4"));
    let lines = one[0]["lines"].as_array().unwrap();
    assert!(one == four && lines.len() == 3 && lines[0]["move"] == one[0]["move"], "{one:?}");
    assert!(lines.iter().all(|line| line["winner"].is_null() && line["estimate"].is_f64()));
    Sandbox::new().run(&["bot", "--nodes", "0", START]).expect_status(2);
}
