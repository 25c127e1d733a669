//! Every command in the manual is run, after the files that it says to save are saved.

use crate::support::Sandbox;

/// Whether `text` is `pattern`, in which `...` stands for anything.
fn fits(text: &str, pattern: &str) -> bool {
    let pieces: Vec<&str> = pattern.split("...").map(str::trim).collect();
    let ends =
        text.trim().starts_with(pieces[0]) && text.trim().ends_with(pieces[pieces.len() - 1]);
    ends && pieces.iter().try_fold(text, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
}

/// Runs what follows `qtempo`. A command that shows nothing opens the full screen, and so gets `--plain`.
fn run(sandbox: &Sandbox, command: &str, shown: &str) {
    let redirected = |sign| command.split_once(sign).map(|(_, file)| file);
    let parts = command.split(['<', '>']).next().unwrap().split('\'').enumerate();
    let words =
        parts.flat_map(
            |(nth, it)| if nth % 2 == 1 { vec![it] } else { it.split_whitespace().collect() },
        );
    let words = Vec::from_iter(words.chain(shown.is_empty().then_some("--plain")));
    let input = redirected(" < ").map(|file| sandbox.read(file)).unwrap_or_default();
    let mut run = sandbox.feed(&words, input);
    if words[0] == "analyse" {
        // It reads the game, and only then finds that it cannot show it.
        return assert!(run.stderr.contains("has no plain form"), "{}", run.stderr);
    } else if let Some(file) = redirected(" > ") {
        sandbox.write(file, std::mem::take(&mut run.stdout));
    }
    let run = run.expect_status(0);
    let printed = run.stdout + &run.stderr;
    assert!(shown.is_empty() || fits(&printed, shown), "qtempo {command}\n{printed}");
}

/// Gives the number of commands.
fn run_page(sandbox: &Sandbox, page: &str) -> usize {
    let (page, mut commands) = (page.replace("\r\n", "\n") + "```\n", 0);
    for [prose, block] in Vec::from_iter(page.split("```")).as_chunks().0 {
        let quoted =
            prose.split('`').skip(1).step_by(2).filter_map(|it| it.strip_prefix("qtempo "));
        let mut examples = Vec::from_iter(quoted.map(|command| (command, "")));
        match block.split_once('\n').unwrap() {
            ("console", body) => {
                examples
                    .extend(body.split("$ qtempo").skip(1).map(|it| it.split_once('\n').unwrap()));
            }
            ("text" | "toml", body) => {
                let (_, name) =
                    prose.trim_end().strip_suffix("`:").unwrap().rsplit_once('`').unwrap();
                sandbox.write(name, body);
            }
            (_, body) => assert!(!body.contains("qtempo"), "{body} is not run"),
        }
        examples.iter().for_each(|(command, shown)| run(sandbox, command, shown));
        commands += examples.len();
    }
    commands
}

#[test]
fn the_guide_and_the_readme() {
    let sandbox = Sandbox::new();
    assert_eq!(run_page(&sandbox, include_str!("../../docs/guide.md")), 10);
    assert_eq!(run_page(&sandbox, include_str!("../../README.md")), 1);
}

#[test]
fn the_page_on_packs() {
    assert_eq!(run_page(&Sandbox::new(), include_str!("../../docs/packs.md")), 15);
}

#[test]
fn the_reference_whose_flags_are_those_of_the_help() {
    let (sandbox, page) = (Sandbox::new(), include_str!("../../docs/reference.md"));
    assert_eq!(run_page(&sandbox, page), 1);
    let mut flags = 0;
    for row in page.lines().filter(|row| row.starts_with("| `") && row.contains("| `--")) {
        let quoted = Vec::from_iter(row.split('`').skip(1).step_by(2));
        let help = sandbox.run(&[quoted[0], "--help"]).stdout;
        for flag in quoted.iter().filter(|it| it.starts_with("--") && !quoted[0].starts_with('-')) {
            assert!(help.contains(flag), "{} {flag}", quoted[0]);
            flags += 1;
        }
    }
    assert!(flags > 40, "{flags}");
}
