//! The rules of Quoridor, as a lesson in which the player makes each move.

use super::Objection;
use crate::game::{Move, Position};

struct Task {
    position: &'static str,
    /// The rule, and what to do.
    text: &'static str,
    /// Any of these will do. One that breaks the rule is there to be tried, and is refused.
    moves: &'static str,
    /// What is said then.
    upshot: &'static str,
}

const TASKS: [Task; 10] = [
    Task {
        position: "/ / e1 e9 / 10 10 / 1",
        text: "Two pawns race to the far side: White (W) to row 9, and Black (B) to row 1. A pawn steps \
               one square up, down, left or right.\n\nA square has its column's letter and its row's \
               number. You are White, on e1. Step up: type e2 and Enter.",
        moves: "e2",
        upshot: "That is a step. The players take turns, and the first to reach the far row wins.",
    },
    Task {
        position: "/ / b4 e7 / 10 10 / 1",
        text: "In place of a step you may put down one of your ten walls. A wall is two squares long, \
               lies between squares, and stays for good.\n\nA wall is named by the square at its lower \
               left, and h if it is horizontal. Block Black: type e6h.",
        moves: "e6h",
        upshot: "e6h lies above e6 and f6. No pawn can pass it, so Black must go round.",
    },
    Task {
        position: "e6 / / b5 e7 / 9 10 / 1",
        text: "A vertical wall has a v, and lies to the right of its square and of the one above.\n\n\
               Black would go round by d7. Close that side too: type d6v.",
        moves: "d6v",
        upshot: "d6v lies to the right of d6 and d7. Walls that join make long detours.",
    },
    Task {
        position: "c4 / / d4 h6 / 9 9 / 1",
        text: "Walls stop both pawns, whoever placed them. This one is in your way.\n\nTake the first \
               step of the shortest way round it, and type that square.",
        moves: "e4",
        upshot: "From e4 the way up is open again. The wall has cost you one step.",
    },
    Task {
        position: "e6 / / b5 e7 / 9 10 / 1",
        text: "Walls may touch, but they may not overlap.\n\nTry f6h, half of which lies on the wall that \
               is there.",
        moves: "f6h",
        upshot: "Refused, as it would overlap e6h. The next place in that row is g6h.",
    },
    Task {
        position: "e6 / / b5 e7 / 9 10 / 1",
        text: "Nor may walls cross.\n\nTry e6v, which has the same middle as the wall that is there.",
        moves: "e6v",
        upshot: "Refused, as it would cross e6h. So your wall also keeps some of theirs out.",
    },
    Task {
        position: "a7 / / e4 a9 / 9 10 / 1",
        text: "No wall may shut a pawn in. Each must always have some way to its goal row, however \
               long.\n\nTry b8v, which would close Black's corner.",
        moves: "b8v",
        upshot: "Refused, as Black would have no way left. So nobody can close a pawn's only way.",
    },
    Task {
        position: "/ / e4 e5 / 10 10 / 1",
        text: "If the other pawn is on the next square, you may jump straight over it.\n\nJump Black: type \
               the square behind it.",
        moves: "e6",
        upshot: "A jump covers two squares in one turn. Nothing is captured.",
    },
    Task {
        position: "e5 / / e4 e5 / 10 9 / 1",
        text: "If a wall or the board's edge is right behind the other pawn, you land beside that pawn \
               instead, on a side that is open.\n\nJump to the left or the right of Black.",
        moves: "d5 f5",
        upshot: "That is the diagonal jump. It is allowed only when the straight one is blocked.",
    },
    Task {
        position: "c8f2 / / e8 f3 / 9 9 / 1",
        text: "Any square of the far row wins.\n\nWin the game.",
        moves: "e9",
        upshot: "You are home, and those are all the rules. A game that repeats for ever is a draw.",
    },
];

#[derive(Default)]
pub(crate) struct Rules {
    task: usize,
    /// The move that has done the task.
    pub made: Option<Move>,
}

impl Rules {
    pub fn title(&self) -> String {
        format!("The rules, {} of {}", self.task + 1, TASKS.len())
    }

    pub fn start(&self) -> Position {
        TASKS[self.task].position.parse().expect("the tests do every task")
    }

    /// With the player's move, if that was legal.
    pub fn position(&self) -> Position {
        self.made.and_then(|mv| self.start().play(mv).ok()).unwrap_or(self.start())
    }

    pub fn text(&self) -> &'static str {
        TASKS[self.task].text
    }

    pub fn upshot(&self) -> Option<&'static str> {
        self.made.map(|_| TASKS[self.task].upshot)
    }

    /// The moves that do the task.
    pub fn wanted(&self) -> Vec<Move> {
        TASKS[self.task].moves.split(' ').flat_map(str::parse).collect()
    }

    pub fn play(&mut self, mv: Move) -> Result<(), Objection> {
        let wanted = self.wanted();
        if wanted.contains(&mv) {
            self.made = Some(mv);
            return Ok(());
        }
        Err(Objection(match self.start().play(mv) {
            Ok(_) => format!("{mv} is a legal move, but try {}.", wanted[0]),
            Err(cause) => format!("{cause}. Try {}.", wanted[0]),
        }))
    }

    /// The task that is so many on from this one, if there is one.
    pub fn turned(&self, by: isize) -> Option<Rules> {
        let task = self.task.checked_add_signed(by).filter(|&it| it < TASKS.len())?;
        Some(Rules { task, made: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_task_is_refused_or_allowed_as_it_says_and_takes_no_other_move() {
        let tasks =
            Vec::from_iter(std::iter::successors(Some(Rules::default()), |it| it.turned(1)));
        assert_eq!(tasks.len(), TASKS.len());
        for mut task in tasks {
            assert!(task.play("i1v".parse().unwrap()).is_err() && task.upshot().is_none());
            for mv in task.wanted() {
                task.play(mv).unwrap();
                let (upshot, played) = (task.upshot().unwrap(), task.start().play(mv));
                assert_eq!(upshot.starts_with("Refused"), played.is_err(), "{mv}");
                let cause = played.err().map(|it| it.to_string()).unwrap_or_default();
                for word in ["overlap", "cross"] {
                    assert_eq!(upshot.contains(word), cause.contains(word), "{cause}");
                }
            }
        }
    }
}
