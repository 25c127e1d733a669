//! The puzzles of imported games go to a pack, or to the review queue.

use std::collections::HashSet;
use std::path::Path;

use super::Args;
use crate::cli::failure::notice;

use crate::cli::pack::{add_to, as_typed, destination, not_overwritten};
use crate::cli::{Done, Failure};
use crate::puzzle::Puzzle;
use crate::puzzle::pack::Pack;
use crate::puzzle::pack::turning::Errors;
use crate::store::file::{self, SaveError};
use crate::store::{Home, packs, rescue};
use crate::text::counted;
use crate::training::Now;

impl Args {
    pub(super) const fn saves(&self) -> bool {
        self.pack.is_some() || self.add_to.is_some() || self.review
    }
}

/// Fails if the pack could not be written, so that this is known before the long work.
pub(super) fn check(args: &Args) -> Done {
    args.add_to.as_deref().map(destination).transpose()?;
    args.pack.as_deref().map_or(Ok(()), file::check_creatable).map_err(|error| match error {
        SaveError::Exists(_) => {
            Failure::Fault(format!("{error}; add to it with --add-to, or choose another name"))
        }
        _ => Failure::fault(error),
    })
}

pub(super) fn save(mut errors: Errors, args: &Args) -> Done {
    if !args.saves() {
        return Ok(());
    }
    for puzzles in [&mut errors.all, &mut errors.proved] {
        let mut seen = HashSet::new();
        puzzles.retain(|puzzle| seen.insert(puzzle.identity()));
    }
    if errors.all.is_empty() {
        notice("There is no error to make a puzzle of, so nothing was written.");
        return Ok(());
    }
    let queued = if args.review { queue(&errors.all) } else { Ok(()) };
    errors
        .left_out()
        .filter(|_| args.pack.is_some() || args.add_to.is_some())
        .inspect(|it| notice(it));
    let puzzles = errors.proved;
    let saved = match (&args.pack, &args.add_to) {
        (None, None) => Ok(()),
        _ if puzzles.is_empty() => {
            notice("That is all of them, so no pack was written. To train on them, add --review.");
            Ok(())
        }
        (Some(path), _) => write_pack(path, puzzles),
        (_, Some(pack)) => destination(pack).and_then(|path| add_to(&path, puzzles)),
    };
    saved.and(queued)
}

fn write_pack(path: &Path, puzzles: Vec<Puzzle>) -> Done {
    // It says nothing of games, since other puzzles may be added. Each of these names its own.
    let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();

    let saved = counted(puzzles.len(), "puzzle");
    let pack = Pack { title: Some(title), puzzles, ..Pack::default() };
    packs::create(path, &pack).map_err(not_overwritten)?;
    notice(format_args!("Saved {saved}. Play the pack with: qtempo play {}", as_typed(path)));
    Ok(())
}

fn queue(puzzles: &[Puzzle]) -> Done {
    let (mut trainer, notices) = Home::open()?.trainer();
    notices.iter().for_each(notice);
    let queued = trainer.queue(puzzles, Now::read());
    let incomplete = |loss| format!("the review queue was not changed in full: {loss}");
    trainer.close().map_err(rescue).map_err(incomplete).map_err(Failure::Fault)?;
    notice(format_args!("{queued} To train on it: qtempo review"));
    Ok(())
}
