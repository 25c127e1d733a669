//! `qtempo train`, and `qtempo` alone.

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;

use super::generate::{difficulty, named};
use super::{Done, Failure, Look, plain};
use crate::analysis::motif::Motif;
use crate::puzzle::Ask;

use crate::training::{Choice, Plan};
use crate::tui;

const EXAMPLES: &str = "\
Examples:
  qtempo train                                mixed training at your level, without end
  qtempo train --motif jump --guided          jumps, giving both distances first
  qtempo train --ask play --walls-in-hand 1   play out endgames with a last wall
  qtempo train --sprint                       three minutes against the clock";

/// Train on endgames, fitted to your rating unless you choose
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// An idea to practise, mixed with look-alikes in which it fails
    #[arg(long, ignore_case = true, value_parser = named::<Motif>())]
    motif: Option<Motif>,
    /// A range such as 900-1200, a figure to be within 150 of, or easy, medium or hard
    #[arg(long, value_name = "RANGE", value_parser = difficulty)]
    difficulty: Option<RangeInclusive<u16>>,
    /// The kind of question [default: verdict, or move for an idea about walls]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = named::<Ask>())]
    ask: Option<Ask>,
    /// The walls in both hands together
    #[arg(long, value_name = "N")]
    walls_in_hand: Option<u8>,
    /// Give both distances before each verdict, which locates a slip exactly
    #[arg(long)]
    guided: bool,
    /// Three minutes of rising difficulty, against your best score
    #[arg(long, conflicts_with_all = ["motif", "difficulty", "ask", "walls_in_hand", "guided"])]
    sprint: bool,
}

pub(super) fn run(args: Args, look: Look) -> Done {
    let Args { motif, difficulty, ask, walls_in_hand, guided, sprint } = args;
    let choice = Choice { ask, motif, difficulty, walls_in_hand };
    choice.check().map_err(Failure::Usage)?;
    start(if sprint { Plan::Sprint } else { Plan::Train(choice) }, guided, look)
}

/// The day's session. A script cannot know what is due, so it gets mixed training.
pub(super) fn today(look: Look) -> Done {
    let plan = match io::stdin().is_terminal() {
        true => Plan::Today { more: false },
        false => Plan::Train(Choice::default()),
    };
    start(plan, false, look)
}

/// Runs a session on the full screen, or in lines of text.
pub(super) fn start(plan: Plan, guided: bool, look: Look) -> Done {
    if look.plain {
        return plain::run(plan, guided, look);
    }
    // Only a pack can have been piped in. Anything else there was meant as answers.
    if !matches!(plan, Plan::Pack(_)) && !io::stdin().is_terminal() {
        return Err(Failure::fault(tui::NO_TERMINAL));
    }
    look.full_screen(|cx| {
        cx.settings.guided |= guided;
        match plan {
            Plan::Today { .. } if cx.home.is_new() => tui::Route::Welcome,
            _ => tui::Route::Train(plan),
        }
    })
}
