//! The `qtempo` program.

fn main() -> std::process::ExitCode {
    quoridor_tempo::run()
}
