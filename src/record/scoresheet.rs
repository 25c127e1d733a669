//! A game with all that its record holds, and the text in which it is stored.

use std::path::Path;

use super::{Tags, Tree};
use crate::game::{Game, Position, Side};

use crate::text::{counted, one_line, spaced, with_controls_escaped};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scoresheet {
    pub tags: Tags,
    pub tree: Tree,
    /// What stands after the moves, such as `1-0` or `White resigns`.
    pub result: Option<String>,
}

impl Scoresheet {
    pub fn of(game: Game) -> Scoresheet {
        Scoresheet { tags: Tags::default(), tree: Tree::of(game), result: None }
    }

    /// The main line.
    pub fn game(&self) -> &Game {
        &self.tree.game
    }

    pub fn to_text(&self) -> String {
        let (mut tags, start) = (self.tags.clone(), self.game().start());
        if start != Position::start() {
            tags.push("Position", start.to_string());
        }
        let moves = self.tree.to_text();
        let result = self.result.as_ref().map(|result| format!("\n{result}")).unwrap_or_default();
        with_controls_escaped(&format!("{tags}{}{result}\n", moves.trim_end()))
    }

    /// Whether this holds all that `other` says, apart from where it came from and whose it is.
    pub fn covers(&self, other: &Scoresheet) -> bool {
        self.game() == other.game()
            && (other.tree.notes.is_empty() || self.tree == other.tree)
            && (other.result.is_none() || self.result == other.result)
            && self.tags.include(&other.tags, &["File", "You"])
    }

    /// "Home v Away", safe to print, if either player has a name.
    pub fn pairing(&self) -> Option<String> {
        let players = self.tags.players();
        players.white.as_ref().or(players.black.as_ref())?;
        let name = |side: Side| players[side].as_deref().map_or(side.to_string(), one_line);
        Some(Side::BOTH.map(name).join(" v "))
    }

    /// The players, or else where the game is from and how it opened. It is safe to print.
    pub fn title(&self) -> String {
        self.pairing().unwrap_or_else(|| {
            let place = self.tags.name("Event").or_else(|| self.tags.name("File"));
            place.map(|it| one_line(&it) + ": ").unwrap_or_default() + &self.opening()
        })
    }

    /// Notes where the game came from, if nothing else would name it.
    pub fn note_file(&mut self, path: &Path) {
        let is_named =
            self.pairing().or(self.tags.name("Event")).or(self.tags.name("File")).is_some();
        if let Some(file) = path.file_name().filter(|_| !is_named) {
            self.tags.set("File", file.to_string_lossy());
        }
    }

    /// The title, with the date if there is one.
    pub fn name(&self) -> String {
        let date = self.tags.date().map(|date| format!(", {}", one_line(&date)));
        self.title() + &date.unwrap_or_default()
    }

    /// Most games start with the same steps, so the first walls tell them apart.
    fn opening(&self) -> String {
        let moves = self.game().moves();
        match spaced(moves.iter().filter(|mv| mv.wall().is_some()).take(3)) {
            _ if moves.is_empty() => "no moves".to_owned(),
            walls if walls.is_empty() => format!("{} opening", spaced(moves.iter().take(4))),
            walls => format!("{walls} opening"),
        }
    }

    /// How the record ends, as a sentence.
    pub fn ending(&self) -> String {
        let position = self.game().position();
        let in_hand = counted(position.walls_left(), "wall");
        match (position.winner(), self.resigned(), self.winner()) {
            (Some(winner), ..) => format!("{winner} got home."),
            (_, Some(side), _) => format!("{side} resigned."),
            (.., Some(winner)) => {
                format!("The record gives {winner} the game, with {in_hand} in hand.")
            }
            _ => format!("The record ends with {in_hand} in hand."),
        }
    }

    /// Whether it is a game against the bot.
    pub fn is_sparring(&self) -> bool {
        self.tags.level().is_some() && self.tags.you().is_some()
    }

    /// The side of the player with this name, in any letter case.
    pub fn side_of(&self, player: &str) -> Option<Side> {
        let is_named = |name: &String| name.to_lowercase() == player.trim().to_lowercase();
        let players = self.tags.players();
        Side::BOTH.into_iter().find(|&side| players[side].as_ref().is_some_and(is_named))
    }

    /// The words of the result and of its tag, in lower case and with any dash as `-`.
    fn result_says(&self, words: &str) -> bool {
        let mut results = self.result.as_deref().into_iter().chain(self.tags.get("Result"));
        results.any(|it| it.to_lowercase().replace(['–', '—', '−', ':'], "-").contains(words))
    }

    pub fn resigned(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.result_says(&format!("{} resign", side.key())))
    }

    /// Who got home, or else whom the record names as the winner.
    pub fn winner(&self) -> Option<Side> {
        let is_named = |side: &Side| {
            let [wins, won] = ["wins", "won"].map(|verb| format!("{} {verb}", side.key()));
            [["1-0", "0-1"][*side as usize], &wins, &won].iter().any(|it| self.result_says(it))
        };
        let named = || Side::BOTH.into_iter().find(is_named).filter(|_| !self.is_drawn());
        self.game().position().winner().or(self.resigned().map(Side::other)).or_else(named)
    }

    /// Whether the record says so.
    pub fn is_drawn(&self) -> bool {
        let says_draw = self.result_says("draw") && !self.result_says("withdraw");
        says_draw || ["½", "1/2", "0.5"].iter().any(|it| self.result_says(it))
    }
}
