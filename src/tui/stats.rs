//! The statistics screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::tui::{Context, Keys, Screen};

pub(crate) struct Stats;

impl Stats {
    pub fn new(_: &Context) -> Stats {
        Stats
    }
}

impl Screen for Stats {
    type Action = ();

    fn title(&self, _: &Context) -> String {
        "Statistics".to_owned()
    }

    fn keys(&self, _: &Context) -> Keys<()> {
        Keys::new()
    }

    fn act(&mut self, (): (), _: &mut Context) {}

    fn view(&self, _: Rect, _: &mut Buffer, _: &Context) {}
}
