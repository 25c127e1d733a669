//! The puzzles of imported games go to a new pack, or to the review queue.

use std::collections::HashSet;
use std::path::Path;

use super::Args;
use crate::cli::failure::notice;
use crate::cli::input::STANDARD_INPUT;
use crate::cli::pack::{as_typed, not_overwritten};
use crate::cli::{Done, Failure};
use crate::puzzle::Puzzle;
use crate::puzzle::pack::{MAX_PUZZLES, Pack};
use crate::store::Home;
use crate::store::packs::{self, SaveError};
use crate::text::counted;
use crate::training::Now;

/// Fails if the pack could not be written, so that this is known before the long work.
pub(super) fn check_free(path: &Path) -> Done {
    packs::check_creatable(path).map_err(not_overwritten)
}

/// `name` is that of the games' file.
pub(super) fn save(mut puzzles: Vec<Puzzle>, args: &Args, name: &str) -> Done {
    if args.pack.is_none() && !args.review {
        return Ok(());
    }
    let mut seen = HashSet::new();
    puzzles.retain(|puzzle| seen.insert(puzzle.identity()));
    if puzzles.is_empty() {
        notice("There is no error to make a puzzle of, so nothing was written.");
        return Ok(());
    }
    let queued = if args.review { queue(&puzzles) } else { Ok(()) };
    args.pack.as_ref().map_or(Ok(()), |path| write_pack(path, puzzles, name)).and(queued)
}

fn write_pack(path: &Path, puzzles: Vec<Puzzle>, name: &str) -> Done {
    if puzzles.len() > MAX_PUZZLES {
        return Err(Failure::fault(SaveError::Full(path.to_owned())));
    }
    let file = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
    let title = if file == STANDARD_INPUT {
        "Turning points".to_owned()
    } else {
        format!("Turning points of {file}")
    };
    let lesson = "In each of these positions, a game went wrong with the next move.".to_owned();
    let saved = counted(puzzles.len(), "puzzle");
    packs::create(
        path,
        &Pack { title: Some(title), lesson: Some(lesson), boards: Vec::new(), puzzles },
    )
    .map_err(not_overwritten)?;
    notice(format_args!("Saved {saved}. Play the pack with: qtempo play {}", as_typed(path)));
    Ok(())
}

fn queue(puzzles: &[Puzzle]) -> Done {
    let (mut trainer, notices) = Home::open().map_err(Failure::fault)?.trainer();
    notices.iter().for_each(notice);
    let queued = trainer.queue(puzzles, Now::read());
    if let Some(warning) = trainer.save_warning() {
        return Err(Failure::Fault(format!("the review queue was not changed in full. {warning}")));
    }
    notice(format_args!("{queued} To train on it: qtempo review"));
    Ok(())
}
