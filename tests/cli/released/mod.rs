//! What each release offered, which every later one must still offer.

mod library;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::Sandbox;

/// Keys whose values may change with the version, the date or the machine. Their form may not.
const VARYING: [&str; 11] = [
    "line",
    "difficulty",
    "error",
    "advice",
    "due",
    "streak",
    "home",
    "config",
    "packs",
    "themes",
    "progress",
];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/511434c").join(name)
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

fn released_home() -> Sandbox {
    let sandbox = Sandbox::new();
    copy(&fixture(""), sandbox.dir());
    sandbox
}

/// `new` has every key of `old`, with a value of the same type and, if `exact`, the same value.
fn assert_keeps(old: &Value, new: &Value, exact: bool, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                let place = format!("{place}.{key}");
                let now = new.get(key).unwrap_or_else(|| panic!("{place} is gone"));
                // How far back a game is proved depends on the time.
                let is_timed = key == "positions" || key == "mistakes" && value.is_array();
                assert_keeps(value, now, exact && !is_timed && !VARYING.contains(&&**key), &place);
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            assert!(old.len() == new.len() || !exact && !new.is_empty(), "{place}: {new:?}");
            old.iter().zip(new).for_each(|(old, new)| assert_keeps(old, new, exact, place));
        }
        _ if exact => assert_eq!(old, new, "{place}"),
        (Value::Null, _) | (_, Value::Null) => {}
        _ => assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{place}"),
    }
}

#[test]
fn the_json_keeps_its_keys_and_its_values() {
    let (sandbox, runs) = (released_home(), fs::read_to_string(fixture("outputs.jsonl")).unwrap());
    assert_eq!(runs.lines().count(), 14);
    for old in runs.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let arguments = old["arguments"].as_array().unwrap().iter();
        let arguments: Vec<&str> = arguments.map(|word| word.as_str().unwrap()).collect();
        let run = sandbox.run(&arguments).expect_status(old["status"].as_i64().unwrap() as i32);
        assert!(!run.stderr.contains("skipped"), "{}", run.stderr);
        assert_keeps(&old["output"], &run.json().into(), true, &arguments.join(" "));
    }
}

#[test]
fn each_command_keeps_its_flags_and_their_values() {
    let (sandbox, commands) = (Sandbox::new(), fs::read_to_string(fixture("flags.txt")).unwrap());
    assert_eq!(commands.lines().count(), 19);
    for (command, offered) in commands.lines().map(|line| line.split_once(':').unwrap()) {
        let arguments: Vec<&str> = command.split_whitespace().chain(["-h"]).collect();
        let help = sandbox.run(&arguments).expect_status(0).stdout;
        let listed = help.split("Example").next().unwrap();
        let words: Vec<&str> = listed.split([' ', ',', ']', '\n']).collect();
        for word in offered.split_whitespace() {
            assert!(words.contains(&word), "qtempo {command} has lost {word}");
        }
    }
    // The help does not list aliases.
    let aliases = ["import", "--notation", "openspiel", "--analyze", "--help"];
    sandbox.run(&aliases).expect_status(0);
}

#[test]
fn every_stored_pack_opens_whole() {
    let sandbox = released_home();
    for (name, title) in [
        ("club", "Club night"),
        ("notepad", "From Notepad"),
        ("unmarked-le", "No mark, little-endian"),
        ("unmarked-be", "No mark, big-endian"),
    ] {
        let shown = sandbox.run(&["pack", "show", name, "--answers"]).expect_status(0).stdout;
        for text in [title, "Café notes, 終盤.", "Who closes the gap?", "A jump is worth a tempo."]
        {
            assert!(shown.contains(text), "{name} has lost {text:?}");
        }
    }
}

#[test]
fn the_stored_log_is_only_ever_added_to() {
    let sandbox = released_home();
    let run = sandbox.feed(&["review", "--ahead", "--plain"], "reveal\n").expect_status(0);
    assert!(run.stdout.contains("puzzle 1 of 7") && run.stderr.is_empty(), "{}", run.stderr);
    let old = fs::read_to_string(fixture("home/progress.jsonl")).unwrap();
    assert_eq!(sandbox.read("home/progress.jsonl").strip_prefix(&old).unwrap().lines().count(), 1);
}

#[cfg(unix)]
#[test]
fn the_stored_settings_and_themes_still_apply() {
    use crate::pty::{Pty, command};
    for (theme, background) in [(None, "48;2;16;32;48"), (Some("unmarked"), "48;2;48;32;16")] {
        let sandbox = released_home();
        if let Some(theme) = theme {
            let settings = format!("theme = '{theme}'\nmouse = false");
            let unmarked: Vec<u8> = settings.encode_utf16().flat_map(u16::to_le_bytes).collect();
            sandbox.write("home/config.toml", unmarked);
        }
        let mut pty = Pty::spawn(
            command(env!("CARGO_BIN_EXE_qtempo"), &["analyse"], &sandbox.home()),
            80,
            24,
        );
        pty.wait_for("setting up");
        let output = String::from_utf8_lossy(&pty.output);
        let captures_the_mouse = output.contains("\x1b[?1000h");
        assert!(output.contains(background) && !captures_the_mouse, "{output}");
    }
}
