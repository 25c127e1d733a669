//! "You played d6. Find better": an error of the player's own, tried until a good move is found.

use std::sync::{Arc, Mutex};

use super::exercise::{Origin, patience};
use super::{Exercise, Objection};
use crate::analysis::Analysis;
use crate::analysis::cause::{self, Cause, Comparison};
use crate::analysis::explain::{Explanation, Reason, Topic};
use crate::analysis::judged_game::{DEEP_LOOK, Grade};
use crate::analysis::scene::{Highlight, Scene};
use crate::engine::{Line, estimate, telling_line};
use crate::game::{Move, Position};
use crate::jobs::{Cancel, Job, Jobs};
use crate::puzzle::solved::Solved;
use crate::puzzle::{Played, Puzzle};
use crate::solver::lookahead::First;
use crate::solver::{Holding, Knowledge, Limits, Outcome, Solver, Unsolved, budget, projected};
use crate::text::spaced;

/// A try that is only estimated is taken if it would get no grade in a game.
const NEARLY: f64 = Grade::Inaccuracy.least_loss();
/// An error from a game is not chosen for its difficulty, and is taken to be of a middling one.
const DIFFICULTY: u16 = 1500;

/// The exercise on an error. Its analysis is an estimate unless the error is proved.
pub(super) fn exercise(
    puzzle: Puzzle,
    played: Played,
    origin: Origin,
    cancel: &Cancel,
) -> Result<Exercise, Unsolved> {
    let position = puzzle.position;
    let (best, worse) = if played.is_proved {
        let solver = &mut Solver::new(patience(cancel));
        let known = solver.winner(&position)?;
        let perfect =
            solver.spending(budget::TELLING_LINE, |solver| solver.perfect_move(&position))?;
        let mv = match perfect {
            Some(mv) => mv,
            None => solver.keeping_move(&position, known)?.unwrap_or(played.mv),
        };
        solver.winner(&position.after(played.mv))?;
        let [best, worse] = [mv, played.mv].map(|mv| telling_line(solver, &position, mv));
        (Line { known, moves: best }, worse)
    } else {
        let worse = searched(&position, played.mv, cancel);
        let best =
            estimate(&position, First::Besides(&[played.mv]), DEEP_LOOK, &|| cancel.is_cancelled());
        // Tries are held against it, so it gets just the search that they will.
        let best = best.map(|best| searched(&position, best.mv(), cancel));
        (best.unwrap_or(worse.clone()), worse.moves)
    };
    let Cause { text, marks, habit, .. } = Comparison::new(&position, &worse, &best.moves).cause();
    let reason = |text, line: &[Move], marks| {
        let scene = Scene { start: position, line: line.to_vec(), marked_at: 0, marks };
        Reason { text, scene, topic: Topic::Walls }
    };
    let better = if best.mv().wall().is_some() { "a wall" } else { "a pawn move" };
    let (refuted, feared) = cause::refutation(&position, &worse);
    let hint = format!("{refuted} Look for {better}.");
    let leads = if played.is_proved { "leads" } else { "probably leads" };
    let reasons = vec![
        reason(text, &best.moves, [vec![Highlight::of(best.mv())], marks].concat()),
        reason(format!("This is where {} {leads}.", played.mv), &worse, feared),
    ];
    let right_moves = vec![best.mv()];
    let analysis =
        Analysis { position, known: best.known, projected: projected(&position), line: best.moves };
    let explanation = Explanation { analysis: analysis.clone(), reasons, hint, habit: Some(habit) };
    let (holding, turns, unfair, motifs) = (Holding::default(), None, None, Vec::new());
    let solved =
        Solved { puzzle, analysis, holding, turns, unfair, motifs, difficulty: DIFFICULTY };
    Ok(Exercise { solved, explanation, right_moves, origin })
}

fn searched(position: &Position, mv: Move, cancel: &Cancel) -> Line {
    estimate(position, First::Only(mv), DEEP_LOOK, &|| cancel.is_cancelled())
        .expect("the move is legal")
}

/// What came of a try.
#[derive(Clone, Debug)]
pub(crate) struct Tried {
    pub mv: Move,
    pub is_good: bool,
    pub is_proved: bool,
    /// What is known after it and, if it fails, why. It gives no better move away.
    pub text: String,
    pub marks: Vec<Highlight>,
}

pub(crate) struct FindBetter {
    position: Position,
    played: Move,
    /// The best move, with what is known of the position.
    best: (Move, Knowledge),
    /// The latest that is judged.
    pub tried: Option<Tried>,
    judging: Option<Job<Tried>>,
    solver: Arc<Mutex<Solver>>,
    jobs: Jobs,
}

impl FindBetter {
    pub(super) fn of(exercise: &Exercise, jobs: &Jobs) -> Option<FindBetter> {
        Some(FindBetter {
            position: exercise.position(),
            played: exercise.puzzle().played?.mv,
            best: (*exercise.right_moves.first()?, exercise.solved.analysis.known),
            tried: None,
            judging: None,
            solver: Arc::new(Mutex::new(Solver::new(Limits::default()))),
            jobs: jobs.clone(),
        })
    }

    pub fn is_waiting(&self) -> bool {
        self.judging.is_some()
    }

    pub(super) fn try_move(&mut self, mv: Move) -> Result<(), Objection> {
        let FindBetter { position, played, best, .. } = *self;
        position.play(mv).map_err(Objection::new)?;
        if mv == played {
            return Err(Objection(format!("{mv} is the move that you played. Find a better one.")));
        } else if self.is_waiting() {
            return Err(Objection::new("Your last try is still being judged."));
        }
        let solver = self.solver.clone();
        self.tried = None;
        self.judging = Some(self.jobs.spawn(move |cancel| {
            judge(&position, mv, best, &mut solver.lock().expect("no try panics"), cancel)
        }));
        Ok(())
    }

    pub(super) fn update(&mut self, take: fn(&mut Job<Tried>) -> Option<Tried>) {
        if let Some(tried) = self.judging.as_mut().and_then(take) {
            (self.tried, self.judging) = (Some(tried), None);
        }
    }
}

/// By proof where there is one, and else by a search as deep as that of the best move.
fn judge(
    position: &Position,
    mv: Move,
    (best_move, best): (Move, Knowledge),
    solver: &mut Solver,
    cancel: &Cancel,
) -> Tried {
    let (mover, nodes) =
        (position.mover(), if best.is_proved() { budget::PUZZLE } else { budget::A_TRY });
    let solver = solver.within(Limits::default().nodes(nodes).cancel(cancel.clone()));
    let Line { known, moves } = match solver.winner(&position.after(mv)) {
        Ok(known) => Line { known, moves: telling_line(solver, position, mv) },
        Err(_) => searched(position, mv, cancel),
    };
    let (is_proved, loses) = (known.is_proved(), known.outcome(mover) == Some(Outcome::Loss));
    let mut all_lose = || solver.outcome_for(position, mover) == Ok(Outcome::Loss);
    if loses && !best.is_proved() && (mv == best_move || all_lose()) {
        let text = format!(
            "The estimate was wrong: its best move, {best_move}, is now proved to lose. Your try counts."
        );
        return Tried { mv, is_good: true, is_proved, text, marks: Vec::new() };
    }
    let chance = |known: Knowledge| known.chance_for(mover).unwrap_or(0.0);
    let is_good = chance(known) > chance(best) - NEARLY && !loses;
    let standing = match (known, known.outcome(mover)) {
        (Knowledge::Estimated(estimate), _) => {
            format!("{mv} leaves {mover} about {}%, by estimate.", estimate.percent(mover))
        }
        (_, Some(Outcome::Win)) => format!("{mv} wins."),
        (_, Some(Outcome::Draw)) => format!("{mv} draws."),
        _ => format!("{mv} loses."),
    };
    if is_good {
        return Tried { mv, is_good, is_proved, text: standing, marks: Vec::new() };
    }
    let (text, marks) = cause::refutation(position, &moves);
    let is_marked = |mv: &Move| mv.wall().is_some_and(|it| marks.contains(&Highlight::Feared(it)));
    let shown = moves.iter().rposition(is_marked).map_or(4, |at| 4.max(at + 1));
    let more = if is_proved { "" } else { " Another move does better." };
    let line = spaced(&moves[..moves.len().min(shown)]);
    Tried { mv, is_good, is_proved, text: format!("{standing}{more} {text} ({line})"), marks }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::position;
    use crate::puzzle::Question;
    use crate::training::testing::{now, trainer};
    use crate::training::{Answer, Command, LogEntry, Plan, Session, Stage};

    #[test]
    fn where_an_estimate_asks_for_better_in_a_lost_position_a_try_counts() {
        let (lost, mv) = (position("/ / e2 a3 / 0 0 / 1"), |text: &str| text.parse().unwrap());
        let guess = estimate(&position("/ / e3 e7 / 9 9 / 1"), First::ANY, 10, &|| false).unwrap();
        let solver = &mut Solver::new(Limits::default());
        let tried = judge(&lost, mv("d2"), (mv("e3"), guess.known), solver, &Cancel::default());
        assert!(tried.is_good && tried.text.starts_with("The estimate was wrong"), "{tried:?}");
    }

    #[test]
    fn the_move_that_is_shown_as_best_is_taken_at_the_same_estimate() {
        let start =
            crate::game::testing::game("/ / e1 e9 / 10 10 / 1", "e2 e8 e3 e7 e4 e6 e3h").position();
        let played = Played { mv: "a6h".parse().unwrap(), is_proved: false };
        let puzzle = Puzzle { played: Some(played), ..Puzzle::new(start, Question::Move) };
        let (origin, cancel) =
            (Origin::new(crate::training::log_entry::Mode::Retry, "game"), Cancel::default());
        let exercise = exercise(puzzle, played, origin, &cancel).unwrap();
        let (best, known) = (exercise.right_moves[0], exercise.solved.analysis.known);
        let tried =
            judge(&start, best, (best, known), &mut Solver::new(Limits::default()), &cancel);
        let Knowledge::Estimated(estimate) = known else { panic!("{known}") };
        let percent = format!("about {}%", estimate.percent(start.mover()));
        assert!(tried.is_good && tried.text.contains(&percent), "{tried:?}");
    }

    #[test]
    fn an_estimated_error_says_so_takes_a_near_equal_and_never_moves_the_rating() {
        let played = Some(Played { mv: "a8v".parse().unwrap(), is_proved: false });
        let puzzle =
            Puzzle { played, ..Puzzle::new(position("/ / e3 e7 / 9 9 / 1"), Question::Move) };
        let trainer = &mut trainer();
        trainer.queue(std::slice::from_ref(&puzzle), now(0));
        let mut session = Session::new(
            Plan::Review { ahead: true },
            trainer.progress(),
            now(0),
            1,
            &Jobs::default(),
        );
        session.wait(trainer, || now(0));
        let exercise = session.round().unwrap().exercise.clone();
        assert!(
            exercise.prompt().starts_with("You played a8v. Find better. This rests on an estimate")
        );
        for (mv, stage) in
            [("e2".parse().unwrap(), Stage::Asking), (exercise.right_moves[0], Stage::Explaining)]
        {
            session.obey(Command::Answer(Answer::Move(mv)), trainer, now(1)).unwrap();
            session.wait(trainer, || now(1));
            let tried = session.round().unwrap().tries.as_ref().unwrap().tried.clone().unwrap();
            assert!(*session.stage() == stage && tried.text.contains("by estimate"), "{tried:?}");
        }
        let progress = trainer.progress();
        assert_eq!(
            (progress.attempts(), progress.rating()),
            (1, crate::training::Progress::default().rating())
        );
        let missed = progress.book().list(Default::default())[0];
        let entry = LogEntry::Attempt(missed.attempt().unwrap().clone());
        assert!(!entry.to_line().contains("verdict") && missed.puzzle() == puzzle);
        assert_eq!(LogEntry::from_line(&entry.to_line()), Ok(entry));
        assert!(progress.book().export(Default::default()).puzzles.is_empty());
    }
}
