//! The shape of the source.

use std::path::{Path, PathBuf};

/// Each may import only from those before it.
const LAYERS: [&str; 10] =
    ["text", "source", "game", "solver", "analysis", "puzzle", "training", "store", "tui", "cli"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|file| file.is_file())),
    }
}

#[test]
fn imports_run_one_way() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (rank, layer) in LAYERS.iter().enumerate() {
        let files = sources(&src.join(layer));
        assert!(!files.is_empty(), "{layer}");
        for file in files {
            let code = std::fs::read_to_string(&file).unwrap();
            assert!(!code.contains("crate::{"), "{} hides its imports", file.display());
            for later in &LAYERS[rank + 1..] {
                assert!(
                    !code.contains(&format!("crate::{later}")),
                    "{} imports {later}",
                    file.display()
                );
            }
        }
    }
}
