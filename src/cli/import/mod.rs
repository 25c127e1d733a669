//! `qtempo import`: where a recorded game turned.

mod files;
mod object;
pub(super) mod report;
mod saving;

use std::io::{self, ErrorKind};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::failure::notice;
use super::{Done, Failure, Look, analyse, dialect, input, json, seconds};
use crate::analysis::judged_game::JudgedGame;
use crate::game::Side;
use crate::jobs::Cancel;
use crate::puzzle::Puzzle;
use crate::puzzle::pack::{turning, workers};
use crate::solver::Limits;
use files::{Input, Numbered};
use report::Tally;

const EXAMPLES: &str = "\
Examples:
  qtempo import game.txt                          see where a game turned, and why
  qtempo import --side black --review             paste a game, and train on your errors in it
  qtempo import old/ --player me --pack a.toml    make a pack of your errors in a folder
  qtempo import games.txt --game 3 --analyse      step through the third game";

/// Find where recorded games turned, and make puzzles of your errors
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Files of games, folders of them, or - for standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The side that you played: white or black
    #[arg(long, value_name = "SIDE", value_parser = Side::read)]
    side: Option<Side>,
    /// Your name in the records, which tells your side in each game
    #[arg(long, value_name = "NAME", conflicts_with = "side")]
    player: Option<String>,
    #[command(flatten)]
    dialect: dialect::Args,
    /// Take only this game, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Spend at most this long on each game
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds::parse)]
    time_limit: Duration,
    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
    /// Save your errors as a new pack
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    /// Add your errors to a pack: a file, or the name of one of your own
    #[arg(long, value_name = "PACK", conflicts_with = "pack")]
    add_to: Option<PathBuf>,
    /// Add your errors to your review queue
    #[arg(long)]
    review: bool,
    /// Step through the game on the full screen
    #[arg(long,  conflicts_with_all = ["json", "plain"])]
    analyse: bool,
}

pub(super) fn run(args: Args, look: Look) -> Done {
    saving::check(&args)?;
    let input = files::read(&args)?;
    if args.analyse && input.games.len() > 1 {
        let (name, count) = (&input.name, input.games.len());
        return Err(Failure::Usage(format!(
            "there are {count} games in {name}; choose one to analyse with --game N"
        )));
    }
    // The screen opens at once. The report follows it, from what was judged meanwhile.
    let analysed = input.games.iter().find(|game| args.analyse && game.recorded.fault.is_none());
    let analysed = analysed.map(|it| analyse::open_game(&it.recorded.sheet, args.time_limit, look));
    let (analysed, interrupt) = (analysed.transpose()?, input::on_interrupt());
    let puzzles = judge_all(&input, analysed, &args, &interrupt, look);
    input.faults.iter().for_each(notice);
    saving::save(puzzles?, &args, &input.name)?;
    if interrupt.is_cancelled() {
        return Err(Failure::Interrupted);
    }
    if input.has_failed { Err(Failure::Reported) } else { Ok(()) }
}

/// What became of one game.
enum Fate {
    Faulty,
    /// Ctrl-C came first.
    NotBegun,
    Judged {
        judged: Box<JudgedGame>,
        puzzles: Vec<Puzzle>,
        is_cut_short: bool,
    },
}

/// Prints each game as soon as it and those before it are judged, and returns their puzzles.
fn judge_all(
    input: &Input,
    analysed: Option<JudgedGame>,
    args: &Args,
    interrupt: &Cancel,
    look: Look,
) -> io::Result<Vec<Puzzle>> {
    let saves = args.saves();
    let judge = |Numbered { recorded, .. }: &Numbered, limits: &Limits| {
        if recorded.fault.is_some() || interrupt.is_cancelled() {
            return if recorded.fault.is_some() { Fate::Faulty } else { Fate::NotBegun };
        }
        let sheet = &recorded.sheet;
        let judge = || JudgedGame::new(sheet, args.time_limit, limits);
        let judged = Box::new(analysed.clone().unwrap_or_else(judge));
        let mut puzzles = turning::puzzles_of(&judged, &sheet.name(), sheet.tags.you());
        // A game that the named player is not in has none of their errors.
        puzzles.retain(|_| sheet.tags.you().is_some() || args.player.is_none());
        Fate::Judged { judged, puzzles, is_cut_short: interrupt.is_cancelled() }
    };
    let bar = input::progress("judging games", input.games.len(), look);
    let (mut harvest, mut tally) = (Vec::new(), Tally::default());
    workers::in_order(&input.games, interrupt, judge, |numbered, fate| {
        tally.add(&fate, numbered.recorded.sheet.tags.you());
        let judged = match fate {
            Fate::NotBegun => return Ok(()),
            Fate::Faulty => None,
            Fate::Judged { judged, puzzles, .. } => {
                harvest.extend(puzzles);
                Some(judged)
            }
        };
        bar.inc(1);
        let out = &mut io::stdout().lock();
        let printed = bar.suspend(|| match &judged {
            _ if args.json => json::write_line(out, &object::of(numbered, judged.as_deref())),
            Some(judged) => {
                report::page(out, numbered, input.has_many_files, judged, look.charset())
            }
            None => Ok(()),
        });
        // A reader that has seen enough must not stop what is to be saved.
        printed.or_else(|error| {
            if saves && error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
        })
    })?;
    bar.finish_and_clear();
    if input.games.len() > 1 || interrupt.is_cancelled() {
        notice(&tally);
    }
    match (saves, &args.player, tally.without_side) {
        _ if harvest.is_empty() => {}
        (false, ..) if args.json => {}
        (false, ..) => {
            notice("To train on your errors, add --review, or save them with --pack FILE.")
        }
        (true, _, 0) => {}
        (true, Some(_), games) => notice(format_args!(
            "That player is not in {games} of the games, which give no puzzles."
        )),
        (true, None, _) => notice(
            "The puzzles are from both sides. To keep only your own, add --side or --player.",
        ),
    }
    Ok(harvest)
}
