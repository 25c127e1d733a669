//! The main screen: the puzzles of a session, each asked and then explained.

mod asking;
mod form;
mod game;
#[cfg(test)]
mod tests;
mod trace;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::analyse::Analyse;
use super::board::{Geometry, Split};
use super::explanation::{ExplanationAction, ExplanationView};
use super::menu::Menu;
use super::reading::Reading;
use super::recap::RecapScreen;
use super::widgets::{centred, paragraphs};
use super::{Context, Input, Job, Key, Keys, Screen, Theme};
use crate::puzzle::Ask;
use crate::training::{Answer, Feedback, Mark, Next, Plan, Prepared, Round, Session};
use asking::{Asking, AskingAction};
pub(super) use game::TryIt;

pub(super) struct Puzzles {
    session: Session,
    preparing: Vec<Job<Prepared>>,
    stage: Stage,
    flipped: bool,
}

enum Stage {
    Waiting,
    /// A game stays here after it is marked, so that the player can undo and play on.
    Asking(Box<Asking>),
    Explaining(Box<ExplanationView>),
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Asking(AskingAction),
    Explanation(ExplanationAction),
    Hint,
    Reveal,
    Next,
    TryIt,
    Analyse,
    Flip,
    Lesson,
    Menu,
}

impl Puzzles {
    pub fn new(session: Session) -> Puzzles {
        Puzzles { session, preparing: Vec::new(), stage: Stage::Waiting, flipped: false }
    }

    fn feedback(&self) -> Option<&Feedback> {
        self.session.round()?.feedback.as_ref()
    }

    /// `None` while no board is in sight, when nothing may be answered.
    fn geometry(&self, cx: &Context) -> Option<Geometry> {
        let size = self.session.round()?.exercise.position().size();
        Split::new(cx.body, size, self.flipped).map(|split| split.board)
    }

    fn advance(&mut self, cx: &mut Context) {
        self.stage = Stage::Waiting;
        self.session.set_guided(cx.settings.guided);
        match (self.session.advance(&mut cx.trainer, cx.now), self.session.round()) {
            (Next::Puzzle, Some(Round { exercise, .. })) => {
                let ask = if self.session.wants_steps() { Ask::Steps } else { exercise.ask() };
                self.stage = Stage::Asking(Box::new(Asking::new(exercise.position(), ask)));
            }
            (Next::Puzzle | Next::Waiting, _) => {}
            (Next::Finished, _) => self.finish(None, cx),
            (Next::Failed(cause), _) => self.finish(Some(cause), cx),
        }
    }

    fn finish(&self, failure: Option<String>, cx: &mut Context) {
        let recap = RecapScreen::new(&self.session, failure, cx);
        cx.close();
        cx.open(recap);
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) {
        let (Stage::Asking(asking), Some(round)) = (&mut self.stage, self.session.round()) else {
            return;
        };
        if let (true, Answer::Steps(steps)) = (self.session.wants_steps(), &answer) {
            asking.go_on_to(round.exercise.ask());
            return self.session.give_steps(*steps);
        }
        match self.session.answer(answer, &mut cx.trainer, cx.now) {
            Err(objection) => asking.object(objection),
            Ok(()) if asking.game().is_some() => {}
            Ok(()) => self.explain(),
        }
    }

    /// Shows the explanation of a puzzle that is marked. A sprint does not stop for a right answer.
    fn explain(&mut self) {
        let Some(Round { exercise, feedback: Some(feedback), .. }) = self.session.round() else {
            return;
        };
        self.stage = if matches!(self.session.plan(), Plan::Sprint) && feedback.mark.is_right() {
            Stage::Waiting
        } else {
            let question = exercise.puzzle().question;
            Stage::Explaining(Box::new(ExplanationView::new(
                exercise.explanation.clone(),
                question,
            )))
        };
    }
}

impl Screen for Puzzles {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        let title = self.session.title();
        match (self.session.round(), self.session.length()) {
            (None, _) => title.to_owned(),
            (Some(round), None) => format!("{title} · puzzle {}", round.number),
            (Some(round), Some(length)) => format!("{title} · puzzle {} of {length}", round.number),
        }
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        let (recap, theme) = (self.session.recap(), &cx.theme);
        if let Some(left) = self.session.time_left(cx.now) {
            let seconds = left.as_millis().div_ceil(1000);
            let clock = format!("{}:{:02}", seconds / 60, seconds % 60);
            let style = if seconds <= 15 { theme.bad() } else { theme.accent() };
            return Line::from(vec![
                format!("score {} · ", recap.right).into(),
                Span::styled(clock, style),
            ]);
        }
        let mut line =
            Line::styled(format!("rating {}", cx.trainer.progress().rating()), theme.muted());
        if let Some(change) = self.feedback().and_then(|it| it.rating_change).filter(|&it| it != 0)
        {
            let style = if change < 0 { theme.bad() } else { theme.good() };
            line.push_span(Span::styled(format!(" {change:+}"), style));
        }
        if recap.attempts > 0 {
            line.push_span(format!(" · {} of {} right", recap.right, recap.attempts));
        }
        line
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        let keys = match &self.stage {
            Stage::Waiting => Keys::new(),
            Stage::Asking(asking) if self.feedback().is_some() => Keys::new()
                .when(asking.game().is_some_and(|game| game.is_over()), |keys| {
                    keys.on(Key::Enter, Action::Reveal, "explain", "see the explanation")
                })
                .merge(asking.keys(), Action::Asking)
                .on('r', Action::Reveal, "reveal", "see the explanation")
                .on('s', Action::Next, "next", "go on to the next puzzle"),
            Stage::Asking(asking) => Keys::new()
                .merge(asking.keys(), Action::Asking)
                .on('!', Action::Hint, "hint", "take a hint; the puzzle comes back in review")
                .on('s', Action::Next, "skip", "skip it, unmarked unless you took a hint")
                .on(
                    'r',
                    Action::Reveal,
                    "give up",
                    "reveal the answer; the puzzle comes back in review",
                ),
            Stage::Explaining(view) => Keys::new()
                .on(Key::Enter, Action::Next, "next", "go on to the next puzzle")
                .merge(view.keys(), Action::Explanation)
                .on('t', Action::TryIt, "try it", "try your own idea against the solver, from here")
                .on('a', Action::Analyse, "analyse", "open this position on the analysis board")
                .merge(view.scroll_keys(), Action::Explanation),
        };
        let has_lesson =
            matches!(self.session.plan(), Plan::Pack(_)) && self.session.lesson().is_some();
        keys.on('x', Action::Flip, "flip", "turn the board round")
            .when(has_lesson, |keys| {
                keys.on('L', Action::Lesson, "lesson", "read the lesson again")
            })
            .on(Key::Esc, Action::Menu, "menu", "open the menu")
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        let geometry = self.geometry(cx);
        match (action, &mut self.stage) {
            (Action::Menu, _) => cx.open(Menu::over_a_session()),
            (Action::Lesson, _) => {
                Reading::lesson(&self.session).into_iter().for_each(|it| cx.open(it))
            }
            (Action::Flip, _) => self.flipped = !self.flipped,
            (Action::Next, _) => self.advance(cx),
            _ if geometry.is_none() => {}
            (Action::Hint, _) => self.session.take_hint(),
            (Action::Reveal, _) => {
                self.session.give_up(&mut cx.trainer, cx.now);
                self.explain();
            }
            (Action::Asking(action), Stage::Asking(asking)) => {
                if let Some(answer) = geometry.and_then(|it| asking.act(action, &it, cx)) {
                    self.answer(answer, cx);
                }
            }
            (Action::Explanation(action), Stage::Explaining(view)) => view.act(action),
            (Action::Analyse, Stage::Explaining(view)) => {
                cx.open(Analyse::new(view.unfinished_position(), self.flipped));
            }
            (Action::TryIt, Stage::Explaining(view)) => {
                if let Some(round) = self.session.round() {
                    cx.open(TryIt::new(round.exercise.playground(view.played()), self.flipped));
                }
            }
            _ => {}
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) {
        match (self.geometry(cx), &mut self.stage) {
            (Some(geometry), Stage::Asking(asking)) => {
                if let Some(answer) = asking.input(&input, &geometry, cx) {
                    self.answer(answer, cx);
                }
            }
            (_, Stage::Explaining(view)) => view.input(&input),
            _ => {}
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.session.tick(&mut cx.trainer, cx.now) {
            return self.finish(None, cx);
        }
        self.preparing.retain(|job| job.poll().map(|done| self.session.deliver(done)).is_none());
        match &mut self.stage {
            Stage::Waiting => self.advance(cx),
            Stage::Asking(asking) => asking.tick().into_iter().for_each(|it| self.answer(it, cx)),
            Stage::Explaining(_) => {}
        }
        while let Some(job) = self.session.job(cx.trainer.progress()) {
            self.preparing.push(cx.jobs.spawn(|cancel| job.run(cancel)));
        }
        self.session.take_notices().into_iter().for_each(|notice| cx.notify(notice));
        if let Some(left) = self.session.time_left(cx.now) {
            let to_next_second = left.subsec_nanos().checked_sub(1).unwrap_or(999_999_999) + 1;
            cx.wake_in(Duration::from_nanos(to_next_second.into()));
        }
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let theme = &cx.theme;
        match (&self.stage, self.session.round()) {
            (Stage::Asking(asking), Some(round)) => {
                asking.draw(round, self.flipped, area, buf, theme)
            }
            (Stage::Explaining(view), Some(round @ Round { feedback: Some(feedback), .. })) => {
                let note =
                    paragraphs(&round.exercise.note().unwrap_or_default(), Style::new().italic());
                let blocks = [marking(feedback, theme), note, afterword(feedback, theme)];
                view.draw(blocks, self.flipped, area, buf, theme);
            }
            _ => centred(&paragraphs("Preparing a puzzle...", theme.muted()), area, buf),
        }
    }
}

/// The true answer under the sign of the mark, and the slip.
fn marking(feedback: &Feedback, theme: &Theme) -> Vec<Line<'static>> {
    let (sign, style) = match feedback.mark {
        Mark::Right => ("✓ Right:", theme.good()),
        Mark::Half => ("≈ Half right:", theme.warning().bold()),
        Mark::Wrong => ("✗ Wrong:", theme.bad()),
        Mark::GaveUp => ("Answer:", theme.accent()),
    };
    [
        paragraphs(&format!("{sign} {}", feedback.truth), style),
        paragraphs(&feedback.comment, Style::new()),
    ]
    .concat()
}

/// The motifs, and when the puzzle comes back.
fn afterword(feedback: &Feedback, theme: &Theme) -> Vec<Line<'static>> {
    let motifs = (!feedback.motifs.is_empty()).then(|| format!("Motif: {}", feedback.motifs));
    let tags: Vec<String> = motifs.into_iter().chain(feedback.review.clone()).collect();
    paragraphs(&tags.join(" · "), theme.muted())
}
