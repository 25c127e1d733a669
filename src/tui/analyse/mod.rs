//! The analysis board.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::tui::{Context, Keys, Screen};

pub(crate) struct Analyse;

impl Analyse {
    pub fn new(_: crate::game::Position, _flipped: bool) -> Analyse {
        Analyse
    }
}

impl Screen for Analyse {
    type Action = ();

    fn title(&self, _: &Context) -> String {
        "Analyse".to_owned()
    }

    fn keys(&self, _: &Context) -> Keys<()> {
        Keys::new()
    }

    fn act(&mut self, (): (), _: &mut Context) {}

    fn view(&self, _: Rect, _: &mut Buffer, _: &Context) {}
}
