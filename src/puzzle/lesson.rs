//! What a pack teaches before its first puzzle.

use super::formula::Circuit;
use crate::analysis::line::numbered;
use crate::analysis::route::by_corners;
use crate::analysis::scene::{Highlight, Legend, Scene};
use crate::game::Position;
use crate::text::listed;

/// One page of a lesson. Its text is the author's, and needs `text::printable`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Page {
    pub text: String,
    pub scene: Option<Scene>,
    /// Of the scene's board.
    pub circuit: Option<Box<Circuit>>,
}

impl Page {
    pub fn of_text(text: impl Into<String>) -> Page {
        Page { text: text.into(), scene: None, circuit: None }
    }

    /// What is named on its board, once the scene has come to `position`.
    pub fn legend(&self, position: &Position) -> Legend {
        self.circuit.as_ref().map(|circuit| circuit.legend(position)).unwrap_or_default()
    }
}

/// A mark as a pack writes it: a square, a wall, or a route by its corners.
pub(super) fn written(mark: &Highlight, scene: &Scene) -> String {
    match mark {
        Highlight::Route(side, route) | Highlight::Lane(side, route) => {
            by_corners(scene.start.pawn(*side), route)
        }
        Highlight::Landing(_, square) | Highlight::Square(square) | Highlight::Trap(square) => {
            square.to_string()
        }
        Highlight::Wall(wall) | Highlight::Feared(wall) => wall.to_string(),
    }
}

/// A scene's marks and moves as sentences, for where they cannot be drawn or stepped through.
pub(crate) fn in_words(scene: &Scene) -> Vec<String> {
    let named = |mark: &Highlight| {
        let kind = match mark {
            Highlight::Route(side, _) | Highlight::Lane(side, _) => format!("{side}'s route"),
            Highlight::Wall(_) | Highlight::Feared(_) => "the wall".to_owned(),
            _ => "the square".to_owned(),
        };
        format!("{kind} {}", written(mark, scene))
    };
    let marks = format!("Marked: {}.", listed(scene.marks.iter().map(named), "and"));
    let moves = format!("Moves: {}.", numbered(&scene.start, &scene.line));
    let sentences = [(marks, scene.marks.is_empty()), (moves, scene.line.is_empty())];
    sentences.into_iter().filter(|(_, is_empty)| !is_empty).map(|(words, _)| words).collect()
}
