//! `qtempo review`.

use super::{Done, Look, train};
use crate::training::Plan;

const EXAMPLES: &str = "\
Examples:
  qtempo review           the mistakes that are due today
  qtempo review --ahead   those that are not due yet, as well";

/// Go over the puzzles that you missed, as they come due
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Go on to the puzzles that are not due yet
    #[arg(long)]
    ahead: bool,
    /// Give both distances before each verdict, which locates a slip exactly
    #[arg(long)]
    guided: bool,
}

pub(super) fn run(Args { ahead, guided }: Args, look: Look) -> Done {
    train::start(Plan::Review { ahead }, guided, look)
}
