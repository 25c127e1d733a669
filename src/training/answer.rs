//! What a player can answer, and how a typed answer is read.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use crate::analysis::ledger::turns_in_words;
use crate::game::{Move, PerSide, Side, Size, Symmetry};
use crate::puzzle::Ask;
use crate::solver::Finish;
use crate::text::{quoted, spaced};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Answer {
    /// To a `verdict` or `projected` question.
    Verdict(Finish),
    /// The same, where only the winner is marked.
    Winner(Side),
    Steps(PerSide<u8>),
    /// The turns that the marked wall gains, and whether the mover wins the race after it.
    Wall {
        turns: i16,
        #[serde(rename = "affordable")]
        leads: bool,
    },
    Move(#[serde(with = "As::<DisplayFromStr>")] Move),
    /// Both sides' moves, up to the end or to the first mistake.
    Play {
        #[serde(with = "As::<Vec<DisplayFromStr>>")]
        moves: Vec<Move>,
        held: bool,
    },
}

/// Why an answer was not marked. The player may try again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Objection(pub(super) String);

impl Objection {
    pub fn new(cause: impl fmt::Display) -> Objection {
        Objection(cause.to_string())
    }
}

impl Answer {
    /// A win by `margin`, or the reminder that margins are odd.
    pub fn win(winner: Side, margin: u32) -> Result<Answer, Objection> {
        if margin.is_multiple_of(2) {
            return Err(Objection::new("Margins are odd: 1, 3, 5... They count plies."));
        }
        let verdict = u8::try_from(margin).ok().and_then(|it| Finish::new(Some(winner), it));
        verdict.map(Answer::Verdict).ok_or(Objection::new("No margin is as large as that."))
    }

    /// Reads an answer as people type it: `w3`, `Black by 1`, `d`; `5 6`; `-1 no`; `e3h`.
    pub fn read(ask: Ask, text: &str) -> Result<Answer, Objection> {
        let unreadable = || {
            Objection(format!("{} is not an answer. {}", quoted(text.trim()), Answer::form(ask)))
        };
        let tokens = tokens(text);
        let tokens: Vec<&str> = tokens.iter().map(String::as_str).collect();
        let side = |word: &str| Side::read(word).ok().filter(|_| word.parse::<u8>().is_err());
        let answer = match (ask, &tokens[..]) {
            (Ask::Verdict | Ask::Projected, ["d" | "draw"] | ["d" | "draw", "0"]) => {
                Some(Answer::Verdict(Finish::DRAW))
            }
            (Ask::Verdict | Ask::Projected, [winner]) => side(winner).map(Answer::Winner),
            (Ask::Verdict | Ask::Projected, [winner, margin]) => {
                let parts = side(winner).zip(margin.parse().ok());
                parts.map(|(winner, margin)| Answer::win(winner, margin)).transpose()?
            }
            (Ask::Steps, [white, black] | ["w" | "white", white, "b" | "black", black])
            | (Ask::Steps, ["b" | "black", black, "w" | "white", white]) => {
                let steps = white.parse().ok().zip(black.parse().ok());
                steps.map(|(white, black)| Answer::Steps(PerSide::new(white, black)))
            }
            (Ask::Wall, [turns, word @ ("y" | "yes" | "n" | "no")]) => {
                let leads = word.starts_with('y');
                turns.parse::<i8>().ok().map(|it| Answer::Wall { turns: it.into(), leads })
            }
            (Ask::Play, ["w" | "white" | "black", ..]) => Some(Answer::read(Ask::Verdict, text)?),
            (Ask::Move | Ask::Play | Ask::Sequence, _) => {
                Some(Answer::Move(text.trim().parse().map_err(Objection::new)?))
            }
            (Ask::Verdict | Ask::Projected | Ask::Steps | Ask::Wall, _) => None,
        };
        answer.ok_or_else(unreadable)
    }

    /// The same answer to the puzzle seen another way.
    pub(super) fn transformed(&self, symmetry: Symmetry, size: Size) -> Answer {
        match self {
            Answer::Verdict(finish) => Answer::Verdict(finish.transformed(symmetry)),
            Answer::Winner(side) => Answer::Winner(symmetry.side(*side)),
            Answer::Steps(steps) => Answer::Steps(symmetry.per_side(*steps)),
            Answer::Wall { .. } => self.clone(),
            Answer::Move(mv) => Answer::Move(symmetry.mv(*mv, size)),
            Answer::Play { moves, held } => {
                let moves = moves.iter().map(|&mv| symmetry.mv(mv, size)).collect();
                Answer::Play { moves, held: *held }
            }
        }
    }

    /// How to type an answer to a kind of question.
    pub const fn form(ask: Ask) -> &'static str {
        match ask {
            Ask::Verdict | Ask::Projected => {
                "Type w or b and the margin, as in w3, or d for a draw."
            }
            Ask::Steps => "Type White's steps and then Black's, as in 5 6.",
            Ask::Wall => "Type the turns gained and then y or n, as in 1 y or -1 n.",
            Ask::Move | Ask::Play | Ask::Sequence => {
                "Type a square, as in e4, or a wall, as in e3h."
            }
        }
    }
}

/// The words and signed numbers of an answer, in lower case and without the filler.
fn tokens(text: &str) -> Vec<String> {
    let mut apart = String::new();
    let mut in_word = false;
    for c in text.to_lowercase().replace('−', "-").chars() {
        if in_word != c.is_alphabetic() {
            apart.push(' ');
        }
        in_word = c.is_alphabetic();
        apart.push(if matches!(c, ',' | ';' | ':' | '/') { ' ' } else { c });
    }
    let filler = ["wins", "by", "and", "ply", "plies", "turn", "turns"];
    let words = apart.split_whitespace().map(|word| word.trim_end_matches(['.', '+']));
    words.filter(|word| !word.is_empty() && !filler.contains(word)).map(str::to_owned).collect()
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Answer::Verdict(verdict) => verdict.short(),
            Answer::Winner(side) => side.to_string(),
            Answer::Steps(steps) => format!("White {}, Black {}", steps.white, steps.black),
            Answer::Wall { turns, leads } => {
                let lead = if *leads { "the lead" } else { "no lead" };
                format!("it {}, with {lead} after it", turns_in_words(*turns))
            }
            Answer::Move(mv) => mv.to_string(),
            Answer::Play { moves, .. } => spaced(moves),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_read_as_people_type_them() {
        for text in ["w3", " W 3\r", "white by 3", "White wins by 3 plies.", "w+3", "w, 3"] {
            assert_eq!(Answer::read(Ask::Verdict, text), Answer::win(Side::White, 3), "{text}");
        }
        assert_eq!(Answer::read(Ask::Projected, "b9+"), Answer::win(Side::Black, 9));
        assert_eq!(Answer::read(Ask::Verdict, "Draw"), Ok(Answer::Verdict(Finish::DRAW)));
        assert_eq!(Answer::read(Ask::Verdict, "b"), Ok(Answer::Winner(Side::Black)));
        for text in ["5 6", "5,6", "w5 b6", "Black 6, White 5"] {
            assert_eq!(Answer::read(Ask::Steps, text), Ok(Answer::Steps(PerSide::new(5, 6))));
        }
        for (text, turns, leads) in [("-1 n", -1, false), ("+2y", 2, true), ("−1 No", -1, false)]
        {
            assert_eq!(Answer::read(Ask::Wall, text), Ok(Answer::Wall { turns, leads }));
        }
    }

    #[test]
    fn what_is_no_answer_gets_a_reason() {
        let refusal = |ask, text| Answer::read(ask, text).unwrap_err().to_string();
        assert!(refusal(Ask::Verdict, "w2").starts_with("Margins are odd"));
        assert!(refusal(Ask::Verdict, "w0").starts_with("Margins are odd"));
        assert_eq!(refusal(Ask::Verdict, "w999"), "No margin is as large as that.");
        for text in ["1 3", "w-3", "w1.5", "d3", "x"] {
            assert!(
                refusal(Ask::Verdict, text).contains("is not an answer. Type w or b"),
                "{text}"
            );
        }
        assert!(refusal(Ask::Steps, "5").contains("as in 5 6"));
    }
}
