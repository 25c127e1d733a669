//! One entry of the mistake book, explained.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::analysis::explain::Explanation;
use crate::solver::Unsolved;
use crate::text::one_line;
use crate::training::{Mistake, Plan, playground};
use crate::tui::analyse::Analyse;
use crate::tui::explanation::{ExplanationAction, ExplanationView};
use crate::tui::puzzle::TryIt;
use crate::tui::widgets::{centred, paragraphs};
use crate::tui::{Context, Input, Job, Keys, Screen, Theme};

pub(super) struct Entry {
    mistake: Mistake,
    job: Option<Job<Result<Explanation, Unsolved>>>,
    found: Option<Result<(Explanation, ExplanationView), Unsolved>>,
    flipped: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Read(ExplanationAction),
    Retry,
    TryIt,
    Analyse,
    Flip,
}

impl Entry {
    pub fn new(mistake: Mistake, cx: &Context) -> Entry {
        let solved = mistake.clone();
        let job = Some(cx.jobs.spawn(move |cancel| solved.explain(cancel)));
        Entry { mistake, job, found: None, flipped: false }
    }
}

/// The first result, with the answer that was given and its slip.
pub(super) fn answer(mistake: &Mistake, theme: &Theme) -> Vec<Line<'static>> {
    let Some(attempt) = mistake.attempt() else {
        return paragraphs("This is from one of your games.", Style::new());
    };
    let truth = attempt.truth().map(|truth| format!(": {truth}")).unwrap_or_default();
    let headline = Line::styled(format!("{}{truth}", attempt.result()), theme.bad());
    [vec![headline], paragraphs(&attempt.comment(), Style::new())].concat()
}

/// What has become of the mistake since.
pub(super) fn standing(mistake: &Mistake, cx: &Context) -> Vec<Line<'static>> {
    let today = cx.now.day();
    let due = format!("review {}", mistake.due(today).seen_from(today));
    let state = match mistake.misses {
        _ if mistake.fixed => Line::styled(format!("Fixed · {due}"), cx.theme.good()),
        0 => format!("Not tried yet · {due}").into(),
        1 => format!("Missed once · {due}").into(),
        misses => format!("Missed {misses} times · {due}").into(),
    };
    let motifs = mistake.attempt().into_iter().flat_map(|attempt| &attempt.motifs);
    let origin: Vec<&str> = motifs.map(|motif| motif.name()).chain([mistake.source()]).collect();
    vec![state, Line::styled(one_line(&origin.join(" · ")), cx.theme.muted())]
}

impl Screen for Entry {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        format!("Mistake book · {}", self.mistake.day())
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        let Some(Ok((_, view))) = &self.found else { return Keys::new() };
        Keys::new()
            .merge(view.keys(), Action::Read)
            .on('r', Action::Retry, "retry", "try it again, mirrored or with the sides swapped")
            .on('t', Action::TryIt, "try it", "try your own idea against the solver, from here")
            .on('a', Action::Analyse, "analyse", "open this position on the analysis board")
            .merge(view.scroll_keys(), Action::Read)
            .on('x', Action::Flip, "flip", "turn the board round")
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        let Some(Ok((explanation, view))) = &mut self.found else { return };
        match action {
            Action::Read(action) => view.act(action),
            Action::Retry => cx.train(Plan::Retry(vec![self.mistake.id])),
            Action::TryIt => {
                let start = playground(self.mistake.puzzle().question, explanation, view.played());
                cx.open(TryIt::new(start, self.flipped));
            }
            Action::Analyse => cx.open(Analyse::new(view.unfinished_position(), self.flipped)),
            Action::Flip => self.flipped = !self.flipped,
        }
    }

    fn input(&mut self, input: Input, _: &mut Context) {
        if let Some(Ok((_, view))) = &mut self.found {
            view.input(&input);
        }
    }

    fn tick(&mut self, _: &mut Context) {
        if let Some(found) = Job::finish(&mut self.job) {
            let question = self.mistake.puzzle().question;
            self.found = Some(found.map(|it| (it.clone(), ExplanationView::new(it, question))));
        }
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        match &self.found {
            None => centred(&["Solving…".into()], area, buf),
            Some(Err(_)) => centred(&["This position was not solved in time.".into()], area, buf),
            Some(Ok((_, view))) => {
                let blocks =
                    [answer(&self.mistake, &cx.theme), Vec::new(), standing(&self.mistake, cx)];
                view.draw(blocks, self.flipped, area, buf, &cx.theme);
            }
        }
    }
}
