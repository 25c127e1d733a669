//! `qtempo analyse`: the analysis board.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::{Done, Failure, Look, dialect};
use crate::analysis::judged_game::{JudgedGame, Judging};
use crate::game::Position;
use crate::record::Scoresheet;
use crate::store::Shelved;
use crate::tui::{self, Context, Route};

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
    #[command(flatten)]
    dialect: dialect::Args,
}

pub(super) fn run(args: Args, look: Look) -> Done {
    let position = match &args.position[..] {
        [] => Position::start().with_empty_hands(),
        words => args.dialect.position(&words.join(" "))?,
    };
    open(look, |_| Route::Analyse { position, flipped: false })
}

/// Shows the analysis of a game while it is being judged.
pub(super) fn open_game(
    sheet: &Scoresheet,
    time: Duration,
    look: Look,
) -> Result<JudgedGame, Failure> {
    let mut shared = None;
    open(look, |cx| {
        let judging = Rc::new(RefCell::new(Judging::start(sheet, time, &cx.jobs)));
        let (game, judging) = (Shelved::new(sheet.clone()), shared.insert(judging).clone());
        Route::ImportedGame { game: game.into(), judging }
    })?;
    Ok(shared.expect("the screen was opened").borrow_mut().wait().clone())
}

fn open(look: Look, route: impl FnOnce(&mut Context) -> Route) -> Done {
    let advice = "`qtempo solve` and `qtempo import` give the same facts as lines of text";
    if look.plain {
        return Err(Failure::Usage(format!("the analysis board has no plain form; {advice}")));
    }
    if !tui::is_available() {
        return Err(Failure::Fault(format!("the analysis board needs a terminal; {advice}")));
    }
    look.full_screen(route)
}
