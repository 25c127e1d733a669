//! `qtempo spar`: a game against the bot.

use std::io::{self, IsTerminal};

use super::{Done, Failure, Look, bot, dialect, plain};
use crate::engine::Level;
use crate::game::Side;
use crate::store::Home;
use crate::training::{Start, Terms};
use crate::tui::{self, Route};

const EXAMPLES: &str = "\
Examples:
  qtempo spar                               a close middlegame with eight walls in hand
  qtempo spar --opening --level 5 --side b  a whole game as Black, against the full strength
  qtempo spar 'e2 e8 e3 e7 e3h'             from these moves, a position string or a QF code
  qtempo spar --resume                      go on with the last unfinished game";

/// Play a game against the bot, and see where it turned
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The position to start from, as `qtempo solve` takes it
    #[arg(group = "start")]
    position: Vec<String>,
    /// Start from a close middlegame with so many walls in both hands together [default: 8]
    #[arg(long, value_name = "N", group = "start")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(Start::MOST_WALLS)))]
    walls_in_hand: Option<u8>,
    /// Start from the opening
    #[arg(long, group = "start")]
    opening: bool,
    /// Go on with the last game that was not finished
    #[arg(long, group = "start", conflicts_with_all = ["level", "side"])]
    resume: bool,
    /// From 1, for a beginner, to 5, the full strength [default: 3]
    #[arg(long, value_name = "N", value_parser = bot::level)]
    level: Option<Level>,
    /// The side that you play: white or black [default: the side to move]
    #[arg(long, value_name = "SIDE", value_parser = Side::read)]
    side: Option<Side>,
    /// Do not stop to ask for the race
    #[arg(long)]
    no_checks: bool,
    #[command(flatten)]
    dialect: dialect::Args,
}

pub(super) fn run(args: Args, look: Look) -> Done {
    let usual = Terms::default();
    let start = match (&args.position[..], args.walls_in_hand) {
        _ if args.opening => Start::Opening,
        ([], walls) => walls.map_or(usual.start, Start::Middlegame),
        (words, _) => Start::From(args.dialect.position(&words.join(" "))?),
    };
    let terms = Terms { start, side: args.side, level: args.level.unwrap_or(usual.level) };
    let none = || Failure::fault("there is no unfinished game to resume");
    let resumed =
        args.resume.then(|| Home::open()?.games().unfinished().ok_or_else(none)).transpose()?;
    if look.plain {
        return plain::spar(terms, resumed, !args.no_checks, look);
    } else if !io::stdin().is_terminal() {
        return Err(Failure::fault(tui::NO_TERMINAL));
    }
    look.full_screen(|cx| {
        cx.settings.count_checks &= !args.no_checks;
        resumed.map_or(Route::Spar(terms), |game| Route::Resume(game.into()))
    })
}
