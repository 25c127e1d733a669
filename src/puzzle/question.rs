//! A puzzle: a position and the question asked about it.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumDiscriminants, EnumString, VariantArray, VariantNames};

use super::Credits;
use super::formula::Circuit;
use crate::analysis::Analysis;
use crate::analysis::explain::{Explanation, Topic, move_hint};
use crate::analysis::line::numbered;
use crate::analysis::scene::Legend;
use crate::game::{Move, Position, Symmetry, Wall};
use crate::solver::{Finish, Solver};

impl Ask {
    /// Whether the question is about the race with both hands emptied.
    pub const fn is_about_projected_race(self) -> bool {
        match self {
            Ask::Steps | Ask::Projected | Ask::Wall => true,
            Ask::Verdict | Ask::Move | Ask::Play | Ask::Sequence => false,
        }
    }

    /// Whether the answer is a winner and a margin, which both distances lead up to.
    pub const fn asks_who_wins(self) -> bool {
        match self {
            Ask::Verdict | Ask::Projected => true,
            Ask::Steps | Ask::Wall | Ask::Move | Ask::Play | Ask::Sequence => false,
        }
    }

    /// The question in general.
    pub const fn summary(self) -> &'static str {
        match self {
            Ask::Verdict => "Who wins, and by how much?",
            Ask::Steps => "How far is each pawn from home? The warm-up.",
            Ask::Projected => "A middlegame: who wins if nobody places another wall?",
            Ask::Wall => {
                "How many turns does a marked wall gain, and does the mover lead after it?"
            }
            Ask::Move => "Find a move that keeps the win or the draw.",
            Ask::Play => "Play it out against perfect defence.",
            Ask::Sequence => {
                "Find the few moves that hold, one after another, until only walking is left."
            }
        }
    }

    /// Whether the question is answered with one move or several.
    pub const fn is_played(self) -> bool {
        match self {
            Ask::Move | Ask::Play | Ask::Sequence => true,
            Ask::Verdict | Ask::Steps | Ask::Projected | Ask::Wall => false,
        }
    }
}

/// What a puzzle asks.
///
/// ```
/// use quoridor_tempo::{Pack, Question};
/// let pack = Pack::parse("club", "[[puzzle]]\nmoves = 'e2 e8'\nask = 'wall'\nwall = 'e7h'")?;
/// assert_eq!(pack.puzzles()[0].question(), Question::Wall("e7h".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumDiscriminants)]
// `Ask` is the kind of question alone, as `ask` names it in a pack.
#[strum_discriminants(name(Ask), vis(pub(crate)), serde(rename_all = "lowercase"))]
#[strum_discriminants(derive(
    Deserialize,
    Display,
    EnumString,
    Hash,
    Serialize,
    VariantArray,
    VariantNames
))]
#[strum_discriminants(strum(serialize_all = "lowercase", ascii_case_insensitive))]
#[non_exhaustive]
pub enum Question {
    /// Who wins, and by how much?
    Verdict,
    /// How far is each pawn from home?
    Steps,
    /// Who wins if nobody places another wall, and by how much?
    Projected,
    /// How many turns does this legal wall gain, and does the mover lead the projected race after it?
    Wall(Wall),
    /// Which move keeps the win or the draw?
    Move,
    /// Play it out against perfect defence.
    Play,
    /// Find the moves that keep the win against the best defence, until only walking is left.
    Sequence,
}

impl Question {
    /// The question of one kind. `None` if the kind needs a wall and there is none.
    pub(crate) fn new(ask: Ask, wall: Option<Wall>) -> Option<Question> {
        Some(match ask {
            Ask::Verdict => Question::Verdict,
            Ask::Steps => Question::Steps,
            Ask::Projected => Question::Projected,
            Ask::Wall => Question::Wall(wall?),
            Ask::Move => Question::Move,
            Ask::Play => Question::Play,
            Ask::Sequence => Question::Sequence,
        })
    }

    pub(crate) fn ask(self) -> Ask {
        self.into()
    }

    pub(crate) const fn wall(self) -> Option<Wall> {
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
    pub(crate) claim: Option<Finish>,
    /// The move or the line that the author claims, which is checked in the same way.
    pub(crate) solution: Vec<Move>,
    pub(crate) credits: Box<Credits>,
    pub(crate) hint: Option<String>,
    pub(crate) note: Option<String>,
    pub(crate) tags: Vec<String>,
    /// The formula game that the board plays out. Only the winner is then marked.
    pub(crate) circuit: Option<Box<Circuit>>,
    /// The player's own error, if a better move is asked for. No pack holds one.
    pub(crate) played: Option<Played>,
}

/// A move that was found wanting in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Played {
    pub mv: Move,
    /// Otherwise it is only estimated to be worse than another.
    pub is_proved: bool,
}

impl Puzzle {
    pub(crate) fn new(position: Position, question: Question) -> Puzzle {
        Puzzle {
            position,
            question,
            title: None,
            claim: None,
            solution: vec![],
            credits: Box::default(),
            hint: None,
            note: None,
            tags: vec![],
            circuit: None,
            played: None,
        }
    }

    /// The position to be judged.
    pub fn position(&self) -> Position {
        self.position
    }

    /// What is asked about it.
    pub fn question(&self) -> Question {
        self.question
    }

    /// The title, if the author gave one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Letter case does not matter.
    pub(crate) fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own.trim().to_lowercase() == tag.trim().to_lowercase())
    }

    /// What is told after the answer: the author's solution, who made it, and its tags.
    pub(crate) fn afterword(&self) -> Vec<String> {
        let tags = (!self.tags.is_empty()).then(|| format!("Tags: {}", self.tags.join(", ")));
        let solution = (!self.solution.is_empty()).then(|| {
            format!("The author's solution: {}", numbered(&self.position, &self.solution))
        });
        solution.into_iter().chain(self.credits.byline()).chain(tags).collect()
    }

    /// The position whose verdict answers the question.
    pub(crate) fn subject(&self) -> Position {
        if self.question.ask().is_about_projected_race() {
            self.position.with_empty_hands()
        } else {
            self.position
        }
    }

    /// What is named on its board, once play has come to `position`.
    pub(crate) fn legend(&self, position: &Position) -> Legend {
        self.circuit.as_ref().map(|circuit| circuit.legend(position)).unwrap_or_default()
    }

    /// Whether the margin means anything. A formula game has only a winner.
    pub(crate) fn has_margin(&self) -> bool {
        self.formula_game().is_none()
    }

    /// Its formula, if the question is about that game: the projected race leaves the walls out.
    fn formula_game(&self) -> Option<&Circuit> {
        self.circuit.as_deref().filter(|_| !self.question.ask().is_about_projected_race())
    }

    /// The explanation that fits the question, from the analysis of its subject.
    pub(crate) fn explain(&self, analysis: Analysis, solver: &mut Solver) -> Explanation {
        if let Some(explanation) = self.formula_game().and_then(|it| it.explain(&analysis, solver))
        {
            return explanation;
        }
        match self.question {
            Question::Steps => Explanation::of_steps(&self.position, analysis),
            Question::Projected => Explanation::of_projected(&self.position, analysis),
            Question::Wall(wall) => Explanation::of_wall(&self.position, wall, &analysis),
            Question::Verdict => Explanation::of(analysis, solver),
            Question::Move | Question::Play | Question::Sequence => {
                let mut explanation = Explanation::of(analysis, solver);
                if self.position.walls_left() > 0 {
                    explanation.hint = move_hint(&self.position);
                }
                // Where the count holds, what is left to choose is which route keeps it so.
                if explanation.reasons[0].topic == Topic::Count {
                    explanation.lead_with(Topic::Contact);
                }
                explanation
            }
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
        let played =
            self.played.map(|it| Played { mv: symmetry.mv(it.mv, self.position.size()), ..it });
        Puzzle { played, ..Puzzle::new(symmetry.position(&self.position), question) }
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
