//! The end of a session: how it went, what was missed, and where to go next.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::training::{Choice, Plan, Recap, Series};
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::widgets::{Scroll, column, facts, paragraphs};

pub(crate) struct RecapScreen {
    recap: Recap,
    /// Why the session could not go on.
    failure: Option<String>,
    /// The session that is offered next. Enter does not start it: a sprint may end on that key.
    sequel: Plan,
    /// What the key bar and the text call it.
    label: &'static str,
    offer: String,
    scroll: Scroll,
}

impl RecapScreen {
    pub fn new(plan: &Plan, recap: Recap, failure: Option<String>, cx: &Context) -> RecapScreen {
        let has_mistakes = cx.trainer.progress().book().next_due(cx.now.day()).is_some();
        let (sequel, label, offer) = match plan {
            Plan::Today { .. } => (Plan::Today { more: true }, "keep going", "keep going".into()),
            Plan::Sprint => (Plan::Sprint, "again", "sprint again".into()),
            Plan::Review { ahead: false } if has_mistakes && recap.attempts == 0 => {
                (Plan::Review { ahead: true }, "review ahead", "review ahead of schedule".into())
            }
            Plan::Pack(done) if let Some(next) = next_in_course(done) => {
                let offer = format!("go on to \"{}\"", next.title);
                (Plan::Pack(next), "next pack", offer)
            }
            _ => (Plan::Train(Choice::default()), "train", "go on with mixed training".into()),
        };
        RecapScreen { recap, failure, sequel, label, offer, scroll: Scroll::default() }
    }
}

fn next_in_course(done: &Series) -> Option<Series> {
    Series::course().skip_while(|pack| pack.name != done.name || pack.title != done.title).nth(1)
}

impl Screen for RecapScreen {
    fn title(&self, _: &Context) -> String {
        format!("{} · recap", self.recap.title)
    }

    fn keys(&mut self, keys: &mut Keys, _: &mut Context) {
        if let Some(plan) = self.recap.replay() {
            keys.go('t', "try the misses again", "try the missed puzzles again", || {
                Route::Train(plan)
            });
        }
        keys.go('n', self.label, "start the next session", || Route::Train(self.sequel.clone()));
        self.scroll.keys(keys);
        keys.go(Key::Esc, "menu", "open the menu", || Route::Back);
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (theme, misses) = (&cx.theme, &self.recap.misses);
        let failure = self.failure.as_ref().map(|cause| format!("No puzzle to ask: {cause}"));
        let replay = if misses.is_empty() { "" } else { "t to try the misses again, or " };
        let offer = format!("Press {replay}n to {}. Esc opens the menu.", self.offer);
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
