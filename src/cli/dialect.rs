//! The flags of every command that takes a position or a game.

use clap::builder::PossibleValue;

use super::failure::warn;
use crate::game::{MAX_WALLS_IN_HAND, PerSide, Position};
use crate::record::{Dialect, Notation, read_position};

#[derive(clap::Args, Clone, Copy, Default)]
#[group(id = "dialect")]
pub(super) struct Args {
    /// How squares and walls are named, if that is not to be detected
    #[arg(long, value_name = "FORM", ignore_case = true)]
    notation: Option<Notation>,
    /// The walls that each side started a list of moves with, or White's and Black's as in 9,10
    /// [default: 10]
    #[arg(long, value_name = "N", value_parser = hands)]
    hands: Option<PerSide<u8>>,
}

impl Args {
    pub fn given(self) -> Dialect {
        Dialect { notation: self.notation, hands: self.hands }
    }

    pub fn position(self, text: &str) -> Result<Position, String> {
        let (position, warnings) = read_position(text, self.given())?;
        warn(warnings);
        Ok(position)
    }
}

fn hands(text: &str) -> Result<PerSide<u8>, String> {
    let (white, black) = text.split_once(',').unwrap_or((text, text));
    let hand = |text: &str| text.trim().parse().ok().filter(|&walls| walls <= MAX_WALLS_IN_HAND);
    let hands = hand(white).zip(hand(black)).map(|(white, black)| PerSide::new(white, black));
    hands.ok_or(format!("expected a number up to {MAX_WALLS_IN_HAND}, or two such as 9,10"))
}

impl clap::ValueEnum for Notation {
    fn value_variants<'a>() -> &'a [Notation] {
        use Notation::{Bga, Glendenning, Modern, Prefix, UpperLeft};
        &[Modern, Prefix, Glendenning, UpperLeft, Bga]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let value = PossibleValue::new(self.key());
        Some(match self {
            Notation::Modern => value.help("1. e2 e8 2. e3h g6v"),
            Notation::Prefix => value.help("e2,e8,he3,vg6"),
            Notation::Glendenning => value.alias("openspiel").help("e8 e2 e6h g3v, upside down"),
            Notation::UpperLeft => {
                value.help("e2 e8 e4h g7v, walls a row higher; the moves alone never show it")
            }
            Notation::Bga => value.help("a Board Game Arena log or saved page"),
            Notation::Qf => return None,
        })
    }
}
