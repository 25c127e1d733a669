//! Two machines' logs made one.

use std::fs;

use serde_json::{Value, json};

use crate::progress::{FIXTURE, LOG, PLAY, Trainer, sandbox, stats};
use crate::support::Sandbox;

const MERGE: &[&str] = &["progress", "merge", "other.jsonl"];

/// An attempt at one puzzle.
fn attempt(time: i64, mark: &str) -> String {
    let mut record: Value = serde_json::from_str(FIXTURE.lines().next().unwrap()).unwrap();
    (record["time"], record["mark"]) = (json!(time), json!(mark));
    format!("{record}\n")
}

fn machine(log: &str, other: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = sandbox();
    sandbox.write(LOG, log);
    sandbox.write("other.jsonl", other);
    sandbox
}

#[test]
fn shared_answers_count_once_and_the_latest_miss_stays_a_miss_from_either_side() {
    let [first, fix, miss] =
        [(1, "wrong"), (2, "right"), (3, "wrong")].map(|(day, mark)| attempt(day * 86_400, mark));
    let (desk, laptop) = (format!("{first}{miss}"), format!("{first}{fix}"));
    for (ours, theirs) in
        [(&desk, &laptop), (&laptop, &desk), (&String::new(), &(desk.clone() + &laptop))]
    {
        let sandbox = machine(ours, theirs);
        sandbox.run(MERGE).expect_status(0);
        assert!(sandbox.run(MERGE).expect_status(0).stdout.starts_with("Added 0 entries"));
        assert!(sandbox.read(LOG).starts_with(ours) && sandbox.read(LOG).lines().count() == 3);
        assert_eq!(fs::read_dir(sandbox.home()).unwrap().count(), 1);
        let stats = stats(&sandbox);
        assert_eq!(json!([stats["attempts"], stats["fixed"]]), json!([3, 0]));
    }
}

#[test]
fn nothing_of_this_log_is_lost_and_a_file_that_is_no_log_is_refused() {
    let (newer, torn) = ("{\"v\":2,\"kind\":\"duel\",\"time\":5}\n", "{\"v\":1,\"ki");
    let other = format!("\u{feff}{}oops\n", attempt(9, "right")).replace('\n', "\r\n");
    let other = Vec::from_iter(other.encode_utf16().flat_map(u16::to_le_bytes));
    let sandbox = machine(&format!("{newer}{torn}"), other);
    assert!(sandbox.run(MERGE).expect_status(0).stderr.contains("left out 1 damaged line"));
    let merged =
        format!("{newer}{torn}\n{}", attempt(9, "right").replace("}\n", ",\"merged\":9}\n"));
    assert_eq!(sandbox.read(LOG), merged);
    for (file, cause) in [("club.toml", "is no log"), ("nothing", "no such file")] {
        assert!(sandbox.run(&["progress", "merge", file]).expect_status(1).stderr.contains(cause));
    }
    assert_eq!(sandbox.read(LOG), merged);
}

#[test]
fn a_running_trainer_loses_nothing_to_merges_or_to_their_kills() {
    let batch = |round: i64| String::from_iter((0..500).map(|n| attempt(10 * n + round, "right")));
    let sandbox = machine("", "");
    let mut trainer = Trainer::start(sandbox.command(PLAY));
    for round in 0..7 {
        sandbox.write("other.jsonl", batch(round));
        let mut merge = sandbox.command(MERGE).spawn().unwrap();
        for _ in 0..4 {
            trainer.answer();
            std::thread::sleep(std::time::Duration::from_millis(4 * round as u64));
        }
        merge.kill().unwrap();
        merge.wait().unwrap();
        let (answers, merged) = (4 * (round + 1), 500 * round);
        let saved = stats(&sandbox)["attempts"].as_i64().unwrap();
        // A kill may cut the one write short. The next merge then adds the rest.
        assert!((merged..=merged + 500).contains(&(saved - answers)), "{saved} in round {round}");
        sandbox.run(MERGE).expect_status(0);
    }
    assert_eq!(stats(&sandbox)["attempts"], 7 * 504);
}

#[test]
fn a_trainer_that_had_the_log_open_through_a_merge_is_heard() {
    use std::io::Write;
    let sandbox = machine(&attempt(1, "wrong"), attempt(2, "right"));
    let mut old = fs::OpenOptions::new().append(true).open(sandbox.dir().join(LOG)).unwrap();
    sandbox.run(MERGE).expect_status(0);
    old.write_all(attempt(3, "wrong").as_bytes()).unwrap();
    assert_eq!(stats(&sandbox)["attempts"], 3);
}

#[test]
fn an_answer_that_a_killed_merge_left_in_the_old_log_is_found() {
    let [first, theirs, late] = [1, 2, 3].map(|time| attempt(time, "wrong"));
    let sandbox = machine(&(first.clone() + &theirs), "");
    let old = sandbox.write("home/progress.merging", first + &late);
    assert_eq!(stats(&sandbox)["attempts"], 3);
    assert!(!old.exists());
}

#[test]
fn logs_that_were_pasted_together_get_a_remedy() {
    let [first, second] = [1, 2].map(|time| attempt(time, "wrong"));
    let sandbox = machine(&format!("{first}{second}{first}"), &first);
    assert!(sandbox.run(MERGE).expect_status(0).stderr.contains("holds 1 entry twice"));
}
