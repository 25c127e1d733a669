//! What a player says of themselves at the first run.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Experience {
    New,
    KnowsTheRules,
    PlaysALot,
}

impl Experience {
    pub const QUESTION: &str = "How well do you know Quoridor?";

    /// The answer, and what follows from it.
    pub const fn words(self) -> (&'static str, &'static str) {
        match self {
            Experience::New => {
                ("I am new to it", "Learn the rules on the board, in ten short moves.")
            }
            Experience::KnowsTheRules => ("I know the rules", "Start with how to count a race."),
            Experience::PlaysALot => (
                "I play a lot",
                "Eight puzzles find your level. You can also bring a game of yours, to see where it turned.",
            ),
        }
    }
}
