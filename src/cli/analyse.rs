//! `qtempo analyse`: the study board.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::{Done, Failure, Look, dialect, import};
use crate::analysis::judged_game::{Care, JudgedGame, Judging};
use crate::game::Position;
use crate::record::{Scoresheet, read_game};
use crate::store::Shelved;
use crate::tui::{self, Context, Route};

const EXAMPLES: &str = "\
Examples:
  qtempo analyse                         set up a position from an empty board
  qtempo analyse '/ / e3 e7 / 0 0 / 1'   start from this one
  qtempo analyse game.txt                study a game, with every move graded
  qtempo analyse 'e2 e8 e3 e7'           the same for these moves";

/// Study a game or a position: every move graded, and any idea tried
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A game's file, a list of moves, or a position as `qtempo solve` takes it
    #[arg(value_name = "GAME_OR_POSITION")]
    position: Vec<String>,
    #[command(flatten)]
    dialect: dialect::Args,
}

pub(super) fn run(args: Args, look: Look) -> Done {
    let text = args.position.join(" ");
    let route = match read_game(&text, args.dialect.given()) {
        _ if text.is_empty() => {
            Route::Position { position: Position::start().with_empty_hands(), flipped: false }
        }
        _ if is_a_file(&text) => {
            Route::Game(Shelved::new(import::only_game(Path::new(&text), args.dialect)?).into())
        }
        Some(sheet) => Route::Game(Shelved::new(sheet).into()),
        None => Route::Position { position: args.dialect.position(&text)?, flipped: false },
    };
    open(look, |_| route)
}

/// A name with an extension is meant as one even if there is no such file.
fn is_a_file(text: &str) -> bool {
    let extension = Path::new(text).extension().and_then(|it| it.to_str());
    let has_extension =
        extension.is_some_and(|it| it.len() > 1 && it.chars().all(char::is_alphabetic));
    Path::new(text).is_file() || has_extension && !text.contains([' ', ':'])
}

/// Shows the analysis of a game while it is being judged.
pub(super) fn open_game(sheet: &Scoresheet, care: Care, look: Look) -> Result<JudgedGame, Failure> {
    let mut shared = None;
    open(look, |cx| {
        let judging = Rc::new(RefCell::new(Judging::start(sheet, care, &cx.jobs)));
        let (game, judging) = (Shelved::new(sheet.clone()), shared.insert(judging).clone());
        Route::ImportedGame { game: game.into(), judging }
    })?;
    Ok(shared.expect("the screen was opened").borrow_mut().wait().clone())
}

fn open(look: Look, route: impl FnOnce(&mut Context) -> Route) -> Done {
    let advice = "`qtempo solve` and `qtempo import` give the same facts as lines of text";
    if look.plain {
        return Err(Failure::Usage(format!("the study board has no plain form; {advice}")));
    }
    if !tui::is_available() {
        return Err(Failure::Fault(format!("the study board needs a terminal; {advice}")));
    }
    look.full_screen(route)
}
