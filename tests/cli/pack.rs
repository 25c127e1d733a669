//! `qtempo pack`, used as an author would.

use serde_json::json;

use crate::support::Sandbox;

const RACE: &str = "[[puzzle]]\nposition = '/ / e3 e7 / 0 0 / 1'\n";
const MIDDLEGAME: &str = "[[puzzle]]\nmoves = 'e2 e8'\n";

#[test]
fn the_starter_is_sound_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run(&["pack", "new", "a.toml"]).expect_status(0);
    let starter = sandbox.read("a.toml");
    assert_eq!(sandbox.run(&["pack", "new"]).stdout, starter);
    let with_answer = starter.replace("# answer =", "answer =");
    let run = sandbox.feed(&["pack", "check", "-"], with_answer).expect_status(0);
    assert_eq!(run.stderr, "<stdin>: 3 puzzles, no errors\n");

    sandbox.write("a.toml", "mine");
    assert!(
        sandbox.run(&["pack", "new", "a.toml"]).expect_status(1).stderr.contains("there already")
    );
    assert_eq!(sandbox.read("a.toml"), "mine");
    assert!(sandbox.run(&["pack", "new", "x/a.toml"]).expect_status(1).stderr.contains("folder"));
}

#[test]
fn json_has_an_object_for_every_puzzle_and_calls_no_projection_exact() {
    let pack =
        format!("{RACE}answer = {{ winner = 'draw' }}\n[[puzzle]]\n{MIDDLEGAME}ask = 'projected'");
    let rows = Sandbox::new().feed(&["pack", "check", "-", "--json"], pack).expect_status(1).json();
    let [refuted, unreadable, projected] = &rows[..] else { panic!("{rows:?}") };
    assert_eq!((&refuted["winner"], &refuted["margin"]), (&json!("black"), &json!(1)));
    assert_eq!(
        (&refuted["ask"], &refuted["count"]["winner"]),
        (&json!("verdict"), &json!("white"))
    );
    assert!(refuted["motifs"].as_array().unwrap().contains(&json!("jump")));
    assert!(refuted["difficulty"].is_u64() && refuted["error"].is_string());
    assert_eq!(unreadable, &json!({"error": "the puzzle has no position"}));
    assert_eq!((&projected["exact"], &projected["winner"]), (&json!(false), &json!(null)));
    assert_eq!(projected["projected"], json!({"winner": "black", "margin": 1}));
}

#[test]
fn warnings_do_not_fail_a_check_and_a_spent_budget_does() {
    let sandbox = Sandbox::new();
    let run = sandbox.feed(&["pack", "check", "-"], RACE.repeat(2)).expect_status(0);
    assert!(run.stderr.ends_with("2 puzzles, no errors, 1 warning\n"), "{}", run.stderr);
    let run =
        sandbox.feed(&["pack", "check", "-", "--time-limit", "0"], MIDDLEGAME).expect_status(1);
    assert!(run.stderr.contains("did not reach puzzle 1") && run.stdout.contains("not reached"));
}

#[test]
fn a_file_from_notepad_checks_as_a_clean_one() {
    let (sandbox, text) = (Sandbox::new(), format!("{RACE}title = 'Déjà 終盤'\n"));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), windows.as_bytes(), &utf16] {
        sandbox.write("a.toml", bytes);
        let run = sandbox.run(&["pack", "check", "a.toml"]).expect_status(0);
        assert!(run.stdout.contains("1  Déjà 終盤  verdict  Black by 1"), "{}", run.stdout);
    }
}

#[test]
fn show_keeps_the_answers_back_until_it_is_asked() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.toml", format!("{RACE}note = 'Secret.'\n{MIDDLEGAME}ask = 'wall'\nwall = 'e7h'"));
    let sheet = sandbox.run(&["pack", "show", "a.toml", "--ascii"]).expect_status(0).stdout;
    assert!(
        sheet.is_ascii() && sheet.contains(" 3  .   .   .   .   W") && sheet.contains("#######")
    );
    assert!(!sheet.contains("Secret") && !sheet.contains("Answer"));
    let key = sandbox.run(&["pack", "show", "a.toml", "--answers"]).expect_status(0).stdout;
    for part in ["Answer: Black wins by 1.", "Line: 1. e4 e6", "Note: Secret.", "e7h costs 1 turn."]
    {
        assert!(key.contains(part), "{part}\n{key}");
    }
}

#[test]
fn escape_sequences_in_a_pack_never_reach_the_terminal() {
    let (sandbox, bad) = (Sandbox::new(), r#""\u001b[2J\u009b\u202e\r""#);
    let pack =
        format!("title = {bad}\nlesson = {bad}\n{RACE}title = {bad}\nhint = {bad}\nnote = {bad}\n");
    sandbox.write("home/packs/good.toml", &pack);
    sandbox.write(
        "home/packs/bad.toml",
        format!("{pack}{bad} = 1\nask = {bad}\ntags = '\x1b[2J\u{9b}'"),
    );
    for command in ["list", "check good", "show good --answers", "check bad", "check bad --json"] {
        let run = sandbox.run(&["pack"].into_iter().chain(command.split(' ')).collect::<Vec<_>>());
        let printed = run.stdout + &run.stderr;
        assert!(printed.contains("[2J"), "{command}\n{printed}");
        assert!(!printed.contains(['\x1b', '\u{9b}', '\u{202e}', '\r']), "{command}");
    }
}

#[test]
fn add_list_and_remove_lose_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("club.toml", format!("# mine\n{RACE}"));
    sandbox.run(&["pack", "add", "club.toml"]).expect_status(0);
    sandbox.run(&["pack", "add", "club.toml"]).expect_status(0);
    sandbox.write("club.toml", RACE);
    assert!(sandbox.run(&["pack", "add", "club.toml"]).expect_status(1).stderr.contains("--force"));
    assert!(sandbox.read("home/packs/club.toml").starts_with("# mine"));
    sandbox.run(&["pack", "add", "club.toml", "--force"]).expect_status(0);
    assert_eq!(sandbox.read("home/packs/club.toml"), RACE);

    sandbox.write("wrong.toml", format!("{RACE}answer = {{ winner = 'draw' }}"));
    sandbox.run(&["pack", "add", "wrong.toml"]).expect_status(1);
    sandbox.write("home/packs/broken.toml", "titel = 1");
    let list = sandbox.run(&["pack", "list"]).expect_status(0).stdout;
    assert!(list.contains("broken.toml:1:1: unknown key") && list.contains("\nclub "), "{list}");
    assert!(!list.contains("wrong.toml") && !sandbox.home().join("packs/wrong.toml").exists());

    sandbox.run(&["pack", "remove", "../../club"]).expect_status(1);
    assert!(sandbox.run(&["pack", "remove", "clbu"]).stderr.contains("did you mean \"club\"?"));
    sandbox.run(&["pack", "remove", "club.toml"]).expect_status(0);
    assert!(!sandbox.home().join("packs/club.toml").exists());
    assert_eq!(sandbox.read("club.toml"), RACE);
}

#[test]
fn what_is_too_large_or_no_file_is_refused() {
    let sandbox = Sandbox::new();
    let refusal = |path: &str| sandbox.run(&["pack", "check", path]).expect_status(1).stderr;
    let big = std::fs::File::create(sandbox.dir().join("big.toml")).unwrap();
    big.set_len((16 << 20) + 1).unwrap();
    assert!(refusal("big.toml").contains("limit of 16 MB"));
    assert!(refusal(".").contains("a folder"));
    assert!(refusal("missing.toml").contains("no file or pack called \"missing.toml\""));
    if cfg!(unix) {
        assert!(refusal("/dev/zero").contains("limit of 16 MB"));
        let pipe = sandbox.dir().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(pipe).status().unwrap().success());
        assert!(refusal("pipe").contains("a pipe that nothing writes to"));
    }
}
