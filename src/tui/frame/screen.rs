//! What a screen is: state, a key table and a pure view.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Context, Keys, Route};

pub(crate) trait Screen {
    /// The left of the top line.
    fn title(&self, cx: &Context) -> String;

    /// The right of the top line.
    fn status(&self, _cx: &Context) -> Line<'static> {
        Line::default()
    }

    /// Adds the keys that work now, and acts on the input that `keys` holds. It also runs with none,
    /// for the key bar, and must then change nothing. Esc closes the screen, and `?` opens the help,
    /// unless they are added here.
    fn keys(&mut self, keys: &mut Keys, cx: &mut Context);

    /// Runs on the top screen after every event, and before its first drawing: the place to start
    /// jobs and to collect their results. It returns where to go, or `None` to stay.
    fn tick(&mut self, _cx: &mut Context) -> Option<Route> {
        None
    }

    /// Draws all but the top line and the key bar. `area` is `cx.body`.
    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context);
}
