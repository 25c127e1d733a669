//! What the solver may spend on each of its side jobs, in nodes, and what that buys. Nodes are the
//! same on every machine, so the results are too.

/// A winning move that cannot go round in a circle. It is enough for the races with few walls in
/// hand, which are where play does.
pub(crate) const PROGRESS: u64 = 10_000;
/// The margin that the bot reports, once it has proved the winner.
pub(crate) const BOTS_MARGIN: u64 = 20_000;
/// A first list of the moves that would have held, in a game's analysis. The full list can wait.
pub(crate) const FIRST_REMEDIES: u64 = 100_000;
/// A margin that is not marked, and only makes for a fuller explanation, a finer remark or a
/// perfect defence.
pub(crate) const FINER_WORDS: u64 = 1_000_000;
/// All the moves that would have held in place of a mistake.
pub(crate) const REMEDIES: u64 = 1_500_000;
/// One side line of an explanation. After one that needs more, no other is tried.
pub(crate) const SIDE_QUESTION: u64 = 2_000_000;
/// Each part of a puzzle: its winner, the moves that hold, its motifs. That is well within what a
/// player is kept waiting, also on a slower machine.
pub(crate) const PUZZLE: u64 = 4_000_000;
/// The margin of a verdict question. Past this, only the winner is marked.
pub(crate) const MARKED_MARGIN: u64 = 6_000_000;
