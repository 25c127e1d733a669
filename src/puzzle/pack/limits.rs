//! How much a pack may hold. What is written is held to the same limits as what is read.

use super::Pack;

pub(crate) const MAX_BYTES: u64 = 16 << 20;
pub(crate) const MAX_PUZZLES: usize = 50_000;
pub(super) const MAX_BOARDS: usize = 200;

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a pack may hold 50,000 puzzles, 200 lesson boards and 16 MB, and this is more")]
pub(crate) struct TooLarge;

/// Whether the text of a pack could be read again.
pub(super) fn check(text: &str, pack: &Pack) -> Result<(), TooLarge> {
    let fits = text.len() as u64 <= MAX_BYTES
        && pack.puzzles.len() <= MAX_PUZZLES
        && pack.boards.len() <= MAX_BOARDS;
    if fits { Ok(()) } else { Err(TooLarge) }
}
