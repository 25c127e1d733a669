//! `qtempo import`: where a recorded game turned.

mod files;
mod object;
pub(super) mod report;
mod saving;

use std::io::{self, ErrorKind};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::failure::notice;
use super::{Done, Failure, Look, analyse, dialect, input, json, seconds};
use crate::analysis::judged_game::{Care, JudgedGame};
use crate::game::Side;
use crate::jobs::Cancel;

use crate::puzzle::pack::{turning::Errors, workers};
use crate::record::Scoresheet;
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
#[derive(clap::Args, Default)]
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
    /// Search so many times as much as usual
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..=1000))]
    effort: u16,
    /// Spend at most this long on each game, even if that cuts its analysis short
    #[arg(long, value_name = "SECONDS", value_parser = seconds::parse)]
    time_limit: Option<Duration>,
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
    /// Open the game on the study board
    #[arg(long,  conflicts_with_all = ["json", "plain"])]
    analyse: bool,
}

impl Args {
    fn care(&self) -> Care {
        Care { effort: self.effort, time: self.time_limit, ..Care::default() }
    }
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
    let analysed = analysed.map(|it| analyse::open_game(&it.recorded.sheet, args.care(), look));
    let (analysed, interrupt) = (analysed.transpose()?, input::on_interrupt());
    let errors = judge_all(&input, analysed, &args, &interrupt, look);
    input.faults.iter().for_each(notice);
    saving::save(errors?, &args)?;
    if interrupt.is_cancelled() {
        return Err(Failure::Interrupted);
    }
    if input.has_failed { Err(Failure::Reported) } else { Ok(()) }
}

/// The game of a file that holds one, read as `import` reads it.
pub(super) fn only_game(file: &Path, dialect: dialect::Args) -> Result<Scoresheet, Failure> {
    let Input { games, faults, name, has_failed, .. } =
        files::read(&Args { files: vec![file.to_owned()], dialect, ..Args::default() })?;
    faults.iter().for_each(notice);
    match <[Numbered; 1]>::try_from(games) {
        Ok([game]) if !has_failed => Ok(game.recorded.sheet),
        Ok(_) => Err(Failure::Reported),
        Err(games) => Err(Failure::Usage(format!(
            "there are {} games in {name}; choose one with qtempo import --analyse --game N",
            games.len()
        ))),
    }
}

/// Prints each game as soon as it and those before it are judged, and returns their errors.
fn judge_all(
    input: &Input,
    analysed: Option<JudgedGame>,
    args: &Args,
    interrupt: &Cancel,
    look: Look,
) -> io::Result<Errors> {
    let saves = args.saves();
    // A game that is faulty is not judged, and neither is one that Ctrl-C comes before.
    let judge = |Numbered { recorded, .. }: &Numbered, limits: &Limits| {
        let care =
            Care { threads: limits.thread_count(), cancel: interrupt.clone(), ..args.care() };
        let judged = (recorded.fault.is_none() && !interrupt.is_cancelled())
            .then(|| analysed.clone().unwrap_or_else(|| JudgedGame::new(&recorded.sheet, &care)));
        (judged, interrupt.is_cancelled())
    };
    let bar = input::progress("judging games", input.games.len(), look);
    let (mut harvest, mut tally) = (Errors::default(), Tally::default());
    workers::in_order(&input.games, interrupt, judge, |numbered, (judged, is_cut_short)| {
        let (sheet, you) = (&numbered.recorded.sheet, numbered.recorded.sheet.tags.you());
        if let Some(judged) = &judged {
            tally.add(judged, is_cut_short, you);
            // A game that the named player is not in has none of their errors.
            if you.is_some() || args.player.is_none() {
                harvest.extend(Errors::of(judged, &sheet.name(), you));
            }
        } else if numbered.recorded.fault.is_none() {
            return Ok(());
        }
        bar.inc(1);
        let out = &mut io::stdout().lock();
        let printed = bar.suspend(|| match &judged {
            _ if args.json => json::write_line(out, &object::of(numbered, judged.as_ref())),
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
        notice(tally.in_words(&input.games));
    }
    match (saves, &args.player, tally.without_side) {
        _ if harvest.all.is_empty() => {}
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
