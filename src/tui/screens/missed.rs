//! One entry of the mistake book, explained.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::analysis::explain::Explanation;
use crate::jobs::Job;
use crate::solver::Unsolved;
use crate::training::{Missed, Plan};
use crate::tui::frame::{Context, Keys, Route, Screen};
use crate::tui::widgets::{ExplanationView, book_entry, centred};

pub(crate) struct MissedScreen {
    missed: Missed,
    job: Option<Job<Result<Explanation, Unsolved>>>,
    found: Option<Result<ExplanationView, Unsolved>>,
    flipped: bool,
}

impl MissedScreen {
    pub fn new(missed: Missed, cx: &Context) -> MissedScreen {
        let solved = missed.clone();
        let job = Some(cx.jobs.spawn(move |cancel| solved.explain(cancel)));
        MissedScreen { missed, job, found: None, flipped: false }
    }
}

impl Screen for MissedScreen {
    fn title(&self, _: &Context) -> String {
        format!("Mistakes · {}", self.missed.day())
    }

    fn keys(&mut self, keys: &mut Keys, _: &mut Context) {
        let Some(Ok(view)) = &mut self.found else { return };
        view.keys(keys);
        keys.go('t', "try again", "try it again, mirrored or with the sides swapped", || {
            Route::Train(Plan::Retry(vec![self.missed.id]))
        });
        view.onward_keys(keys, self.flipped);
        view.scroll.keys(keys);
        keys.on('x', "flip", "turn the board round", || self.flipped = !self.flipped);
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
