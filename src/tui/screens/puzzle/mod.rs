//! The main screen: the puzzles of a session, each asked and then explained.

mod asking;

#[cfg(test)]
mod tests;
mod trace;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::puzzle::Ask;
use crate::tui::frame::{Context, Input, Key, Keys, Route, Screen};
use crate::tui::theme::Theme;
use crate::tui::widgets::board::{Geometry, Split};
use crate::tui::widgets::{
    ExplanationAction, ExplanationView, Form, FormAction, centred, paragraphs,
};

use crate::training::{Command, Feedback, Mark, Objection, Plan, Round, Session, Stage};
use asking::{Asking, AskingAction};

pub(crate) struct Puzzles {
    session: Session,
    view: View,
    /// The distances being typed after a miss, and why the last were not taken.
    recount: Option<(Form, Option<Objection>)>,
    flipped: bool,
    /// It has no recap, and leads back to the screen below.
    is_aside: bool,
}

/// What the screen keeps for each stage of the session.
enum View {
    Waiting,
    Asking(Box<Asking>),
    Explaining(Box<ExplanationView>),
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Asking(AskingAction),
    Explanation(ExplanationAction),
    ToggleRecount,
    Recount(FormAction),
    Hint,
    Reveal,
    Next,

    Flip,
    Lesson,
}

impl Puzzles {
    pub fn new(session: Session) -> Puzzles {
        Puzzles { session, view: View::Waiting, recount: None, flipped: false, is_aside: false }
    }

    pub fn aside(session: Session, flipped: bool) -> Puzzles {
        Puzzles { flipped, is_aside: true, ..Puzzles::new(session) }
    }

    fn feedback(&self) -> Option<&Feedback> {
        self.session.round()?.feedback.as_ref()
    }

    /// `None` while no board is in sight, when nothing may be answered.
    fn geometry(&self, cx: &Context) -> Option<Geometry> {
        let size = self.session.round()?.exercise.position().size();
        Split::new(cx.body, size, self.flipped).map(|split| split.board)
    }

    fn send(&mut self, command: Command, cx: &mut Context) {
        let is_entered = matches!(command, Command::Answer(_) | Command::Undo);
        let obeyed = self.session.obey(command, &mut cx.trainer, cx.now);
        match (self.session.stage(), &mut self.view) {
            (Stage::Asking, View::Asking(asking)) if is_entered => asking.settle(obeyed),
            (Stage::Preparing, _) => self.view = View::Waiting,
            _ => {}
        }
    }

    fn recount(&mut self, action: FormAction, cx: &mut Context) -> Option<()> {
        let (form, objection) = self.recount.as_mut()?;
        let steps = form.act(action)?.map_err(|cause| *objection = Some(cause)).ok()?;
        self.send(Command::Answer(steps), cx);
        // The reasons may be in another order now.
        (self.recount, self.view) = (None, View::Waiting);
        None
    }

    /// The form for the distances, or the offer of it.
    fn recount_lines(&self, round: &Round, theme: &Theme) -> Vec<Line<'static>> {
        match &self.recount {
            Some((form, objection)) => {
                let [fields, _] = form.lines(false, theme);
                let objection = objection.as_ref().map(ToString::to_string).unwrap_or_default();
                let question = paragraphs("What had you counted?", theme.strong());
                [question, fields, paragraphs(&objection, theme.warning())].concat()
            }
            None if round.would_take_steps() => {
                paragraphs("Press c to enter your own count.", theme.accent().not_bold())
            }
            None => Vec::new(),
        }
    }

    /// Brings the view into line with the session's stage.
    fn follow_session(&mut self) -> Option<Route> {
        let recap = |failure| {
            let (plan, recap) = (self.session.plan().clone(), self.session.recap().clone().into());
            Some(Route::Recap { plan, recap, failure })
        };
        match (self.session.stage(), self.session.round(), &mut self.view) {
            (Stage::Finished, ..) if self.is_aside => return Some(Route::Back),
            (Stage::Finished, ..) => return recap(None),
            (Stage::Failed(cause), ..) => return recap(Some(cause.clone())),
            (Stage::Asking, Some(round), View::Asking(asking)) => asking.follow(round),
            (Stage::Asking, Some(round), view) => *view = View::Asking(Asking::new(round).into()),
            (Stage::Explaining, Some(round), view @ (View::Asking(_) | View::Waiting)) => {
                let exercise = &round.exercise;
                let shown = ExplanationView::new(exercise.explanation.clone(), exercise.puzzle());
                *view = View::Explaining(shown.into());
            }
            _ => {}
        }
        None
    }
}

impl Screen for Puzzles {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        let title = self.session.title();
        match (self.session.round(), self.session.length()) {
            (None, _) => title.to_owned(),
            _ if matches!(self.session.plan(), Plan::Check(_)) => {
                format!("Play · {}", title.to_lowercase())
            }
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
        let rating = cx.trainer.progress().placed_rating().map(|it| format!("rating {it}"));
        let joint = if rating.is_some() { " · " } else { "" };
        let mut line = Line::styled(rating.unwrap_or_default(), theme.muted());
        if let Some(change) = self.feedback().and_then(|it| it.rating_change).filter(|&it| it != 0)
        {
            let style = if change < 0 { theme.bad() } else { theme.good() };
            line.push_span(Span::styled(format!(" {change:+}"), style));
        }
        if recap.attempts > 0 {
            line.push_span(format!("{joint}{} of {} right", recap.right, recap.attempts));
        }
        line
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        if let Some((form, _)) = &self.recount {
            let keys = Keys::new().merge(form.keys(), Action::Recount);
            return keys.on(
                Key::Esc,
                Action::ToggleRecount,
                "cancel",
                "go back to the explanation",
            );
        }
        let (next, onward) = match self.is_aside {
            true => ("continue", "go back"),
            false => ("next", "go on to the next puzzle"),
        };
        let keys = match (&self.view, self.session.round()) {
            (View::Waiting, _) | (_, None) => Keys::new(),
            (View::Asking(asking), Some(round)) if round.feedback.is_some() => Keys::new()
                .when(round.playout.as_ref().is_some_and(|it| it.is_over()), |keys| {
                    keys.on(Key::Enter, Action::Reveal, "explain", "see the explanation")
                })
                .merge(asking.keys(round), Action::Asking)
                .on('r', Action::Reveal, "reveal", "see the explanation")
                .on('s', Action::Next, "skip", "go on to the next puzzle"),
            (View::Asking(asking), Some(round)) => Keys::new()
                .merge(asking.keys(round), Action::Asking)
                .on('!', Action::Hint, "hint", "take a hint; the puzzle comes back in review")
                .on('s', Action::Next, "skip", "skip it, unmarked unless you took a hint")
                .on(
                    'r',
                    Action::Reveal,
                    "give up",
                    "reveal the answer; the puzzle comes back in review",
                ),
            (View::Explaining(view), Some(round)) => Keys::new()
                .on(Key::Enter, Action::Next, next, onward)
                .merge(view.keys(), Action::Explanation)
                .when(round.would_take_steps(), |keys| {
                    keys.on(
                        'c',
                        Action::ToggleRecount,
                        "which slip",
                        "give the distances that you counted, to tell which slip it was",
                    )
                })
                .merge(view.onward_keys(self.flipped), Action::Explanation),
        };

        let over_today = matches!(self.session.plan(), Plan::Today { .. });
        keys.on('x', Action::Flip, "flip", "turn the board round")
            .on(
                'L',
                Action::Lesson,
                "lesson",
                "read the lesson on its idea; before the answer, the puzzle is then not rated",
            )
            .when(self.is_aside, |keys| keys.on(Key::Esc, Action::Next, "back", "go back"))
            .when(!self.is_aside, |keys| {
                keys.go(&[Key::Esc], Route::Menu { over_today }, "menu", "open the menu")
            })
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Route> {
        let geometry = self.geometry(cx);
        match (action, &mut self.view) {
            (Action::Lesson, _) => {
                let (title, pages) = self.session.look_up()?;
                return Some(Route::Read { title: format!("{title} · lesson"), pages });
            }
            (Action::Flip, _) => self.flipped = !self.flipped,
            (Action::Next, _) => self.send(Command::Next, cx),
            _ if geometry.is_none() => {}
            (Action::ToggleRecount, _) => {
                self.recount =
                    self.recount.take().xor(Form::new(Ask::Steps).map(|form| (form, None)));
            }
            (Action::Recount(action), _) => _ = self.recount(action, cx),
            (Action::Hint, _) => self.send(Command::Hint, cx),
            (Action::Reveal, _) => self.send(Command::Reveal, cx),
            (Action::Asking(action), View::Asking(asking)) => {
                let command = asking.act(action, self.session.round()?, &geometry?)?;
                self.send(command, cx);
            }
            (Action::Explanation(action), View::Explaining(view)) => view.act(action),
            _ => {}
        }
        None
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Route> {
        if let (Some(geometry), View::Asking(asking)) = (self.geometry(cx), &mut self.view) {
            let command = asking.input(&input, self.session.round()?, &geometry)?;
            self.send(command, cx);
        }
        None
    }

    fn tick(&mut self, cx: &mut Context) -> Option<Route> {
        // A sprint does not stop for a right answer.
        let is_sprint = matches!(self.session.plan(), Plan::Sprint);
        if is_sprint && self.feedback().is_some_and(|it| it.mark.is_right()) {
            self.send(Command::Next, cx);
        }
        self.session.guided = cx.settings.guided;
        self.session.update(&mut cx.trainer, cx.now);
        self.session.take_notices().into_iter().for_each(|notice| cx.notify(notice));
        if let Some(left) = self.session.time_left(cx.now) {
            let to_next_second = left.subsec_nanos().checked_sub(1).unwrap_or(999_999_999) + 1;
            cx.wake_in(Duration::from_nanos(to_next_second.into()));
        }
        self.recount.take_if(|_| !self.session.round().is_some_and(Round::would_take_steps));
        if let Some((title, pages)) = self.session.take_introduction(cx.trainer.progress()) {
            return Some(Route::Introduce { title: format!("A new idea: {title}"), pages });
        }
        self.follow_session()
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let theme = &cx.theme;
        match (&self.view, self.session.round()) {
            (View::Asking(asking), Some(round)) => {
                asking.draw(round, self.flipped, area, buf, theme)
            }
            (View::Explaining(view), Some(round @ Round { feedback: Some(feedback), .. })) => {
                let note =
                    paragraphs(&round.exercise.note().unwrap_or_default(), Style::new().italic());
                let found =
                    round.tries.as_ref().and_then(|it| it.tried.as_ref()).filter(|it| it.is_good);
                let above = match found {
                    Some(found) => [
                        paragraphs(&format!("✓ {}", found.text), theme.good()),
                        paragraphs(&format!("{}.", feedback.truth), Style::new()),
                    ],
                    None => [marking(feedback, theme), self.recount_lines(round, theme)],
                }
                .concat();
                let credits = round.exercise.puzzle().afterword().join("\n");
                let below = [afterword(feedback, theme), paragraphs(&credits, theme.muted())];
                let blocks = [above, note, below.concat()];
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
