//! What a first run says before the first puzzle.

/// Paragraphs of ASCII.
pub(crate) const PRIMER: &[&str] = &[
    "White runs to the top row and Black to row 1. You are asked who wins the race, and by how much.",
    "A step is one square along a pawn's shortest route. A ply is one move by either side. \
     The margin is how many plies sooner the winner gets home, and it is always odd.",
    "Say that White is to move with 3 steps to go, and Black has 4. White gets home on ply 5 \
     and Black would on ply 8, so White wins by 3. In a puzzle you would type w3 and Enter.",
    "That is the count, and it holds until the pawns meet: a jump covers two steps in one move. \
     If their squares differ in colour the side to move has the jump, and if not, the other.",
];
