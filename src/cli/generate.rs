//! `qtempo generate`.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use super::failure::notice;
use super::{Done, Failure, Look, input, pack};
use crate::analysis::motif::Motif;
use crate::game::{Side, Size};
use crate::puzzle::formula::Formula;
use crate::puzzle::generator::{self, GaveUp, Request};
use crate::puzzle::pack::Pack;
use crate::puzzle::solved::LEVELS;
use crate::puzzle::{Ask, Puzzle};
use crate::text::counted;
use crate::training::Session;

const EXAMPLES: &str = "\
Examples:
  qtempo generate --count 20 > club.toml         the default mix, with its answers
  qtempo generate --seed 7 --motif railroad      the same pack every time
  qtempo generate --ask move --walls-in-hand 1   wall or walk?
  qtempo generate --ask sequence                 several moves to find, with 2 to 4 walls
  qtempo generate --difficulty 600-900 --size 7x7
  qtempo generate --formula 'x & (y | z)'        the formula game, on a board";

/// A single figure for `--difficulty` means that figure, give or take this.
const LEEWAY: u16 = 150;

/// Print a pack of new puzzles, with their answers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=50_000))]
    count: u16,
    /// The same seed gives the same pack [default: a random one, named in the pack]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The kind of question [default: verdict, or move for a seal or a gate]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = named::<Ask>())]
    ask: Option<Ask>,
    /// An idea that every puzzle has
    #[arg(long, ignore_case = true, value_parser = named::<Motif>())]
    motif: Option<Motif>,
    /// A range such as 900-1200, a figure to be within 150 of, or easy, medium or hard
    #[arg(long, value_name = "RANGE", value_parser = difficulty)]
    difficulty: Option<RangeInclusive<u16>>,
    /// The walls in both hands together
    #[arg(long, value_name = "N")]
    walls_in_hand: Option<u8>,
    /// The board's width and height, from 3x3 to 11x11
    #[arg(long, value_name = "WxH", default_value = "9x9")]
    size: Size,
    /// Make a pack of the formula game for a formula such as 'x & (y | z)'
    #[arg(long, conflicts_with_all = ["count", "ask", "motif", "difficulty", "walls_in_hand", "size"])]
    formula: Option<String>,
    /// Add the puzzles to a pack, and print nothing: a file, or the name of one of your own
    #[arg(long, value_name = "PACK")]
    add_to: Option<PathBuf>,
}

/// Reads a value by its name, and lists the names in the help.
pub(super) fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

pub(super) fn difficulty(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let figure = |text: &str| {
        let expected = "expected a range such as 900-1200, one figure, or easy, medium or hard";
        text.trim().parse::<u16>().map_err(|_| expected)
    };
    let text = text.trim().to_lowercase();
    if let Some((_, range)) = LEVELS.into_iter().find(|(name, _)| *name == text) {
        return Ok(range);
    }
    let range = match text.split_once("..").or_else(|| text.split_once('-')) {
        Some((least, most)) => figure(least)?..=figure(most.trim_start_matches('='))?,
        None => figure(&text)?.saturating_sub(LEEWAY)..=figure(&text)?.saturating_add(LEEWAY),
    };
    if range.is_empty() { Err("the lower figure comes first") } else { Ok(range) }
}

pub(super) fn run(args: Args, look: Look) -> Done {
    let Args { count, seed, ask, motif, difficulty, walls_in_hand, size, formula, add_to } = args;
    let destination = add_to.as_deref().map(pack::destination).transpose()?;
    let deliver = |made: Pack| match &destination {
        Some(path) => pack::add_to(path, made.puzzles),
        None => Ok(io::stdout().write_all(made.to_toml().as_bytes())?),
    };
    if let Some(formula) = formula {
        return deliver(formula_game(&formula)?);
    }
    let request = Request { ask, motif, difficulty, walls_in_hand, size, ..Request::default() };
    // Short enough to type again.
    let seed = seed.unwrap_or_else(|| Session::fresh_seed() % 1_000_000_000);

    let bar = input::progress("generating", count as usize, look);
    let mut puzzles = Vec::new();
    let outcome = generator::many(&request, seed, count.into(), &input::on_interrupt(), |solved| {
        puzzles
            .push(Puzzle { tags: Vec::from_iter(motif.map(|it| it.to_string())), ..solved.puzzle });
        bar.inc(1);
    });
    bar.finish_and_clear();

    let found = puzzles.len();
    if found > 0 {
        let title = Some(format!("Generated from seed {seed}"));
        deliver(Pack { title, puzzles, ..Pack::default() })?;
    }
    outcome.map_err(|cause| match cause {
        GaveUp::Impossible(cause) => Failure::Usage(cause),
        GaveUp::Cancelled => {
            notice(format_args!("Stopped, and kept {} of {count}.", counted(found, "puzzle")));
            Failure::Interrupted
        }
        _ if found == 0 => Failure::fault(format_args!("gave up: {cause}; try fewer conditions")),
        _ => Failure::fault(format_args!(
            "gave up after {} of {count}, and kept those: {cause}",
            counted(found, "puzzle")
        )),
    })
}

fn formula_game(text: &str) -> Result<Pack, Failure> {
    let formula: Formula =
        text.parse().map_err(|cause| format!("the formula cannot be read: {cause}"))?;
    generator::formula_pack(&formula).ok_or_else(|| {
        let winner = formula.winner();
        let player = if winner == Side::White { "first" } else { "second" };
        Failure::fault(format_args!(
            "the {player} player, {winner}, wins the formula game of {formula}, but we have no board for it\n\
             help: the boards have up to five variables, and none has a `!`; try 'x & (y | z)'"
        ))
    })
}
