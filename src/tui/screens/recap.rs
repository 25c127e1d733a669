//! The end of a session: how it went, what was missed, and where to go next.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::training::{Choice, Plan, Recap, Series};
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::widgets::{Scroll, ScrollAction, column, facts, paragraphs};

pub(crate) struct RecapScreen {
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

impl RecapScreen {
    pub fn new(plan: &Plan, recap: Recap, failure: Option<String>, cx: &Context) -> RecapScreen {
        let sequel = |plan, label, offer: &str| Sequel { plan, label, offer: offer.to_owned() };
        let train = sequel(Plan::Train(Choice::default()), "train", "go on with mixed training");
        let has_mistakes = cx.trainer.progress().book().next_due(cx.now.day()).is_some();
        let sequel = match plan {
            Plan::Today { .. } => sequel(Plan::Today { more: true }, "keep going", "keep going"),
            Plan::Sprint => sequel(Plan::Sprint, "again", "sprint again"),
            Plan::Review { ahead: false } if has_mistakes && recap.attempts == 0 => {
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
        RecapScreen { recap, failure, sequel, scroll: Scroll::default() }
    }
}

impl Screen for RecapScreen {
    type Action = ScrollAction;

    fn title(&self, _: &Context) -> String {
        format!("{} · recap", self.recap.title)
    }

    fn keys(&self, _: &Context) -> Keys<ScrollAction> {
        let (replay, sequel) = (self.recap.replay(), Route::Train(self.sequel.plan.clone()));
        let keys = replay.map_or(Keys::new(), |plan| {
            let help = "try the missed puzzles again";
            Keys::new().go(&['r'.into()], Route::Train(plan), "replay the misses", help)
        });
        keys.go(&['n'.into()], sequel, self.sequel.label, "start the next session")
            .merge(self.scroll.keys(), |it| it)
            .go(&[Key::Esc], Route::Back, "menu", "open the menu")
    }

    fn act(&mut self, action: ScrollAction, _: &mut Context) -> Option<Route> {
        self.scroll.act(action);
        None
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (theme, misses) = (&cx.theme, &self.recap.misses);
        let failure = self.failure.as_ref().map(|cause| format!("No puzzle to ask: {cause}"));
        let replay = if misses.is_empty() { "" } else { "r to replay the misses, or " };
        let offer = format!("Press {replay}n to {}.", self.sequel.offer);
        let missed =
            self.recap.missed().flat_map(|miss| paragraphs(&format!("✗ {miss}"), Style::new()));
        let lessons = self.recap.lessons().into_iter().flat_map(|(heading, lines)| {
            let lines =
                lines.into_iter().flat_map(|it| paragraphs(&format!("· {it}"), Style::new()));
            [Line::styled(heading, theme.muted())].into_iter().chain(lines)
        });
        let lines = facts::stacked([
            paragraphs(&failure.unwrap_or_default(), theme.bad()),
            paragraphs(&self.recap.lines().join("\n"), theme.strong()),
            lessons.collect(),
            paragraphs(&offer, theme.accent()),
            missed.collect(),
        ]);
        self.scroll.draw(&lines, column(area, 78), buf, theme);
    }
}
