//! `qtempo analyse`: the analysis board.

use super::{Failure, Look, Outcome};
use crate::analysis::judge::JudgedGame;
use crate::game::Position;
use crate::tui;
use crate::tui::analyse::Analyse;

const EXAMPLES: &str = "\
Examples:
  qtempo analyse                         set up a position from an empty board
  qtempo analyse '/ / e3 e7 / 0 0 / 1'   start from this one
  qtempo import game.txt --analyse       step through a game";

/// Set up a position, see what each move is worth, and save it to a pack
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The position to start from, as `qtempo solve` takes it
    position: Vec<String>,
}

pub(super) fn run(args: Args, look: Look) -> Outcome {
    let position = match &args.position[..] {
        [] => Position::start().with_empty_hands(),
        words => words.join(" ").parse().map_err(Failure::fault)?,
    };
    open(Analyse::new(position, false), look)
}

/// Steps through the game that has this number in its file.
pub(super) fn open_game(game: JudgedGame, number: usize, look: Look) -> Outcome {
    open(Analyse::of_game(game, number), look)
}

fn open(screen: Analyse, look: Look) -> Outcome {
    check_available(look)?;
    tui::run(look.charset(), !look.no_mouse, |cx| cx.open(screen)).map_err(Failure::fault)
}

/// Fails if the board could not be shown, so that this can be known before a game is judged.
pub(super) fn check_available(look: Look) -> Outcome {
    let advice = "`qtempo solve` and `qtempo import` give the same facts as lines of text";
    if look.plain {
        return Err(Failure::Usage(format!("the analysis board has no plain form; {advice}")));
    }
    if !tui::is_available() {
        return Err(Failure::Fault(format!("the analysis board needs a terminal; {advice}")));
    }
    Ok(())
}
