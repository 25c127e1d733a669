//! `qtempo completions`: a completion script for a shell.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Done};

const EXAMPLES: &str = "\
Examples:
  qtempo completions bash > ~/.local/share/bash-completion/completions/qtempo
  qtempo completions fish > ~/.config/fish/completions/qtempo.fish
  qtempo completions zsh > ~/.zfunc/_qtempo";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The shell to complete for
    shell: Shell,
}

pub(super) fn run(args: Args) -> Done {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "qtempo", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
