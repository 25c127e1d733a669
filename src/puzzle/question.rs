//! A puzzle: a position and the question asked about it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Position, Symmetry, Wall};
use crate::solver::Verdict;

/// A kind of question, as `ask` names it in a pack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ask {
    #[default]
    Verdict,
    Steps,
    Projected,
    Wall,
    Move,
    Play,
}

impl Ask {
    pub const ALL: [Ask; 6] =
        [Ask::Verdict, Ask::Steps, Ask::Projected, Ask::Wall, Ask::Move, Ask::Play];

    pub const fn key(self) -> &'static str {
        match self {
            Ask::Verdict => "verdict",
            Ask::Steps => "steps",
            Ask::Projected => "projected",
            Ask::Wall => "wall",
            Ask::Move => "move",
            Ask::Play => "play",
        }
    }

    pub fn from_key(key: &str) -> Option<Ask> {
        Ask::ALL.into_iter().find(|ask| ask.key().eq_ignore_ascii_case(key.trim()))
    }

    /// Whether the question is about the race with both hands emptied.
    pub const fn is_about_projected_race(self) -> bool {
        matches!(self, Ask::Steps | Ask::Projected | Ask::Wall)
    }
}

impl fmt::Display for Ask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    /// Who wins, and by how much?
    #[default]
    Verdict,
    /// How far is each pawn from home?
    Steps,
    /// Who wins if nobody places another wall, and by how much?
    Projected,
    /// How many turns does this legal wall gain, and can the mover afford it?
    Wall(Wall),
    /// Which move keeps the win or the draw?
    Move,
    /// Play it out against perfect defence.
    Play,
}

impl Question {
    /// The question of one kind. `None` if the kind needs a wall and there is none.
    pub fn new(ask: Ask, wall: Option<Wall>) -> Option<Question> {
        Some(match ask {
            Ask::Verdict => Question::Verdict,
            Ask::Steps => Question::Steps,
            Ask::Projected => Question::Projected,
            Ask::Wall => Question::Wall(wall?),
            Ask::Move => Question::Move,
            Ask::Play => Question::Play,
        })
    }

    pub const fn ask(self) -> Ask {
        match self {
            Question::Verdict => Ask::Verdict,
            Question::Steps => Ask::Steps,
            Question::Projected => Ask::Projected,
            Question::Wall(_) => Ask::Wall,
            Question::Move => Ask::Move,
            Question::Play => Ask::Play,
        }
    }

    pub const fn wall(self) -> Option<Wall> {
        match self {
            Question::Wall(wall) => Some(wall),
            _ => None,
        }
    }
}

/// One puzzle of a pack.
///
/// Its texts are as the author wrote them, and may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) position: Position,
    pub(crate) question: Question,
    pub(crate) title: Option<String>,
    /// What the author claims. The solver checks it, and it is never the source of truth.
    pub(crate) claim: Option<Verdict>,
    pub(crate) hint: Option<String>,
    pub(crate) note: Option<String>,
    pub(crate) tags: Vec<String>,
}

impl Puzzle {
    pub(crate) fn new(position: Position, question: Question) -> Puzzle {
        Puzzle {
            position,
            question,
            title: None,
            claim: None,
            hint: None,
            note: None,
            tags: vec![],
        }
    }

    /// The position to be judged.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The title, if the author gave one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The position whose verdict answers the question.
    pub(crate) fn subject(&self) -> Position {
        if self.question.ask().is_about_projected_race() {
            self.position.with_empty_hands()
        } else {
            self.position
        }
    }

    /// The same puzzle seen another way. The texts are dropped, since they name squares and sides.
    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Puzzle {
        if symmetry == Symmetry::IDENTITY {
            return self.clone();
        }
        let question = match self.question {
            Question::Wall(wall) => Question::Wall(symmetry.wall(wall, self.position.size())),
            other => other,
        };
        Puzzle::new(symmetry.position(&self.position), question)
    }

    /// The question and the position, written the same for every mirror image and side swap.
    pub(crate) fn identity(&self) -> String {
        let written = Symmetry::ALL.map(|symmetry| {
            let position = symmetry.position(&self.position);
            match self.question {
                Question::Wall(wall) => {
                    format!("wall {} {position}", symmetry.wall(wall, position.size()))
                }
                question => format!("{} {position}", question.ask()),
            }
        });
        written.into_iter().min().unwrap_or_default()
    }
}
