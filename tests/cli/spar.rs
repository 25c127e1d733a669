//! `qtempo spar`, in lines of text and in a pseudo-terminal.

use crate::progress::Trainer;
use crate::support::Sandbox;

/// White wins by walking straight on, and loses by any detour.
const RACE: &str = "/ / a5 i5 / 0 0 / 1";

#[test]
fn a_plain_game_is_kept_resumed_reviewed_and_trained_on() {
    let sandbox = Sandbox::new();
    sandbox.run(&["spar", "--resume", "--plain"]).expect_status(1);
    let first = sandbox
        .feed(&["spar", RACE, "--plain"], "a9\na6\nundo\nb5\nquit\n")
        .expect_status(0)
        .stdout;
    for part in [
        "you play White against level 3",
        "cannot reach a9",
        "Taken back",
        "Black plays i4",
        "spar --resume",
    ] {
        assert!(first.contains(part), "{part}\n{first}");
    }
    let second =
        sandbox.feed(&["spar", "--resume", "--plain"], "Black by 1\nr\n").expect_status(0).stdout;
    for part in ["The bot is home, and wins by 1", "turned at White's move 1, b5", "Added 1 puzzle"]
    {
        assert!(second.contains(part), "{part}\n{second}");
    }
    let review = sandbox.run(&["review", "--plain"]).stdout;
    assert!(review.contains("You played b5. Find better.") && review.contains(RACE), "{review}");
    let imported = sandbox.run(&["import", "home/games", "--json"]).expect_status(0).json();
    assert_eq!(imported[0]["turning_point"]["better"], "a6");
}

#[test]
fn a_plain_game_ends_in_its_errors_which_are_tried_until_a_better_move_is_found() {
    let typed = "b5\nBlack by 1\nl\na4\na6\n";
    let told = Sandbox::new()
        .feed(&["spar", RACE, "--plain", "--no-checks"], typed)
        .expect_status(0)
        .stdout;
    for part in [
        "You played b5. Find better.",
        "a4 loses. a4 moves away from home",
        "Try again",
        "a6 wins.",
    ] {
        assert!(told.contains(part), "{part}\n{told}");
    }
}

#[test]
fn a_count_check_is_an_ordinary_attempt_unless_checks_are_off() {
    let attempts = |flags: &[&str], config: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("home/config.toml", config);
        sandbox
            .feed(&[&["spar", "/ / e2 e8 / 0 0 / 1", "--plain"], flags].concat(), "e3\nw1\n")
            .expect_status(0);
        sandbox.run(&["stats", "--json"]).json()[0]["mistakes"].clone()
    };
    assert_eq!(
        [attempts(&[], ""), attempts(&["--no-checks"], ""), attempts(&[], "count_checks = false")],
        [1, 0, 0]
    );
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    let sandbox = Sandbox::new();
    for flags in [
        &[RACE, "--opening"][..],
        &["--walls-in-hand", "21"],
        &["--side", "red"],
        &["--resume", "--level", "2"],
    ] {
        sandbox.run(&[&["spar", "--plain"], flags].concat()).expect_status(2);
    }
    let black = sandbox.run(&["spar", "--plain", "--opening", "--side", "black", "--level", "1"]);
    assert!(black.expect_status(0).stdout.contains("White plays"));
}

const GAME: &str = "home/games/game-1.txt";
const RESUME: &[&str] = &["spar", "--resume", "--plain", "--no-checks"];

fn with_an_unfinished_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(GAME, "[Event \"Club\"]\n[You \"White\"]\n[Level \"1\"]\n\n1. e2!? e8 {idea}\n");
    sandbox
}

#[test]
fn a_game_that_was_changed_in_another_terminal_is_kept_beside_this_one() {
    let sandbox = with_an_unfinished_game();
    let mut slower = Trainer::start(sandbox.command(RESUME));
    slower.say("board", "Sparring");
    sandbox.feed(RESUME, "resign\n").expect_status(0);
    slower.say("e3\nquit", "The game is kept");
    let (status, said) = slower.end();
    assert!(status == Some(0) && said.contains("Game 1 has been changed elsewhere"), "{said}");
    assert!(sandbox.read(GAME).ends_with("1. e2!? e8 {idea}\nWhite resigns\n"));
    assert!(sandbox.read("home/games/game-2.txt").contains("1. e2!? e8 {idea}\n2. e3"));
}

#[cfg(unix)]
#[test]
fn a_game_that_cannot_be_saved_is_rescued_however_the_player_leaves() {
    for by_signal in [false, true] {
        let sandbox = with_an_unfinished_game();
        let mut permissions = sandbox.dir().join(GAME).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(sandbox.dir().join(GAME), permissions).unwrap();
        let mut player = Trainer::start(sandbox.command(RESUME));
        player.say("e3", "Black plays");
        if by_signal {
            player.signal("INT")
        } else {
            player.say("quit", "")
        }
        let (status, said) = player.end();
        assert!(status == Some(1) && said.contains("error: a game could not be saved"), "{said}");
        let (_, copy) = said.trim_end().rsplit_once(": ").unwrap();
        assert!(std::fs::read_to_string(copy).unwrap().contains("2. e3"));
    }
    let sandbox = Sandbox::new();
    sandbox.write("home", "");
    let run = sandbox.feed(&["spar", RACE, "--plain"], "a6\n").expect_status(1);
    assert!(!run.stdout.contains("is kept"), "{}", run.stdout);
}

#[test]
fn a_game_that_is_resigned_at_once_can_be_imported() {
    let sandbox = Sandbox::new();
    sandbox.feed(&["spar", RACE, "--plain"], "resign\n").expect_status(0);
    let report = sandbox.run(&["import", GAME]).expect_status(0).stdout;
    assert!(report.contains("White resigned. White gave up a proved win."), "{report}");
}

#[cfg(unix)]
mod on_a_terminal {
    use super::*;
    use crate::pty::{self, Pty};

    fn qtempo(sandbox: &Sandbox, args: &[&str]) -> Pty {
        Pty::spawn(pty::command(env!("CARGO_BIN_EXE_qtempo"), args, &sandbox.home()), 80, 24)
    }

    #[test]
    fn from_the_menu_through_a_game_that_is_killed_and_its_review_to_a_saved_puzzle() {
        let sandbox = Sandbox::new();
        let mut pty = qtempo(&sandbox, &["review"]);
        pty.wait_for("Nothing to review")
            .send("\x1b")
            .wait_for("Games")
            .send("5B")
            .wait_for("setting up");
        pty.send(&format!("\x1b[200~{RACE}\x1b[201~")).wait_for("White wins by 1");
        pty.send("P")
            .wait_for("this position")
            .send("\r")
            .wait_for("Your move")
            .send("b5\r")
            .wait_for("Black played i4");
        pty.child.kill().unwrap();
        pty.finish();

        let mut pty = qtempo(&sandbox, &["review"]);
        pty.wait_for("Nothing to review")
            .send("\x1b")
            .wait_for("Games")
            .send("4")
            .wait_for("unfinished");
        pty.send("g").wait_for("Only walking is left").send("=b1\r").wait_for("The bot is home");
        pty.send("\r").wait_for("turning").send("Z").wait_for("Added 1 puzzle");
        pty.send("Q").wait_for("Save 1 puzzle").send("\r").wait_for("is new");
        assert!(sandbox.read("home/packs/my-games.toml").contains("you played b5"));
        qtempo(&sandbox, &["review"]).wait_for("You played b5").send("a6\r").wait_for("a6 wins");
    }

    #[test]
    fn a_long_pasted_log_arrives_whole_or_the_player_is_told_to_use_a_file() {
        let event = |mv| {
            format!(
                r#"{{"log":"{}","args":{{"quoridorstrats_notation":"{mv}"}}}}"#,
                "x".repeat(100_000)
            )
        };
        let (sandbox, log) = (Sandbox::new(), format!("[{},{}]", event("e2"), event("e8")));
        let mut pty = qtempo(&sandbox, &["review"]);
        pty.wait_for("Nothing to review")
            .send("\x1b")
            .wait_for("Games")
            .send("5")
            .wait_for("No games yet");
        pty.send(&format!("\x1b[200~{log}\x1b[201~")).wait_for("e2 e8 opening");

        let mut pty = qtempo(&sandbox, &["import"]);
        pty.wait_for("Paste the game").send(&log[..5000]).send("\n\x04").wait_for("to a file");
        assert_eq!(pty.finish().exit_code(), 1);
    }
}
