//! What each release stored and documented, which every later one must still open and do.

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

struct Release {
    /// In `tests/data/`.
    folder: &'static str,
    /// The lines of `outputs.jsonl` and of `flags.txt`.
    runs: usize,
    commands: usize,
    /// As [`VARYING`], among the keys that it added.
    varying: &'static [&'static str],
}

const FIRST: Release = Release { folder: "511434c", runs: 14, commands: 18, varying: &[] };
const SECOND: Release =
    Release { folder: "0.2.0", runs: 6, commands: 11, varying: &["date", "deviation", "games"] };

impl Release {
    fn path(&self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(self.folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn home(&self) -> Sandbox {
        let sandbox = Sandbox::new();
        copy(&self.path(), sandbox.dir());
        sandbox
    }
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

/// `new` has every key of `old`, with a value of the same type and, if `exact`, the same value.
fn assert_keeps(release: &Release, old: &Value, new: &Value, exact: bool, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                let place = format!("{place}.{key}");
                let now = new.get(key).unwrap_or_else(|| panic!("{place} is gone"));
                // How far back a game is proved depends on the time.
                let is_timed = key == "positions" || key == "mistakes" && value.is_array();
                let varies = VARYING.iter().chain(release.varying).any(|it| it == key);
                assert_keeps(release, value, now, exact && !is_timed && !varies, &place);
            }
        }
        // A later release may name further motifs.
        (Value::Array(old), Value::Array(new))
            if exact && place.ends_with(".motifs") && old.iter().all(Value::is_string) =>
        {
            assert!(old.iter().all(|motif| new.contains(motif)), "{place}: {new:?}");
        }
        (Value::Array(old), Value::Array(new)) => {
            assert!(old.len() == new.len() || !exact && !new.is_empty(), "{place}: {new:?}");
            old.iter()
                .zip(new)
                .for_each(|(old, new)| assert_keeps(release, old, new, exact, place));
        }
        _ if exact => assert_eq!(old, new, "{place}"),
        (Value::Null, _) | (_, Value::Null) => {}
        _ => assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{place}"),
    }
}

#[test]
fn the_json_keeps_its_keys_and_its_values() {
    [FIRST, SECOND].iter().for_each(keeps_its_json);
}

fn keeps_its_json(release: &Release) {
    let (sandbox, runs) = (release.home(), release.read("outputs.jsonl"));
    assert_eq!(runs.lines().count(), release.runs);
    for old in runs.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let arguments = old["arguments"].as_array().unwrap().iter();
        let arguments: Vec<&str> = arguments.map(|word| word.as_str().unwrap()).collect();
        let run = sandbox.run(&arguments).expect_status(old["status"].as_i64().unwrap() as i32);
        assert!(!run.stderr.contains("skipped"), "{}", run.stderr);
        assert_keeps(release, &old["output"], &run.json().into(), true, &arguments.join(" "));
    }
}

#[test]
fn each_command_keeps_its_flags_and_their_values() {
    let commands = FIRST.read("flags.txt") + &SECOND.read("flags.txt");
    assert_eq!(commands.lines().count(), FIRST.commands + SECOND.commands);
    let sandbox = Sandbox::new();
    for (command, offered) in commands.lines().map(|line| line.split_once(':').unwrap()) {
        let arguments: Vec<&str> = command.split_whitespace().chain(["-h"]).collect();
        let help = sandbox.run(&arguments).expect_status(0).stdout;
        let listed = help.split("Example").next().unwrap();
        let words: Vec<&str> = listed.split([' ', ',', ']', '\n']).collect();
        for word in offered.split_whitespace() {
            assert!(words.contains(&word), "qtempo {command} has lost {word}");
        }
    }
    // The manual has this name, and the help does not.
    sandbox.run(&["import", "--notation", "openspiel", "--help"]).expect_status(0);
}

#[test]
fn every_stored_pack_opens_whole() {
    let sandbox = FIRST.home();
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
fn the_second_releases_pack_keys_game_setting_and_mistakes_open_whole() {
    let sandbox = SECOND.home();
    let shown = sandbox.run(&["pack", "show", "evening", "--answers", "--plain"]).expect_status(0);
    let texts = "The club|Round 1|For beginners.|Count first.|b2-a2-a5|1. a2|near end|A guest|\
                 Round 2|Look closely.|lane|x & y|shut d6h|until only walking";
    for text in texts.split('|') {
        assert!(shown.stdout.contains(text), "the pack has lost {text:?}");
    }
    assert!(sandbox.run(&["pack", "merge", "evening"]).stdout.contains("solution = "));

    let game = sandbox.feed(&["spar", "--resume", "--plain"], "quit\n").expect_status(0);
    assert!(game.stdout.contains("level 2") && game.stdout.contains("/ / e4 e6 / 1 1 / 1"));
    let review = sandbox.feed(&["review", "--ahead", "--plain"], "quit\n").expect_status(0);
    assert!(review.stdout.contains("puzzle 1 of 5"), "{}", review.stdout);
    assert_eq!(game.stderr + &review.stderr, "");
}

#[test]
fn the_stored_log_is_only_ever_added_to() {
    let sandbox = FIRST.home();
    let run = sandbox.feed(&["review", "--ahead", "--plain"], "reveal\n").expect_status(0);
    assert!(run.stdout.contains("puzzle 1 of 7") && run.stderr.is_empty(), "{}", run.stderr);
    let old = FIRST.read("home/progress.jsonl");
    assert_eq!(sandbox.read("home/progress.jsonl").strip_prefix(&old).unwrap().lines().count(), 1);
}

#[cfg(unix)]
#[test]
fn the_stored_settings_and_themes_still_apply() {
    use crate::pty::{Pty, command};
    for (theme, background) in [(None, "48;2;16;32;48"), (Some("unmarked"), "48;2;48;32;16")] {
        let sandbox = FIRST.home();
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
