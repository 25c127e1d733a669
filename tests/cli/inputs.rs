//! Files as people bring them, each against its right result.

use std::path::Path;

use crate::support::Sandbox;

#[test]
fn each_file_gives_its_right_result() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/inputs");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 36);
    for row in rows {
        let [name, command, right] = row[..] else { panic!("{row:?}") };
        let (sandbox, path) = (Sandbox::new(), folder.join(name));
        let mut args: Vec<&str> = command.split(' ').chain(["--json"]).collect();
        match args[0] {
            "solve" => args.extend(["--time-limit", "0"]),
            "import" => args.extend([path.to_str().unwrap(), "--time-limit", "0"]),
            _ => args.push(path.to_str().unwrap()),
        }
        let run = sandbox.feed(&args, std::fs::read(&path).unwrap());
        if let Some(word) = right.strip_prefix("refused: ") {
            let message = run.expect_status(1).stderr;
            let cause = message.lines().next().unwrap();
            assert!(
                message.matches("error:").count() == 1 && cause.contains(word),
                "{name}: {message}"
            );
            continue;
        }
        let shown = |object: &serde_json::Value| match object["moves"].as_array() {
            Some(moves) => {
                moves.iter().map(|mv| mv.as_str().unwrap()).collect::<Vec<_>>().join(" ")
            }
            None => object["position"].as_str().unwrap().to_owned(),
        };
        let results: Vec<String> = run.expect_status(0).json().iter().map(shown).collect();
        assert_eq!(results.join(" | "), right, "{name}");
    }
}

#[test]
fn a_pack_with_a_missing_move_opens_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "[[puzzle]]\nmoves = '1. e2 e8 2. e3 3. e3h g6v'\nask = 'steps'\n[[puzzle]]\nposition = 'QGCLJPRA'\nask = 'steps'");
    let check = sandbox.run(&["pack", "check", "a.toml"]).expect_status(0).stderr;
    assert!(
        check.contains("warning: a move is missing") && check.contains("a.toml:2:25"),
        "{check}"
    );
    sandbox.run(&["play", "a.toml", "--plain"]).expect_status(0);
}
