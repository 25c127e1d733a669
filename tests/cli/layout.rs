//! The shape of the source: imports run one way, so no parts form a circle.

use std::fs;
use std::path::Path;

/// Each may import only from those before it. `tui::screens` stands for each screen in it, and
/// none of those may import another.
const LAYERS: [&str; 22] = [
    "text",
    "jobs",
    "signals",
    "game",
    "source",
    "record",
    "evaluation",
    "solver",
    "engine",
    "fit",
    "analysis",
    "puzzle",
    "training",
    "store",
    "picture",
    "tui::theme",
    "tui::frame",
    "tui::widgets",
    "tui::screens",
    "tui::app",
    "tui::terminal",
    "cli",
];

/// Each module's path from the crate's root, with its code.
fn modules(folder: &Path, path: &[String]) -> Vec<(Vec<String>, String)> {
    let read = |file: std::path::PathBuf| {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let path = if name == "mod" { path.to_vec() } else { [path, &[name]].concat() };
        match file.extension() {
            None => modules(&file, &path),
            Some(kind) if kind == "rs" => vec![(path, fs::read_to_string(file).unwrap())],
            Some(_) => Vec::new(),
        }
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

/// The rank of a path's layer, and the part of the path that names its layer or its screen.
fn layer(path: &[String]) -> Option<(usize, &[String])> {
    let depth = |layer: &str| layer.split("::").count();
    let rank = LAYERS
        .iter()
        .position(|it| path.get(..depth(it)).is_some_and(|start| start.join("::") == *it))?;
    let depth = depth(LAYERS[rank]) + usize::from(LAYERS[rank] == "tui::screens");
    Some((rank, path.get(..depth)?))
}

/// The paths that start with `crate` or `super`, from the root and up to any brace.
fn imports(module: &[String], code: &str) -> Vec<Vec<String>> {
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    let resolve = |word: &str| {
        let mut path = module.to_vec();
        for name in word.split("::") {
            match name {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                _ => path.push(name.to_owned()),
            }
        }
        path
    };
    words
        .filter(|word| word.starts_with("crate::") || word.starts_with("super::"))
        .map(resolve)
        .collect()
}

fn may_import(module: &[String], import: &[String]) -> bool {
    match (layer(module), layer(import)) {
        (Some(own), Some(other)) => own == other || other.0 < own.0,
        // What `tui/mod.rs` offers is for the commands, and it alone joins the parts up.
        (Some((_, own)), None) => own == ["cli"] && import[0] == "tui",
        (None, _) => import[0] != "cli",
    }
}

#[test]
fn imports_run_one_way_and_no_screen_knows_another() {
    let modules = modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    let mut checked = 0;
    for (module, code) in &modules {
        let name = module.join("::");
        let joins_parts = ["lib", "main", "tui", "tui::screens"].contains(&&*name);
        // The tests of the screens drive the whole program.
        if module[0] == "tui" && module.iter().any(|part| part.starts_with("test")) {
            continue;
        }
        assert!(joins_parts || layer(module).is_some(), "{name} is in no layer");
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for import in imports(module, code) {
            assert!(may_import(module, &import), "{name} imports {}", import.join("::"));
            checked += 1;
        }
    }
    assert!(checked > 500, "only {checked} imports were found");
}

#[test]
fn the_layering_rule_refuses_what_it_should() {
    for (module, code) in [
        ("game::maze", "use crate::solver::Count;"),
        ("game::maze", "use crate::{solver, text};"),
        ("tui::frame::context", "use super::super::screens::menu::Menu;"),
        ("tui::screens::menu", "use super::stats::Stats;"),
        ("tui::screens::puzzle::form", "crate::tui::screens::analyse::Analyse::new()"),
        ("tui::widgets::list", "use crate::tui::Context;"),
    ] {
        let module: Vec<String> = module.split("::").map(str::to_owned).collect();
        assert!(!may_import(&module, &imports(&module, code)[0]), "{code}");
    }
}
