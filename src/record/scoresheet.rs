//! A game with what is known about it, and the text in which it is stored.

use std::fmt::Write;

use super::games;
use crate::game::{Game, PerSide, Position, Side};
use crate::source::Diagnostic;
use crate::text::{counted, one_line, with_controls_escaped};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scoresheet {
    pub game: Game,
    /// As the record has them, so they need [`one_line`].
    pub players: PerSide<Option<String>>,
    pub date: Option<String>,
    /// The side that the user played, if that is known.
    pub you: Option<Side>,
    /// The bot's level, in a sparring game.
    pub level: Option<u8>,
    pub resigned: Option<Side>,
}

impl Scoresheet {
    pub fn of(game: Game) -> Scoresheet {
        let players = PerSide::default();
        Scoresheet { game, players, date: None, you: None, level: None, resigned: None }
    }

    /// Reads a text that holds one game, as [`Scoresheet::to_text`] writes it.
    pub fn read(text: &str) -> Result<Scoresheet, Diagnostic> {
        let recorded = games::whole(text).read(None);
        recorded.fault.map_or(Ok(recorded.sheet), Err)
    }

    /// Tags, and then the moves in modern algebraic, a pair to a line.
    pub fn to_text(&self) -> String {
        let game = &self.game;
        let tags = [
            ("White", self.players.white.clone()),
            ("Black", self.players.black.clone()),
            ("Date", self.date.clone()),
            ("You", self.you.map(|side| side.to_string())),
            ("Level", self.level.map(|level| level.to_string())),
            ("Position", (game.start() != Position::start()).then(|| game.start().to_string())),
        ];
        let mut text = String::new();
        for (name, value) in tags.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            let _ = writeln!(text, "[{name} {}]", serde_json::Value::from(value));
        }
        for (ply, mv) in game.moves().iter().enumerate() {
            let _ = match (game.mover_at(ply), game.move_number(ply)) {
                (Side::White, number) => write!(text, "\n{number}. {mv}"),
                (Side::Black, number) if ply == 0 => write!(text, "\n{number}... {mv}"),
                (Side::Black, _) => write!(text, " {mv}"),
            };
        }
        text.extend(self.resigned.map(|side| format!("\n{side} resigns")));
        with_controls_escaped(&text) + "\n"
    }

    /// "Home v Away", safe to print, if either player has a name.
    pub fn pairing(&self) -> Option<String> {
        let [white, black] = Side::BOTH.map(|side| self.players[side].as_deref().map(one_line));
        white.as_ref().or(black.as_ref())?;
        Some(format!(
            "{} v {}",
            white.as_deref().unwrap_or("White"),
            black.as_deref().unwrap_or("Black")
        ))
    }

    /// "Game 3 (Home v Away)", safe to print.
    pub fn name(&self, number: Option<usize>) -> String {
        match (number, self.pairing()) {
            (Some(number), Some(pairing)) => format!("Game {number} ({pairing})"),
            (Some(number), None) => format!("Game {number}"),
            (None, pairing) => pairing.unwrap_or_else(|| "A game".to_owned()),
        }
    }

    /// How the record ends, as a sentence.
    pub fn ending(&self) -> String {
        match (self.game.position().winner(), self.resigned) {
            (Some(winner), _) => format!("{winner} got home."),
            (None, Some(side)) => format!("{side} resigned."),
            (None, None) => format!(
                "The record ends with {} in hand.",
                counted(self.game.position().walls_left(), "wall")
            ),
        }
    }

    /// The side of the player with this name, in any letter case.
    pub fn side_of(&self, player: &str) -> Option<Side> {
        let is_named = |name: &String| name.to_lowercase() == player.trim().to_lowercase();
        Side::BOTH.into_iter().find(|&side| self.players[side].as_ref().is_some_and(is_named))
    }

    /// Who got home, or was resigned to.
    pub fn winner(&self) -> Option<Side> {
        self.game.position().winner().or(self.resigned.map(Side::other))
    }
}
