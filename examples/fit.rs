//! Makes the evaluation's weights: `cargo run --release --features fit --example fit -- FOLDER ROUNDS`

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, rounds] = &arguments[..] else { return Err("usage: fit FOLDER ROUNDS".into()) };
    Ok(quoridor_tempo::fit(folder.as_ref(), rounds.parse()?, |news| println!("{news}"))?)
}
