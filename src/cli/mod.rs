//! The command line: one file a command.

mod analyse;
mod bot;
mod completions;
mod generate;
mod import;
mod pack;
mod paths;
mod play;
mod progress;
mod review;
mod solve;
mod spar;
mod stats;
mod train;

mod dialect;
mod failure;
mod input;
mod json;
mod plain;
mod positions;
mod prose;
mod seconds;
mod table;

use std::env;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::game::Charset;
use crate::text::one_line;
use crate::tui::{self, Context, Route};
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
        let names = ["LC_ALL", "LC_CTYPE", "LANG"];
        let locale = names.iter().find_map(|name| env::var(name).ok().filter(|it| !it.is_empty()));
        match self.ascii || locale.is_some_and(|locale| rules_out_utf8(&locale)) {
            true => Charset::Ascii,
            false => Charset::Unicode,
        }
    }

    /// Runs the full screen, from the route that `open` gives.
    fn full_screen(self, open: impl FnOnce(&mut Context) -> Route) -> Done {
        Ok(tui::run(self.charset(), !self.no_mouse, open)?)
    }
}

/// A locale that names no encoding, such as `en_IN`, may well be UTF-8.
fn rules_out_utf8(locale: &str) -> bool {
    match locale.to_ascii_lowercase().replace('-', "").split_once('.') {
        Some((_, encoding)) => !encoding.starts_with("utf8"),
        None => matches!(locale, "C" | "POSIX"),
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

    Analyse(analyse::Args),
    Import(import::Args),
    Generate(generate::Args),
    #[command(subcommand)]
    Pack(pack::Action),
    #[command(subcommand)]
    Progress(progress::Action),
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
    let Cli { command, look } = Cli::try_parse().unwrap_or_else(|error| refuse(&error));
    crate::signals::prepare(!look.plain && tui::is_available());
    let outcome = command.map_or_else(|| train::today(look), |command| dispatch(command, look));
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// A usage error quotes its argument, which may be a file's name with escape sequences in it. So
/// the message is made from arguments that are safe to print.
fn refuse(error: &clap::Error) -> ! {
    let safe = env::args_os().map(|argument| one_line(&argument.to_string_lossy()));
    match Cli::try_parse_from(safe) {
        Err(again) => again.exit(),
        Ok(_) => clap::Error::new(error.kind()).exit(),
    }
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
        Command::Pack(action) => pack::run(action, look),
        Command::Progress(progress::Action::Merge { file }) => progress::merge(&file),
        Command::Paths(args) => paths::run(args),
        Command::Completions(args) => completions::run(args),
    }
}
