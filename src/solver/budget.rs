//! What the solver may spend on each of its side jobs, in nodes, and what that buys. Nodes are the
//! same on every machine, so the results are too.

/// About so many nodes take as long as a playout of the search that estimates.
pub(crate) const NODES_A_PLAYOUT: u64 = 6;
/// A winning move that cannot go round in a circle. It is enough for the races with few walls in
/// hand, which are where play does.
pub(crate) const PROGRESS: u64 = 10_000;
/// The margin that the bot reports, once it has proved the winner.
pub(crate) const BOTS_MARGIN: u64 = 20_000;
/// The play that follows a proved move of the bot's.
pub(crate) const BOTS_LINE: u64 = 10_000;
/// A first list of the moves that would have held, in a game's analysis. The full list can wait.
pub(crate) const FIRST_REMEDIES: u64 = 100_000;
/// Each of the two lines that show why a move of a game is a mistake.
pub(crate) const TELLING_LINE: u64 = 150_000;
/// Whether a try at a better move is proved to hold or to fail, where the position itself is not.
pub(crate) const A_TRY: u64 = 300_000;
/// The margins of a game's positions, once their winners are known.
pub(crate) const MARGINS_OF_A_GAME: u64 = 600_000;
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
/// The winners of a game's positions, from the last one back.
pub(crate) const WINNERS_OF_A_GAME: u64 = 4_000_000;
/// The margin of a verdict question. Past this, only the winner is marked.
pub(crate) const MARKED_MARGIN: u64 = 6_000_000;
