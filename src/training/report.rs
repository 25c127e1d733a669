//! A player's results on one pack, puzzle by puzzle.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::log_entry::Recount;
use super::{Answer, Attempt, Identity, LogEntry, Mark, Slip};
use crate::game::Symmetry;
use crate::puzzle::pack::Pack;
use crate::puzzle::{Ask, Puzzle, course};
use crate::text::one_line;

/// Its fields are the keys of `qtempo stats --pack --json`.
#[derive(Debug, Default, Serialize)]
pub(crate) struct PackReport {
    pub pack: String,
    pub title: String,
    pub attempts: u32,
    /// Marked right, with a hint or without.
    pub correct: u32,
    /// Those of them that took a hint.
    pub hinted: u32,
    pub puzzles: Vec<PuzzleResult>,
    /// A pack may hold a puzzle more than once.
    #[serde(skip)]
    places: FxHashMap<Identity, Vec<usize>>,
    /// The pack is gone, so its puzzles are those that the log has from it.
    #[serde(skip)]
    pub is_lost: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct PuzzleResult {
    pub title: Option<String>,
    pub position: String,
    pub ask: Ask,
    pub attempts: u32,
    /// Right without a hint, at any attempt.
    pub solved: bool,
    pub first: Option<FirstAttempt>,
    #[serde(skip)]
    listed: Puzzle,
}

#[derive(Debug, Serialize)]
pub(crate) struct FirstAttempt {
    /// As the pack has it. The answer reads the same way, however the puzzle was shown.
    pub position: String,
    pub answer: Option<Answer>,
    pub mark: Mark,
    pub slips: Vec<Slip>,
    pub hint: bool,
    pub seconds: f32,
    pub date: String,
    /// The source of the attempt, if that is not this pack.
    pub elsewhere: Option<String>,
    /// How the puzzle that was shown differs from the pack's.
    #[serde(skip)]
    pub turn: Symmetry,
    #[serde(skip)]
    pub whole: Attempt,
}

impl PackReport {
    /// `pack` is `None` if only its name is left.
    pub fn of(name: &str, pack: Option<&Pack>, log: &[LogEntry]) -> PackReport {
        let title = pack.map_or(name.to_owned(), |pack| one_line(pack.title().unwrap_or(name)));
        let (name, is_lost) = (name.to_owned(), pack.is_none());
        let mut report = PackReport { pack: name, title, is_lost, ..PackReport::default() };
        let puzzles = pack.map_or(&[][..], Pack::puzzles);
        puzzles.iter().for_each(|puzzle| report.list(Identity::of(puzzle), puzzle));
        for entry in log {
            match entry {
                LogEntry::Attempt(attempt) => report.add(attempt),
                LogEntry::Recount(recount) => report.amend(recount),
                _ => {}
            }
        }
        report
    }

    fn list(&mut self, id: Identity, puzzle: &Puzzle) {
        self.places.entry(id).or_default().push(self.puzzles.len());
        self.puzzles.push(PuzzleResult {
            title: puzzle.title.clone(),
            position: puzzle.position.to_string(),
            ask: puzzle.question.ask(),
            attempts: 0,
            solved: false,
            first: None,
            listed: Puzzle::new(puzzle.position, puzzle.question),
        });
    }

    fn amend(&mut self, recount: &Recount) {
        for &place in self.places.get(&recount.id).into_iter().flatten() {
            if let Some(first) = &mut self.puzzles[place].first {
                let steps = first.turn.per_side(recount.steps);
                first.whole.amend(&Recount { steps, ..recount.clone() });
                first.slips = first.whole.slips.clone();
            }
        }
    }

    /// Counts an attempt if it is on a puzzle of the pack, wherever that was asked.
    fn add(&mut self, attempt: &Attempt) {
        let is_of_pack = attempt.source.to_lowercase() == self.pack.to_lowercase();
        // A revision of the course may drop a puzzle, and the player's result must outlast that.
        let is_kept = self.is_lost || course::named(&self.pack).is_some();
        if is_kept && is_of_pack && !self.places.contains_key(&attempt.id) {
            let title = (!self.is_lost).then(|| "No longer in the pack".to_owned());
            attempt
                .puzzle()
                .map(|it| Puzzle { title, ..it })
                .inspect(|puzzle| self.list(attempt.id, puzzle));
        }
        let Some(places) = self.places.get(&attempt.id) else { return };
        self.attempts += 1;
        self.correct += u32::from(attempt.mark.is_right());
        self.hinted += u32::from(attempt.mark.is_right() && attempt.hint);
        for &place in places {
            let result = &mut self.puzzles[place];
            result.attempts += 1;
            result.solved |= attempt.is_success();
            let elsewhere = (!is_of_pack).then(|| attempt.source.clone());
            result
                .first
                .get_or_insert_with(|| FirstAttempt::new(attempt, &result.listed, elsewhere));
        }
    }
}

impl FirstAttempt {
    fn new(attempt: &Attempt, listed: &Puzzle, elsewhere: Option<String>) -> FirstAttempt {
        let fits = |&symmetry: &Symmetry| {
            let turned = attempt.puzzle().map(|shown| shown.transformed(symmetry));
            turned
                .is_some_and(|it| (it.position, it.question) == (listed.position, listed.question))
        };
        let turn = Symmetry::ALL.into_iter().find(fits).unwrap_or(Symmetry::IDENTITY);
        let size = listed.position.size();
        let whole = Attempt {
            position: listed.position.to_string(),
            wall: listed.question.wall(),
            circuit: None,
            steps: attempt.steps.map(|steps| turn.per_side(steps)),
            answer: attempt.answer.as_ref().map(|answer| answer.transformed(turn, size)),
            known: attempt.known.transformed(turn),
            ..attempt.clone()
        };
        FirstAttempt {
            position: whole.position.clone(),
            answer: whole.answer.clone(),
            mark: whole.mark,
            slips: whole.slips.clone(),
            hint: whole.hint,
            seconds: whole.seconds,
            date: whole.day().to_string(),
            elsewhere,
            turn,
            whole,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::training::testing::FIXTURE;

    #[test]
    fn a_result_outlasts_its_puzzle_in_the_course() {
        let Ok(LogEntry::Attempt(attempt)) = LogEntry::from_line(FIXTURE.lines().next().unwrap())
        else {
            panic!()
        };
        let pack = Pack::parse("draws", course::named("draws").unwrap().source).unwrap();
        let log = [LogEntry::Attempt(Attempt { source: "draws".to_owned(), ..attempt })];
        let report = PackReport::of("draws", Some(&pack), &log);
        let last = report.puzzles.last().unwrap();
        assert_eq!(
            (report.attempts, last.attempts, report.puzzles.len()),
            (1, 1, pack.puzzles().len() + 1)
        );
    }
}
