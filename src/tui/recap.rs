//! The end of a session: how it went, what was missed, and where to go next.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::widgets::{Scroll, ScrollAction, column, paragraphs};
use super::{Context, Input, Key, Keys, Screen, facts};
use crate::training::{Choice, Plan, Recap, Series, Session};

pub(super) struct RecapScreen {
    recap: Recap,
    /// Why the session could not go on.
    failure: Option<String>,
    sequel: Sequel,
    scroll: Scroll,
}

/// The session that is offered next. Enter does not start it: a sprint may end on that key.
struct Sequel {
    plan: Plan,
    label: &'static str,
    offer: String,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Replay,
    GoOn,
    Menu,
    Scroll(ScrollAction),
}

impl RecapScreen {
    pub fn new(session: &Session, failure: Option<String>, cx: &Context) -> RecapScreen {
        let sequel = |plan, label, offer: &str| Sequel { plan, label, offer: offer.to_owned() };
        let train = sequel(Plan::Train(Choice::default()), "train", "go on with mixed training");
        let has_mistakes = cx.trainer.progress().book().next_due(cx.now.day()).is_some();
        let sequel = match session.plan() {
            Plan::Sprint => sequel(Plan::Sprint, "again", "sprint again"),
            Plan::Review { ahead: false } if has_mistakes && session.recap().attempts == 0 => {
                sequel(Plan::Review { ahead: true }, "review ahead", "review ahead of schedule")
            }
            Plan::Pack(done) => {
                let is_done = |pack: &Series| pack.name == done.name && pack.title == done.title;
                Series::course().skip_while(|pack| !is_done(pack)).nth(1).map_or(train, |next| {
                    let offer = format!("go on to \"{}\"", next.title);
                    sequel(Plan::Pack(next), "next pack", &offer)
                })
            }
            _ => train,
        };
        RecapScreen { recap: session.recap().clone(), failure, sequel, scroll: Scroll::default() }
    }
}

impl Screen for RecapScreen {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        format!("{} · recap", self.recap.title)
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        Keys::new()
            .when(!self.recap.misses.is_empty(), |keys| {
                keys.on('r', Action::Replay, "replay the misses", "try the missed puzzles again")
            })
            .on('n', Action::GoOn, self.sequel.label, "start the next session")
            .merge(self.scroll.keys(), Action::Scroll)
            .on(Key::Esc, Action::Menu, "menu", "open the menu")
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Replay => self.recap.replay().into_iter().for_each(|plan| cx.train(plan)),
            Action::GoOn => cx.train(self.sequel.plan.clone()),
            Action::Menu => cx.close(),
            Action::Scroll(action) => self.scroll.act(action),
        }
    }

    fn input(&mut self, input: Input, _: &mut Context) {
        self.scroll.input(&input);
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (theme, misses) = (&cx.theme, &self.recap.misses);
        let failure = self.failure.as_ref().map(|cause| format!("No puzzle to ask: {cause}"));
        let replay = if misses.is_empty() { "" } else { "r to replay the misses, or " };
        let offer = format!("Press {replay}n to {}.", self.sequel.offer);
        let missed =
            self.recap.missed().flat_map(|miss| paragraphs(&format!("✗ {miss}"), Style::new()));
        let lines = facts::stacked([
            paragraphs(&failure.unwrap_or_default(), theme.bad()),
            paragraphs(&self.recap.lines().join("\n"), theme.strong()),
            paragraphs(&offer, theme.accent()),
            missed.collect(),
        ]);
        self.scroll.draw(&lines, column(area, 72), buf, theme);
    }
}
