//! The log under every fault that it must survive, and the commands that read it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command};

use serde_json::{Value, json};

use crate::support::Sandbox;

pub const LOG: &str = "home/progress.jsonl";
pub const FIXTURE: &str = include_str!("../data/progress-v1.jsonl");
pub const PLAY: &[&str] = &["play", "club.toml", "--plain"];

/// With a pack of races that White wins, far from Black.
pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let squares =
        "abcd".chars().flat_map(|column| (2..=8).map(move |row| format!("{column}{row}")));
    let puzzles =
        squares.map(|white| format!("[[puzzle]]\nposition = '/ / {white} i9 / 0 0 / 1'\n"));
    sandbox.write("club.toml", puzzles.collect::<String>());
    sandbox
}

pub fn stats(sandbox: &Sandbox) -> Value {
    sandbox.run(&["stats", "--json"]).expect_status(0).json().remove(0)
}

/// A running trainer, fed one answer at a time.
pub struct Trainer(Child, BufReader<ChildStdout>);

impl Trainer {
    pub fn start(mut command: Command) -> Trainer {
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Trainer(child, output)
    }

    fn send(&mut self, answers: usize) {
        self.0.stdin.as_mut().unwrap().write_all("b1\n".repeat(answers).as_bytes()).unwrap();
    }

    /// Reads up to the next verdict. False if the output ends first.
    fn acknowledges(&mut self) -> bool {
        (&mut self.1).lines().any(|line| line.unwrap().starts_with("Wrong."))
    }

    /// Types a line, and reads up to one that starts with `reply`.
    pub fn say(&mut self, line: &str, reply: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
        assert!((&mut self.1).lines().any(|line| line.unwrap().starts_with(reply)), "{reply}");
    }

    /// Its exit status, and what it has written to standard error.
    pub fn end(mut self) -> (Option<i32>, String) {
        let said = std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        (self.0.wait().unwrap().code(), said)
    }

    pub fn answer(&mut self) {
        self.send(1);
        assert!(self.acknowledges());
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }
}

impl Drop for Trainer {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_kill_at_any_moment_loses_no_acknowledged_answer() {
    for seen in 1..=8 {
        let sandbox = sandbox();
        let mut trainer = Trainer::start(sandbox.command(PLAY));
        trainer.send(20);
        assert!((0..seen).all(|_| trainer.acknowledges()));
        trainer.0.kill().unwrap();
        let acknowledged = seen + (0..).take_while(|_| trainer.acknowledges()).count() as u64;
        let saved = stats(&sandbox)["attempts"].as_u64().unwrap();
        assert!((acknowledged..=acknowledged + 1).contains(&saved), "{saved} of {acknowledged}");
    }
}

#[test]
fn a_bad_line_is_skipped_with_a_notice_and_left_in_the_file() {
    let good = format!("{}\n", FIXTURE.lines().next().unwrap());
    let (damaged, newer) =
        ("skipped 1 damaged line, left at line 2", "1 entry from a newer version");
    for (bad, notice) in [
        (good.as_bytes()[..70].to_vec(), damaged),
        (b"\xff\xfe\x80\n".to_vec(), damaged),
        (vec![0; 4096], damaged),
        ([vec![b'['; 5 << 20], vec![b'\n']].concat(), damaged),
        (b"{\"v\":1,\"kind\":\"duel\"}\n".to_vec(), newer),
        (good.replace("\"v\":1", "\"v\":2").into_bytes(), newer),
    ] {
        let (sandbox, before) = (sandbox(), [good.as_bytes(), &bad].concat());
        let log = sandbox.write(LOG, &before);
        let run = sandbox.feed(PLAY, "b1\n").expect_status(0);
        assert!(run.stderr.contains(notice), "{}", run.stderr);
        assert!(fs::read(log).unwrap().starts_with(&before));
        let run = sandbox.run(&["stats", "--json"]).expect_status(0);
        assert!(run.json()[0]["attempts"] == 2 && run.stderr.contains(notice));
        assert_eq!(run.stderr.contains("To be rid of"), notice == damaged);
    }
}

#[test]
fn an_absurd_time_costs_no_answer_and_prints_as_a_long_one() {
    let sandbox = sandbox();
    sandbox.feed(PLAY, "b1\n");
    let mut record: Value = serde_json::from_str(&sandbox.read(LOG)).unwrap();
    record["seconds"] = json!(1e39);
    sandbox.write(LOG, record.to_string());
    let report = sandbox.run(&["stats", "--pack", "club.toml"]).expect_status(0).stdout;
    assert!(report.contains("Wrong, in over an hour"), "{report}");
    assert_eq!(stats(&sandbox)["motifs"][0]["seconds"], 300.0);
}

#[test]
fn two_trainers_at_once_both_keep_their_answers() {
    let sandbox = sandbox();
    let mut trainers = [(); 2].map(|()| Trainer::start(sandbox.command(PLAY)));
    trainers.iter_mut().for_each(Trainer::answer);
    trainers.iter_mut().for_each(|trainer| trainer.send(14));
    assert!(trainers.iter_mut().all(|trainer| (0..14).all(|_| trainer.acknowledges())));
    let run = sandbox.run(&["stats", "--json"]);
    assert_eq!((&run.json()[0]["attempts"], &*run.stderr), (&json!(30), ""));
}

#[cfg(unix)]
#[test]
fn a_suspended_trainer_holds_nobody_up_even_with_the_lock() {
    let sandbox = sandbox();
    let [mut suspended, mut other] = [(); 2].map(|()| Trainer::start(sandbox.command(PLAY)));
    suspended.answer();
    suspended.signal("STOP");
    other.answer();
    // As if it had been stopped in the middle of an append.
    let held = fs::File::open(sandbox.dir().join(LOG)).unwrap();
    held.lock().unwrap();
    other.answer();
    held.unlock().unwrap();
    suspended.signal("CONT");
    suspended.answer();
    let run = sandbox.run(&["stats", "--json"]);
    assert_eq!((&run.json()[0]["attempts"], &*run.stderr), (&json!(4), ""));
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_training_goes_on() {
    // A file in the folder's place stops even a user whom permissions do not.
    let sandbox = sandbox();
    sandbox.write("home", "");
    let run = sandbox.feed(PLAY, "b1\nb1\n").expect_status(1);
    assert_eq!(run.stderr.matches("Progress is not being saved").count(), 2, "{}", run.stderr);
    assert_eq!(run.stdout.matches("Wrong.").count(), 2);
    assert!(run.stderr.contains("error: 2 answers could not be saved"), "{}", run.stderr);

    fs::remove_file(sandbox.home()).unwrap();
    let (_, copy) = run.stderr.trim_end().split_once("qtempo progress merge ").unwrap();
    sandbox.run(&["progress", "merge", copy]).expect_status(0);
    assert_eq!(stats(&sandbox)["attempts"], 2);
}

#[cfg(unix)]
#[test]
fn ctrl_c_with_an_answer_unsaved_says_so_and_fails() {
    let sandbox = sandbox();
    sandbox.write("home", "");
    let mut trainer = Trainer::start(sandbox.command(PLAY));
    trainer.answer();
    trainer.signal("INT");
    let said = std::io::read_to_string(trainer.0.stderr.take().unwrap()).unwrap();
    assert!(said.contains("1 answer could not be saved") && said.contains("progress merge"));
    assert_eq!(trainer.0.wait().unwrap().code(), Some(1));
}

#[test]
fn answers_given_while_saving_failed_are_saved_once_it_works() {
    let sandbox = sandbox();
    let obstacle = sandbox.write("home", "");
    let mut trainer = Trainer::start(sandbox.command(PLAY));
    trainer.answer();
    fs::remove_file(obstacle).unwrap();
    trainer.answer();
    assert_eq!(stats(&sandbox)["attempts"], 2);
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_in_the_middle_of_a_record_spoils_nothing_else() {
    let sandbox = sandbox();
    let script = "ulimit -f 1; yes b1 | head -n 8 | \"$0\" play club.toml --plain";
    let output = sandbox.shell(script);
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.code() == Some(1) && stdout.matches("Wrong.").count() == 8, "{stderr}");
    let unsaved = stderr.matches("Progress is not being saved").count();
    assert!((2..8).contains(&unsaved));
    assert!(stderr.contains(&format!("{unsaved} answers could not be saved")), "{stderr}");
    sandbox.feed(PLAY, "b1\n");
    assert_eq!(stats(&sandbox)["attempts"], 8 - unsaved + 1);
}

#[cfg(unix)]
#[test]
fn a_change_of_time_zone_or_a_clock_that_went_back_breaks_nothing() {
    let sandbox = sandbox();
    let mut from_2090: Value = serde_json::from_str(FIXTURE.lines().next().unwrap()).unwrap();
    from_2090["time"] = json!(3_800_000_000_i64);
    sandbox.write(LOG, format!("{from_2090}\n"));
    for zone in ["AAA-14", "BBB+12"] {
        let mut command = sandbox.command(PLAY);
        command.env("TZ", zone);
        Trainer::start(command).answer();
    }
    let offset = |line| serde_json::from_str::<Value>(line).unwrap()["offset"].clone();
    assert_eq!(Vec::from_iter(sandbox.read(LOG).lines().skip(1).map(offset)), [50_400, -43_200]);
    assert_eq!(stats(&sandbox)["attempts"], 3);
    let review = sandbox.feed(&["review", "--plain"], "skip\nskip\n").expect_status(0);
    assert!(review.stdout.contains("Position: / / e3 e7 / 0 0 / 2"), "{}", review.stdout);
}

#[test]
fn the_first_format_still_gives_the_same_figures() {
    let sandbox = Sandbox::new();
    sandbox.write(LOG, FIXTURE);
    let stats = stats(&sandbox);
    let figures =
        ["attempts", "correct", "mistakes", "fixed", "best_sprint"].map(|key| &stats[key]);
    assert_eq!(json!(figures), json!([10, 6, 5, 1, 12]));
    let text = sandbox.run(&["stats", "--ascii"]).expect_status(0);
    assert!(text.stdout.starts_with("10 attempts on 2 days, 6 correct (60%)."), "{}", text.stdout);
    assert!(
        text.stdout.contains("contact missed") && text.stdout.is_ascii() && text.stderr.is_empty()
    );
}

#[test]
fn reading_commands_need_no_files_and_make_none() {
    let sandbox = Sandbox::new();
    assert_eq!((&stats(&sandbox)["attempts"], &stats(&sandbox)["correct"]), (&json!(0), &json!(0)));
    assert!(sandbox.run(&["stats"]).stdout.starts_with("No attempts yet."));
    let log = sandbox.home().join("progress.jsonl").display().to_string();
    assert!(sandbox.run(&["paths"]).expect_status(0).stdout.contains(&log));
    assert_eq!(sandbox.run(&["paths", "--json"]).json()[0]["progress"], log);
    assert!(!sandbox.home().exists());
}

#[test]
fn the_results_on_a_pack_keep_the_first_attempt_and_outlive_the_pack() {
    let sandbox = sandbox();
    sandbox.write(LOG, FIXTURE.replace("\"club\"", "\"other\""));
    sandbox.feed(PLAY, "w3\nb1\n");
    let report = || {
        sandbox.run(&["stats", "--pack", "club.toml", "--json"]).expect_status(0).json().remove(0)
    };
    let whole = report();
    assert_eq!(json!([whole["attempts"], whole["correct"]]), json!([2, 1]));
    assert_eq!(whole["puzzles"][1]["first"]["mark"], "wrong");
    assert!(whole["puzzles"][27]["first"].is_null());
    let text = sandbox.run(&["stats", "--pack", "club.toml"]).stdout;
    assert!(
        text.contains("2 of 28 puzzles tried: 1 right") && text.contains("You said Black by 1")
    );

    fs::remove_file(sandbox.dir().join("club.toml")).unwrap();
    assert_eq!(
        report()["puzzles"].as_array().unwrap()[..],
        whole["puzzles"].as_array().unwrap()[..2]
    );
    let text = sandbox.run(&["stats", "--pack", "club"]).stdout;
    assert!(text.contains("The pack is gone") && text.contains("\n2 puzzles tried"), "{text}");
    for path in ["./club.toml", "./club"] {
        let by_its_path = sandbox.run(&["stats", "--pack", path]).expect_status(0);
        assert_eq!((&by_its_path.stdout, &*by_its_path.stderr), (&text, ""));
    }
    // One that is there and cannot be read is not gone.
    sandbox.write("club.toml", b"title = '\xff'");
    assert_eq!(sandbox.run(&["stats", "--pack", "club.toml"]).expect_status(1).stdout, "");
    assert!(
        sandbox.run(&["stats", "--pack", "nothing"]).expect_status(1).stderr.contains("nothing")
    );
}

#[cfg(unix)]
#[test]
fn a_hint_and_then_ctrl_c_gives_the_puzzle_up() {
    for signal in ["INT", "TERM", "HUP"] {
        let sandbox = sandbox();
        let mut trainer = Trainer::start(sandbox.command(PLAY));
        trainer.say("hint", "Hint:");
        trainer.signal(signal);
        assert_eq!(trainer.end(), (None, String::new()));
        let stats = stats(&sandbox);
        assert_eq!(json!([stats["attempts"], stats["mistakes"]]), json!([1, 1]));
    }
}

const DAY: i64 = 86_400;

fn now() -> i64 {
    std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64
}

/// A log of attempts as 0.2 wrote them: when, at which puzzle, and with what mark.
fn log_of(attempts: &[(i64, usize, &str)]) -> Sandbox {
    let line = |&(time, puzzle, mark): &(i64, usize, &str)| {
        let mut record: Value = serde_json::from_str(FIXTURE.lines().next().unwrap()).unwrap();
        (record["time"], record["offset"]) = (json!(time), json!(0));
        (record["id"], record["mark"]) = (json!(format!("{puzzle:016x}")), json!(mark));
        format!("{record}\n")
    };
    let sandbox = sandbox();
    sandbox.write(LOG, String::from_iter(attempts.iter().map(line)));
    sandbox
}

#[test]
fn an_answer_under_a_wrong_clock_leaves_no_mark_on_the_interval_or_the_deviation() {
    let figures = |error: i64| {
        let ago = |days: i64| now() - days * DAY;
        let mut attempts = Vec::from_iter((1..30).map(|puzzle| (ago(41), puzzle, "right")));
        attempts.extend([(ago(40), 0, "wrong"), (ago(39), 0, "right"), (ago(39), 30, "right")]);
        attempts
            .extend([(ago(39) + error * DAY, 0, "right"), (ago(39) + error * DAY, 31, "right")]);
        attempts.extend([(ago(39), 32, "right"), (ago(38), 33, "right"), (ago(38), 34, "right")]);
        attempts.push((ago(4), 0, "right"));
        let sandbox = log_of(&attempts);
        let (stats, review) = (stats(&sandbox), sandbox.run(&["review", "--plain"]).stdout);
        assert!(review.contains("The next review is in"), "{review}");
        (stats["deviation"].clone(), stats["rating"].clone(), review)
    };
    assert_eq!([figures(300), figures(30), figures(-300)], [(); 3].map(|()| figures(0)));
}

#[cfg(unix)]
#[test]
fn the_day_turns_at_four_and_an_old_log_keeps_its_streak() {
    // A zone in which it is now between two and three in the morning.
    let (sandbox, hour) = (sandbox(), now() / 3600 % 24);
    let mut command = sandbox.command(PLAY);
    command.env("TZ", format!("AAA{}", hour - 2));
    Trainer::start(command).answer();
    let with_key = stats(&sandbox)["days"][0]["date"].clone();
    sandbox.write(LOG, sandbox.read(LOG).replace("\"day_starts\":4,", ""));
    assert!(with_key.as_str() < stats(&sandbox)["days"][0]["date"].as_str());

    // Just before one midnight and just after it, and so on: two days each time.
    let midnight = now() / DAY * DAY;
    let times = [-2 * DAY - 60, -2 * DAY + 60, -60, 0].map(|time| (midnight + time, 0, "right"));
    assert_eq!(stats(&log_of(&times))["streak"], 4);
}

#[cfg(unix)]
#[test]
fn a_time_zone_that_cannot_be_read_is_named() {
    let said = |zone| {
        let output = Sandbox::new().command(&["stats"]).env("TZ", zone).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(said("Europe/Atlantis").contains("\"Europe/Atlantis\" is no time zone"));
    assert_eq!([said("AAA-2"), said("UTC"), said("")], ["", "", ""]);
}

/// The calls are made to fail by a library that is loaded first, as a network's disk would.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_file_system_without_sync_or_permissions_takes_every_write() {
    let sandbox = sandbox();
    let refusals = ["fsync", "fdatasync", "fchmod"]
        .map(|call| format!("int {call}() {{ errno = ENOTSUP; return -1; }}\n"));
    sandbox.write("share.c", format!("#include <errno.h>\n{}", refusals.concat()));
    let output = sandbox.shell(
        r#"cc -shared -fPIC share.c -o share.so && export LD_PRELOAD=./share.so &&
        echo b1 | "$0" play club.toml --plain && echo e2 | "$0" spar --plain --opening --level 1 &&
        "$0" pack add club.toml && "$0" generate --count 1 --add-to club && "$0" pack remove club"#,
    );
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !said.contains("warning"), "{said}");
    assert_eq!(stats(&sandbox)["attempts"], 1);
}
