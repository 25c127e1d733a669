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
use crate::training::{Command, Feedback, Mark, Objection, Plan, Round, Session, Stage};
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::theme::Theme;
use crate::tui::widgets::board::{Geometry, Split};
use crate::tui::widgets::{ExplanationView, Form, centred, paragraphs};
use asking::Asking;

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

    fn recount_keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        let Some((form, objection)) = &mut self.recount else { return };
        match form.keys(keys) {
            Some(Ok(steps)) => {
                self.send(Command::Answer(steps), cx);
                // The reasons may be in another order now.
                (self.recount, self.view) = (None, View::Waiting);
            }
            Some(Err(cause)) => *objection = Some(cause),
            None => {}
        }
        keys.on(Key::Esc, "cancel", "go back to the explanation", || self.recount = None);
    }

    /// The keys of the puzzle at hand. Gives the command, if the input completes one.
    fn round_keys(&mut self, keys: &mut Keys, board: Option<Geometry>) -> Option<Command> {
        let (round, mut command) = (self.session.round()?, None);
        match &mut self.view {
            View::Waiting => {}
            View::Asking(asking) => {
                let is_marked = round.feedback.is_some();
                if is_marked && round.playout.as_ref().is_some_and(|it| it.is_over()) {
                    keys.on(Key::Enter, "explain", "see the explanation", || {
                        command = Some(Command::Reveal)
                    });
                }
                let entered =
                    keys.while_seen(board.is_some(), |keys| asking.keys(keys, round, board));
                if is_marked {
                    keys.on('r', "reveal", "see the explanation", || {
                        command = Some(Command::Reveal)
                    });
                    keys.on('s', "skip", "go on to the next puzzle", || {
                        command = Some(Command::Next)
                    });
                } else {
                    let help = "take a hint; the puzzle comes back in review";
                    keys.on('!', "hint", help, || command = Some(Command::Hint));
                    let help = "skip it, unmarked unless you took a hint";
                    keys.on('s', "skip", help, || command = Some(Command::Next));
                    let help = "reveal the answer; the puzzle comes back in review";
                    keys.on('r', "give up", help, || command = Some(Command::Reveal));
                }
                return entered.or(command);
            }
            View::Explaining(view) => {
                let (label, help) = match self.is_aside {
                    true => ("continue", "go back"),
                    false => ("next", "go on to the next puzzle"),
                };
                keys.on(Key::Enter, label, help, || command = Some(Command::Next));
                keys.while_seen(board.is_some(), |keys| {
                    view.keys(keys);
                    let help = "give the distances that you counted, to tell which slip it was";
                    if round.would_take_steps() && keys.pressed('c', "which slip", help) {
                        self.recount = Form::new(Ask::Steps).map(|form| (form, None));
                    }
                });
                view.onward_keys(keys, self.flipped);
                keys.while_seen(board.is_some(), |keys| view.scroll.keys(keys));
            }
        }
        command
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

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        let board = self.geometry(cx);
        if self.recount.is_some() {
            return keys.while_seen(board.is_some(), |keys| self.recount_keys(keys, cx));
        }
        let is_allowed = |command: &Command| board.is_some() || matches!(command, Command::Next);
        if let Some(command) = self.round_keys(keys, board).filter(is_allowed) {
            self.send(command, cx);
        }
        keys.on('x', "flip", "turn the board round", || self.flipped = !self.flipped);
        let help = "read the lesson on its idea; before the answer, the puzzle is then not rated";
        keys.go('L', "lesson", help, || {
            let (title, pages) = self.session.look_up()?;
            Some(Route::Read { title: format!("{title} · lesson"), pages })
        });
        let over_today = matches!(self.session.plan(), Plan::Today { .. });
        match self.is_aside {
            true => keys.on(Key::Esc, "back", "go back", || self.send(Command::Next, cx)),
            false => keys.go(Key::Esc, "menu", "open the menu", || Route::Menu { over_today }),
        }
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
