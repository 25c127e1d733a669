//! Input and requests that would take all the memory or all the time.
#![cfg(unix)]

use crate::support::Sandbox;

#[test]
fn too_much_structure_is_refused_in_little_memory_and_hides_no_other_pack() {
    let deep =
        |lines| String::from_iter((0..lines).map(|n| format!("k{n}{}=1\n", ".a".repeat(70))));
    let sandbox = Sandbox::new();
    sandbox.write("home/packs/deep.toml", deep(40_000));
    sandbox.write("home/packs/inline.toml", format!("puzzle=[{}]", "{a=1},".repeat(1_000_000)));
    sandbox.write("home/packs/headers.toml", "[[a]]\n".repeat(1_000_000));
    sandbox.write("home/packs/sound.toml", "[[puzzle]]\nposition = '/ / e3 e7 / 0 0 / 1'");
    sandbox.write("home/config.toml", deep(6000));
    let line = r#"ulimit -d 200000; "$0" pack list && echo b1 | "$0" play sound --plain 2>&1"#;
    let output = sandbox.shell(line);
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && said.contains("Right."), "{said}");
    assert_eq!(said.matches("more tables, keys and values").count(), 4, "{said}");
}

#[test]
fn the_fullest_sound_pack_is_within_the_limit() {
    let puzzle = r#"[[puzzle]]
title = "A"
white = "e3"
black = "e7"
to_move = "white"
walls = ["a1h", "c1h", "e1h", "g1h", "a2h", "c2h", "e2h", "g2h", "a3h", "c3h", "e3h", "g3h", "a4h", "c4h", "e4h", "g4h", "a5h", "c5h"]
in_hand.white = 1
in_hand.black = 1
answer.winner = "white"
answer.margin = 1
ask = "verdict"
hint = "B"
note = "C"
tags = ["D"]
"#;
    let pack = quoridor_tempo::Pack::parse("full", &puzzle.repeat(50_000));
    assert_eq!(pack.map(|pack| pack.puzzles().len()).map_err(|it| it.to_string()), Ok(50_000));
}

#[test]
fn endless_bad_input_ends_when_nobody_reads_the_errors() {
    for command in ["solve", "bot", "--plain"] {
        let output = Sandbox::new().shell(&format!(r#"yes | "$0" {command} 2>&1 | head -1"#));
        assert_eq!(String::from_utf8(output.stdout).unwrap().lines().count(), 1);
    }
}

#[test]
fn a_hopeless_request_is_given_up() {
    let request = ["generate", "--motif", "draw", "--walls-in-hand", "4", "--seed", "1"];
    assert!(Sandbox::new().run(&request).expect_status(1).stderr.contains("gave up"));
}

#[test]
fn a_usage_error_lets_no_escape_sequence_through() {
    let title = "\x1b]0;owned\x07\u{202e}";
    for arguments in [&[title][..], &["pack", "check", "a", title], &["train", "--motif", title]] {
        let sandbox = Sandbox::new();
        let output = sandbox.command(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && said.contains("\u{fffd}]0;owned\u{fffd}\u{fffd}")
        );
    }
}
