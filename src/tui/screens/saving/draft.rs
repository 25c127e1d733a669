//! One puzzle as it is being written, with the solver checking its question.

use ratatui::style::Style;
use ratatui::text::Line;
use strum::VariantArray;

use crate::game::{Move, Wall};
use crate::jobs::{Job, Jobs};
use crate::puzzle::pack::check::REACH;
use crate::puzzle::solved::Solved;
use crate::puzzle::{Ask, Puzzle, Question};
use crate::solver::{Limits, Solver};
use crate::text::{listed, one_line};
use crate::training::on_paper;
use crate::tui::theme::Theme;
use crate::tui::widgets::{TextField, cycled, paragraphs};

const PAST_REACH: &str =
    "This is past the solver's reach. Ask for the projected race, or leave fewer walls in hand.";

/// Stands for the end of a line in a row of the form.
const LINE_END: &str = "↵";

pub(super) struct Draft {
    /// What the form has no row for comes from here.
    start: Puzzle,
    /// As its pack has it, if it is in one.
    filed: Option<Puzzle>,
    pub ask: Ask,
    pub wall: TextField,
    /// The title, the hint, the note and the tags.
    pub words: [TextField; 4],
    /// The question that `job` is solving, or that `solved` is for.
    checked: Option<Question>,
    job: Option<Job<Result<Solved, &'static str>>>,
    solved: Option<Result<Solved, &'static str>>,
}

impl Draft {
    pub fn new(start: Puzzle, filed: Option<Puzzle>) -> Draft {
        let wall =
            TextField::new(&start.question.wall().map(|it| it.to_string()).unwrap_or_default());
        let words = words_of(&start).map(|text| TextField::new(&in_a_row(text.as_deref())));
        let ask = start.question.ask();
        Draft { start, filed, ask, wall, words, checked: None, job: None, solved: None }
    }

    pub fn next_ask(&mut self, step: isize) {
        self.ask = Ask::VARIANTS[cycled(self.ask as usize, step, Ask::VARIANTS.len())];
    }

    fn question(&self) -> Result<Question, String> {
        if let Some(question) = Question::new(self.ask, None) {
            return Ok(question);
        }
        let wall: Wall = match self.wall.text().trim() {
            "" => return Err("Name the wall in question, as in e3h.".to_owned()),
            typed => typed.parse().map_err(|cause| format!("The wall cannot be read: {cause}."))?,
        };
        let placed = self.start.position.play(Move::Wall(wall));
        placed
            .map(|_| Question::Wall(wall))
            .map_err(|cause| format!("It cannot be placed: {cause}."))
    }

    /// Solves the question anew whenever it changes.
    pub fn tick(&mut self, jobs: &Jobs) {
        let question = self.question().ok();
        if self.checked != question {
            (self.checked, self.solved) = (question, None);
            self.job = question.map(|question| {
                let puzzle = Puzzle { question, ..self.on_its_board() };
                jobs.spawn(|cancel| {
                    let limits =
                        Limits::default().time(REACH).on_every_core().cancel(cancel.clone());
                    Solved::new(puzzle, &mut Solver::new(limits)).map_err(|_| PAST_REACH)
                })
            });
        }
        self.solved = Job::finish(&mut self.job).or(self.solved.take());
    }

    /// Without what held only for the position or the question that it had before.
    fn on_its_board(&self) -> Puzzle {
        let mut puzzle = self.start.clone();
        if self.filed.as_ref().is_some_and(|filed| filed.position != puzzle.position) {
            // Its gates may still be there, but nothing says that they play out the formula.
            (puzzle.solution, puzzle.circuit) = Default::default();
        }
        if self.ask.is_about_projected_race() {
            puzzle.solution.clear();
        }
        puzzle
    }

    /// The puzzle to save or why there is none, unless that is not known yet.
    pub fn finished(&self) -> Option<Result<Puzzle, String>> {
        let mut puzzle = match self.question() {
            Ok(question) => Puzzle { question, ..self.on_its_board() },
            Err(cause) => return Some(Err(cause)),
        };
        let filed = self.filed.as_ref();
        if filed.is_none_or(|it| (it.position, it.question) != (puzzle.position, puzzle.question)) {
            let claim = match self.solved.as_ref()? {
                Ok(solved) => solved.analysis.known.verdict().map(|verdict| verdict.finish()),
                Err(cause) => return Some(Err(cause.to_string())),
            };
            puzzle.claim = claim.filter(|_| filed.is_none_or(|filed| filed.claim.is_some()));
        }
        // A row does not show every character, so a text that was left alone is kept as it was.
        let old = words_of(&puzzle);
        let [title, hint, note, tags] = std::array::from_fn(|row| {
            let typed = self.words[row].text();
            let is_changed = typed != in_a_row(old[row].as_deref());
            is_changed
                .then(|| Some(typed.trim().replace(LINE_END, "\n")).filter(|text| !text.is_empty()))
        });
        for (text, typed) in
            [(&mut puzzle.title, title), (&mut puzzle.hint, hint), (&mut puzzle.note, note)]
        {
            *text = typed.unwrap_or(text.take());
        }
        if let Some(typed) = tags {
            let tags = typed.iter().flat_map(|list| list.split(',')).map(str::trim);
            puzzle.tags = tags.filter(|tag| !tag.is_empty()).map(str::to_owned).collect();
        }
        Some(Ok(puzzle))
    }

    /// The question as it will be asked, with its answer.
    pub fn standing(&self, theme: &Theme) -> Vec<Line<'static>> {
        let state = match (self.question(), &self.solved) {
            (Err(cause), _) => paragraphs(&cause, theme.warning()),
            (_, None) => paragraphs("Solving...", theme.muted()),
            (_, Some(Err(cause))) => paragraphs(cause, theme.warning()),
            (_, Some(Ok(solved))) => {
                let answer = format!("Answer: {}", on_paper::answer(Some(solved)));
                let mut lines = paragraphs(&answer, theme.good());
                if let Some(cause) = &solved.unfair {
                    let unfair = format!("It is not a fair question: {cause}.");
                    lines.extend(paragraphs(&unfair, theme.warning()));
                }
                lines
            }
        };
        let loss = paragraphs(&self.loss().unwrap_or_default(), theme.warning());
        [paragraphs(self.ask.summary(), Style::new()), state, loss].concat()
    }

    fn loss(&self) -> Option<String> {
        let (old, new) = (&self.start, self.on_its_board());
        let keys = [
            (old.solution != new.solution).then_some("its solution"),
            (old.circuit != new.circuit).then_some("its formula and gates"),
        ];
        let lost = listed(keys.into_iter().flatten(), "and");
        (!lost.is_empty()).then(|| format!("Saving drops {lost}, which may no longer fit."))
    }
}

fn in_a_row(text: Option<&str>) -> String {
    one_line(&text.unwrap_or_default().replace('\n', LINE_END))
}

fn words_of(puzzle: &Puzzle) -> [Option<String>; 4] {
    [puzzle.title.clone(), puzzle.hint.clone(), puzzle.note.clone(), Some(puzzle.tags.join(", "))]
}
