//! The full-screen trainer in a pseudo-terminal.
#![cfg(unix)]

use std::process::Command;

use portable_pty::{CommandBuilder, ExitStatus};
use vt100::{Color, MouseProtocolMode, Screen};

use crate::pty::{self, Pty};
use crate::support::Sandbox;

const QTEMPO: &str = env!("CARGO_BIN_EXE_qtempo");
const QUESTION: &str = "Who wins, and by how much?";

fn qtempo(sandbox: &Sandbox, args: &[&str]) -> CommandBuilder {
    let mut command = pty::command(QTEMPO, args, &sandbox.home());
    command.cwd(sandbox.dir());
    command
}

fn past_the_welcome(pty: &mut Pty) -> &mut Pty {
    pty.wait_for("How well do you know")
        .send("\x1b")
        .wait_for("Press Enter to start")
        .send("\r")
        .wait_for(QUESTION)
}

fn on_a_puzzle(command: CommandBuilder) -> Pty {
    let mut pty = Pty::spawn(command, 80, 24);
    past_the_welcome(&mut pty).wait_for("give up");
    pty
}

fn signal(pty: &Pty, name: &str) {
    let kill = format!("kill -{name} {}", pty.child.process_id().unwrap());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn is_given_back(screen: &Screen) -> bool {
    let modes = [screen.alternate_screen(), screen.hide_cursor(), screen.bracketed_paste()];
    modes == [false; 3] && screen.mouse_protocol_mode() == MouseProtocolMode::None
}

fn echoes(pty: &Pty) -> bool {
    pty.master.get_termios().unwrap().local_flags.iter_names().any(|(name, _)| name == "ICANON")
}

#[track_caller]
fn leaves(pty: &mut Pty, how: impl FnOnce(&mut Pty)) -> ExitStatus {
    assert!(!is_given_back(pty.screen()) && !echoes(pty));
    how(pty);
    let status = pty.finish();
    assert!(is_given_back(pty.screen()) && echoes(pty));
    status
}

#[test]
fn an_answer_is_on_disk_when_its_verdict_shows() {
    let sandbox = Sandbox::new();
    let mut pty = on_a_puzzle(qtempo(&sandbox, &[]));
    pty.send("w3\r").wait_for("best play");
    signal(&pty, "KILL");
    pty.finish();
    assert_eq!(sandbox.run(&["stats", "--json"]).json()[0]["attempts"], 1);
    Pty::spawn(qtempo(&sandbox, &[]), 80, 24).wait_for(QUESTION);
}

#[test]
fn alone_on_a_terminal_it_opens_the_days_session_with_the_reviews_and_from_a_pipe_it_trains() {
    let sandbox = Sandbox::new();
    let long_ago = r#"{"v":1,"kind":"attempt","time":1000000000,"offset":0,"id":"06c4e9d7761e4fdd",
        "mode":"pack","source":"club","position":"/ / e3 e7 / 0 0 / 1","ask":"verdict","mark":"gave-up",
        "verdict":{"winner":"black","margin":1},"hint":false,"seconds":9,"motifs":[],"difficulty":924}"#;
    let log = sandbox.home().join("progress.jsonl");
    sandbox.write(log.to_str().unwrap(), long_ago.replace('\n', "") + "\n");
    let mut pty = Pty::spawn(qtempo(&sandbox, &[]), 80, 24);
    pty.wait_for("Today · puzzle 1 of 11").wait_for(QUESTION).send("\x03").finish();
    let piped = sandbox.feed(&["--plain"], "quit\n").expect_status(0).stdout;
    assert!(piped.contains("Train, puzzle 1") && !piped.contains("Today"), "{piped}");
}

#[test]
fn quitting_and_ctrl_c_give_the_terminal_back() {
    let sandbox = Sandbox::new();
    let mut pty = on_a_puzzle(qtempo(&sandbox, &[]));
    assert!(
        leaves(&mut pty, |pty| _ = pty.send("\x1b").wait_for("back to your puzzle").send("q"))
            .success()
    );
    let mut pty = on_a_puzzle(qtempo(&sandbox, &[]));
    assert!(leaves(&mut pty, |pty| _ = pty.send("?\x03")).success());
}

#[test]
fn signals_give_the_terminal_back() {
    for name in ["TERM", "HUP", "INT"] {
        let sandbox = Sandbox::new();
        let mut pty = on_a_puzzle(qtempo(&sandbox, &[]));
        assert!(leaves(&mut pty, |pty| signal(pty, name)).signal().is_some(), "{name}");
    }
}

/// An interactive shell that has run `line`, with half an answer typed.
fn in_a_shell(sandbox: &Sandbox, shell: &[&str], line: &str) -> Pty {
    let mut shell = pty::command(shell[0], &shell[1..], &sandbox.home());
    shell.env("PS1", "ready> ");
    shell.env("QTEMPO", QTEMPO);
    let mut pty = Pty::spawn(shell, 80, 24);
    past_the_welcome(pty.wait_for("ready>").send(line)).send("b").wait_for("Black by");
    pty
}

#[test]
fn ctrl_z_stops_the_whole_job_and_fg_goes_on() {
    let lines = ["\"$QTEMPO\"\r", "sh -c '\"$QTEMPO\"; echo done'\r"];
    let shells = [&["sh", "-i"][..], &["bash", "--norc", "--noediting", "-i"]];
    for (line, shell) in lines.into_iter().flat_map(|line| shells.map(|shell| (line, shell))) {
        let sandbox = Sandbox::new();
        let mut pty = in_a_shell(&sandbox, shell, line);
        pty.send("\x1a").wait_for("Stopped");
        assert!(is_given_back(pty.screen()));
        pty.send("bg; sleep 0.5; echo $((6 * 7))\r").wait_for("42");
        assert!(is_given_back(pty.screen()) && echoes(&pty));
        pty.send("fg\r").wait_for("Black by").send("1\r").wait_for("best play");
        assert_ne!(pty.screen().mouse_protocol_mode(), MouseProtocolMode::None);
        pty.send("\x03").wait_until(is_given_back);
    }
}

#[test]
fn a_suspended_trainer_can_be_killed() {
    let sandbox = Sandbox::new();
    let mut pty = in_a_shell(&sandbox, &["bash", "--norc", "--noediting", "-i"], "\"$QTEMPO\"\r");
    pty.send("\x1a").wait_for("Stopped");
    pty.send(
        "p=$(jobs -p); kill %1; while kill -0 $p 2>&-; do sleep 0.1; done; echo $((6 * 7))!\r",
    );
    assert!(is_given_back(pty.wait_for("42!").screen()));
}

#[test]
fn with_no_shell_to_continue_it_a_stop_is_dropped() {
    let sandbox = Sandbox::new();
    let mut pty = on_a_puzzle(qtempo(&sandbox, &[]));
    let entries = |pty: &Pty| pty.output.windows(8).filter(|it| it == b"\x1b[?1049h").count();
    let stops: [fn(&mut Pty); 2] = [|pty| _ = pty.send("\x1a"), |pty| signal(pty, "TSTP")];
    for (before, stop) in (1..).zip(stops) {
        stop(&mut pty);
        while entries(&pty) == before {
            assert!(pty.read_more());
        }
    }
    pty.send("b1\r").wait_for("best play");
}

#[test]
fn a_closed_terminal_ends_the_program_though_a_wrapper_takes_the_hangup() {
    use std::io::Read;
    let sandbox = Sandbox::new();
    let pair = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let wrapper =
        pty::command("sh", &["-c", r#"trap : HUP; "$0"; exit $?"#, QTEMPO], &sandbox.home());
    let mut child = pair.slave.spawn_command(wrapper).unwrap();
    let (mut reader, mut seen) = (pair.master.try_clone_reader().unwrap(), Vec::new());
    while !seen.ends_with(b"skip") {
        let mut byte = [0];
        reader.read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
    drop((reader, pair));
    let ended = (0..600).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        child.try_wait().unwrap()
    });
    assert_eq!(ended.map(|status| status.exit_code()), Some(1));
}

#[test]
fn a_burst_arrives_whole_and_neither_alt_nor_the_mouse_types() {
    let sandbox = Sandbox::new();
    let mut pty = on_a_puzzle(qtempo(&sandbox, &[]));
    let hovers = "\x1b[<35;12;5M".repeat(500);
    pty.send(&format!("w{hovers}?\x1b\x1b[<35;12;5M\x1bb3\r")).wait_for("best play");
    assert!(
        sandbox
            .read("home/progress.jsonl")
            .contains(r#""answer":{"verdict":{"winner":"white","margin":3}}"#)
    );
}

#[test]
fn leaving_with_an_answer_unsaved_says_so_and_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("home", "");
    let mut command = qtempo(&sandbox, &[]);
    command.env("TMPDIR", sandbox.dir());
    let mut pty = Pty::spawn(command, 80, 24);
    past_the_welcome(&mut pty).send("w3\r");
    assert_eq!(pty.wait_for("not being saved").send("\x03").finish().exit_code(), 1);
    assert!(pty.screen().contents().contains("1 answer could not be saved"));
}

#[test]
fn an_old_terminal_gets_ascii_and_the_basic_colour_codes() {
    let sandbox = Sandbox::new();
    for locale in ["C", "de_DE.ISO-8859-1"] {
        let mut command = qtempo(&sandbox, &[]);
        command.env("LC_ALL", locale);
        command.env("TERM", "xterm");
        command.env_remove("COLORTERM");
        let mut pty = on_a_puzzle(command);
        let output = String::from_utf8(std::mem::take(&mut pty.output)).unwrap();
        assert!(output.is_ascii() && !output.contains("8;5;") && output.contains("\x1b[3"));
        let mut cells = (0..80).flat_map(|column| (0..24).map(move |row| (row, column)));
        let colour = |(row, column)| pty.screen().cell(row, column).unwrap().fgcolor();
        assert!(cells.any(|at| matches!(colour(at), Color::Idx(..16))));
    }
}

#[test]
fn ctrl_c_keeps_the_puzzles_that_were_generated() {
    let sandbox = Sandbox::new();
    let command = qtempo(&sandbox, &["generate", "--count", "50000", "--add-to", "kept.toml"]);
    let mut pty = Pty::spawn(command, 80, 24);
    let has_some = |text: String| text.contains(" of 50000") && !text.contains(" 0 of 50000");
    pty.wait_until(|screen| has_some(screen.contents())).send("\x03");
    assert_eq!(pty.wait_for("Stopped, and kept").finish().exit_code(), 130);
    assert!(sandbox.read("kept.toml").contains("[[puzzle]]"));
}

#[test]
fn in_lines_of_text_a_newcomer_is_asked_once_and_learns_the_rules() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::spawn(qtempo(&sandbox, &["--plain"]), 120, 50);
    pty.wait_for("Type 1, 2 or 3").send("1\r").wait_for("The rules, 1 of 10").send("e2\r");
    pty.wait_for("The rules, 2 of 10").send("quit\r").finish();
    let mut again = Pty::spawn(qtempo(&sandbox, &["--plain"]), 120, 50);
    assert!(!again.wait_for(QUESTION).screen().contents().contains("How well"));
}

#[test]
fn a_resize_is_followed() {
    let sandbox = Sandbox::new();
    let mut pty = on_a_puzzle(qtempo(&sandbox, &[]));
    pty.resize(30, 8).wait_for("too small").resize(140, 45).wait_for(QUESTION);
}

#[test]
fn no_color_ascii_and_no_mouse_are_obeyed() {
    let sandbox = Sandbox::new();
    sandbox.write("home/config.toml", "theme = 'wood'");
    let mut command = qtempo(&sandbox, &["--ascii", "--no-mouse"]);
    command.env("NO_COLOR", "1");
    let mut pty = on_a_puzzle(command);
    pty.send("rp").wait_for("^ 1");
    let screen = pty.screen();
    let cells =
        || (0..24).flat_map(|row| (0..80).map(move |column| screen.cell(row, column).unwrap()));
    assert!(cells().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [Color::Default; 2]));
    assert!(cells().any(|cell| cell.contents() == "W" && cell.inverse() && cell.bold()));
    assert!(pty.output.is_ascii());
    assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
}

#[test]
fn a_faulty_theme_or_config_is_located_and_training_goes_on() {
    for (config, place) in [("theme = 'mine'", "mine.toml:2:8"), ("\nmouse = 7", "config.toml:2:9")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("home/config.toml", config);
        sandbox.write("home/themes/mine.toml", "\nwall = 'reddish'");
        past_the_welcome(Pty::spawn(qtempo(&sandbox, &[]), 200, 30).wait_for(place));
    }
}

#[test]
fn a_pack_is_played_where_it_lies_to_its_recap() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "club.toml",
        "lesson = 'Mind the gap.'\n[[puzzle]]\nposition = '/ / e3 e7 / 0 0 / 1'",
    );
    let mut pty = Pty::spawn(qtempo(&sandbox, &["play", "club.toml"]), 80, 24);
    pty.wait_for("Mind the gap.")
        .send("\r")
        .wait_for(QUESTION)
        .send("w1\r")
        .wait_for("Black wins by 1");
    pty.send("\r").wait_for("0 of 1 right, at").send("\x03").finish();
    Pty::spawn(qtempo(&sandbox, &["review", "--ahead"]), 80, 24).wait_for("Review · puzzle 1 of 1");
}

#[test]
fn a_pack_or_a_game_may_be_piped_in_but_answers_may_not() {
    let sandbox = Sandbox::new();
    let piped =
        |line| Pty::spawn(pty::command("sh", &["-c", line, QTEMPO], &sandbox.home()), 80, 24);
    let mut pack = piped(r#""$0" generate --count 1 --seed 1 | "$0" play -"#);
    pack.wait_for("Press Enter to start")
        .send("\r")
        .wait_for("puzzle 1 of 1")
        .send("\x03")
        .finish();
    let mut game = piped(r#"echo e2 e8 | "$0" import --analyse --time-limit 0"#);
    game.wait_for("analysis cut short").send("?").wait_for("step through").send("\x03").finish();
    piped(r#"echo e2 e8 >g.txt; "$0" analyse g.txt"#.replace("g.txt", &sandbox.dir().join("g.txt").to_string_lossy()).leak()).wait_for("g.txt: e2 e8").send("\x03").finish();
    piped(r#"echo w1 | "$0""#).wait_for("--plain");
}

#[test]
fn without_a_terminal_it_points_to_plain() {
    for args in [&[][..], &["review"], &["train", "--sprint"]] {
        let run = Sandbox::new().run(args).expect_status(1);
        assert!(run.stderr.contains("--plain") && run.stdout.is_empty(), "{}", run.stderr);
    }
}

#[test]
fn flags_that_contradict_each_other_are_wrong_usage() {
    let sandbox = Sandbox::new();
    sandbox.run(&["train", "--sprint", "--motif", "jump"]).expect_status(2);
    sandbox.run(&["train", "--motif", "last-wall", "--walls-in-hand", "0"]).expect_status(2);
}

#[test]
#[cfg(target_os = "linux")]
fn an_idle_trainer_is_never_woken() {
    let sandbox = Sandbox::new();
    let pty = on_a_puzzle(qtempo(&sandbox, &[]));
    let threads = format!("/proc/{}/task", pty.child.process_id().unwrap());
    let activity = || -> Vec<String> {
        let threads = std::fs::read_dir(&threads).unwrap().flatten();
        let states = threads.flat_map(|it| std::fs::read_to_string(it.path().join("status")));
        let telling = |line: &&str| line.contains("ctxt_switches") || line.starts_with("State");
        states.map(|state| state.lines().filter(telling).collect()).collect()
    };
    // The next puzzle is being prepared at first.
    let is_still = |_| {
        let before = activity();
        std::thread::sleep(std::time::Duration::from_millis(1100));
        activity() == before && before.iter().all(|thread| thread.contains("sleeping"))
    };
    assert!((0..50).any(is_still));
}

#[test]
fn a_key_that_tmux_sends_with_esc_is_not_lost() {
    let sandbox = Sandbox::new();
    let mut command = qtempo(&sandbox, &[]);
    command.env("TERM", "tmux-256color");
    on_a_puzzle(command).send("\x1b5").wait_for("No games yet");
}

#[test]
fn a_letter_of_another_layout_is_explained() {
    for letter in ["ц", "ς"] {
        on_a_puzzle(qtempo(&Sandbox::new(), &[])).send(letter).wait_for("Switch the keyboard");
    }
}

#[test]
fn a_terminal_that_draws_lines_wide_gets_ascii() {
    let sandbox = Sandbox::new();
    let mut pty = on_a_puzzle(qtempo(&sandbox, &[]));
    assert!(!pty.screen().contents().is_ascii());
    assert!(String::from_utf8_lossy(&pty.output).contains("\x1b[2;1H─\x1b[6n"));
    pty.send("\x1b[2;3R")
        .wait_until(|it| it.contents().is_ascii() && it.contents().contains("give up"));
}
