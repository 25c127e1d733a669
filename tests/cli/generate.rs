//! `qtempo generate`.

use crate::support::Sandbox;

#[test]
fn a_generated_pack_passes_its_check_and_meets_every_filter() {
    let sandbox = Sandbox::new();
    let flags = "generate --count 6 --seed 3 --ask move --motif Last-Wall --difficulty 900-1600 \
                 --walls-in-hand 1 --size 7x7";
    let run = sandbox.run(&Vec::from_iter(flags.split_whitespace())).expect_status(0);
    assert_eq!(run.stderr, "");
    sandbox.write("made.toml", &run.stdout);
    let puzzles = sandbox.run(&["pack", "check", "made.toml", "--json"]).expect_status(0).json();
    assert_eq!((puzzles.len(), run.stdout.matches("\nanswer = ").count()), (6, 6));
    for puzzle in puzzles {
        let position = puzzle["position"].as_str().unwrap();
        assert!(
            position.ends_with("7x7") && (position.contains(" 1 0 ") || position.contains(" 0 1 "))
        );
        assert_eq!(puzzle["ask"], "move");
        assert!(puzzle["motifs"].as_array().unwrap().contains(&"last-wall".into()));
        assert!((900..=1600).contains(&puzzle["difficulty"].as_u64().unwrap()));
    }
}

#[test]
fn a_pack_without_a_seed_names_the_one_that_makes_it_again() {
    let sandbox = Sandbox::new();
    let first = sandbox.run(&["generate", "--count", "3"]).expect_status(0).stdout;
    let seed = first.split_once("from seed ").unwrap().1.split_once('"').unwrap().0;
    let mut again = sandbox.command(&["generate", "--count", "3", "--seed", seed]);
    let output = again.env("RAYON_NUM_THREADS", "1").output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), first);
}

#[test]
fn wrong_usage_is_named() {
    let cases: [(&[&str], &str); 7] = [
        (&["--motif", "jmup"], "jump"),
        (&["--count", "0"], "--count"),
        (&["--size", "12x9"], "11"),
        (&["--difficulty", "1200-900"], "the lower figure comes first"),
        (&["--difficulty", "tough"], "easy, medium or hard"),
        (&["--difficulty", "3"], "difficulty runs from 400 to 2800"),
        (&["--motif", "seal", "--walls-in-hand", "0"], "at least 2 walls in hand"),
    ];
    for (flags, cause) in cases {
        let run = Sandbox::new().run(&[&["generate"], flags].concat()).expect_status(2);
        assert!(run.stdout.is_empty() && run.stderr.contains(cause), "{flags:?}: {}", run.stderr);
    }
}

#[test]
fn running_out_of_puzzles_says_why_and_keeps_what_was_found() {
    let sandbox = Sandbox::new();
    let flags = "generate --count 5000 --seed 1 --size 3x3 --ask steps";
    let run = sandbox.run(&Vec::from_iter(flags.split(' '))).expect_status(1);
    let found = run.stdout.matches("[[puzzle]]").count();
    assert!(run.stderr.contains(&format!("after {found} puzzles of 5000")), "{}", run.stderr);
    assert!(run.stderr.contains("mirror image"));
    sandbox.write("some.toml", &run.stdout);
    sandbox.run(&["pack", "check", "some.toml"]).expect_status(0);
}

#[test]
fn a_formula_gives_a_pack_under_its_own_names() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&["generate", "--formula", "(q | r) & p"]).expect_status(0);
    assert!(run.stdout.contains("formula = \"(q | r) & p\""), "{}", run.stdout);
    sandbox.write("formula.toml", &run.stdout);
    let puzzles = sandbox.run(&["pack", "check", "formula.toml", "--json"]).expect_status(0).json();
    assert_eq!((&puzzles[0]["winner"], &puzzles[1]["ask"]), (&"white".into(), &"sequence".into()));
    // The margin is not marked.
    let played = sandbox.feed(&["play", "formula.toml", "--plain"], "w99\n").expect_status(0);
    assert!(played.stdout.contains("Only the winner is marked"), "{}", played.stdout);
    assert_eq!(sandbox.run(&["stats", "--json"]).json()[0]["correct"], 1);
}

#[test]
fn a_formula_without_a_board_still_gets_its_winner_and_a_faulty_one_its_place() {
    let cases = [
        ("(a | b) & (c | d) & (e | f)", "White, wins the formula game", "no board for it"),
        ("a & b & c & d & e & f", "Black, wins the formula game", "no board for it"),
        ("x & & y", "cannot be read", "at character 5"),
    ];
    for (formula, cause, detail) in cases {
        let run = Sandbox::new().run(&["generate", "--formula", formula]).expect_status(1);
        let is_told = run.stderr.contains(cause) && run.stderr.contains(detail);
        assert!(run.stdout.is_empty() && is_told, "{}", run.stderr);
    }
}
