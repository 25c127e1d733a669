//! The menu.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::tui::{Context, Keys, Screen};

pub(crate) struct Menu;

impl Menu {
    pub fn alone() -> Menu {
        Menu
    }
}

impl Screen for Menu {
    type Action = ();

    fn title(&self, _: &Context) -> String {
        "Menu".to_owned()
    }

    fn keys(&self, _: &Context) -> Keys<()> {
        Keys::new()
    }

    fn act(&mut self, (): (), _: &mut Context) {}

    fn view(&self, _: Rect, _: &mut Buffer, _: &Context) {}
}
