//! `qtempo import`. With no time, exactly the positions without walls in hand are solved.

use serde_json::json;

use crate::support::{Run, Sandbox};

/// All twenty walls go down at the sides; then Black steps aside, and loses the jump.
const GAME: &str = "e2 e8 e3 e7 a1v a3v a5v a7v b1v b3v b5v b7v c1v c3v c5v c7v g1v g3v g5v g7v \
                    h1v h3v h5v h7v e4 d7 e5 d6 e6 d5 e7 d4 e8 d3 e9";

fn import(sandbox: &Sandbox, flags: &[&str], games: impl AsRef<[u8]>) -> Run {
    sandbox.feed(&[&["import", "--time-limit", "0"], flags].concat(), games)
}

#[test]
fn json_gives_each_position_and_each_mistake() {
    let games = import(&Sandbox::new(), &["--json"], GAME).expect_status(0).json();
    let [game] = &games[..] else { panic!("{games:?}") };
    assert_eq!(game["moves"], json!(GAME.split(' ').collect::<Vec<_>>()));
    let first = json!({
        "position": "/ / e2 e9 / 10 10 / 2", "exact": false, "winner": null, "margin": null,
        "projected": {"winner": "black", "margin": 1}, "estimate": game["positions"][0]["estimate"],
    });
    assert!(first["estimate"].as_f64().is_some_and(|it| it > 0.0 && it < 1.0));
    assert_eq!(game["positions"][0], first);
    let (before, last) = (&game["positions"][24], &game["positions"][34]);
    assert_eq!(
        [&last["exact"], &last["winner"], &last["margin"]],
        [&json!(true), &json!("white"), &json!(3)]
    );
    let mistake = json!({
        "ply": 26, "side": "black", "position": before["position"], "played": "d7", "holding_moves": ["e6"],
    });
    assert_eq!(game["mistakes"], json!([mistake]));
    let turn = json!({
        "ply": 26, "side": "black", "position": before["position"], "played": "d7", "better": "e6", "proved": true,
    });
    assert_eq!(
        [&game["turning_point"], &before["estimate"], &last["estimate"]],
        [&turn, &json!(0.0), &json!(1.0)]
    );
}

#[test]
fn a_game_out_of_reach_says_so_and_names_its_form() {
    let page = import(&Sandbox::new(), &[], "e8 e2 e6h").expect_status(0).stdout;
    for part in [
        "read as Glendenning",
        "2.   e3h   9 10",
        "No move came within the solver's",
        "also legal in upper-left",
    ] {
        assert!(page.contains(part), "{part}\n{page}");
    }
}

#[test]
fn a_faulty_game_is_reported_and_the_others_are_imported() {
    let sandbox = Sandbox::new();
    let run =
        import(&sandbox, &["--json", "--pack", "a.toml"], format!("e2 e8 a9h\n{GAME} d2\n{GAME}"))
            .expect_status(1);
    let games = run.json();
    assert!(games[0]["error"].as_str().unwrap().ends_with("legal in upper-left notation"));
    assert!(
        games[1]["error"]
            .as_str()
            .unwrap()
            .contains("Black's move 18, d2, is illegal: the game is over")
    );
    assert_eq!((&games[2]["game"], &games[2]["mistakes"][0]["ply"]), (&json!(3), &json!(26)));
    for part in ["<stdin>:1:7", "add --notation upper-left", "Imported 1 of 3 games"] {
        assert!(run.stderr.contains(part), "{part}\n{}", run.stderr);
    }
    assert!(sandbox.read("a.toml").contains("a1v a3v a5v opening, Black's move 13"));
}

#[test]
fn the_notation_and_the_game_can_be_chosen() {
    let (sandbox, text) = (Sandbox::new(), "e2 e8 e3\ne2 e8 e4h");
    let flags = ["--json", "--notation", "upper-left", "--game", "2"];
    let games = import(&sandbox, &flags, text).expect_status(0).json();
    assert_eq!((games.len(), &games[0]["moves"]), (1, &json!(["e2", "e8", "e3h"])));
    assert!(
        import(&sandbox, &["--game", "3"], text).expect_status(1).stderr.contains("has 2 games")
    );
    import(&sandbox, &["--notation", "chess"], text).expect_status(2);
}

#[test]
fn analysing_needs_one_game_and_a_terminal() {
    let (sandbox, text) = (Sandbox::new(), "e2 e8 e3\ne2 e8 e4h");
    assert!(import(&sandbox, &["--analyse"], text).expect_status(2).stderr.contains("--game N"));
    let run = import(&sandbox, &["--analyse", "--game", "1"], text).expect_status(1);
    assert!(run.stderr.contains("needs a terminal"), "{}", run.stderr);
}

#[test]
fn the_encoding_of_a_record_does_not_matter() {
    let utf16 = "\u{feff}1. e2 e8\r\n2. e3".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, b"e2 e8 {d\xe9j\xe0 vu} e3".to_vec()] {
        let games = import(&Sandbox::new(), &["--json"], bytes).expect_status(0).json();
        assert_eq!(games[0]["moves"], json!(["e2", "e8", "e3"]));
    }
}

#[test]
fn turning_points_make_a_sound_pack_without_repeats_and_overwrite_nothing() {
    let sandbox = Sandbox::new();
    import(&sandbox, &["--pack", "a.toml"], format!("{GAME}\n{GAME}")).expect_status(0);
    let check = sandbox.run(&["pack", "check", "a.toml", "--json"]).expect_status(0);
    assert_eq!(check.stderr, "a.toml: 1 puzzle, no errors\n");
    assert_eq!(check.json()[0]["ask"], "move");
    let played = sandbox.feed(&["play", "a.toml", "--plain"], "e6\n").expect_status(0).stdout;
    assert!(played.contains("In the game Black played d7"), "{played}");
    assert_eq!(sandbox.run(&["stats", "--json"]).json()[0]["correct"], 1);

    sandbox.write("a.toml", "mine");
    let refused = import(&sandbox, &["--pack", "a.toml"], GAME).expect_status(1);
    assert!(refused.stdout.is_empty() && refused.stderr.contains("there already"));
    assert_eq!(sandbox.read("a.toml"), "mine");

    let run = import(&sandbox, &["--pack", "b.toml"], "e2 e8").expect_status(0);
    assert!(run.stderr.contains("nothing was written") && !sandbox.dir().join("b.toml").exists());
}

#[test]
fn turning_points_join_the_review_queue_or_the_failure_is_told() {
    let sandbox = Sandbox::new();
    import(&sandbox, &["--review"], GAME).expect_status(0);
    assert!(sandbox.read("home/progress.jsonl").contains("e4 e7 / 0 0 / 2"));
    let review = sandbox.run(&["review", "--plain"]).expect_status(0).stdout;
    assert!(review.contains("You played d7. Find better."), "{review}");

    let blocked = Sandbox::new();
    blocked.write("home", "a file, where the folder should be");
    let run = import(&blocked, &["--review"], GAME).expect_status(1);
    assert!(run.stderr.contains("could not be saved") && !run.stderr.contains("Added"));
}

#[test]
fn only_the_players_own_errors_are_queued() {
    let queued = |flags: &[&str]| {
        let sandbox = Sandbox::new();
        let games = format!(
            "Home v Away: {GAME}\nAway v Home: {}\n",
            GAME.replace("h5v h7v", "h7v h5v").replace("d7 e5 d6 e6 d5 e7 d4 e8 d3 e9", "f7")
        );
        import(&sandbox, &[&["--review"], flags].concat(), games).expect_status(0);
        std::fs::read_to_string(sandbox.home().join("progress.jsonl")).unwrap_or_default()
    };
    assert_eq!(queued(&["--side", "white"]), "");
    assert!(
        queued(&["--side", "b"])
            .contains(r#""played":"d7","title":"Home v Away, Black's move 13""#)
    );
    assert!(
        queued(&["--player", "HOME"])
            .contains(r#""played":"f7","title":"Away v Home, Black's move 13""#)
    );
    let unknown = import(&Sandbox::new(), &["--player", "Hom"], format!("Home v Away: {GAME}"));
    assert!(unknown.expect_status(1).stderr.contains("\"Away\" and \"Home\""));
}

#[test]
fn several_files_and_folders_are_read_in_order_and_a_bad_one_spoils_none() {
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("old/10.txt", "f1"),
        ("old/9.txt", "d1"),
        ("old/.hidden", "?"),
        ("old/notes.txt", "Dear all"),
        ("new.txt", "e2"),
    ] {
        sandbox.write(name, text);
    }
    let run = import(&sandbox, &["old", "gone.txt", "new.txt", "--json"], "").expect_status(1);
    let games = run.json().into_iter().map(|game| json!([game["game"], game["moves"][0]]));
    assert_eq!(json!(games.collect::<Vec<_>>()), json!([[1, "d1"], [2, "f1"], [3, "e2"]]));
    assert_eq!(run.stderr.matches("error:").count(), 2, "{}", run.stderr);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_finished() {
    use std::io::{BufRead, BufReader};
    let sandbox = Sandbox::new();
    let endgame = "[Position \"/ / a5 i5 / 0 0 / 1\"]\nb5 i4\n";
    sandbox.write("games.txt", format!("{endgame}{}", "e2 e8 e3\n".repeat(20)));
    let args = ["import", "games.txt", "--json", "--time-limit", "600", "--pack", "a.toml"];
    let mut child = sandbox.command(&args).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert!(lines.count() < 20);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(sandbox.read("a.toml").contains("In the game White played b5"));
}

#[test]
fn a_closed_pipe_is_quiet_and_does_not_stop_the_saving() {
    let sandbox = Sandbox::new();
    sandbox.write("games.txt", format!("{GAME}\n").repeat(100));
    for flags in [&[][..], &["--pack", "a.toml"]] {
        let args = [&["import", "games.txt", "--time-limit", "0"], flags].concat();
        let mut child = sandbox.command(&args).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty() == flags.is_empty());
    }
    assert!(sandbox.read("a.toml").contains("[[puzzle]]"));
}

#[test]
#[ignore = "needs the recorded games"]
fn every_recorded_game_imports_and_makes_a_sound_pack() {
    for name in ["human.txt", "engine.txt", "bga-log.json"] {
        let path = format!("{}/../shared/games/{name}", env!("CARGO_MANIFEST_DIR"));
        let (sandbox, text) = (Sandbox::new(), std::fs::read_to_string(path).unwrap());
        let games = import(&sandbox, &["--json"], &text).expect_status(0).json();
        assert_eq!(games.len(), text.lines().count());
        let mut positions = games.iter().flat_map(|game| game["positions"].as_array().unwrap());
        assert!(positions.all(|position| position["estimate"].is_number()));
        if name == "human.txt" {
            sandbox
                .feed(&["import", "--time-limit", "0.05", "--pack", "a.toml"], &text)
                .expect_status(0);
            sandbox.run(&["pack", "check", "a.toml"]).expect_status(0);
        }
    }
}

#[test]
fn json_says_what_the_text_does_of_other_notations_and_of_the_hands() {
    let import = |flags: &[&str]| {
        let args = [&["import", "--time-limit", "0"], flags].concat();
        Sandbox::new().feed(&args, "e2 e8 e4h").expect_status(0)
    };
    assert!(import(&[]).stdout.contains("Ten walls each were assumed"));
    let keys = |flags| {
        let game = import(flags).json().remove(0);
        serde_json::json!([game["also_legal_as"], game["hands_assumed"], game["start"]]).to_string()
    };
    assert_eq!(keys(&["--json"]), r#"[["upper-left"],true,"/ / e1 e9 / 10 10 / 1"]"#);
    let told = ["--json", "--notation", "modern", "--hands", "7,8"];
    assert_eq!(keys(&told), r#"[[],false,"/ / e1 e9 / 7 8 / 1"]"#);
}

#[test]
fn every_command_that_takes_a_position_takes_its_notation() {
    let given = ["c7d4 / f8g5 / g5 f3 / 0 0 / 1", "--notation", "upper-left", "--plain"];
    for command in [&["solve"][..], &["bot", "--json"], &["spar"], &["play"], &["pack", "show"]] {
        let shown = Sandbox::new().run(&[command, &given].concat()).expect_status(0).stdout;
        assert!(shown.contains("c6d3 / f7g4 / g5 f3"), "{command:?}: {shown}");
    }
    assert!(Sandbox::new().run(&["analyse", "--help"]).stdout.contains("--notation"));
    Sandbox::new()
        .run(&["play", "contact", "--plain", "--notation", "upper-left"])
        .expect_status(2);
}

#[test]
fn every_ply_has_a_grade_and_an_analysis_that_is_cut_short_says_so() {
    let game = import(&Sandbox::new(), &["--json"], GAME).json().remove(0);
    let grades = game["grades"].as_array().unwrap();
    assert_eq!(
        (grades.len(), &game["complete"]),
        (game["moves"].as_array().unwrap().len(), &false.into())
    );
    let expected = r#"{"best":"e6","grade":"blunder","idea":null,"loss":1.0,"played":"d7","ply":26,"proved":true,"side":"black"}"#;
    assert_eq!(grades[25], serde_json::from_str::<serde_json::Value>(expected).unwrap());
    assert!(import(&Sandbox::new(), &[], GAME).stdout.replace('\n', " ").contains("was cut short"));
    let race = "[Position \"/ / a5 i5 / 0 0 / 1\"] b5 i4";
    let whole = Sandbox::new().feed(&["import", "--json", "--effort", "2"], race).json().remove(0);
    assert!(
        whole["complete"] == true
            && whole["accuracy"]["white"] == 0
            && whole["accuracy"]["black"] == 100
    );
}
