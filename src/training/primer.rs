//! What a first run says before the first puzzle.

/// Paragraphs of ASCII.
pub(crate) const PRIMER: &[&str] = &[
    "When the walls run out, Quoridor is a race. You are asked who wins it, and by how much.",
    "Count each pawn's steps home: White's to the top row, and Black's to row 1. Then count in plies. \
     A ply is one move by either side.",
    "Say that White is to move with 3 steps to go, and Black has 4. White moves on plies 1, 3 and 5, and \
     is home. Black moves on plies 2, 4, 6 and 8. So White wins by 8 - 5 = 3, the margin, and you would type w3 and Enter.",
    "In short: equal routes win for the side to move, by 1, and every step of difference is worth 2.",
];
