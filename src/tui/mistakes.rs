//! The mistake book.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::tui::{Context, Keys, Screen};

pub(crate) struct Mistakes;

impl Mistakes {
    pub fn new(_: &Context) -> Mistakes {
        Mistakes
    }
}

impl Screen for Mistakes {
    type Action = ();

    fn title(&self, _: &Context) -> String {
        "Mistake book".to_owned()
    }

    fn keys(&self, _: &Context) -> Keys<()> {
        Keys::new()
    }

    fn act(&mut self, (): (), _: &mut Context) {}

    fn view(&self, _: Rect, _: &mut Buffer, _: &Context) {}
}
