//! `qtempo import`: where a recorded game turned.

mod report;
mod saving;

use std::io::{self, ErrorKind};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValue;

use super::failure::notice;
use super::input;
use super::{Done, Failure, Look, analyse, seconds};
use crate::analysis::judged_game::JudgedGame;

use crate::puzzle::pack::turning::TurningPoints;
use crate::puzzle::pack::workers;
use crate::record::{Notation, Recorded, read_games};
use crate::solver::Limits;
use crate::source::{self, Diagnostic, Diagnostics, Faults, Source};
use crate::text::counted;

const MAX_BYTES: u64 = 16 << 20;

const EXAMPLES: &str = "\
Examples:
  qtempo import game.txt                        judge a game, move by move
  qtempo import --review                        paste a game, and train on its mistakes
  qtempo import games.txt --pack mistakes.toml  make a pack of the turning points
  qtempo import games.txt --game 3 --analyse    step through the third game";

/// Judge recorded games, and turn their mistakes into puzzles
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A file of games, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The form of the record, if it is not to be detected
    #[arg(long, value_name = "FORM", ignore_case = true)]
    notation: Option<Notation>,
    /// Take only this game of the file, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Solve each game for at most this long
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds::parse)]
    time_limit: Duration,
    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
    /// Save the turning points as a new pack
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    /// Add the turning points to your review queue
    #[arg(long)]
    review: bool,
    /// Step through the game on the analysis board
    #[arg(long, alias = "analyze", conflicts_with_all = ["json", "plain"])]
    analyse: bool,
}

impl clap::ValueEnum for Notation {
    fn value_variants<'a>() -> &'a [Notation] {
        <Notation as strum::VariantArray>::VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let value = PossibleValue::new(self.key());
        Some(match self {
            Notation::Modern => value.help("1. e2 e8 2. e3h g6v"),
            Notation::Prefix => value.help("e2,e8,he3,vg6"),
            Notation::Glendenning => value.alias("openspiel").help("e8 e2 e6h g3v, upside down"),
            Notation::UpperLeft => value.help("e2 e8 e4h g7v, walls a row higher; never detected"),
            Notation::Bga => value.help("a Board Game Arena log, in JSON"),
        })
    }
}

/// A game, and its place in the file.
struct Numbered {
    number: usize,
    line: usize,
    recorded: Recorded,
}

impl Numbered {
    /// Why the game cannot be imported.
    fn fault(&self) -> Option<Diagnostic> {
        let Recorded { notation, fault, legal_as, .. } = &self.recorded;
        let mut fault = fault.clone()?;
        fault.cause = format!("game {}, read as {notation}: {}", self.number, fault.cause);
        if let Some(other) = legal_as {
            fault.cause += &format!("; the game is legal in {other}");
            fault = fault.fix(format!("if that is its form, add --notation {}", other.key()));
        }
        Some(fault)
    }
}

pub(super) fn run(args: Args, look: Look) -> Done {
    if let Some(path) = &args.pack {
        saving::check_free(path)?;
    }
    let (name, bytes) = input::read(&args.file, "the game", MAX_BYTES)?;
    let source = source::decode_lossy(&name, &bytes);
    let games = chosen_games(&source, &args)?;
    if args.analyse && games.len() > 1 {
        let count = games.len();
        return Err(Failure::Usage(format!(
            "{name} has {count} games; choose one to analyse with --game N"
        )));
    }
    // The board opens at once. The report follows it, from what was judged meanwhile.
    let analysed = games.iter().find(|game| args.analyse && game.recorded.fault.is_none());
    let analysed = analysed.map(|Numbered { number, recorded, .. }| {
        analyse::open_game(recorded.game.clone(), *number, args.time_limit, look)
    });
    let points = judge_all(&games, analysed.transpose()?, &args, look);
    let faults: Diagnostics = games.iter().filter_map(Numbered::fault).collect();
    let faults = faults.located(&source).map(input::report);
    saving::save(points?, &args, &source)?;
    faults.map_or(Ok(()), Err)
}

fn chosen_games(source: &Source, args: &Args) -> Result<Vec<Numbered>, Failure> {
    let games = read_games(source.text(), args.notation);
    let games = games.map_err(|fault| input::report(Faults::one(source, &fault)))?;
    if let Some(number) = args.game.filter(|number| number.get() > games.len()) {
        let (name, has) = (source.name(), counted(games.len(), "game"));
        return Err(Failure::Fault(format!("there is no game {number}: {name} has {has}")));
    }
    let chosen =
        (1..).zip(games).filter(|&(number, _)| args.game.is_none_or(|n| n.get() == number));
    Ok(chosen
        .map(|(number, recorded)| Numbered {
            number,
            line: source.line_number(recorded.start),
            recorded,
        })
        .collect())
}

/// Prints each game as soon as it and those before it are judged.
fn judge_all(
    games: &[Numbered],
    analysed: Option<JudgedGame>,
    args: &Args,
    look: Look,
) -> io::Result<TurningPoints> {
    let saves = args.pack.is_some() || args.review;
    let judge = |Numbered { number, recorded, .. }: &Numbered, limits: &Limits| {
        recorded.fault.is_none().then(|| {
            let judged = analysed
                .clone()
                .unwrap_or_else(|| JudgedGame::new(recorded.game.clone(), args.time_limit, limits));
            let points = saves.then(|| TurningPoints::of(&judged, *number, limits));
            (judged, points.unwrap_or_default())
        })
    };
    let bar = input::progress("judging games", games.len(), look);
    let (mut harvest, mut tally) = (TurningPoints::default(), report::Tally::default());
    workers::in_order(games, judge, |numbered, result| {
        let (judged, points) = result.unzip();
        harvest.extend(points.unwrap_or_default());
        tally.add(judged.as_ref());
        bar.inc(1);
        let out = &mut io::stdout().lock();
        let printed = bar.suspend(|| match &judged {
            _ if args.json => report::json(out, numbered, judged.as_ref()),
            Some(judged) => report::page(out, numbered, judged),
            None => Ok(()),
        });

        // A reader that has seen enough must not stop what is to be saved.
        printed.or_else(|error| {
            if saves && error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
        })
    })?;
    bar.finish_and_clear();
    if games.len() > 1 {
        notice(&tally);
    }
    if tally.mistakes > 0 && !saves && !args.json {
        notice("To train on the mistakes, add --review, or save them with --pack FILE.");
    }
    Ok(harvest)
}
