//! The command line: one file a command.

mod analyse;
mod bot;
mod completions;
mod generate;
mod import;
mod pack;
mod paths;
mod play;
mod review;
mod solve;
mod spar;
mod stats;
mod train;

mod failure;
mod input;
mod json;
mod plain;
mod positions;
mod prose;
mod seconds;
mod table;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::game::Charset;
use failure::{Done, Failure};

const EXAMPLES: &str = "\
Examples:
  qtempo                                  today's session: your reviews, then ten new puzzles
  qtempo review                           go over the mistakes that are due
  qtempo solve '/ / e3 e7 / 0 0 / 1'      get the exact verdict, with its reasons
  qtempo spar                             play a middlegame against the bot
  qtempo bot '/ / e3 e7 / 9 9 / 1'        get a move, by a proof or an estimate
  qtempo generate --count 20 > club.toml  make a pack of puzzles
  qtempo play club.toml                   play it
  qtempo import game.txt                  find where a game turned";

/// A terminal trainer for Quoridor endgames
#[derive(Parser)]
#[command(name = "qtempo", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    look: Look,
}

/// How things are shown, whatever the command.
#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Display")]
struct Look {
    /// Use lines of text, for screen readers and scripts, instead of the full screen
    #[arg(long, global = true)]
    plain: bool,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    ascii: bool,
    /// Leave the mouse to the terminal
    #[arg(long, global = true)]
    no_mouse: bool,
}

impl Look {
    fn charset(self) -> Charset {
        if self.ascii { Charset::Ascii } else { Charset::Unicode }
    }
}

#[derive(Subcommand)]
enum Command {
    Train(train::Args),
    Review(review::Args),
    Play(play::Args),
    Spar(spar::Args),
    Stats(stats::Args),
    Solve(solve::Args),
    Bot(bot::Args),
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Import(import::Args),
    Generate(generate::Args),
    Pack(pack::Args),
    Paths(paths::Args),
    Completions(completions::Args),
}

/// Runs the `qtempo` program on this process's arguments.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     quoridor_tempo::run()
/// }
/// ```
pub fn run() -> ExitCode {
    let Cli { command, look } = Cli::parse();
    let outcome = command.map_or_else(|| train::today(look), |command| dispatch(command, look));
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn dispatch(command: Command, look: Look) -> Done {
    match command {
        Command::Train(args) => train::run(args, look),
        Command::Review(args) => review::run(args, look),
        Command::Play(args) => play::run(args, look),
        Command::Spar(args) => spar::run(args, look),
        Command::Stats(args) => stats::run(args, look),
        Command::Solve(args) => solve::run(args, look),
        Command::Bot(args) => bot::run(args),
        Command::Analyse(args) => analyse::run(args, look),
        Command::Import(args) => import::run(args, look),
        Command::Generate(args) => generate::run(args, look),
        Command::Pack(args) => pack::run(args, look),
        Command::Paths(args) => paths::run(args, look),
        Command::Completions(args) => completions::run(args),
    }
}
