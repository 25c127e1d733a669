//! One entry of the mistake book, explained.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::analysis::explain::Explanation;
use crate::jobs::Job;
use crate::solver::Unsolved;
use crate::training::{Missed, Plan};
use crate::tui::frame::{Context, Keys, Route, Screen};
use crate::tui::widgets::{ExplanationAction, ExplanationView, book_entry, centred};

pub(crate) struct MissedScreen {
    missed: Missed,
    job: Option<Job<Result<Explanation, Unsolved>>>,
    found: Option<Result<ExplanationView, Unsolved>>,
    flipped: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Read(ExplanationAction),
    Retry,

    Flip,
}

impl MissedScreen {
    pub fn new(missed: Missed, cx: &Context) -> MissedScreen {
        let solved = missed.clone();
        let job = Some(cx.jobs.spawn(move |cancel| solved.explain(cancel)));
        MissedScreen { missed, job, found: None, flipped: false }
    }
}

impl Screen for MissedScreen {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        format!("Mistakes · {}", self.missed.day())
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        let Some(Ok(view)) = &self.found else { return Keys::new() };
        Keys::new()
            .merge(view.keys(), Action::Read)
            .on('t', Action::Retry, "try again", "try it again, mirrored or with the sides swapped")
            .merge(view.onward_keys(self.flipped), Action::Read)
            .on('x', Action::Flip, "flip", "turn the board round")
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Option<Route> {
        let Some(Ok(view)) = &mut self.found else { return None };
        match action {
            Action::Read(action) => view.act(action),
            Action::Retry => return Some(Route::Train(Plan::Retry(vec![self.missed.id]))),
            Action::Flip => self.flipped = !self.flipped,
        }
        None
    }

    fn tick(&mut self, _: &mut Context) -> Option<Route> {
        if let Some(found) = Job::finish(&mut self.job) {
            let puzzle = self.missed.puzzle();
            self.found = Some(found.map(|it| ExplanationView::new(it, &puzzle)));
        }
        None
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        match &self.found {
            None => centred(&["Solving…".into()], area, buf),
            Some(Err(unsolved)) => {
                centred(&[format!("This position was {unsolved}.").into()], area, buf)
            }
            Some(Ok(view)) => {
                let blocks = [
                    book_entry::answer(&self.missed, &cx.theme),
                    Vec::new(),
                    book_entry::standing(&self.missed, cx),
                ];
                view.draw(blocks, self.flipped, area, buf, &cx.theme);
            }
        }
    }
}
